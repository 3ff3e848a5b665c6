/// Gives each instance of a map its edits and children back after a load.
#include "ecs/snapshot/reader.h"
#include "tiled/saving.h"

#include <math.h>
#include <string.h>

enum {
    EDIT_SIZE = 5 * sizeof(uint32_t),
    LEAST_MAP_SIZE = 2 * sizeof(uint32_t),
};

static bool is_in(const tecs_loaded_map *map, const tecs_tiled_plugin *plugin, bool elsewhere)
{
    for (uint32_t index = 0; index < map->instances.count; index++) {
        if ((map->instances.items[index]->plugin != plugin) == elsewhere) {
            return true;
        }
    }
    return false;
}

/// A map that this world shows, or else has shown, so that the game's handle goes on working.
static tecs_loaded_map *find_familiar(const tecs_tiled_plugin *plugin, const char *path)
{
    const tecs_tiled_saved *state = plugin->restoring;
    tecs_loaded_map *best = NULL;
    for (tecs_loaded_map *map = tecs_loaded_map_next((tecs_tiled_map){0}); map != NULL;
         map = tecs_loaded_map_next(map->handle)) {
        bool fits = map->last_user == plugin->serial && strcmp(map->path, path) == 0 &&
            tecs_tiled_saved_index(state, map) == state->maps.count && !is_in(map, plugin, true);
        if (fits && is_in(map, plugin, false)) {
            return map;
        }
        best = fits ? map : best;
    }
    return best;
}

static tecs_result read_map(tecs_tiled_plugin *plugin, tecs_reader *reader)
{
    tecs_tiled_saved *state = plugin->restoring;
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
    tecs_array_append(&state->maps, (tecs_saved_map){.map = map});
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

static tecs_result read_instances(tecs_tiled_saved *state, tecs_reader *reader)
{
    const tecs_struct *pose = &tecs_component_describe(TECS_ID(tecs_transform2d))->layout;
    uint32_t count = tecs_reader_count(reader, sizeof(tecs_saved_instance));
    if (!tecs_array_reserve(&state->instances, count)) {
        return TECS_ERR_MEMORY;
    }
    while (state->instances.count < count) {
        tecs_saved_instance saved;
        memcpy(&saved, tecs_reader_take(reader, 1, sizeof saved), sizeof saved);
        if (saved.map >= state->maps.count || !isfinite(saved.clock) ||
            tecs_struct_check(pose, &saved.pose) != TECS_OK) {
            return tecs_reader_fail(reader, "an instance of a map is damaged");
        }
        tecs_array_append(&state->instances, saved);
    }
    return tecs_reader_result(reader);
}

static tecs_result read_layers(tecs_tiled_saved *state, tecs_reader *reader)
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
        tecs_tiled_free_saved(plugin->restoring);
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
    if (version != TECS_TILED_SAVED_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot's maps have version %u, and this release reads version %d", version,
            TECS_TILED_SAVED_VERSION);
    }
    plugin->restoring = TECS_NEW(tecs_tiled_saved);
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
    tecs_tiled_plugin *plugin, const tecs_saved_instance *saved, const tecs_layer_state *layers)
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
    if (saved->clock == TECS_TILED_NOT_BUILT) {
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
    const tecs_tiled_saved *state = plugin->restoring;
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
            .save = tecs_tiled_save,
            .validate = validate,
            .load = load,
            .user = plugin});
}
