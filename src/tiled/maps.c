/// The table of loaded maps, and their lifetimes.
#include "tiled/map.h"

#include "base/lock.h"

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_map by_id;
static uint32_t last_id;
/// Its address tells threads apart.
static _Thread_local char this_thread;

tecs_logger *tecs_tiled_logger(void)
{
    return tecs_logger_get("tecs.tiled");
}

static void destroy(tecs_loaded_map *map)
{
    uint32_t cursor = 0;
    for (char *file; (file = tecs_map_next(&map->files, &cursor)) != NULL;) {
        tecs_free(file);
    }
    tecs_map_free(&map->files);
    tecs_map_forget_edits(map);
    tecs_array_free(&map->instances);
    tecs_tmx_free(map->document);
    tecs_free(map->art);
    tecs_free(map->path);
    tecs_free(map);
}

tecs_loaded_map *tecs_loaded_map_create(const char *path)
{
    tecs_loaded_map *map = TECS_NEW(tecs_loaded_map);
    if (map == NULL) {
        return NULL;
    }
    *map = (tecs_loaded_map){.holds = 1, .thread = &this_thread};
    map->path = tecs_duplicate_string(path);
    tecs_lock_acquire(&lock);
    map->handle.id = ++last_id;
    bool is_listed = map->path != NULL && tecs_map_set(&by_id, map->handle.id, map);
    tecs_lock_release(&lock);
    if (!is_listed) {
        destroy(map);
    }
    return is_listed ? map : NULL;
}

tecs_loaded_map *tecs_loaded_map_peek(tecs_tiled_map map)
{
    tecs_lock_acquire(&lock);
    tecs_loaded_map *found = tecs_map_get(&by_id, map.id);
    tecs_lock_release(&lock);
    return found != NULL && found->document != NULL ? found : NULL;
}

tecs_loaded_map *tecs_loaded_map_find(tecs_tiled_map map)
{
    tecs_loaded_map *found = tecs_loaded_map_peek(map);
    if (found == NULL) {
        tecs_fail(TECS_ERR_NOT_FOUND, "there is no map %u; it may have been released", map.id);
    }
    return found;
}

tecs_loaded_map *tecs_loaded_map_next(tecs_tiled_map map)
{
    tecs_loaded_map *next = NULL;
    uint32_t cursor = 0;
    tecs_lock_acquire(&lock);
    for (tecs_loaded_map *other; (other = tecs_map_next(&by_id, &cursor)) != NULL;) {
        if (other->thread == &this_thread && other->document != NULL && other->handle.id > map.id &&
            (next == NULL || other->handle.id < next->handle.id)) {
            next = other;
        }
    }
    tecs_lock_release(&lock);
    return next;
}

tecs_result tecs_tiled_retain(tecs_tiled_map map)
{
    tecs_loaded_map *found = tecs_loaded_map_find(map);
    if (found == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    found->holds++;
    return TECS_OK;
}

void tecs_tiled_release(tecs_tiled_map map)
{
    tecs_lock_acquire(&lock);
    tecs_loaded_map *found = tecs_map_get(&by_id, map.id);
    // One release too many must not pull the map from under the instances, which each hold it.
    bool is_last = found != NULL && found->holds > found->instances.count && --found->holds == 0;
    if (is_last) {
        tecs_map_remove(&by_id, map.id);
    }
    if (by_id.count == 0) {
        tecs_map_free(&by_id);
    }
    tecs_lock_release(&lock);
    if (is_last) {
        destroy(found);
    }
}

uint32_t tecs_tiled_revision(tecs_tiled_map map)
{
    const tecs_loaded_map *found = tecs_loaded_map_peek(map);
    return found != NULL ? found->revision : 0;
}

const tecs_tmx *tecs_tiled_describe(tecs_tiled_map map)
{
    const tecs_loaded_map *found = tecs_loaded_map_find(map);
    return found != NULL ? found->tmx : NULL;
}

const tecs_tmx_tile *tecs_tiled_source_tile(const tecs_tile_source *source)
{
    const tecs_loaded_map *map = source != NULL ? tecs_loaded_map_peek(source->map) : NULL;
    if (map == NULL || source->tileset - 1 >= map->tmx->tileset_count) {
        return NULL;
    }
    return tecs_tmx_tile_of(&map->tmx->tilesets[source->tileset - 1], source->local_id);
}
