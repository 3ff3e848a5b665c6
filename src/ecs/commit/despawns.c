// Publishing despawns: slots are freed in call order, and rows removed an archetype at a time.
#include "ecs/commit/notify.h"
#include "ecs/commit/wave.h"
#include "tecs/ecs/event.h"

/// How many slots are fetched, and then freed, at a time.
enum {
    SPAN = 256
};

typedef struct departure {
    tecs_archetype *archetype;
    tecs_row_moves moves;
} departure;

/// Consecutive despawns from one archetype.
typedef struct stretch {
    uint32_t archetype_id; ///< 0 for cancelled spawns, which have no rows.
    uint32_t end;
} stretch;

/// Where the despawned rows were, in call order, and the archetypes among them.
typedef struct departures {
    uint32_t *rows;
    uint32_t *spare;
    stretch *stretches;
    uint32_t stretch_count;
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
        .stretches = TECS_ARENA_NEW(&store->scratch, stretch, count),
        .rows = TECS_ARENA_NEW(&store->scratch, uint32_t, count),
        .spare = TECS_ARENA_NEW(&store->scratch, uint32_t, count),
        .groups =
            TECS_ARENA_NEW(&store->scratch, departure, TECS_MIN(count, store->announced.count)),
    };
    bool reserved = list->stretches != NULL && list->rows != NULL && list->spare != NULL &&
        list->groups != NULL;
    return reserved ? TECS_OK : TECS_ERR_MEMORY;
}

/// An entity can be observed again between its `OnDespawn` and the barrier.
static void drop_late_observers(tecs_store *store, uint32_t slot)
{
    tecs_entity entity = tecs_make_entity(slot, store->index.entries[slot].generation);
    tecs_bus_clear_address(tecs_world_bus(tecs_store_world(store)), entity);
}

/// Frees slots from `position` on, up to `limit` or the first of another archetype or with late
/// observers. Returns where it stopped.
static size_t free_stretch(
    tecs_entity_index *shared, const uint32_t *slots, size_t position, size_t limit, uint32_t *rows)
{
    // On a copy, the counters can stay in registers.
    tecs_entity_index index = *shared;
    uint32_t place = index.entries[slots[position]].place;
    for (; position < limit; position++) {
        uint32_t slot = slots[position];
        uint32_t word = index.entries[slot].word;
        if (TECS_UNLIKELY(index.entries[slot].place != place ||
                (word & tecs_flag_bits(TECS_ENTRY_OBSERVED)) != 0)) {
            break;
        }
        rows[position] = word & TECS_ROW_MASK;
        tecs_index_release(&index, slot);
    }
    shared->free_count = index.free_count;
    return position;
}

static void free_span(
    tecs_store *store, const uint32_t *slots, uint32_t first, uint32_t end, departures *list)
{
    tecs_entity_index *index = &store->index;
    if (!tecs_slots_look_ordered(slots[first], slots[end - 1], end - first)) {
        for (uint32_t position = first; position < end; position++) {
            TECS_PREFETCH(&index->entries[slots[position]]);
        }
    }
    for (uint32_t position = first; position < end;) {
        tecs_entry *entry = &index->entries[slots[position]];
        if ((entry->flags & TECS_ENTRY_OBSERVED) != 0) {
            entry->flags &= ~TECS_ENTRY_OBSERVED;
            drop_late_observers(store, slots[position]);
        }
        if (list->stretch_count == 0 ||
            list->stretches[list->stretch_count - 1].archetype_id != entry->place) {
            list->stretches[list->stretch_count++].archetype_id = entry->place;
        }
        position = (uint32_t)free_stretch(index, slots, position, end, list->rows);
        list->stretches[list->stretch_count - 1].end = position;
    }
}

static void free_slots(tecs_store *store, const tecs_stage *stage, departures *list)
{
    tecs_index_close_gaps(&store->index);
    for (uint32_t first = 0; first < stage->despawns.count; first += SPAN) {
        free_span(store, stage->despawns.items, first,
            TECS_MIN(first + SPAN, stage->despawns.count), list);
    }
}

static void count_groups(const tecs_store *store, departures *list)
{
    for (uint32_t index = 0, start = 0; index < list->stretch_count;
         start = list->stretches[index++].end) {
        tecs_archetype *archetype = store->archetypes.items[list->stretches[index].archetype_id];
        if (archetype == NULL) {
            continue;
        }
        if (archetype->leaving == 0) {
            list->groups[list->group_count++] = (departure){.archetype = archetype};
        }
        archetype->leaving += list->stretches[index].end - start;
    }
}

/// Makes `rows` hold each archetype's rows together, in the order of the groups.
static void sort_into_groups(const tecs_store *store, departures *list)
{
    if (list->stretch_count <= 1) {
        return;
    }
    uint32_t *sorted = list->spare;
    for (uint32_t group = 0, start = 0; group < list->group_count; group++) {
        list->groups[group].archetype->leaving_rows = sorted + start;
        start += list->groups[group].archetype->leaving;
    }
    for (uint32_t index = 0, start = 0; index < list->stretch_count;
         start = list->stretches[index++].end) {
        tecs_archetype *archetype = store->archetypes.items[list->stretches[index].archetype_id];
        for (uint32_t position = start; archetype != NULL && position < list->stretches[index].end;
             position++) {
            *archetype->leaving_rows++ = list->rows[position];
        }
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
