/// Telling queries and archetype observers about rows that come and go.
#ifndef TECS_ECS_COMMIT_NOTIFY_H
#define TECS_ECS_COMMIT_NOTIFY_H

#include "ecs/storage/rows.h"
#include "ecs/storage/store.h"

/// Makes an archetype visible before its first row. After a failure it can be called again.
tecs_result tecs_announce(tecs_archetype *archetype);

/// A range for a callback. `other` is where the rows come from or go to.
tecs_rows tecs_rows_of(
    tecs_archetype *archetype, uint32_t first, uint32_t count, tecs_archetype *other);

/// Queries created at or after `published_at` met these rows on creation, and are passed over.
tecs_result tecs_notify_added(tecs_rows rows, uint64_t published_at);
tecs_result tecs_notify_removed(tecs_rows rows);

/// After rows arrived in an archetype that had `previous_count`.
tecs_result tecs_notify_grown(tecs_archetype *archetype, uint32_t previous_count);
/// After rows left.
tecs_result tecs_notify_shrunk(tecs_archetype *archetype, tecs_row_moves moves);

/// Scattered entities, sorted into runs of consecutive rows. Its memory is the store's scratch.
///
/// Archetypes come in order of first mention. Their ids depend on the world's history, which a
/// snapshot does not hold.
typedef struct tecs_row_runs {
    tecs_archetype **archetypes;
    uint32_t archetype_count;
    uint64_t *positions; ///< An index into `archetypes` above a row.
    uint32_t count;
    uint32_t next;
} tecs_row_runs;

tecs_result tecs_runs_begin(tecs_row_runs *runs, tecs_store *store, uint32_t capacity);

static inline void tecs_runs_add(tecs_row_runs *runs, tecs_archetype *archetype, uint32_t row)
{
    if (archetype->run_index >= runs->archetype_count ||
        runs->archetypes[archetype->run_index] != archetype) {
        archetype->run_index = runs->archetype_count++;
        runs->archetypes[archetype->run_index] = archetype;
    }
    runs->positions[runs->count++] = (uint64_t)archetype->run_index << TECS_SLOT_BITS | row;
}

/// Gives the next run, once all rows have been added.
bool tecs_runs_next(tecs_row_runs *runs, tecs_rows *rows);

#endif
