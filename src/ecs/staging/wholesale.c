#include "ecs/staging/wholesale.h"

#include "ecs/staging/despawn.h"
#include "ecs/storage/rows.h"

static bool entities_need_nothing(const tecs_store *store)
{
    const tecs_stage *stage = store->open;
    bool nothing_pending = stage->despawns.count == 0 && stage->moves.first == NULL &&
        stage->edits.count == 0 && stage->writes.count == 0 && store->deferred.first == NULL &&
        store->holds == 0;
    return nothing_pending && !store->despawns_observed && !store->entities_observed &&
        store->reverse_index.lists.count == 0 && store->keys.by_entity.count == 0 &&
        !store->keys.stale;
}

bool tecs_wholesale_try(tecs_store *store, tecs_query *query)
{
    if (!entities_need_nothing(store)) {
        return false;
    }
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        tecs_array_append(&store->wholesale, rows.archetype);
        rows.archetype->despawning = true;
    }
    store->detour = store->wholesale.count > 0;
    return true;
}

void tecs_wholesale_itemise_listed(tecs_store *store)
{
    for (uint32_t index = 0; index < store->wholesale.count; index++) {
        tecs_archetype *archetype = store->wholesale.items[index];
        const tecs_entity *ids = tecs_archetype_ids(archetype);
        for (uint32_t row = 0; row < archetype->count; row++) {
            tecs_doom(store, tecs_index_entry(&store->index, ids[row]), ids[row]);
        }
        archetype->despawning = false;
    }
    store->wholesale.count = 0;
    store->detour = false;
}

static bool is_watched(const tecs_archetype *archetype)
{
    bool watched = archetype->listener_count > 0;
    for (uint32_t index = 0; index < archetype->observers.count; index++) {
        watched |= archetype->observers.items[index].on_deactivated != NULL;
    }
    return watched;
}

static void empty_archetype(tecs_archetype *archetype)
{
    // On a copy, the counters can stay in registers.
    tecs_entity_index index = archetype->store->index;
    const tecs_entity *ids = tecs_archetype_ids(archetype);
    for (size_t row = 0, count = archetype->count; row < count; row++) {
        tecs_index_release(&index, tecs_entity_slot(ids[row]));
    }
    archetype->store->index.free_count = index.free_count;
    tecs_archetype_destroy_values(archetype);
    tecs_rows_remove(archetype, NULL, archetype->count, NULL);
    archetype->despawning = false;
}

void tecs_wholesale_publish(tecs_store *store)
{
    for (uint32_t index = 0; index < store->wholesale.count; index++) {
        if (is_watched(store->wholesale.items[index])) {
            tecs_wholesale_itemise_listed(store);
        }
    }
    tecs_index_close_gaps(&store->index);
    for (uint32_t index = 0; index < store->wholesale.count; index++) {
        empty_archetype(store->wholesale.items[index]);
    }
    store->wholesale.count = 0;
    store->detour = false;
}
