/// One update of a world, with the fixed clock at its centre.
#include "ecs/schedule/internal.h"
#include "ecs/schedule/zone.h"
#include "tecs/log.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/// Where the count of dropped steps stops, so that an absurd dt cannot overflow it.
#define MOST_STEPS_DROPPED 0x1p62

static tecs_result run_leaves(
    const tecs_dispatch *dispatch, tecs_phase first, tecs_phase last, double dt)
{
    for (tecs_phase leaf = first; leaf <= last; leaf++) {
        TECS_TRY(tecs_dispatch_leaf(dispatch, leaf, dt));
    }
    return TECS_OK;
}

static void drop_owed_steps(tecs_fixed_clock *clock, double timestep)
{
    double remainder = fmod(clock->accumulator, timestep);
    double time = clock->accumulator - remainder;
    double total = (double)clock->steps_dropped + round(time / timestep);
    clock->accumulator = remainder;
    clock->time_dropped += time;
    clock->steps_dropped = (uint64_t)TECS_MIN(total, MOST_STEPS_DROPPED);
    if (clock->steps_dropped >= 2 * clock->steps_dropped_when_logged) {
        clock->steps_dropped_when_logged = clock->steps_dropped;
        tecs_log(tecs_logger_get("tecs.ecs"), TECS_LOG_WARN,
            "the fixed clock cannot keep up: %" PRIu64 " steps (%.3g s) dropped so far",
            clock->steps_dropped, clock->time_dropped);
    }
}

/// A step that fails is spent all the same, so the next update does not repeat half of it.
static tecs_result run_fixed_step(const tecs_dispatch *dispatch, double timestep)
{
    tecs_fixed_clock *clock = &dispatch->world->schedule->clock;
    clock->steps++;
    clock->stepping = true;
    tecs_result result =
        run_leaves(dispatch, TECS_PHASE_FIXED_FIRST, TECS_PHASE_FIXED_LAST, timestep);
    clock->stepping = false;
    // A snapshot loaded during the step may have left less than a timestep.
    clock->accumulator = TECS_MAX(clock->accumulator - timestep, 0.0);
    return result;
}

static tecs_result run_fixed_loop(const tecs_dispatch *dispatch, double dt)
{
    const tecs_world_desc *options = &dispatch->world->options;
    tecs_fixed_clock *clock = &dispatch->world->schedule->clock;
    clock->accumulator = TECS_MIN(clock->accumulator + dt, DBL_MAX);
    for (uint32_t step = 0;
         step < options->fixed_max_steps && clock->accumulator >= options->timestep; step++) {
        TECS_TRY(run_fixed_step(dispatch, options->timestep));
    }
    if (options->fixed_overload == TECS_OVERLOAD_DROP && clock->accumulator >= options->timestep) {
        drop_owed_steps(clock, options->timestep);
    }
    return TECS_OK;
}

static tecs_result run_before_fixed(const tecs_dispatch *dispatch, double dt)
{
    return run_leaves(dispatch, TECS_PHASE_INGRESS, TECS_PHASE_PRE_UPDATE, dt);
}

static tecs_result run_after_fixed(const tecs_dispatch *dispatch, double dt)
{
    return run_leaves(dispatch, TECS_PHASE_UPDATE, TECS_PHASE_LAST, dt);
}

static const struct {
    const char *zone;
    tecs_result (*run)(const tecs_dispatch *dispatch, double dt);
} stages[] = {
    {"beforeFixed", run_before_fixed},
    {"fixedLoop", run_fixed_loop},
    {"afterFixed", run_after_fixed},
};

static tecs_result run_stages(tecs_world *world, double dt)
{
    tecs_dispatch dispatch;
    TECS_TRY(tecs_dispatch_begin(&dispatch, world, "update"));
    tecs_result result = TECS_OK;
    for (size_t index = 0; index < TECS_COUNT_OF(stages) && result == TECS_OK; index++) {
        tecs_zone_mark zone = tecs_zone_enter(stages[index].zone);
        result = stages[index].run(&dispatch, dt);
        tecs_zone_leave(zone);
    }
    if (result == TECS_OK) {
        tecs_world_clear_dirty(world);
    }
    tecs_dispatch_end(&dispatch);
    return result;
}

tecs_result tecs_update_run(tecs_world *world)
{
    tecs_schedule *schedule = world->schedule;
    schedule->updating = true;
    tecs_result result = run_stages(world, schedule->unscaled_dt * schedule->time_scale);
    schedule->updating = false;
    return result;
}

tecs_fixed_timing tecs_world_fixed_timing(const tecs_world *world)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    if (schedule == NULL) {
        return (tecs_fixed_timing){0};
    }
    double ratio = schedule->clock.accumulator / world->options.timestep;
    return (tecs_fixed_timing){
        .timestep = world->options.timestep,
        .accumulator = schedule->clock.accumulator,
        .alpha = TECS_MIN(ratio, 1.0),
        .steps = schedule->clock.steps,
        .stepping = schedule->clock.stepping,
    };
}

void tecs_schedule_set_clock(tecs_world *world, double accumulator, uint64_t steps)
{
    world->schedule->clock.accumulator = accumulator;
    world->schedule->clock.steps = steps;
}

tecs_result tecs_world_set_time_scale(tecs_world *world, double scale)
{
    TECS_TRY(tecs_schedule_check(world, "set the time scale"));
    TECS_TRY(tecs_check_amount("the time scale", scale));
    world->schedule->time_scale = scale;
    return TECS_OK;
}

double tecs_world_time_scale(const tecs_world *world)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    return schedule != NULL ? schedule->time_scale : 1.0;
}

double tecs_world_unscaled_dt(const tecs_world *world)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    return schedule != NULL ? schedule->unscaled_dt : 0.0;
}
