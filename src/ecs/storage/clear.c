#include "ecs/storage/clear.h"

#include "ecs/commit/discard.h"
#include "ecs/commit/notify.h"
#include "tecs/ecs/event.h"
#include "tecs/ecs/world.h"

static tecs_result notify_all_leaving(const tecs_store *store)
{
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        if (archetype->count > 0) {
            TECS_TRY(tecs_notify_removed(tecs_rows_of(archetype, 0, archetype->count, NULL)));
        }
    }
    return TECS_OK;
}

tecs_result tecs_store_notify_cleared(tecs_store *store, tecs_result result)
{
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        if (archetype->leaving > 0 && result == TECS_OK) {
            result = tecs_notify_shrunk(archetype, (tecs_row_moves){0});
        }
        archetype->leaving = 0;
    }
    return result;
}

tecs_result tecs_store_clear_rows(tecs_store *store)
{
    tecs_discard_after_failure(store);
    tecs_result result = notify_all_leaving(store);
    tecs_discard_staged(store);
    // Columns must forget the batch writers that were just dropped.
    store->barrier_count++;
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        archetype->leaving = archetype->count;
        if (archetype->count > 0) {
            tecs_archetype_destroy_values(archetype);
            tecs_rows_remove(archetype, NULL, archetype->count, NULL);
        }
    }
    tecs_keys_destroy(&store->keys);
    tecs_reverse_index_destroy(store, &store->reverse_index);
    if (!store->keeps_observers) {
        tecs_bus_clear_entity_observers(tecs_world_bus(tecs_store_world(store)));
    }
    store->entities_observed = false;
    store->epoch++;
    return result;
}

tecs_result tecs_world_clear_entities(tecs_world *world)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(tecs_store_check_idle(store, "clear entities"));
    tecs_store_hold(store);
    store->publishing = true;
    tecs_result result = tecs_store_clear_rows(store);
    tecs_index_release_all(&store->index);
    result = tecs_store_notify_cleared(store, result);
    store->publishing = false;
    store->commit_wanted = false;
    return tecs_store_end_hold(store, result);
}
