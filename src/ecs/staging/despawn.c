#include "ecs/staging/despawn.h"

#include "ecs/hooks.h"
#include "ecs/query/parallel.h"
#include "ecs/staging/wholesale.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/event.h"

static tecs_entity listed_entity(const tecs_store *store, uint32_t position)
{
    uint32_t slot = store->open->despawns.items[position];
    return tecs_make_entity(slot, store->index.entries[slot].generation);
}

/// Lists the entity and, breadth first, all that go with it. On failure it lists nothing.
static tecs_result doom_family(tecs_store *store, tecs_entity root)
{
    tecs_stage *stage = store->open;
    uint32_t first = stage->despawns.count;
    uint32_t suspect_count = store->reverse_index.suspects.count;
    if (!tecs_array_make_room(&stage->despawns)) {
        return TECS_ERR_MEMORY;
    }
    tecs_doom(store, tecs_index_entry(&store->index, root), root);

    tecs_result result = TECS_OK;
    for (uint32_t position = first; result == TECS_OK && position < stage->despawns.count;
         position++) {
        result = tecs_cascade_from(store, listed_entity(store, position));
    }
    if (result != TECS_OK) {
        while (stage->despawns.count > first) {
            store->index.entries[stage->despawns.items[--stage->despawns.count]].flags &=
                ~TECS_ENTRY_DESPAWNING;
        }
        store->reverse_index.suspects.count = suspect_count;
    }
    return result;
}

static tecs_result announce_despawn(tecs_store *store, tecs_entity entity)
{
    tecs_world *world = tecs_store_world(store);
    tecs_entity_event event = {entity};
    if ((tecs_index_entry(&store->index, entity)->flags & TECS_ENTRY_OBSERVED) != 0) {
        TECS_TRY(tecs_emit(world, entity, TECS_ON_DESPAWN, &event));
    }
    return store->despawns_observed ? tecs_emit(world, 0, TECS_ON_DESPAWN, &event) : TECS_OK;
}

static void clear_address(tecs_store *store, tecs_entity entity)
{
    tecs_entry *entry = tecs_index_entry(&store->index, entity);
    if ((entry->flags & TECS_ENTRY_OBSERVED) != 0) {
        entry->flags &= ~TECS_ENTRY_OBSERVED;
        tecs_bus_clear_address(tecs_world_bus(tecs_store_world(store)), entity);
    }
}

static tecs_result despawn_family(tecs_store *store, tecs_entity root)
{
    uint32_t first = store->open->despawns.count;
    TECS_TRY(doom_family(store, root));
    uint32_t end = store->open->despawns.count;
    for (uint32_t position = first; position < end; position++) {
        tecs_keys_release(&store->keys, listed_entity(store, position));
    }
    // Backwards, so that sources hear before their targets. A failing observer silences the rest,
    // but the whole family still goes.
    tecs_result result = TECS_OK;
    for (uint32_t position = end; position > first; position--) {
        tecs_entity entity = listed_entity(store, position - 1);
        if (result == TECS_OK) {
            result = announce_despawn(store, entity);
        }
        clear_address(store, entity);
    }
    return result;
}

static TECS_NOINLINE tecs_result despawn_with_checks(tecs_store *store, tecs_entity entity)
{
    if (store == NULL) {
        return tecs_store_check_open(store, "despawn");
    }
    tecs_wholesale_itemise(store);
    const tecs_entry *entry = tecs_index_find(&store->index, entity);
    if (entry == NULL || (entry->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return TECS_OK;
    }
    if (store->in_parallel) {
        return tecs_parallel_log(&(tecs_command){.kind = TECS_COMMAND_DESPAWN, .entity = entity});
    }
    // Observers are promised readable components, so one of them that commits has to wait.
    tecs_store_hold(store);
    return tecs_store_end_hold(store, despawn_family(store, entity));
}

bool tecs_despawn_is_silent(const tecs_world *world, tecs_entity entity)
{
    const tecs_store *store = tecs_world_store(world);
    const tecs_entry *entry = tecs_index_find(&store->index, entity);
    return !store->despawns_observed && (entry == NULL || tecs_despawn_is_simple(entry));
}

tecs_result tecs_despawn(tecs_world *world, tecs_entity entity)
{
    tecs_store *store = tecs_world_store(world);
    if (TECS_UNLIKELY(store == NULL || store->detour || store->despawns_observed)) {
        return despawn_with_checks(store, entity);
    }
    tecs_entry *entry = tecs_index_find(&store->index, entity);
    bool has_room = store->open->despawns.count < store->open->despawns.capacity;
    if (TECS_UNLIKELY(entry == NULL || !has_room || !tecs_despawn_is_simple(entry))) {
        return despawn_with_checks(store, entity);
    }
    tecs_doom(store, entry, entity);
    return TECS_OK;
}
