/// Finding out what was written.
///
/// Dirty marks say which columns were written during this update; its end clears them. Write
/// counters never reset, and tell code that runs at its own pace which rows changed.
#ifndef TECS_ECS_DIRTY_H
#define TECS_ECS_DIRTY_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

TECS_API void tecs_archetype_mark_dirty(tecs_archetype *archetype, tecs_component component);
TECS_API void tecs_archetype_mark_all_dirty(tecs_archetype *archetype);

/// Marks only some rows, for code that writes a few values of a column it read.
TECS_API void tecs_archetype_mark_rows(
    tecs_archetype *archetype, tecs_component component, uint32_t first, uint32_t count);

/// False if the component is absent. A row arriving or leaving marks every column.
TECS_API bool tecs_archetype_is_dirty(const tecs_archetype *archetype, tecs_component component);
TECS_API bool tecs_archetype_any_dirty(const tecs_archetype *archetype);

/// The archetypes with a mark, in order of first marking. Null past the end.
TECS_API tecs_archetype *tecs_world_dirty_archetype(const tecs_world *world, uint32_t index);

/// Changes are tracked in blocks of this many rows.
#define TECS_CHANGE_BLOCK_ROWS 256U

/// The counter that every marking advances. Keep it, and pass it as `since` next time.
/// A `since` of 0 finds everything.
TECS_API uint64_t tecs_world_write_counter(const tecs_world *world);

/// The counter's value when the column was last marked, or a row last arrived, left or moved.
/// With a null component, only the latter. 0 if the component is absent.
TECS_API uint64_t tecs_archetype_last_write(
    const tecs_archetype *archetype, tecs_component component);

typedef struct tecs_row_range {
    uint32_t first;
    uint32_t count;
} tecs_row_range;

/// Steps through the runs of rows whose `component` may have changed after `since`, rows that
/// arrived or moved included. With a null component, only those. Start with a zeroed `range`.
/// Rows that left from the end show only in `tecs_archetype_count`.
TECS_API bool tecs_archetype_next_change(const tecs_archetype *archetype, tecs_component component,
    uint64_t since, tecs_row_range *range);

TECS_END_DECLARATIONS

#endif
