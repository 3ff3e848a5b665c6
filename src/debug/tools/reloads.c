/// Tools that read a game's files again. They take only files that the game itself has loaded.
#include "debug/tools/builtin.h"

#include "assets/watched.h"
#include "base/memory.h"
#include "base/path.h"
#include "gfx2d/image.h"
#include "tecs/assets/watcher.h"

#include <string.h>

/// The next loaded file of a kind, which points into `found`.
static bool next_file(
    uint32_t *cursor, const char *kind, tecs_watched_change *found, tecs_file_change *change)
{
    while (tecs_watched_next(cursor, found)) {
        if (strcmp(found->key.text, kind) == 0) {
            *change =
                (tecs_file_change){found->path.text, kind, found->key.text + strlen(kind) + 1};
            return true;
        }
    }
    return false;
}

static tecs_result find_loaded(const tecs_mcp_call *call, const char *kind,
    tecs_watched_change *found, tecs_file_change *change)
{
    const char *path = tecs_text_argument(call, "path");
    tecs_path file;
    TECS_TRY(tecs_asset_path(&file, path));
    TECS_TRY(tecs_path_make_absolute(&file, file.text));
    for (uint32_t cursor = 0; next_file(&cursor, kind, found, change);) {
        if (strcmp(change->file, file.text) == 0) {
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_NOT_FOUND, "the game has loaded no %s from '%s'", kind, path);
}

static tecs_result reload(tecs_mcp_call *call, const tecs_file_change *change)
{
    tecs_mcp_put_string(call, call->result, "reloaded", change->file);
    return tecs_watcher_reload(change);
}

static tecs_result reload_sound(tecs_mcp_call *call)
{
    tecs_watched_change found;
    tecs_file_change change = {0};
    TECS_TRY(find_loaded(call, "sound", &found, &change));
    return reload(call, &change);
}

/// Sprites and sheets that are already in the world count on the size.
static tecs_result check_same_size(const char *file)
{
    tecs_bitmap fresh;
    TECS_TRY(tecs_bitmap_load(file, &fresh));
    tecs_free(fresh.rgba);
    tecs_result result = TECS_OK;
    const tecs_image_store *store = tecs_images_lock();
    for (uint32_t index = 0; index < store->records.count; index++) {
        const tecs_image_record *record = &store->records.items[index];
        const tecs_bitmap *old = &record->bitmap;
        if (record->file != NULL && strcmp(record->file, file) == 0 && old->rgba != NULL &&
            (old->width != fresh.width || old->height != fresh.height)) {
            result =
                tecs_fail(TECS_ERR_ARGUMENT, "'%s' is now %u by %u, but was loaded as %u by %u",
                    file, fresh.width, fresh.height, old->width, old->height);
        }
    }
    tecs_images_unlock();
    return result;
}

static tecs_result reload_image(tecs_mcp_call *call)
{
    tecs_watched_change found;
    tecs_file_change change = {0};
    TECS_TRY(find_loaded(call, "image", &found, &change));
    TECS_TRY(check_same_size(change.file));
    return reload(call, &change);
}

static tecs_result reload_shaders(tecs_mcp_call *call)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "reloaded");
    tecs_watched_change found;
    tecs_file_change change;
    for (uint32_t cursor = 0; next_file(&cursor, "shader", &found, &change);) {
        TECS_TRY(tecs_watcher_reload(&change));
        tecs_mcp_put_string(call, list, NULL, change.file);
    }
    return TECS_OK;
}

static tecs_result watch(tecs_mcp_call *call)
{
    if (tecs_flag_argument(call, "enabled")) {
        TECS_TRY(tecs_watcher_is_installed() ? TECS_OK : tecs_watcher_install(NULL));
    } else if (tecs_has_argument(call, "enabled")) {
        tecs_watcher_uninstall();
    }
    if (tecs_flag_argument(call, "poll")) {
        uint32_t fired = 0;
        TECS_TRY(tecs_watcher_scan(&fired));
        tecs_mcp_put_number(call, call->result, "changes", fired);
    }
    tecs_mcp_put_boolean(call, call->result, "enabled", tecs_watcher_is_installed());
    return TECS_OK;
}

// clang-format off
static const char only_a_path[] =
    TECS_SCHEMA("required": ["path"], "properties": {"path": {"type": "string"}});

static const tecs_mcp_tool tools[] = {
    {"reload_sound", "Reads again a sound that the game has loaded.", only_a_path, reload_sound,
        .when_crashed = true},
    {"reload_image", "Reads again an image that the game has loaded. Its size must be the same.",
        only_a_path, reload_image, .when_crashed = true},
    {"reload_shaders", "Compiles the game's shaders again. One that fails stays as it was.",
        TECS_NO_ARGUMENTS, reload_shaders, .when_crashed = true},
    {"watch", "Says whether files are watched. enabled switches that, and poll looks at them now.",
        TECS_SCHEMA("properties": {"enabled": {"type": "boolean"}, "poll": {"type": "boolean"}}),
        watch, .when_crashed = true},
};
// clang-format on

const tecs_tool_set tecs_reload_tools = {tools, TECS_COUNT_OF(tools)};
