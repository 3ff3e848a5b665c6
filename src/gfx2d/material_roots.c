/// Reads folders of materials, and follows changes to their files.
#include "assets/watcher.h"
#include "base/memory.h"
#include "base/path.h"
#include "gfx2d/layout.h"
#include "gfx2d/material.h"
#include "gfx2d/material_shaders.h"
#include "tecs/io/files.h"

#include <string.h>

enum {
    MOST_FILES = TECS_MAX_MATERIALS - TECS_MATERIAL_COUNT,
};

/// In name order. A file's name is its material's, and its path is absolute. It owns the strings.
typedef struct file_set {
    tecs_glsl_file files[MOST_FILES];
    uint32_t count;
} file_set;

/// The last that compiled.
static file_set in_use;

static void free_file(const tecs_glsl_file *file)
{
    tecs_free(file->name);
    tecs_free(file->text);
    tecs_free(file->path);
}

static void free_set(const file_set *set)
{
    for (uint32_t index = 0; index < set->count; index++) {
        free_file(&set->files[index]);
    }
}

static tecs_result check_name(const tecs_glsl_file *file)
{
    if (tecs_material_is_builtin(file->name)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s: '%s' is a builtin material's name", file->path, file->name);
    }
    if (strpbrk(file->name, "\"\\\r\n") != NULL || strstr(file->name, ".glsl") != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "%s: a material's name cannot have a quote, a backslash, a line break or \".glsl\"",
            file->path);
    }
    return TECS_OK;
}

/// Copies the file into the set, in place of an earlier reading of it.
static tecs_result put(file_set *set, const tecs_glsl_file *file)
{
    TECS_TRY(check_name(file));
    uint32_t index = 0;
    while (index < set->count && strcmp(set->files[index].name, file->name) < 0) {
        index++;
    }
    tecs_glsl_file *at = &set->files[index];
    bool is_known = index < set->count && strcmp(at->name, file->name) == 0;
    if (is_known && strcmp(at->path, file->path) != 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s: the material '%s' comes from %s already",
            file->path, file->name, at->path);
    }
    if (is_known) {
        free_file(at);
    } else if (set->count == MOST_FILES) {
        return tecs_fail(TECS_ERR_LIMIT,
            "%s: there can be only %u materials, with the builtin ones", file->path,
            TECS_MAX_MATERIALS);
    } else {
        memmove(at + 1, at, (set->count++ - index) * sizeof *at);
    }
    *at = (tecs_glsl_file){tecs_duplicate_string(file->name), tecs_duplicate_string(file->text),
        tecs_duplicate_string(file->path)};
    return at->name != NULL && at->text != NULL && at->path != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result copy_in_use(file_set *set)
{
    for (uint32_t index = 0; index < in_use.count; index++) {
        TECS_TRY(put(set, &in_use.files[index]));
    }
    return TECS_OK;
}

static tecs_result read_file(file_set *set, const char *path)
{
    tecs_path stem;
    TECS_TRY(tecs_path_join(&stem, "", tecs_path_name(path)));
    char *extension = strrchr(stem.text, '.');
    if (stem.text[0] == '.' || extension == NULL ||
        (strcmp(extension, ".glsl") != 0 && strcmp(extension, ".frag") != 0)) {
        return TECS_OK;
    }
    *extension = '\0';
    tecs_path file;
    char *text;
    TECS_TRY(tecs_glsl_read(path, &file, &text));
    tecs_result result = put(set, &(tecs_glsl_file){stem.text, text, file.text});
    tecs_free(text);
    return result;
}

static tecs_result renumber(const file_set *set)
{
    const char *names[MOST_FILES];
    for (uint32_t index = 0; index < set->count; index++) {
        names[index] = set->files[index].name;
    }
    TECS_TRY(tecs_material_worlds_commit());
    const tecs_material_numbering *old = tecs_material_numbering_now();
    TECS_TRY(tecs_material_numbering_replace(names, set->count));
    tecs_material_worlds_renumber(old);
    return TECS_OK;
}

/// Unless `result` is a failure, compiles the set and puts it in use. It takes the set either way.
static tecs_result adopt(file_set *set, tecs_result result)
{
    tecs_material_shaders shaders = {0};
    if (result == TECS_OK) {
        result = tecs_material_shaders_compile(&shaders, set->files, set->count);
    }
    // Names are only ever added, or all dropped.
    if (result == TECS_OK && set->count != in_use.count) {
        result = renumber(set);
    }
    if (result == TECS_OK) {
        tecs_material_shaders_swap(&shaders);
        free_set(&in_use);
        in_use = *set;
    } else {
        free_set(set);
    }
    tecs_material_shaders_free(&shaders);
    return result;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    for (uint32_t index = 0; index < in_use.count; index++) {
        if (strcmp(in_use.files[index].path, change->file) == 0) {
            file_set set = {0};
            tecs_result result = copy_in_use(&set);
            return adopt(&set, result == TECS_OK ? read_file(&set, change->file) : result);
        }
    }
    return TECS_OK;
}

static tecs_result read_files(file_set *set, const char *folder, const tecs_file_list *list)
{
    TECS_TRY(copy_in_use(set));
    for (size_t index = 0; index < list->count; index++) {
        tecs_path path;
        TECS_TRY(tecs_path_join(&path, folder, list->names[index]));
        TECS_TRY(read_file(set, path.text));
    }
    return TECS_OK;
}

tecs_result tecs_materials_add_root(const char *folder)
{
    if (folder == NULL || folder[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "adding materials needs a folder");
    }
    tecs_path found;
    tecs_file_list list = {0};
    TECS_TRY(tecs_watcher_add_reloader(reload_changed));
    TECS_TRY(tecs_asset_path(&found, folder));
    TECS_TRY(tecs_files_list(found.text, &list));
    file_set set = {0};
    tecs_result result = read_files(&set, folder, &list);
    tecs_file_list_free(&list);
    return adopt(&set, result);
}

tecs_result tecs_materials_reset(void)
{
    return in_use.count > 0 ? adopt(&(file_set){0}, TECS_OK) : TECS_OK;
}
