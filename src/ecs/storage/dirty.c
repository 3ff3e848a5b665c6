#include "ecs/storage/dirty.h"

#include "ecs/hooks.h"
#include "ecs/query/parallel.h"

void tecs_mark_range(tecs_archetype *archetype, tecs_column *column, uint32_t first, uint32_t count)
{
    if (TECS_UNLIKELY(archetype->store->in_parallel)) {
        tecs_parallel_log_mark(archetype, column, first, count);
        return;
    }
    if (count == archetype->count) {
        tecs_mark_whole_column(archetype, column);
        return;
    }
    uint64_t stamp = tecs_mark_column(archetype, column);
    uint32_t end = count > 0 ? (first + count - 1) / TECS_CHANGE_BLOCK_ROWS + 1 : 0;
    for (uint32_t block = first / TECS_CHANGE_BLOCK_ROWS; block < end; block++) {
        column->block_writes[block] = stamp;
    }
}

void tecs_archetype_mark_rows(
    tecs_archetype *archetype, tecs_component component, uint32_t first, uint32_t count)
{
    uint32_t column = archetype != NULL ? tecs_find_column(archetype, component) : 0;
    if (column != 0 && first <= archetype->count) {
        count = TECS_MIN(count, archetype->count - first);
        tecs_mark_range(archetype, &archetype->columns[column], first, count);
    }
}

void tecs_archetype_mark_dirty(tecs_archetype *archetype, tecs_component component)
{
    tecs_archetype_mark_rows(archetype, component, 0, UINT32_MAX);
}

void tecs_archetype_mark_all_dirty(tecs_archetype *archetype)
{
    if (archetype == NULL) {
        return;
    }
    // An archetype with no components has only its ids to carry the mark.
    uint32_t first = archetype->column_count > 1 ? 1 : TECS_ID_COLUMN;
    for (uint32_t column = first; column < archetype->column_count; column++) {
        tecs_mark_range(archetype, &archetype->columns[column], 0, archetype->count);
    }
}

/// The component's column, the id column for a null component, or null if it is absent.
static const tecs_column *find_tracked_column(
    const tecs_archetype *archetype, tecs_component component)
{
    if (archetype == NULL) {
        return NULL;
    }
    uint32_t column = tecs_find_column(archetype, component);
    return column != 0 || component.id == 0 ? &archetype->columns[column] : NULL;
}

uint64_t tecs_archetype_last_write(const tecs_archetype *archetype, tecs_component component)
{
    const tecs_column *column = find_tracked_column(archetype, component);
    if (column == NULL) {
        return 0;
    }
    return TECS_MAX(column->last_write, archetype->columns[TECS_ID_COLUMN].last_write);
}

bool tecs_archetype_is_dirty(const tecs_archetype *archetype, tecs_component component)
{
    return archetype != NULL && component.id != 0 &&
        tecs_archetype_last_write(archetype, component) > archetype->store->clean_counter;
}

bool tecs_archetype_any_dirty(const tecs_archetype *archetype)
{
    return archetype != NULL && archetype->last_write > archetype->store->clean_counter;
}

tecs_archetype *tecs_world_dirty_archetype(const tecs_world *world, uint32_t index)
{
    const tecs_store *store = tecs_world_store(world);
    return store != NULL && index < store->dirty.count ? store->dirty.items[index] : NULL;
}

uint64_t tecs_world_write_counter(const tecs_world *world)
{
    return world != NULL ? tecs_world_store(world)->write_counter : 0;
}

void tecs_world_clear_dirty(tecs_world *world)
{
    tecs_store *store = tecs_world_store(world);
    store->clean_counter = store->write_counter;
    store->dirty.count = 0;
}

/// The first row from `row` on whose block's changedness is `changed`, or the row count.
static uint32_t find_block(const tecs_archetype *archetype, const tecs_column *column,
    uint64_t since, uint32_t row, bool changed)
{
    const uint64_t *arrivals = archetype->columns[TECS_ID_COLUMN].block_writes;
    while (row < archetype->count) {
        uint32_t block = row / TECS_CHANGE_BLOCK_ROWS;
        if ((column->block_writes[block] > since || arrivals[block] > since) == changed) {
            return row;
        }
        row = (block + 1) * TECS_CHANGE_BLOCK_ROWS;
    }
    return archetype->count;
}

bool tecs_archetype_next_change(const tecs_archetype *archetype, tecs_component component,
    uint64_t since, tecs_row_range *range)
{
    if (range == NULL || tecs_archetype_last_write(archetype, component) <= since) {
        return false;
    }
    const tecs_column *column = find_tracked_column(archetype, component);
    uint32_t first = TECS_MIN(range->first + range->count, archetype->count);
    uint32_t end = archetype->count;
    if (column->last_whole_write <= since &&
        archetype->columns[TECS_ID_COLUMN].last_whole_write <= since) {
        first = find_block(archetype, column, since, first, true);
        end = find_block(archetype, column, since, first, false);
    }
    *range = (tecs_row_range){first, end - first};
    return end > first;
}
