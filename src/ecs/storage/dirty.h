/// Marking writes.
///
/// A mark stamps a column with the store's write counter. A column is dirty if its stamp is later
/// than the last clearing, so clearing visits nothing.
#ifndef TECS_ECS_STORAGE_DIRTY_H
#define TECS_ECS_STORAGE_DIRTY_H

#include "ecs/storage/store.h"
#include "tecs/ecs/dirty.h"

/// Marks the column but none of its rows, and returns the stamp.
static inline uint64_t tecs_mark_column(tecs_archetype *archetype, tecs_column *column)
{
    tecs_store *store = archetype->store;
    if (TECS_UNLIKELY(archetype->last_write <= store->clean_counter)) {
        tecs_array_append(&store->dirty, archetype);
    }
    uint64_t stamp = ++store->write_counter;
    archetype->last_write = stamp;
    column->last_write = stamp;
    return stamp;
}

static inline void tecs_mark_row(tecs_archetype *archetype, tecs_column *column, uint32_t row)
{
    column->block_writes[row / TECS_CHANGE_BLOCK_ROWS] = tecs_mark_column(archetype, column);
}

static inline void tecs_mark_whole_column(tecs_archetype *archetype, tecs_column *column)
{
    column->last_whole_write = tecs_mark_column(archetype, column);
}

/// The rows exist.
void tecs_mark_range(
    tecs_archetype *archetype, tecs_column *column, uint32_t first, uint32_t count);

#endif
