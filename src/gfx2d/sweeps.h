/// Which groups of places each of the two culling kernels must visit.
#ifndef TECS_GFX2D_SWEEPS_H
#define TECS_GFX2D_SWEEPS_H

#include "base/array.h"

/// A run of places, as quad_plan.glsl reads it.
typedef struct tecs_span {
    uint32_t first_place;
    uint32_t first;
    uint32_t kind; ///< 0 for entities' own quads.
    uint32_t owner;
} tecs_span;

/// A run of groups, likewise.
typedef struct tecs_sweep {
    uint32_t first_dispatched;
    uint32_t first_group;
    uint32_t is_marked; ///< By the kernel that ran earlier.
    uint32_t unused;
} tecs_sweep;

/// In the order in which they run.
typedef enum tecs_sweeper {
    TECS_SWEEPER_ENTITIES,
    TECS_SWEEPER_PARTS,
    TECS_SWEEPER_COUNT,
} tecs_sweeper;

/// Zeroed is empty.
typedef struct tecs_sweeps {
    TECS_ARRAY(tecs_sweep) list;
    uint32_t group_count;
    uint32_t first; ///< In the plan's buffer.
} tecs_sweeps;

/// The spans cover `place_count` places.
tecs_result tecs_sweeps_find(tecs_sweeps sweeps[TECS_SWEEPER_COUNT], const tecs_span *spans,
    uint32_t span_count, uint32_t place_count);

#endif
