/// Reads a map's files, at first and whenever one of them changes.
#include "assets/watched.h"
#include "assets/watcher.h"
#include "base/checksum.h"
#include "base/path.h"
#include "io/jobs.h"
#include "tecs/io/files.h"
#include "tiled/map.h"

#include <string.h>

typedef struct reading {
    const char *path;
    const atomic_bool *cancelled;
    TECS_ARRAY(char *) files;
    tecs_tmx_document *document;
    uint64_t digest;
} reading;

/// A file is noted even if it cannot be read, so that mending it reloads the map.
static tecs_result note_file(
    reading *load, const char *kind, const char *path, const char *location)
{
    tecs_path key;
    TECS_TRY(tecs_file_key(&key, kind, location));
    tecs_watched_note(key.text, kind, path);
    char *file = tecs_duplicate_string(key.text + strlen(kind) + 1);
    if (file == NULL || !tecs_array_push(&load->files, file)) {
        tecs_free(file);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

/// Line by line, so that the line endings of a checkout do not reach a world's hash.
static uint64_t digest_text(uint64_t digest, const tecs_file_contents *file)
{
    const char *line = file->bytes;
    for (size_t left = file->size; left > 0;) {
        const char *end = memchr(line, '\n', left);
        size_t length = end != NULL ? (size_t)(end - line) : left;
        digest = tecs_hash_mix(
            digest, tecs_checksum(line, length - (length > 0 && line[length - 1] == '\r')));
        line += length + (end != NULL);
        left -= length + (end != NULL);
    }
    return digest;
}

static tecs_result read_asset(
    const char *path, bool is_image, tecs_file_contents *contents, void *user)
{
    reading *load = user;
    if (load->cancelled != NULL && atomic_load(load->cancelled)) {
        return tecs_fail(TECS_ERR_CANCELLED, "the load was cancelled");
    }
    tecs_path location;
    TECS_TRY(tecs_asset_path(&location, path));
    TECS_TRY(note_file(load, is_image ? "image" : "map", path, location.text));
    // A pipe or a device that a map names could keep the read waiting for ever.
    tecs_file_info info;
    if (tecs_files_info(location.text, &info) == TECS_OK && info.kind == TECS_FILE_OTHER) {
        return tecs_fail(TECS_ERR_IO, "'%s' is not a regular file", location.text);
    }
    TECS_TRY(tecs_file_read(location.text, TECS_TMX_MAX_FILE_SIZE, contents));
    load->digest = is_image
        ? tecs_hash_mix(load->digest, tecs_checksum(contents->bytes, contents->size))
        : digest_text(load->digest, contents);
    return TECS_OK;
}

static tecs_result read_document(void *user, const atomic_bool *cancelled)
{
    reading *load = user;
    load->cancelled = cancelled;
    return tecs_tmx_read(load->path, &(tecs_tmx_files){read_asset, load}, &load->document);
}

static void take_files(tecs_loaded_map *map, reading *load)
{
    for (uint32_t index = 0; index < load->files.count; index++) {
        char *file = load->files.items[index];
        if (tecs_map_get_named(&map->files, file) != NULL ||
            !tecs_map_set_named(&map->files, file, file)) {
            tecs_free(file);
        }
    }
    tecs_array_free(&load->files);
}

/// Swaps the map's document with `*document`, and carries the edits over.
static tecs_result take_document(
    tecs_loaded_map *map, tecs_tmx_document **document, uint64_t digest)
{
    tecs_map_art *art = NULL;
    tecs_map_edit_list edits = {0};
    tecs_result result = tecs_map_art_upload(*document, &art);
    if (result == TECS_OK && map->readers > 0) {
        result = tecs_fail(TECS_ERR_STATE, "cannot reload '%s' while its factories run", map->path);
    }
    result = result == TECS_OK ? tecs_map_list_edits(map, &edits) : result;
    if (result == TECS_OK) {
        tecs_tmx_document *old = map->document;
        tecs_map_forget_edits(map);
        tecs_free(map->art);
        map->art = art;
        map->document = *document;
        map->tmx = &map->document->map;
        map->grid = tecs_grid_of(map->tmx);
        map->digest = digest;
        map->revision++;
        *document = old;
        result = tecs_map_replace_edits(map, &edits);
    } else {
        tecs_free(art);
    }
    tecs_array_free(&edits);
    return result;
}

static tecs_result refresh(tecs_loaded_map *map, bool may_wait)
{
    reading load = {.path = map->path};
    tecs_result result = may_wait ? tecs_job_run(TECS_QUEUE_DECODING, read_document, &load)
                                  : read_document(&load, NULL);
    take_files(map, &load);
    result = result == TECS_OK ? take_document(map, &load.document, load.digest) : result;
    tecs_tmx_free(load.document);
    TECS_TRY(result);
    for (uint32_t index = 0; index < map->tmx->warning_count; index++) {
        tecs_log(tecs_tiled_logger(), TECS_LOG_WARN, "%s", map->tmx->warnings[index]);
    }
    return TECS_OK;
}

tecs_result tecs_tiled_reload(tecs_tiled_map map)
{
    TECS_TRY(tecs_tiled_retain(map));
    tecs_result result = refresh(tecs_loaded_map_peek(map), true);
    tecs_tiled_release(map);
    return result;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    if (strcmp(change->kind, "map") != 0 && strcmp(change->kind, "image") != 0) {
        return TECS_OK;
    }
    tecs_result result = TECS_OK;
    tecs_tiled_map handle = {0};
    for (const tecs_loaded_map *map; (map = tecs_loaded_map_next(handle)) != NULL;) {
        handle = map->handle;
        if (tecs_map_get_named(&map->files, change->file) != NULL) {
            tecs_result outcome = tecs_tiled_reload(handle);
            result = outcome != TECS_OK ? outcome : result;
        }
    }
    return result;
}

tecs_loaded_map *tecs_loaded_map_load(const char *path, bool may_wait)
{
    if (path == NULL || path[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "loading a map needs a path");
        return NULL;
    }
    tecs_loaded_map *map =
        tecs_watcher_add_reloader(reload_changed) == TECS_OK ? tecs_loaded_map_create(path) : NULL;
    if (map != NULL && refresh(map, may_wait) != TECS_OK) {
        tecs_tiled_release(map->handle);
        return NULL;
    }
    return map;
}

tecs_tiled_map tecs_tiled_load(const char *path)
{
    const tecs_loaded_map *map = tecs_loaded_map_load(path, true);
    return map != NULL ? map->handle : (tecs_tiled_map){0};
}
