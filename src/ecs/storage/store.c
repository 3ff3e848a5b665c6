#include "ecs/storage/store.h"

#include "ecs/commit/discard.h"
#include "ecs/components/registry.h"
#include "ecs/hooks.h"
#include "ecs/query/parallel.h"
#include "ecs/staging/shape.h"
#include "ecs/staging/transition.h"
#include "ecs/staging/wholesale.h"
#include "ecs/world.h"

tecs_result tecs_store_create(tecs_store *store, uint32_t max_entities)
{
    store->stages[1].number = 1;
    store->open = &store->stages[0];
    store->epoch = 1;
    store->barrier_count = 1;
    TECS_TRY(tecs_builtin_types_ensure());
    TECS_TRY(tecs_index_create(&store->index, max_entities));
    return tecs_array_push(&store->archetypes, NULL) ? TECS_OK : TECS_ERR_MEMORY;
}

static void delete_archetypes(tecs_store *store)
{
    for (uint32_t id = 1; id < store->archetypes.count; id++) {
        tecs_archetype *archetype = store->archetypes.items[id];
        if (archetype != NULL) {
            tecs_transitions_forget(archetype);
            tecs_archetype_delete(archetype);
        }
    }
    tecs_array_free(&store->archetypes);
    tecs_array_free(&store->announced);
    tecs_array_free(&store->dirty);
    tecs_array_free(&store->wholesale);
    tecs_map_free(&store->archetypes_by_hash);
}

void tecs_store_destroy(tecs_store *store)
{
    tecs_parallel_destroy(store);
    tecs_discard_staged(store);
    tecs_queries_destroy(store);
    tecs_shapes_destroy(store);
    delete_archetypes(store);
    tecs_keys_destroy(&store->keys);
    tecs_reverse_index_destroy(store, &store->reverse_index);
    tecs_stage_free(&store->stages[0]);
    tecs_stage_free(&store->stages[1]);
    tecs_command_log_free(&store->deferred);
    tecs_index_destroy(&store->index);
    tecs_pool_free(&store->pool);
    for (uint32_t index = 0; index < TECS_COLUMN_POOLS; index++) {
        tecs_pool_free(&store->column_pools[index]);
    }
    tecs_arena_free(&store->scratch);
    tecs_free(store->spare);
    tecs_array_free(&store->arguments);
    for (uint32_t index = 0; index < store->registries.count; index++) {
        tecs_registry_destroy(store->registries.items[index]);
    }
    tecs_array_free(&store->registries);
}

tecs_result tecs_store_use_registry(tecs_store *store, tecs_registry *registry)
{
    bool known = registry == NULL;
    for (uint32_t index = 0; index < store->registries.count; index++) {
        known |= store->registries.items[index] == registry;
    }
    if (known) {
        return TECS_OK;
    }
    if (!tecs_array_push(&store->registries, registry)) {
        return TECS_ERR_MEMORY;
    }
    tecs_registry_retain(registry);
    return TECS_OK;
}

tecs_result tecs_store_use_type(tecs_store *store, const tecs_component_type *type)
{
    tecs_type_note_used(type);
    return tecs_store_use_registry(store, type->desc.registry);
}

void *tecs_store_spare(tecs_store *store, size_t size)
{
    if (size > store->spare_size || store->spare == NULL) {
        size_t grown = TECS_MAX(size, store->spare_size * 2);
        void *memory = tecs_allocate_aligned(grown, TECS_CACHE_LINE);
        if (memory == NULL) {
            return NULL;
        }
        tecs_free(store->spare);
        store->spare = memory;
        store->spare_size = grown;
    }
    return store->spare;
}

tecs_result tecs_store_check_open(const tecs_store *store, const char *action)
{
    if (store == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot %s: the world is null", action);
    }
    if (store->in_parallel) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s inside a parallel query", action);
    }
    return TECS_OK;
}

tecs_result tecs_store_check_idle(const tecs_store *store, const char *action)
{
    TECS_TRY(tecs_store_check_open(store, action));
    TECS_TRY(tecs_world_check_not_parked(tecs_store_world(store), action));
    if (store->publishing) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s during publication", action);
    }
    if (store->holds > 0) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s from this callback", action);
    }
    return TECS_OK;
}

tecs_result tecs_register_value(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_key_claim **claim)
{
    const tecs_component_type *type = tecs_type_with_id(value.component.id);
    if (tecs_type_has(type, TECS_TRAIT_KEY)) {
        return tecs_keys_prepare(store, entity, value.data, claim);
    }
    if (tecs_type_has(type, TECS_TRAIT_INDEXED)) {
        return tecs_reverse_index_add(store, entity, value.component);
    }
    return TECS_OK;
}

void tecs_store_hold(tecs_store *store)
{
    store->holds++;
    tecs_store_world(store)->busy++;
}

tecs_result tecs_store_end_hold(tecs_store *store, tecs_result result)
{
    tecs_store_world(store)->busy--;
    store->holds--;
    if (store->holds > 0) {
        return result;
    }
    bool commit = store->commit_wanted && result == TECS_OK;
    store->commit_wanted = false;
    tecs_queries_sweep(store);
    return commit ? tecs_commit(tecs_store_world(store)) : result;
}

bool tecs_world_is_publishing(const tecs_world *world)
{
    return world->store.holds > 0;
}

bool tecs_world_is_in_barrier(const tecs_world *world)
{
    return world->store.publishing;
}

tecs_result tecs_world_check_serial(const tecs_world *world, const char *action)
{
    return tecs_store_check_open(tecs_world_store(world), action);
}

const uint32_t *tecs_world_epoch(const tecs_world *world)
{
    return &world->store.epoch;
}

void tecs_world_note_observed(tecs_world *world, tecs_entity entity)
{
    tecs_wholesale_itemise(&world->store);
    world->store.entities_observed = true;
    tecs_entry *entry = tecs_index_find(&world->store.index, entity);
    if (entry != NULL) {
        entry->flags |= TECS_ENTRY_OBSERVED;
    }
}

void tecs_world_set_lifecycle_observed(tecs_world *world, bool spawns, bool despawns)
{
    world->store.recent_shape = NULL;
    world->store.spawns_observed = spawns;
    world->store.despawns_observed = despawns;
}

void tecs_world_set_state_tag(tecs_world *world, tecs_component tag)
{
    world->store.recent_shape = NULL;
    world->store.state_tag = tag.id;
}
