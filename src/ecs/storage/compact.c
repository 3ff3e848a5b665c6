// Giving unused memory back.
#include "ecs/staging/shape.h"
#include "ecs/staging/transition.h"
#include "ecs/world.h"

static bool names_dead_target(const tecs_archetype *archetype)
{
    for (uint32_t column = 1; column < archetype->column_count; column++) {
        tecs_entity target = archetype->columns[column].component.target;
        if (target != 0 && tecs_index_find(&archetype->store->index, target) == NULL) {
            return true;
        }
    }
    return false;
}

static bool is_obsolete(const tecs_archetype *archetype)
{
    return archetype != NULL && archetype->count == 0 && names_dead_target(archetype);
}

static tecs_result notify_obsolete(const tecs_store *store)
{
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        uint32_t observer_count = is_obsolete(archetype) ? archetype->observers.count : 0;
        for (uint32_t position = 0; position < observer_count; position++) {
            tecs_archetype_observer observer = archetype->observers.items[position];
            if (observer.on_destroyed != NULL) {
                TECS_TRY(observer.on_destroyed(archetype, observer.user));
            }
        }
    }
    return TECS_OK;
}

static void unlist_obsolete(tecs_archetype_list *list)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        if (!is_obsolete(list->items[index])) {
            list->items[kept++] = list->items[index];
        }
    }
    list->count = kept;
}

/// Returns how many of them the game had seen.
static uint32_t delete_obsolete(tecs_store *store)
{
    uint32_t announced_before = store->announced.count;
    tecs_shapes_forget_dense(store);
    unlist_obsolete(&store->announced);
    unlist_obsolete(&store->dirty);
    for (uint32_t id = 1; id < store->archetypes.count; id++) {
        tecs_archetype *archetype = store->archetypes.items[id];
        if (archetype != NULL) {
            tecs_transitions_forget(archetype);
        }
        if (is_obsolete(archetype)) {
            tecs_queries_forget(archetype);
            tecs_archetype_delete(archetype);
        }
    }
    return announced_before - store->announced.count;
}

static tecs_result shrink_archetypes(const tecs_store *store, tecs_compaction *counts)
{
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        uint32_t capacity = tecs_capacity_for(archetype->count);
        if (capacity < archetype->capacity) {
            TECS_TRY(tecs_archetype_resize(archetype, capacity));
            counts->stores_shrunk++;
        }
    }
    return TECS_OK;
}

static void free_staging_memory(tecs_store *store)
{
    tecs_stage_free(&store->stages[0]);
    tecs_stage_free(&store->stages[1]);
    tecs_command_log_free(&store->deferred);
    tecs_arena_free(&store->scratch);
    tecs_reverse_index_sweep(store, true);
}

static tecs_result compact(tecs_store *store, tecs_compaction *counts)
{
    TECS_TRY(notify_obsolete(store));
    if (tecs_store_has_staged_work(store)) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot compact: an observer of a destroyed archetype staged work");
    }
    counts->archetypes_deleted = delete_obsolete(store);
    free_staging_memory(store);
    store->epoch++;
    return shrink_archetypes(store, counts);
}

tecs_result tecs_world_compact(tecs_world *world, tecs_compaction *counts)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(tecs_store_check_idle(store, "compact"));
    if (world->dispatch_depth > 0) {
        return tecs_fail(TECS_ERR_STATE, "cannot compact during a dispatch");
    }
    if (tecs_store_has_staged_work(store)) {
        return tecs_fail(TECS_ERR_STATE, "cannot compact with work staged; commit first");
    }
    tecs_compaction done = {0};
    tecs_store_hold(store);
    tecs_result result = tecs_store_end_hold(store, compact(store, &done));
    if (counts != NULL) {
        *counts = done;
    }
    return result;
}
