/// The phases of an update, and the calls that run them. A barrier follows each enabled phase.
#ifndef TECS_ECS_PHASE_H
#define TECS_ECS_PHASE_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// Leaves come first, in run order; a leaf's number is its position.
typedef enum tecs_phase {
    TECS_PHASE_NONE,
    TECS_PHASE_PRE_STARTUP,
    TECS_PHASE_STARTUP,
    TECS_PHASE_POST_STARTUP,
    TECS_PHASE_INGRESS,
    TECS_PHASE_FIRST,
    TECS_PHASE_PRE_UPDATE,
    TECS_PHASE_FIXED_FIRST,
    TECS_PHASE_FIXED_PRE_UPDATE,
    TECS_PHASE_FIXED_UPDATE,
    TECS_PHASE_FIXED_POST_UPDATE,
    TECS_PHASE_FIXED_LAST,
    TECS_PHASE_UPDATE,
    TECS_PHASE_POST_UPDATE,
    TECS_PHASE_RENDER_FIRST,
    TECS_PHASE_PRE_RENDER,
    TECS_PHASE_RENDER,
    TECS_PHASE_POST_RENDER,
    TECS_PHASE_RENDER_LAST,
    TECS_PHASE_LAST,
    TECS_PHASE_PRE_SHUTDOWN,
    TECS_PHASE_SHUTDOWN,
    TECS_PHASE_POST_SHUTDOWN,

    TECS_PHASE_STARTUP_GROUP,
    TECS_PHASE_MAIN_GROUP,
    TECS_PHASE_FIXED_UPDATE_GROUP,
    TECS_PHASE_RENDER_GROUP,
    TECS_PHASE_SHUTDOWN_GROUP,
    TECS_PHASE_ALL_GROUPS,

    /// A world's own phases are numbered from here.
    TECS_PHASE_FIRST_CUSTOM = 64,
    TECS_PHASE_LAST_CUSTOM = 0x7FFFFFFF,
} tecs_phase;

/// Adds a phase that only `tecs_phase_run` runs: a leaf, or with children a group.
/// Returns `TECS_PHASE_NONE` on failure.
TECS_API tecs_phase tecs_phase_register(
    tecs_world *world, const char *name, const tecs_phase *children, uint32_t child_count);

/// Null for an unknown phase. `world` may be null for a builtin one, here and in the next call.
TECS_API const char *tecs_phase_name(const tecs_world *world, tecs_phase phase);
/// `TECS_PHASE_NONE` past the last child.
TECS_API tecs_phase tecs_phase_child(const tecs_world *world, tecs_phase phase, uint32_t index);

/// Sets every leaf under `phase`.
TECS_API tecs_result tecs_phase_set_enabled(tecs_world *world, tecs_phase phase, bool enabled);
TECS_API bool tecs_phase_is_enabled(const tecs_world *world, tecs_phase leaf);

/// Runs each enabled leaf once, leaving the fixed clock and dirty marks alone.
TECS_API tecs_result tecs_phase_run(tecs_world *world, tecs_phase phase, double dt);

TECS_API tecs_result tecs_world_startup(tecs_world *world);
/// Cancels a parked update first.
TECS_API tecs_result tecs_world_shutdown(tecs_world *world);

/// Runs the main phases, the fixed ones as often as `dt` seconds call for, then clears dirty marks.
/// It returns only when the update is over: a system that waits blocks it. If an update is parked,
/// it finishes that one instead.
TECS_API tecs_result tecs_world_update(tecs_world *world, double dt);

/// The same, but a system that waits parks the update, and `*finished` is false. Call it again, on
/// the same thread, to resume at that place; `dt` is then unused.
///
/// While parked the world can be read, and changes staged. A barrier, a phase run, clearing,
/// compacting, saving and loading fail with `TECS_ERR_STATE`.
TECS_API tecs_result tecs_world_try_update(tecs_world *world, double dt, bool *finished);

TECS_API bool tecs_world_is_parked(const tecs_world *world);

/// Ends a parked update, if there is one: its wait returns `TECS_ERR_CANCELLED`, as does any later
/// one, and no further system runs. Staged work waits for the next barrier.
TECS_API tecs_result tecs_world_cancel_update(tecs_world *world);

typedef struct tecs_fixed_timing {
    double timestep;
    double accumulator;
    double alpha;   ///< Their ratio, clamped to 0..1: how far to blend from the previous pose.
    uint64_t steps; ///< Fixed steps so far.
    bool stepping;  ///< True during a fixed step.
} tecs_fixed_timing;

TECS_API tecs_fixed_timing tecs_world_fixed_timing(const tecs_world *world);

/// Multiplies the dt given to `tecs_world_update`. Finite and at least 0; initially 1.
TECS_API tecs_result tecs_world_set_time_scale(tecs_world *world, double scale);
TECS_API double tecs_world_time_scale(const tecs_world *world);
/// The dt of the latest update, before scaling.
TECS_API double tecs_world_unscaled_dt(const tecs_world *world);

TECS_END_DECLARATIONS

#endif
