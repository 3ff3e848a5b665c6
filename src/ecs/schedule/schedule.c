/// Making and ending a world's schedule.
#include "ecs/schedule/internal.h"

tecs_result tecs_schedule_create(tecs_world *world)
{
    tecs_schedule *schedule = TECS_NEW(tecs_schedule);
    if (schedule == NULL) {
        return TECS_ERR_MEMORY;
    }
    schedule->time_scale = 1.0;
    tecs_phases_init(schedule);
    world->schedule = schedule;
    return TECS_OK;
}

static void remove_each_system(tecs_world *world)
{
    tecs_systems_hold(world);
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        tecs_phase_record *phase = tecs_phase_record_of(world, leaf);
        phase->order.count = 0;
        while (phase->systems.count > 0) {
            tecs_system_remove(world, phase->systems.items[phase->systems.count - 1]->name);
        }
    }
    tecs_systems_let_go(world);
}

void tecs_schedule_destroy(tecs_world *world)
{
    tecs_schedule *schedule = world->schedule;
    if (schedule == NULL) {
        return;
    }
    // A system's `release` may add another.
    while (schedule->systems_by_name.count > 0) {
        remove_each_system(world);
    }
    tecs_phases_free(schedule);
    tecs_map_free(&schedule->systems_by_name);
    tecs_arena_free(&schedule->sort_memory);
    tecs_array_free(&schedule->running);
    tecs_free(schedule->task);
    tecs_free(schedule);
    world->schedule = NULL;
}

void tecs_schedule_fill_stats(const tecs_world *world, tecs_world_stats *stats)
{
    const tecs_schedule *schedule = world->schedule;
    if (schedule != NULL) {
        stats->systems = schedule->systems_by_name.count;
        stats->fixed_time_dropped = schedule->clock.time_dropped;
        stats->fixed_steps_dropped = schedule->clock.steps_dropped;
    }
}
