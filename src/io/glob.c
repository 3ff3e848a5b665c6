/// Lists what is under a directory, by pattern.
#include "base/array.h"
#include "base/path.h"
#include "ecs/schedule/task.h"
#include "io/file_handle.h"
#include "tecs/io/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    UTF8_TAIL_MASK = 0xC0,
    UTF8_TAIL = 0x80,
};

typedef struct search {
    tecs_path path;     ///< Of the entry being looked at.
    size_t root_length; ///< With its slash.
    const char *pattern;
    TECS_ARRAY(char *) found;
    const atomic_bool *cancelled;
} search;

static const char *next_character(const char *text)
{
    do {
        text++;
    } while (((unsigned char)*text & UTF8_TAIL_MASK) == UTF8_TAIL);
    return text;
}

/// Matches the pattern up to its first slash. Only the latest star is ever retried, which keeps
/// the time polynomial.
static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_reach = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reach = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern == '?' ? next_character(name) : name + 1;
            pattern++;
        } else if (after_star != NULL) {
            pattern = after_star;
            star_reach = next_character(star_reach);
            name = star_reach;
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return *pattern == '\0' || *pattern == '/';
}

static tecs_result add_found(search *work)
{
    char *name = tecs_array_make_room(&work->found)
        ? tecs_duplicate_string(work->path.text + work->root_length)
        : NULL;
    if (name == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&work->found, name);
    return TECS_OK;
}

/// Not a link to one, which could lead in a circle.
static bool is_real_directory(const char *path, uv_dirent_type_t type)
{
    if (type != UV_DIRENT_UNKNOWN) {
        return type == UV_DIRENT_DIR;
    }
    uv_fs_t request;
    bool found =
        uv_fs_lstat(NULL, &request, path, NULL) == 0 && tecs_file_is(&request.statbuf, S_IFDIR);
    uv_fs_req_cleanup(&request);
    return found;
}

static tecs_result scan(search *work, const char *pattern);

// NOLINTNEXTLINE(misc-no-recursion): as deep as a path is long, at most.
static tecs_result visit(search *work, const uv_dirent_t *entry, const char *pattern)
{
    if (pattern != NULL && !matches(pattern, entry->name)) {
        return TECS_OK;
    }
    TECS_TRY(tecs_path_join(&work->path, work->path.text, entry->name));
    if (pattern == NULL) {
        TECS_TRY(add_found(work));
        return is_real_directory(work->path.text, entry->type) ? scan(work, NULL) : TECS_OK;
    }
    const char *slash = strchr(pattern, '/');
    if (slash == NULL) {
        return add_found(work);
    }
    return tecs_files_is_directory(work->path.text) ? scan(work, slash + 1) : TECS_OK;
}

// NOLINTNEXTLINE(misc-no-recursion)
static tecs_result scan(search *work, const char *pattern)
{
    if (atomic_load(work->cancelled)) {
        return tecs_fail_cancelled();
    }
    size_t length = strlen(work->path.text);
    uv_fs_t request;
    tecs_result result = tecs_check_file_status(
        uv_fs_scandir(NULL, &request, work->path.text, 0, NULL), "list", work->path.text);
    uv_dirent_t entry;
    // To the end even after a failure: libuv leaks the last entry if the walk stops on it.
    while (uv_fs_scandir_next(&request, &entry) == 0) {
        result = result == TECS_OK ? visit(work, &entry, pattern) : result;
        work->path.text[length] = '\0';
    }
    uv_fs_req_cleanup(&request);
    return result;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static tecs_result run_search(void *user, const atomic_bool *cancelled)
{
    search *work = user;
    work->cancelled = cancelled;
    TECS_TRY(scan(work, work->pattern));
    if (work->found.count > 1) {
        qsort((void *)work->found.items, work->found.count, sizeof(char *), compare_names);
    }
    return TECS_OK;
}

void tecs_file_list_free(tecs_file_list *list)
{
    if (list == NULL) {
        return;
    }
    for (size_t index = 0; index < list->count; index++) {
        tecs_free(list->names[index]);
    }
    tecs_free((void *)list->names);
    *list = (tecs_file_list){0};
}

tecs_result tecs_files_glob(const char *path, const char *pattern, tecs_file_list *list)
{
    TECS_TRY(tecs_check_path(path, "list a directory"));
    if (list == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot list '%s' into a null list", path);
    }
    search work = {.pattern = pattern};
    // Joining would drop a bare ".", and the paths found must all start with the root.
    TECS_TRY(tecs_path_join(&work.path, "", strcmp(path, ".") == 0 ? "./" : path));
    size_t length = strlen(work.path.text);
    work.root_length = length + (work.path.text[length - 1] != '/');

    tecs_result result = tecs_job_run(TECS_QUEUE_FILES, run_search, &work);
    tecs_file_list found = {work.found.items, work.found.count};
    tecs_file_list_free(result == TECS_OK ? list : &found);
    if (result == TECS_OK) {
        *list = found;
    }
    return result;
}

tecs_result tecs_files_list(const char *path, tecs_file_list *list)
{
    return tecs_files_glob(path, "*", list);
}
