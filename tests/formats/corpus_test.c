/// Loads every file of a known format under the folder that TECS_CORPUS names, or else the
/// examples.
#include "base/file.h"
#include "base/memory.h"
#include "ecs/support.h"
#include "formats/image.h"
#include "tecs/data.h"
#include "tecs/io/files.h"

#include <SDL3/SDL_stdinc.h>
#include <stdio.h>
#include <stdlib.h>

static const char *corpus_folder(void)
{
    const char *folder = getenv("TECS_CORPUS");
    return folder != NULL && folder[0] != '\0' ? folder : TECS_EXAMPLES_FOLDER;
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && SDL_strcasecmp(dot + 1, extension) == 0;
}

static bool is_image(const char *name)
{
    return has_extension(name, "png") || has_extension(name, "jpg") || has_extension(name, "jpeg");
}

static bool image_loads(const char *path)
{
    tecs_bitmap bitmap;
    if (tecs_bitmap_load(path, &bitmap) != TECS_OK) {
        print_error("%s\n", tecs_last_error());
        return false;
    }
    tecs_free(bitmap.rgba);
    return tecs_bitmap_size(&bitmap) > 0;
}

static bool is_json(const char *name)
{
    return has_extension(name, "json") || has_extension(name, "gltf");
}

static bool json_loads(const char *path)
{
    tecs_file_contents file;
    assert_ok(tecs_file_read(path, TECS_MAX_JSON_SIZE, &file));
    tecs_json *value = tecs_json_parse(file.bytes, file.size, path);
    bool loaded = value != NULL;
    if (!loaded) {
        print_error("%s\n", tecs_last_error());
    }
    tecs_json_free(value);
    tecs_free(file.bytes);
    return loaded;
}

static void load_each(const char *what, bool (*matches)(const char *), bool (*loads)(const char *))
{
    tecs_file_list files = {0};
    assert_ok(tecs_files_glob(corpus_folder(), NULL, &files));
    size_t found = 0;
    size_t loaded = 0;
    for (size_t i = 0; i < files.count; i++) {
        if (matches(files.names[i])) {
            char path[4096];
            (void)snprintf(path, sizeof path, "%s/%s", corpus_folder(), files.names[i]);
            found++;
            loaded += loads(path) ? 1 : 0;
        }
    }
    tecs_file_list_free(&files);
    print_message("%zu of %zu %s under %s loaded\n", loaded, found, what, corpus_folder());
    assert_true(found > 0);
    assert_int_equal(loaded, found);
}

static void every_image_loads(void **state UNUSED)
{
    load_each("images", is_image, image_loads);
}

static void every_json_file_loads(void **state UNUSED)
{
    load_each("JSON files", is_json, json_loads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_image_loads), cmocka_unit_test(every_json_file_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
