// Publishing despawns: slots are freed in call order, and rows removed an archetype at a time.
#include "ecs/commit/notify.h"
#include "ecs/commit/wave.h"
#include "tecs/ecs/event.h"

typedef struct departure {
    tecs_archetype *archetype;
    tecs_row_moves moves;
} departure;

/// Where the despawned rows were, in call order, and the archetypes among them.
typedef struct departures {
    uint32_t *archetype_ids;
    uint32_t *rows;
    uint32_t *spare;
    uint32_t row_count;
    departure *groups;
    uint32_t group_count;
} departures;

static tecs_result notify_leavers(tecs_store *store, const tecs_stage *stage)
{
    tecs_row_runs runs;
    TECS_TRY(tecs_runs_begin(&runs, store, stage->despawns.count));
    for (uint32_t index = 0; index < stage->despawns.count; index++) {
        const tecs_entry *entry = &store->index.entries[stage->despawns.items[index]];
        tecs_archetype *archetype = store->archetypes.items[entry->place];
        if (archetype != NULL && archetype->listener_count > 0) {
            tecs_runs_add(&runs, archetype, entry->row);
        }
    }
    tecs_rows rows;
    while (tecs_runs_next(&runs, &rows)) {
        TECS_TRY(tecs_notify_removed(rows));
    }
    return TECS_OK;
}

static tecs_result reserve_departures(tecs_store *store, departures *list, uint32_t count)
{
    *list = (departures){
        .archetype_ids = TECS_ARENA_NEW(&store->scratch, uint32_t, count),
        .rows = TECS_ARENA_NEW(&store->scratch, uint32_t, count),
        .spare = TECS_ARENA_NEW(&store->scratch, uint32_t, count),
        .groups =
            TECS_ARENA_NEW(&store->scratch, departure, TECS_MIN(count, store->announced.count)),
    };
    bool reserved = list->archetype_ids != NULL && list->rows != NULL && list->spare != NULL &&
        list->groups != NULL;
    return reserved ? TECS_OK : TECS_ERR_MEMORY;
}

/// An entity can be observed again between its `OnDespawn` and the barrier.
static TECS_NOINLINE void drop_late_observers(tecs_store *store, uint32_t slot)
{
    tecs_entity entity = tecs_make_entity(slot, store->index.entries[slot].generation);
    tecs_bus_clear_address(tecs_world_bus(tecs_store_world(store)), entity);
}

static void free_slots(tecs_store *store, const tecs_stage *stage, departures *list)
{
    tecs_index_close_gaps(&store->index);
    // On copies, the counters can stay in registers.
    tecs_entity_index index = store->index;
    const uint32_t *slots = stage->despawns.items;
    uint32_t count = stage->despawns.count;
    uint32_t row_count = 0;
    for (uint32_t position = 0; position < count; position++) {
        if (position + TECS_PREFETCH_DISTANCE < count) {
            TECS_PREFETCH(&index.entries[slots[position + TECS_PREFETCH_DISTANCE]]);
        }
        tecs_entry entry = index.entries[slots[position]];
        if (TECS_UNLIKELY((entry.flags & TECS_ENTRY_OBSERVED) != 0)) {
            drop_late_observers(store, slots[position]);
        }
        list->archetype_ids[row_count] = entry.place;
        list->rows[row_count] = entry.row;
        row_count += entry.state == TECS_ENTRY_PUBLISHED;
        tecs_index_release(&index, slots[position]);
    }
    store->index.free_count = index.free_count;
    list->row_count = row_count;
}

static void count_groups(const tecs_store *store, departures *list)
{
    for (uint32_t start = 0, end = 0; start < list->row_count; start = end) {
        while (end < list->row_count && list->archetype_ids[end] == list->archetype_ids[start]) {
            end++;
        }
        tecs_archetype *archetype = store->archetypes.items[list->archetype_ids[start]];
        if (archetype->leaving == 0) {
            list->groups[list->group_count++] = (departure){.archetype = archetype};
        }
        archetype->leaving += end - start;
    }
}

/// Makes `rows` hold each archetype's rows together, in the order of the groups.
static void sort_into_groups(const tecs_store *store, departures *list)
{
    if (list->group_count <= 1) {
        return;
    }
    uint32_t *sorted = list->spare;
    for (uint32_t group = 0, start = 0; group < list->group_count; group++) {
        list->groups[group].archetype->leaving_rows = sorted + start;
        start += list->groups[group].archetype->leaving;
    }
    for (uint32_t position = 0; position < list->row_count; position++) {
        *store->archetypes.items[list->archetype_ids[position]]->leaving_rows++ =
            list->rows[position];
    }
    list->spare = list->rows;
    list->rows = sorted;
}

static void remove_groups(departures *list)
{
    for (uint32_t group = 0, start = 0; group < list->group_count; group++) {
        tecs_archetype *archetype = list->groups[group].archetype;
        uint32_t *rows = list->rows + start;
        for (uint32_t column = 1; column < archetype->column_count; column++) {
            tecs_column_destroy_rows(&archetype->columns[column], rows, archetype->leaving);
        }
        list->groups[group].moves =
            tecs_rows_remove(archetype, rows, archetype->leaving, list->spare + start);
        start += archetype->leaving;
        archetype->leaving = 0;
    }
}

tecs_result tecs_wave_despawn(tecs_store *store, tecs_stage *stage)
{
    if (stage->despawns.count == 0) {
        return TECS_OK;
    }
    departures list;
    TECS_TRY(reserve_departures(store, &list, stage->despawns.count));
    if (store->listener_count > 0) {
        TECS_TRY(notify_leavers(store, stage));
    }
    free_slots(store, stage, &list);
    stage->despawns.count = 0;
    count_groups(store, &list);
    sort_into_groups(store, &list);
    remove_groups(&list);
    for (uint32_t group = 0; group < list.group_count; group++) {
        TECS_TRY(tecs_notify_shrunk(list.groups[group].archetype, list.groups[group].moves));
    }
    return TECS_OK;
}
