// Loops over a query's archetypes and groups.
#include "base/sort.h"
#include "ecs/hooks.h"
#include "ecs/storage/store.h"

static bool active_precedes(const void *first, const void *second)
{
    const tecs_active_match *left = first;
    const tecs_active_match *right = second;
    return left->group != right->group ? left->group < right->group
                                       : left->activation < right->activation;
}

void tecs_query_tidy(tecs_query *query)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < query->active.count; index++) {
        tecs_active_match match = query->active.items[index];
        if (match.activation == match.archetype->activation) {
            query->active.items[kept++] = match;
        }
    }
    query->active.count = kept;
    tecs_sort(query->active.items, kept, sizeof(tecs_active_match), active_precedes);
    query->untidy = false;
}

/// How many archetypes a loop visits. 0 for a null query.
static uint32_t active_count(tecs_query *query)
{
    if (query == NULL) {
        return 0;
    }
    if (TECS_UNLIKELY(query->untidy)) {
        tecs_query_tidy(query);
    }
    return query->active.count;
}

static tecs_rows start_loop(tecs_query *query, uint32_t first, uint32_t end)
{
    return (tecs_rows){
        .world = query != NULL ? tecs_store_world(query->store) : NULL,
        .cursor = {query, first, end},
    };
}

tecs_rows tecs_query_rows(tecs_query *query)
{
    return start_loop(query, 0, active_count(query));
}

// With many small archetypes, a loop would spend most of its time waiting for their headers. So it
// asks for the header two ahead, and through the one that has arrived, for the columns one ahead.

static void prefetch_header(const tecs_query *query, const tecs_archetype *archetype)
{
    TECS_PREFETCH(&archetype->count);
    TECS_PREFETCH(&archetype->columns[TECS_ID_COLUMN]);
    for (uint32_t term = 0; term < query->all.count; term++) {
        TECS_PREFETCH(&archetype->shortcuts[query->all.items[term].id % TECS_SHORTCUTS]);
    }
}

static void prefetch_columns(const tecs_query *query, const tecs_archetype *archetype)
{
    for (uint32_t term = 0; term < query->all.count; term++) {
        const tecs_shortcut *shortcut = tecs_find_shortcut(archetype, query->all.items[term].id);
        if (shortcut != NULL) {
            TECS_PREFETCH(&archetype->columns[shortcut->column]);
            TECS_PREFETCH(&archetype->columns[shortcut->column].last_whole_write);
            TECS_PREFETCH(shortcut->data);
        }
    }
}

bool tecs_rows_next(tecs_rows *rows)
{
    // The list can only have shrunk if the loop's body committed, against advice.
    uint32_t end = rows != NULL ? TECS_MIN(rows->cursor.end, active_count(rows->cursor.query)) : 0;
    if (end == 0 || rows->cursor.next >= end) {
        return false;
    }
    const tecs_active_match *match = &rows->cursor.query->active.items[rows->cursor.next++];
    if (rows->cursor.next + 1 < end) {
        prefetch_header(rows->cursor.query, match[2].archetype);
    }
    if (rows->cursor.next < end) {
        prefetch_columns(rows->cursor.query, match[1].archetype);
    }
    rows->archetype = match->archetype;
    rows->entities = tecs_archetype_ids(match->archetype);
    rows->first = 0;
    rows->count = match->archetype->count;
    return true;
}

tecs_archetype *tecs_query_archetype(tecs_query *query, uint32_t index)
{
    return index < active_count(query) ? query->active.items[index].archetype : NULL;
}

static uint32_t count_rows(tecs_rows loop)
{
    uint32_t count = 0;
    for (uint32_t index = loop.cursor.next; index < loop.cursor.end; index++) {
        count += loop.cursor.query->active.items[index].archetype->count;
    }
    return count;
}

uint32_t tecs_query_count(tecs_query *query)
{
    return count_rows(tecs_query_rows(query));
}

/// The position of the first active match whose group is at least `group`.
static uint32_t find_group(tecs_query *query, int64_t group)
{
    uint32_t low = 0;
    uint32_t high = active_count(query);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (query->active.items[middle].group < group) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_groups(const tecs_query *query)
{
    return query != NULL && query->group_by != NULL;
}

bool tecs_query_next_group(tecs_query *query, int64_t from, int64_t *group)
{
    if (!has_groups(query) || group == NULL) {
        return false;
    }
    uint32_t position = find_group(query, from);
    if (position == query->active.count) {
        return false;
    }
    *group = query->active.items[position].group;
    return true;
}

tecs_rows tecs_query_group_rows(tecs_query *query, int64_t group)
{
    if (!has_groups(query)) {
        return start_loop(query, 0, 0);
    }
    uint32_t end = group < INT64_MAX ? find_group(query, group + 1) : active_count(query);
    return start_loop(query, find_group(query, group), end);
}

uint32_t tecs_query_group_count(tecs_query *query, int64_t group)
{
    return count_rows(tecs_query_group_rows(query, group));
}

bool tecs_query_group_of(const tecs_query *query, const tecs_archetype *archetype, int64_t *group)
{
    if (!has_groups(query) || archetype == NULL || archetype->store != query->store ||
        group == NULL) {
        return false;
    }
    const tecs_match *match = tecs_map_get(&query->matches, archetype->id);
    if (match != NULL) {
        *group = match->group;
    }
    return match != NULL;
}
