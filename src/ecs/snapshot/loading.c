#include "ecs/snapshot/loading.h"

#include "ecs/arguments.h"
#include "ecs/components/value.h"
#include "ecs/schedule/schedule.h"
#include "ecs/snapshot/handlers.h"
#include "ecs/snapshot/installers.h"
#include "ecs/staging/shape.h"
#include "ecs/states.h"
#include "ecs/world.h"
#include "tecs/log.h"

#include <math.h>

tecs_result tecs_loading_begin(tecs_loading *loading, tecs_world *world)
{
    *loading = (tecs_loading){.version = TECS_SNAPSHOT_VERSION, .slot_count = 1};
    TECS_TRY(tecs_store_check_idle(tecs_world_store(world), "load"));
    tecs_snapshot_state *state = tecs_snapshot_state_of(world);
    if (state == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (state->saving || state->loading) {
        return tecs_fail(TECS_ERR_STATE, "cannot load while the world is being saved or loaded");
    }
    loading->world = world;
    state->loading = true;
    state->loads_begun++;
    world->busy++;
    tecs_store_hold(&world->store);
    return TECS_OK;
}

tecs_loaded_group *tecs_loading_add_group(
    tecs_loading *loading, tecs_archetype *archetype, uint32_t count)
{
    size_t size = sizeof(tecs_loaded_group) + archetype->column_count * sizeof(tecs_loaded_column);
    tecs_loaded_group *group = tecs_arena_take(&loading->memory, size, _Alignof(tecs_loaded_group));
    if (group == NULL || !tecs_array_push(&loading->groups, group)) {
        return NULL;
    }
    memset(group, 0, size);
    group->archetype = archetype;
    group->count = count;
    return group;
}

/// Room for one row, a cell for each column.
static char **allocate_row(tecs_loading *loading, const tecs_archetype *archetype)
{
    char **cells = TECS_ARENA_NEW(&loading->memory, char *, archetype->column_count);
    for (uint32_t index = 0; cells != NULL && index < archetype->column_count; index++) {
        const tecs_column *column = &archetype->columns[index];
        size_t alignment =
            column->type != NULL ? column->type->cell_alignment : _Alignof(tecs_entity);
        cells[index] = tecs_arena_take(&loading->memory, column->size, alignment);
        if (cells[index] == NULL) {
            return NULL;
        }
    }
    return cells;
}

tecs_result tecs_loading_add_entity(tecs_loading *loading, tecs_entity entity, uint32_t spawn_order,
    const tecs_value *values, uint32_t count)
{
    tecs_store *store = &loading->world->store;
    const tecs_shape *shape = tecs_shape_of_saved(store, values, count);
    char **cells = shape != NULL ? allocate_row(loading, shape->archetype) : NULL;
    uint32_t *order = cells != NULL ? TECS_ARENA_NEW(&loading->memory, uint32_t, 1) : NULL;
    tecs_loaded_group *group =
        order != NULL ? tecs_loading_add_group(loading, shape->archetype, 1) : NULL;
    if (group == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_shape_build_row(shape, store->arguments.items, cells, 0));
    memcpy(cells[TECS_ID_COLUMN], &entity, sizeof entity);
    for (uint32_t column = 0; column < shape->archetype->column_count; column++) {
        group->columns[column] = (tecs_loaded_column){cells[column], 1};
    }
    *order = spawn_order > 0 ? spawn_order
                             : loading->last_spawn_order + (loading->last_spawn_order < UINT32_MAX);
    group->spawn_orders = order;
    loading->last_spawn_order = TECS_MAX(loading->last_spawn_order, *order);
    loading->slot_count = TECS_MAX(loading->slot_count, tecs_entity_slot(entity) + 1);
    return TECS_OK;
}

tecs_result tecs_loading_on_data(tecs_loading *loading, const char *key, tecs_snapshot_data_fn run,
    void *user, tecs_release_fn release)
{
    if (loading == NULL || !loading->open) {
        return tecs_fail(
            TECS_ERR_STATE, "data can only be asked for while StartSnapshotLoad is emitted");
    }
    TECS_TRY(tecs_snapshot_check_key(key));
    if (run == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "asking for the data '%s' needs a function to call", key);
    }
    tecs_data_callback callback = {
        tecs_arena_copy_string(&loading->memory, key), run, user, release};
    return callback.key != NULL && tecs_array_push(&loading->callbacks, callback) ? TECS_OK
                                                                                  : TECS_ERR_MEMORY;
}

/// A handler with no callbacks if there is none of that name.
static tecs_snapshot_handler find_handler(const tecs_world *world, const char *key)
{
    for (uint32_t index = 0; index < world->snapshots->handlers.count; index++) {
        if (strcmp(world->snapshots->handlers.items[index].name, key) == 0) {
            return world->snapshots->handlers.items[index];
        }
    }
    return (tecs_snapshot_handler){0};
}

static tecs_result validate_data(const tecs_loading *loading)
{
    for (uint32_t index = 0; index < loading->data.count; index++) {
        const tecs_snapshot_data *data = &loading->data.items[index];
        TECS_TRY(tecs_snapshot_install_for(loading->world, data->key));
        tecs_snapshot_handler handler = find_handler(loading->world, data->key);
        tecs_result result = handler.validate != NULL
            ? handler.validate(loading->world, data, handler.user)
            : TECS_OK;
        if (result != TECS_OK) {
            return tecs_fail(
                result, "the snapshot's data '%s' was refused: %s", data->key, tecs_last_error());
        }
    }
    return TECS_OK;
}

/// The names are copied for the world to keep, since the caller's snapshot may not last.
static tecs_result make_prelude(const tecs_loading *loading, tecs_snapshot_prelude *prelude)
{
    tecs_arena *memory = &loading->world->snapshots->prelude_memory;
    tecs_arena_reset(memory);
    const char **names = TECS_ARENA_NEW(memory, const char *, loading->components.count);
    for (uint32_t index = 0; names != NULL && index < loading->components.count; index++) {
        names[index] = tecs_arena_copy_string(memory, loading->components.items[index]);
        names = names[index] != NULL ? names : NULL;
    }
    *prelude = (tecs_snapshot_prelude){
        .version = loading->version,
        .next_entity_id = loading->slot_count,
        .entity_count = loading->entity_count,
        .archetype_count = loading->archetype_count,
        .component_count = loading->components.count,
        .components = names,
    };
    return names != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result prepare(tecs_loading *loading, tecs_snapshot_prelude *prelude)
{
    tecs_world *world = loading->world;
    if (!isfinite(loading->accumulator) || loading->accumulator < 0) {
        return tecs_fail(
            TECS_ERR_FORMAT, "the snapshot's fixed clock holds %g seconds", loading->accumulator);
    }
    TECS_TRY(tecs_state_stack_prepare(world, loading->states.items, loading->states.count));
    if (loading->has_random) {
        TECS_TRY(tecs_random_streams_prepare(
            world, loading->random_seed, loading->streams.items, loading->streams.count));
    }
    TECS_TRY(validate_data(loading));
    TECS_TRY(tecs_loading_prepare_entities(loading));
    return make_prelude(loading, prelude);
}

static void restore_schedule(const tecs_loading *loading)
{
    tecs_world *world = loading->world;
    tecs_schedule_set_clock(world, loading->accumulator, loading->steps);
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        tecs_phase_set_enabled(world, leaf, true);
    }
    for (uint32_t index = 0; index < loading->disabled_phases.count; index++) {
        tecs_phase phase = tecs_schedule_find_phase(world, loading->disabled_phases.items[index]);
        if (phase != TECS_PHASE_NONE) {
            tecs_phase_set_enabled(world, phase, false);
        }
    }
}

static tecs_result restore(tecs_loading *loading)
{
    tecs_result result = tecs_loading_restore_entities(loading);
    tecs_state_stack_restore(loading->world);
    restore_schedule(loading);
    if (loading->has_random) {
        tecs_random_streams_restore(loading->world);
    }
    return result;
}

/// A game's own keys may go unclaimed, but it cannot know that a plugin of the engine has any.
static void warn_if_unclaimed(const tecs_snapshot_handler *handler, const char *key)
{
    static const char engine_prefix[] = "tecs.";
    if (handler->name == NULL && strncmp(key, engine_prefix, sizeof engine_prefix - 1) == 0) {
        tecs_log(tecs_logger_get("tecs.ecs"), TECS_LOG_WARN,
            "the snapshot's data '%s' is skipped; install that plugin before loading", key);
    }
}

static tecs_result deliver_data(const tecs_loading *loading, const tecs_snapshot_data *data)
{
    tecs_snapshot_handler handler = find_handler(loading->world, data->key);
    warn_if_unclaimed(&handler, data->key);
    if (handler.load != NULL) {
        TECS_TRY(handler.load(loading->world, data, handler.user));
    }
    for (uint32_t index = 0; index < loading->callbacks.count; index++) {
        const tecs_data_callback *callback = &loading->callbacks.items[index];
        if (strcmp(callback->key, data->key) == 0) {
            TECS_TRY(callback->run(loading->world, data, callback->user));
        }
    }
    return TECS_OK;
}

static tecs_result run_callbacks(tecs_loading *loading, const tecs_snapshot_prelude *prelude)
{
    tecs_world *world = loading->world;
    loading->open = true;
    tecs_result result =
        tecs_emit(world, 0, TECS_ON_SNAPSHOT_LOAD_START, &(tecs_load_start_event){loading});
    loading->open = false;
    TECS_TRY(result);
    for (uint32_t index = 0; index < loading->data.count; index++) {
        TECS_TRY(deliver_data(loading, &loading->data.items[index]));
    }
    TECS_TRY(tecs_emit(world, 0, TECS_ON_SNAPSHOT_LOAD_FINISH, &(tecs_load_finish_event){prelude}));
    for (uint32_t index = 0; index < world->snapshots->handlers.count; index++) {
        tecs_snapshot_handler handler = world->snapshots->handlers.items[index];
        if (handler.finish != NULL) {
            TECS_TRY(handler.finish(world, prelude, handler.user));
        }
    }
    return tecs_commit(world);
}

static void destroy_unused_values(const tecs_loaded_group *group)
{
    for (uint32_t index = 1; index < group->archetype->column_count; index++) {
        tecs_column column = group->archetype->columns[index];
        column.data = (char *)group->columns[index].cells;
        tecs_column_destroy_values(&column, 0, group->columns[index].built);
    }
}

static void free_loading(tecs_loading *loading)
{
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        destroy_unused_values(loading->groups.items[index]);
    }
    for (uint32_t index = 0; index < loading->callbacks.count; index++) {
        tecs_release(loading->callbacks.items[index].release, loading->callbacks.items[index].user);
    }
    tecs_keys_destroy(&loading->keys);
    tecs_reverse_index_destroy(&loading->world->store, &loading->reverse_index);
    tecs_free(loading->used_slots);
    tecs_array_free(&loading->callbacks);
    tecs_array_free(&loading->groups);
    tecs_array_free(&loading->streams);
    tecs_array_free(&loading->data);
    tecs_array_free(&loading->states);
    tecs_array_free(&loading->disabled_phases);
    tecs_array_free(&loading->components);
    tecs_arena_free(&loading->memory);
}

tecs_result tecs_loading_finish(
    tecs_loading *loading, tecs_result result, tecs_snapshot_prelude *prelude)
{
    tecs_world *world = loading->world;
    if (world == NULL) {
        return result;
    }
    tecs_snapshot_prelude described = {0};
    result = result == TECS_OK ? prepare(loading, &described) : result;
    result = result == TECS_OK ? restore(loading) : result;
    // The load ends with a barrier of its own.
    world->store.commit_wanted = false;
    result = tecs_store_end_hold(&world->store, result);
    result = result == TECS_OK ? run_callbacks(loading, &described) : result;

    free_loading(loading);
    world->snapshots->loading = false;
    world->busy--;
    if (prelude != NULL && result == TECS_OK) {
        *prelude = described;
    }
    return result;
}
