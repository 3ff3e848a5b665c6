/// Where each drawable archetype's rows lie in the GPU's streams: one run of slots for each.
#ifndef TECS_GFX2D_RUNS_H
#define TECS_GFX2D_RUNS_H

#include "base/array.h"
#include "base/map.h"
#include "gfx2d/streams.h"

typedef struct tecs_run {
    uint32_t archetype_id;
    tecs_archetype *archetype; ///< Null while it is empty or gone.
    tecs_source sources[TECS_MOST_SOURCES];
    uint32_t source_count;
    uint32_t count; ///< The rows to draw.
    uint32_t first_slot;
    uint32_t capacity;
    bool has_moved; ///< Its slots are new, so all of it must be sent.
    /// The spawn order of each row that the GPU has.
    TECS_ARRAY(uint32_t) keys;
    /// Feature and content bits for each block of rows, and for all of them.
    TECS_ARRAY(uint32_t) block_content;
    uint32_t content;
} tecs_run;

/// Zero it and set the first two members.
typedef struct tecs_runs {
    tecs_query *query;
    uint32_t most_instances;
    TECS_ARRAY(tecs_run *) list;
    tecs_map by_archetype;
    uint32_t slot_capacity;
    uint32_t slots_used;
    uint32_t count;
    uint32_t dropped;
} tecs_runs;

/// Gives every drawable archetype a run that holds its rows. When the slots run out, it lays all
/// runs out afresh, and `slot_capacity` may grow.
tecs_result tecs_runs_update(tecs_runs *runs);

/// Forgets every run, and frees all but the query.
void tecs_runs_clear(tecs_runs *runs);

#endif
