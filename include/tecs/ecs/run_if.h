/// Ready-made predicates for a system's `run_if`.
///
///     .run_if = tecs_run_if_both(tecs_run_if_in_state("play"), tecs_run_if_every(0.5)),
///
/// Each has its own state, which snapshots omit. A timer adds the phase's dt only when it is
/// evaluated. `tecs_system_add` and the combinators take over a predicate made here, even when
/// they fail. If making one fails, so does the `tecs_system_add` that it ends up in.
#ifndef TECS_ECS_RUN_IF_H
#define TECS_ECS_RUN_IF_H

#include "tecs/ecs/random.h"
#include "tecs/ecs/system.h"

TECS_BEGIN_DECLARATIONS

/// Passes once, on reaching `delay` seconds, and removes its system.
TECS_API tecs_predicate tecs_run_if_after(double delay);

/// Passes at first, then after each further `duration`, dropping any excess.
TECS_API tecs_predicate tecs_run_if_cooldown(double duration);

/// Passes each `interval`, at most once an evaluation, carrying the excess.
TECS_API tecs_predicate tecs_run_if_every(double interval);

/// The same, with each interval after the first drawn from `interval` plus or minus `jitter`, and
/// at least 1% of `interval`. `random` must outlive the predicate, as a world's stream does.
TECS_API tecs_predicate tecs_run_if_every_jittered(
    double interval, double jitter, tecs_random *random);

/// Passes while that state is on top of the stack.
TECS_API tecs_predicate tecs_run_if_in_state(const char *name);

TECS_API tecs_predicate tecs_run_if_negate(tecs_predicate operand);

/// These two stop at the first operand that decides, so a skipped timer stands still.
TECS_API tecs_predicate tecs_run_if_both(tecs_predicate first, tecs_predicate second);
TECS_API tecs_predicate tecs_run_if_either(tecs_predicate first, tecs_predicate second);

/// False for what a failed call above returned. The cause is then in `tecs_last_error()`.
TECS_API bool tecs_predicate_is_valid(tecs_predicate predicate);

/// Frees a predicate that nothing took over.
TECS_API void tecs_predicate_release(tecs_predicate predicate);

TECS_END_DECLARATIONS

#endif
