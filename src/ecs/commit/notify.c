#include "ecs/commit/notify.h"

#include "base/sort.h"
#include "tecs/ecs/event.h"

tecs_result tecs_announce(tecs_archetype *archetype)
{
    tecs_store *store = archetype->store;
    if (archetype->ready) {
        return TECS_OK;
    }
    if (!archetype->announced) {
        if (!tecs_array_reserve(&store->dirty, store->announced.count + 1) ||
            !tecs_array_reserve(&store->wholesale, store->announced.count + 1) ||
            !tecs_array_push(&store->announced, archetype)) {
            return TECS_ERR_MEMORY;
        }
        archetype->announced = true;
    }
    TECS_TRY(tecs_queries_offer(archetype));
    archetype->ready = true;
    return tecs_emit(
        tecs_store_world(store), 0, TECS_ON_ARCHETYPE_CREATED, &(tecs_archetype_event){archetype});
}

tecs_rows tecs_rows_of(
    tecs_archetype *archetype, uint32_t first, uint32_t count, tecs_archetype *other)
{
    return (tecs_rows){
        .world = tecs_store_world(archetype->store),
        .archetype = archetype,
        .entities = tecs_archetype_ids(archetype) + first,
        .first = first,
        .count = count,
        .other = other,
    };
}

/// Each callback gets its own copy of the range.
static tecs_result call(tecs_rows_fn callback, tecs_rows rows, void *user)
{
    rows.user = user;
    return callback != NULL ? callback(&rows) : TECS_OK;
}

// A callback may add observers and queries, which moves both lists. Those it adds miss this call.
static tecs_result notify(tecs_rows rows, bool added, uint64_t published_at)
{
    const tecs_archetype *archetype = rows.archetype;
    uint32_t observer_count = archetype->observers.count;
    uint32_t match_count = archetype->matches.count;
    for (uint32_t index = 0; index < observer_count; index++) {
        tecs_archetype_observer observer = archetype->observers.items[index];
        TECS_TRY(call(added ? observer.on_added : observer.on_removed, rows, observer.user));
    }
    for (uint32_t index = 0; index < match_count; index++) {
        const tecs_query *query = archetype->matches.items[index]->query;
        tecs_rows_fn callback = added ? query->on_added : query->on_removed;
        if (callback != NULL && !query->destroyed && query->created_at < published_at &&
            !tecs_query_matches(query, rows.other)) {
            TECS_TRY(call(callback, rows, query->user));
        }
    }
    return TECS_OK;
}

tecs_result tecs_notify_added(tecs_rows rows, uint64_t published_at)
{
    return rows.archetype->listener_count > 0 ? notify(rows, true, published_at) : TECS_OK;
}

tecs_result tecs_notify_removed(tecs_rows rows)
{
    return rows.archetype->listener_count > 0 ? notify(rows, false, UINT64_MAX) : TECS_OK;
}

tecs_result tecs_notify_grown(tecs_archetype *archetype, uint32_t previous_count)
{
    uint32_t observer_count = previous_count == 0 ? archetype->observers.count : 0;
    for (uint32_t index = 0; index < observer_count; index++) {
        tecs_archetype_observer observer = archetype->observers.items[index];
        if (observer.on_activated != NULL) {
            TECS_TRY(observer.on_activated(archetype, observer.user));
        }
    }
    return TECS_OK;
}

tecs_result tecs_notify_shrunk(tecs_archetype *archetype, tecs_row_moves moves)
{
    uint32_t observer_count = archetype->observers.count;
    for (uint32_t index = 0; index < observer_count; index++) {
        tecs_archetype_observer observer = archetype->observers.items[index];
        for (uint32_t move = 0; observer.on_move != NULL && move < moves.count; move++) {
            tecs_entity entity = tecs_archetype_ids(archetype)[moves.to[move]];
            TECS_TRY(observer.on_move(
                archetype, entity, moves.from[move], moves.to[move], observer.user));
        }
        if (archetype->count == 0 && observer.on_deactivated != NULL) {
            TECS_TRY(observer.on_deactivated(archetype, observer.user));
        }
    }
    return TECS_OK;
}

tecs_result tecs_runs_begin(tecs_row_runs *runs, tecs_store *store, uint32_t capacity)
{
    // The second half is for sorting.
    uint64_t *positions = TECS_ARENA_NEW(&store->scratch, uint64_t, 2 * (size_t)capacity);
    tecs_archetype **archetypes = TECS_ARENA_NEW(
        &store->scratch, tecs_archetype *, TECS_MIN(capacity, store->announced.count));
    *runs = (tecs_row_runs){.archetypes = archetypes, .positions = positions};
    return positions != NULL && archetypes != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

bool tecs_runs_next(tecs_row_runs *runs, tecs_rows *rows)
{
    if (runs->next == runs->count) {
        return false;
    }
    if (runs->next == 0) {
        tecs_sort_numbers(runs->positions, runs->positions + runs->count, runs->count);
    }
    // A row never reaches the top of its bits, so a run cannot cross into the next archetype.
    uint64_t start = runs->positions[runs->next];
    uint32_t count = 1;
    while (
        runs->next + count < runs->count && runs->positions[runs->next + count] == start + count) {
        count++;
    }
    runs->next += count;
    tecs_archetype *archetype = runs->archetypes[start >> TECS_SLOT_BITS];
    *rows = tecs_rows_of(archetype, tecs_entity_slot(start), count, NULL);
    return true;
}
