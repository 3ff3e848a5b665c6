/// What worlds and snapshots need of the schedule.
#ifndef TECS_ECS_SCHEDULE_SCHEDULE_H
#define TECS_ECS_SCHEDULE_SCHEDULE_H

#include "tecs/ecs/phase.h"
#include "tecs/ecs/world.h"

/// Sets `world->schedule`.
tecs_result tecs_schedule_create(tecs_world *world);

/// Releases the systems and destroys their queries. Does nothing if there is no schedule.
void tecs_schedule_destroy(tecs_world *world);

/// Fills `systems`, `fixed_time_dropped` and `fixed_steps_dropped`.
void tecs_schedule_fill_stats(const tecs_world *world, tecs_world_stats *stats);

/// Restores what `tecs_world_fixed_timing` reads. `accumulator` is finite and at least 0.
void tecs_schedule_set_clock(tecs_world *world, double accumulator, uint64_t steps);

/// Steps through the leaves, builtin ones first, from `TECS_PHASE_NONE` and back to it.
tecs_phase tecs_schedule_next_leaf(const tecs_world *world, tecs_phase after);

/// `TECS_PHASE_NONE` if no phase has that name. `tecs_phase_set_enabled` cannot fail for a phase
/// found here.
tecs_phase tecs_schedule_find_phase(const tecs_world *world, const char *name);

#endif
