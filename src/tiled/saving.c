/// Saves the edits of a world's maps, and gives each instance its children back after a load.
///
/// Scenery is saved like any other entity, since spawning it again would take other ids. It is
/// built afresh only if the map's files have changed, or a filter left some of it out.
///
/// The data is little-endian: a version; the maps, each a path and its edits; the instances, each
/// a `saved_instance`; then the states of their layers, a byte each.
#include "base/sort.h"
#include "ecs/snapshot/reader.h"
#include "ecs/snapshot/sink.h"
#include "tiled/instance.h"

#include <math.h>

enum {
    VERSION = 1,
    EDIT_SIZE = 5 * sizeof(uint32_t),
    LEAST_MAP_SIZE = 2 * sizeof(uint32_t),
};

/// In place of a clock.
#define NOT_BUILT (-1.0)

typedef struct saved_instance {
    tecs_entity entity;
    double clock;
    tecs_transform2d pose;
    uint32_t map;
    uint64_t digest; ///< Of the files that its scenery shows.
    uint32_t scenery_count;
    uint32_t layer_count; ///< 0 if it was waiting to be built again.
} saved_instance;

_Static_assert(sizeof(saved_instance) == 64, "it is saved as it lies, with no padding");

typedef struct saved_map {
    tecs_loaded_map *map; ///< Held while it is being restored.
    tecs_map_edit_list edits;
} saved_map;

typedef struct tecs_tiled_restoring {
    TECS_ARRAY(saved_map) maps;
    TECS_ARRAY(saved_instance) instances;
    TECS_ARRAY(tecs_layer_state) layers;
} saved_state;

static void free_state(saved_state *state)
{
    for (uint32_t index = 0; index < state->maps.count; index++) {
        tecs_array_free(&state->maps.items[index].edits);
        tecs_tiled_release(state->maps.items[index].map->handle);
    }
    tecs_array_free(&state->maps);
    tecs_array_free(&state->instances);
    tecs_array_free(&state->layers);
}

/// The count if it is not there.
static uint32_t index_of(const saved_state *state, const tecs_loaded_map *map)
{
    uint32_t index = 0;
    while (index < state->maps.count && state->maps.items[index].map != map) {
        index++;
    }
    return index;
}

static bool is_in(const tecs_loaded_map *map, const tecs_tiled_plugin *plugin, bool elsewhere)
{
    for (uint32_t index = 0; index < map->instances.count; index++) {
        if ((map->instances.items[index]->plugin != plugin) == elsewhere) {
            return true;
        }
    }
    return false;
}

static bool has_lower_entity(const void *first, const void *second)
{
    return ((const saved_instance *)first)->entity < ((const saved_instance *)second)->entity;
}

static bool is_older(const void *first, const void *second)
{
    return ((const saved_map *)first)->map->handle.id < ((const saved_map *)second)->map->handle.id;
}

/// A `Tilemap` that has a map and is not built yet has edits to keep as well.
static tecs_result gather_maps(const tecs_tiled_plugin *plugin, saved_state *state)
{
    tecs_rows rows = tecs_query_rows(plugin->tilemaps);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            tecs_loaded_map *map = tecs_loaded_map_peek(TECS_READ(&rows, tecs_tilemap)[row].map);
            if (map == NULL) {
                continue;
            }
            bool is_new = index_of(state, map) == state->maps.count;
            if (!tecs_array_push(
                    &state->instances, (saved_instance){.entity = rows.entities[row]}) ||
                (is_new && !tecs_array_push(&state->maps, (saved_map){.map = map}))) {
                return TECS_ERR_MEMORY;
            }
            map->holds += is_new;
        }
    }
    tecs_sort(state->maps.items, state->maps.count, sizeof(saved_map), is_older);
    tecs_sort(
        state->instances.items, state->instances.count, sizeof(saved_instance), has_lower_entity);
    return TECS_OK;
}

static tecs_result gather_scenery(
    const tecs_map_instance *instance, saved_instance *saved, saved_state *state)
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

static tecs_result gather(const tecs_tiled_plugin *plugin, saved_state *state)
{
    TECS_TRY(gather_maps(plugin, state));
    for (uint32_t index = 0; index < state->maps.count; index++) {
        TECS_TRY(
            tecs_map_list_edits(state->maps.items[index].map, &state->maps.items[index].edits));
    }
    for (uint32_t index = 0; index < state->instances.count; index++) {
        saved_instance *saved = &state->instances.items[index];
        const tecs_map_instance *instance = tecs_map_get(&plugin->by_entity, saved->entity);
        tecs_tiled_map map = tecs_tiled_map_of(plugin->world, saved->entity);
        bool is_built =
            instance != NULL && instance->map != NULL && instance->map->handle.id == map.id;
        saved->map = index_of(state, tecs_loaded_map_peek(map));
        saved->clock = is_built ? instance->clock : NOT_BUILT;
        saved->pose = instance != NULL ? instance->pose : tecs_transform2d_at(0, 0);
        if (is_built && tecs_instance_is_current(instance)) {
            TECS_TRY(gather_scenery(instance, saved, state));
        }
    }
    return TECS_OK;
}

static tecs_result write_state(const saved_state *state, tecs_buffer *out)
{
    tecs_sink sink;
    tecs_sink_start(&sink, out, false);
    tecs_sink_u32(&sink, VERSION);
    tecs_sink_u32(&sink, state->maps.count);
    for (uint32_t index = 0; index < state->maps.count; index++) {
        const saved_map *saved = &state->maps.items[index];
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
    tecs_sink_write(&sink, state->instances.items, state->instances.count * sizeof(saved_instance));
    tecs_sink_u32(&sink, state->layers.count);
    tecs_sink_write(&sink, state->layers.items, state->layers.count);
    return sink.result;
}

static tecs_result save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    saved_state state = {0};
    tecs_result result = gather(user, &state);
    if (result == TECS_OK && state.instances.count > 0) {
        result = write_state(&state, out);
    }
    free_state(&state);
    return result;
}

/// A map that this world shows, or else has shown, so that the game's handle goes on working.
static tecs_loaded_map *find_familiar(const tecs_tiled_plugin *plugin, const char *path)
{
    const saved_state *state = plugin->restoring;
    tecs_loaded_map *best = NULL;
    for (tecs_loaded_map *map = tecs_loaded_map_next((tecs_tiled_map){0}); map != NULL;
         map = tecs_loaded_map_next(map->handle)) {
        bool fits = map->last_user == plugin->serial && strcmp(map->path, path) == 0 &&
            index_of(state, map) == state->maps.count && !is_in(map, plugin, true);
        if (fits && is_in(map, plugin, false)) {
            return map;
        }
        best = fits ? map : best;
    }
    return best;
}

static tecs_result read_map(tecs_tiled_plugin *plugin, tecs_reader *reader)
{
    saved_state *state = plugin->restoring;
    const char *path = tecs_reader_string(reader);
    uint32_t count = tecs_reader_count(reader, EDIT_SIZE);
    TECS_TRY(tecs_reader_result(reader));
    if (!tecs_array_make_room(&state->maps)) {
        return TECS_ERR_MEMORY;
    }
    tecs_loaded_map *map = find_familiar(plugin, path);
    if (map != NULL) {
        map->holds++;
    } else if ((map = tecs_loaded_map_load(path, false)) == NULL) {
        return tecs_last_result();
    }
    tecs_array_append(&state->maps, (saved_map){.map = map});
    tecs_map_edit_list *edits = &state->maps.items[state->maps.count - 1].edits;
    if (!tecs_array_reserve(edits, count)) {
        return TECS_ERR_MEMORY;
    }
    while (edits->count < count) {
        tecs_map_edit edit = {.layer = tecs_reader_u32(reader)};
        edit.layer_id = tecs_reader_u32(reader);
        edit.x = (int32_t)tecs_reader_u32(reader);
        edit.y = (int32_t)tecs_reader_u32(reader);
        edit.cell = tecs_reader_u32(reader);
        tecs_array_append(edits, edit);
    }
    return TECS_OK;
}

static tecs_result read_instances(saved_state *state, tecs_reader *reader)
{
    const tecs_struct *pose = &tecs_component_describe(TECS_ID(tecs_transform2d))->layout;
    uint32_t count = tecs_reader_count(reader, sizeof(saved_instance));
    if (!tecs_array_reserve(&state->instances, count)) {
        return TECS_ERR_MEMORY;
    }
    while (state->instances.count < count) {
        saved_instance saved;
        memcpy(&saved, tecs_reader_take(reader, 1, sizeof saved), sizeof saved);
        if (saved.map >= state->maps.count || !isfinite(saved.clock) ||
            tecs_struct_check(pose, &saved.pose) != TECS_OK) {
            return tecs_reader_fail(reader, "an instance of a map is damaged");
        }
        tecs_array_append(&state->instances, saved);
    }
    return tecs_reader_result(reader);
}

static tecs_result read_layers(saved_state *state, tecs_reader *reader)
{
    uint64_t expected = 0;
    for (uint32_t index = 0; index < state->instances.count; index++) {
        expected += state->instances.items[index].layer_count;
    }
    uint32_t count = tecs_reader_count(reader, sizeof(tecs_layer_state));
    TECS_TRY(tecs_reader_result(reader));
    if (count != expected) {
        return tecs_reader_fail(reader, "the layers of its maps are damaged");
    }
    if (!tecs_array_reserve(&state->layers, count + 1)) {
        return TECS_ERR_MEMORY;
    }
    memcpy(state->layers.items, tecs_reader_take(reader, count, sizeof(tecs_layer_state)), count);
    return TECS_OK;
}

void tecs_tiled_drop_restoring(tecs_tiled_plugin *plugin)
{
    if (plugin->restoring != NULL) {
        free_state(plugin->restoring);
        tecs_free(plugin->restoring);
        plugin->restoring = NULL;
    }
}

/// Loads the maps now, so that a missing one refuses the snapshot before the world changes.
static tecs_result validate(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    tecs_tiled_plugin *plugin = user;
    tecs_tiled_drop_restoring(plugin);
    tecs_reader reader = {.bytes = data->bytes, .size = data->size};
    uint32_t version = tecs_reader_u32(&reader);
    if (version != VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot's maps have version %u, and this release reads version %d", version,
            VERSION);
    }
    plugin->restoring = TECS_NEW(saved_state);
    if (plugin->restoring == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t left = tecs_reader_count(&reader, LEAST_MAP_SIZE); left > 0; left--) {
        TECS_TRY(read_map(plugin, &reader));
    }
    TECS_TRY(read_instances(plugin->restoring, &reader));
    return read_layers(plugin->restoring, &reader);
}

static tecs_result restore_instance(
    tecs_tiled_plugin *plugin, const saved_instance *saved, const tecs_layer_state *layers)
{
    // A filter may have left the entity out.
    if (!TECS_HAS(plugin->world, saved->entity, tecs_tilemap) ||
        tecs_map_get(&plugin->by_entity, saved->entity) != NULL) {
        return TECS_OK;
    }
    tecs_map_instance *instance = tecs_instance_create(plugin, saved->entity);
    if (instance == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_instance_attach(instance, plugin->restoring->maps.items[saved->map].map));
    if (saved->clock == NOT_BUILT) {
        return TECS_OK;
    }
    instance->clock = saved->clock;
    instance->pose = saved->pose;
    instance->is_disabled = TECS_HAS(plugin->world, saved->entity, tecs_disabled);
    uint32_t scenery_count = 0;
    TECS_TRY(tecs_parts_count(instance, TECS_ROLE_SCENERY, &scenery_count));
    bool is_whole = saved->digest == instance->map->digest &&
        saved->scenery_count == scenery_count &&
        saved->layer_count == instance->map->tmx->layer_count;
    return is_whole ? tecs_instance_resume(instance, layers) : tecs_instance_build(instance, true);
}

static tecs_result restore(tecs_tiled_plugin *plugin)
{
    const saved_state *state = plugin->restoring;
    for (uint32_t index = 0; index < state->maps.count; index++) {
        TECS_TRY(
            tecs_map_replace_edits(state->maps.items[index].map, &state->maps.items[index].edits));
    }
    const tecs_layer_state *layers = state->layers.items;
    for (uint32_t index = 0; index < state->instances.count; index++) {
        TECS_TRY(restore_instance(plugin, &state->instances.items[index], layers));
        layers += state->instances.items[index].layer_count;
    }
    return TECS_OK;
}

static tecs_result load(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world, (void)data;
    tecs_result result = restore(user);
    tecs_tiled_drop_restoring(user);
    return result;
}

tecs_result tecs_tiled_add_snapshot_handler(tecs_tiled_plugin *plugin)
{
    return tecs_snapshot_add_handler(plugin->world,
        &(tecs_snapshot_handler){.name = TECS_TILED_NAME,
            .save = save,
            .validate = validate,
            .load = load,
            .user = plugin});
}
