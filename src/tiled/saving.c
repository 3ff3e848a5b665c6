/// Saves the edits and the instances of a world's maps.
#include "tiled/saving.h"
#include "base/sort.h"
#include "ecs/snapshot/sink.h"

void tecs_tiled_free_saved(tecs_tiled_saved *state)
{
    for (uint32_t index = 0; index < state->maps.count; index++) {
        tecs_array_free(&state->maps.items[index].edits);
        tecs_tiled_release(state->maps.items[index].map->handle);
    }
    tecs_array_free(&state->maps);
    tecs_array_free(&state->instances);
    tecs_array_free(&state->layers);
}

uint32_t tecs_tiled_saved_index(const tecs_tiled_saved *state, const tecs_loaded_map *map)
{
    uint32_t index = 0;
    while (index < state->maps.count && state->maps.items[index].map != map) {
        index++;
    }
    return index;
}

static bool has_lower_entity(const void *first, const void *second)
{
    return ((const tecs_saved_instance *)first)->entity <
        ((const tecs_saved_instance *)second)->entity;
}

static bool is_older(const void *first, const void *second)
{
    return ((const tecs_saved_map *)first)->map->handle.id <
        ((const tecs_saved_map *)second)->map->handle.id;
}

/// A `Tilemap` that has a map and is not built yet has edits to keep as well.
static tecs_result gather_maps(const tecs_tiled_plugin *plugin, tecs_tiled_saved *state)
{
    tecs_rows rows = tecs_query_rows(plugin->tilemaps);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            tecs_loaded_map *map = tecs_loaded_map_peek(TECS_READ(&rows, tecs_tilemap)[row].map);
            if (map == NULL) {
                continue;
            }
            bool is_new = tecs_tiled_saved_index(state, map) == state->maps.count;
            if (!tecs_array_push(
                    &state->instances, (tecs_saved_instance){.entity = rows.entities[row]}) ||
                (is_new && !tecs_array_push(&state->maps, (tecs_saved_map){.map = map}))) {
                return TECS_ERR_MEMORY;
            }
            map->holds += is_new;
        }
    }
    tecs_sort(state->maps.items, state->maps.count, sizeof(tecs_saved_map), is_older);
    tecs_sort(state->instances.items, state->instances.count, sizeof(tecs_saved_instance),
        has_lower_entity);
    return TECS_OK;
}

static tecs_result gather_scenery(
    const tecs_map_instance *instance, tecs_saved_instance *saved, tecs_tiled_saved *state)
{
    saved->digest = instance->map->digest;
    saved->layer_count = instance->layer_count;
    for (uint32_t index = 0; index < instance->layer_count; index++) {
        const tecs_shown_layer *layer = &instance->layers[index];
        tecs_layer_state bits = (layer->family != 0 ? TECS_LAYER_OVERLAPS : 0) |
            (layer->is_blended ? TECS_LAYER_BLENDS : 0);
        if (!tecs_array_push(&state->layers, bits)) {
            return TECS_ERR_MEMORY;
        }
    }
    return tecs_parts_count(instance, TECS_ROLE_SCENERY, &saved->scenery_count);
}

static tecs_result gather(const tecs_tiled_plugin *plugin, tecs_tiled_saved *state)
{
    TECS_TRY(gather_maps(plugin, state));
    for (uint32_t index = 0; index < state->maps.count; index++) {
        TECS_TRY(
            tecs_map_list_edits(state->maps.items[index].map, &state->maps.items[index].edits));
    }
    for (uint32_t index = 0; index < state->instances.count; index++) {
        tecs_saved_instance *saved = &state->instances.items[index];
        const tecs_map_instance *instance = tecs_map_get(&plugin->by_entity, saved->entity);
        tecs_tiled_map map = tecs_tiled_map_of(plugin->world, saved->entity);
        bool is_built =
            instance != NULL && instance->map != NULL && instance->map->handle.id == map.id;
        saved->map = tecs_tiled_saved_index(state, tecs_loaded_map_peek(map));
        saved->clock = is_built ? instance->clock : TECS_TILED_NOT_BUILT;
        saved->pose = instance != NULL ? instance->pose : tecs_transform2d_at(0, 0);
        if (is_built && tecs_instance_is_current(instance)) {
            TECS_TRY(gather_scenery(instance, saved, state));
        }
    }
    return TECS_OK;
}

static tecs_result write_state(const tecs_tiled_saved *state, tecs_buffer *out)
{
    tecs_sink sink;
    tecs_sink_start(&sink, out, false);
    tecs_sink_u32(&sink, TECS_TILED_SAVED_VERSION);
    tecs_sink_u32(&sink, state->maps.count);
    for (uint32_t index = 0; index < state->maps.count; index++) {
        const tecs_saved_map *saved = &state->maps.items[index];
        tecs_sink_string(&sink, saved->map->path);
        tecs_sink_u32(&sink, saved->edits.count);
        for (uint32_t number = 0; number < saved->edits.count; number++) {
            const tecs_map_edit *edit = &saved->edits.items[number];
            const uint32_t words[] = {
                edit->layer, edit->layer_id, (uint32_t)edit->x, (uint32_t)edit->y, edit->cell};
            tecs_sink_write(&sink, words, sizeof words);
        }
    }
    tecs_sink_u32(&sink, state->instances.count);
    tecs_sink_write(
        &sink, state->instances.items, state->instances.count * sizeof(tecs_saved_instance));
    tecs_sink_u32(&sink, state->layers.count);
    tecs_sink_write(&sink, state->layers.items, state->layers.count);
    return sink.result;
}

tecs_result tecs_tiled_save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    tecs_tiled_saved state = {0};
    tecs_result result = gather(user, &state);
    if (result == TECS_OK && state.instances.count > 0) {
        result = write_state(&state, out);
    }
    tecs_tiled_free_saved(&state);
    return result;
}
