/// Running an update as a task, so that it can be parked, resumed and cancelled.
#include "ecs/schedule/internal.h"

static tecs_result run_whole_update(void *user)
{
    return tecs_update_run(user);
}

static tecs_result start(tecs_world *world, double dt)
{
    tecs_schedule *schedule = world->schedule;
    if (schedule->task == NULL) {
        schedule->task = TECS_NEW(tecs_task);
        if (schedule->task == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    TECS_TRY(tecs_task_start(schedule->task, run_whole_update, world));
    schedule->unscaled_dt = dt;
    return TECS_OK;
}

static tecs_result check_resumable(const tecs_world *world, const char *action)
{
    if (!tecs_task_is_local(world->schedule->task)) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot %s: the world's update is parked on another thread", action);
    }
    if (world->store.holds > world->schedule->holds_when_parked) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s from a membership or despawn callback", action);
    }
    return TECS_OK;
}

static tecs_result check_update(const tecs_world *world, double dt)
{
    TECS_TRY(tecs_schedule_check(world, "update"));
    TECS_TRY(tecs_check_amount("dt", dt));
    TECS_TRY(tecs_check_amount("the scaled dt", dt * world->schedule->time_scale));
    if (tecs_world_is_parked(world)) {
        return check_resumable(world, "update");
    }
    if (world->schedule->updating) {
        return tecs_fail(TECS_ERR_STATE, "cannot update: the world is already in an update");
    }
    return TECS_OK;
}

tecs_result tecs_world_update(tecs_world *world, double dt)
{
    TECS_TRY(check_update(world, dt));
    tecs_task *task = world->schedule->task;
    if (tecs_task_is_parked(task)) {
        task->pins++;
        (void)tecs_task_resume(task);
        return tecs_task_result(task);
    }
    world->schedule->unscaled_dt = dt;
    return tecs_update_run(world);
}

tecs_result tecs_world_try_update(tecs_world *world, double dt, bool *finished)
{
    if (finished == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot update: `finished` is null");
    }
    *finished = true;
    TECS_TRY(check_update(world, dt));
    if (!tecs_world_is_parked(world)) {
        // Inside one of the world's own callbacks, whose caller must not carry on before it ends.
        if (world->busy > 0) {
            return tecs_world_update(world, dt);
        }
        TECS_TRY(start(world, dt));
    }
    tecs_schedule *schedule = world->schedule;
    *finished = tecs_task_resume(schedule->task);
    schedule->holds_when_parked = world->store.holds;
    return *finished ? tecs_task_result(schedule->task) : TECS_OK;
}

bool tecs_world_is_parked(const tecs_world *world)
{
    const tecs_schedule *schedule = tecs_schedule_of(world);
    return schedule != NULL && tecs_task_is_parked(schedule->task);
}

tecs_result tecs_world_cancel_update(tecs_world *world)
{
    if (world == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot cancel an update: the world is null");
    }
    if (!tecs_world_is_parked(world)) {
        return TECS_OK;
    }
    TECS_TRY(check_resumable(world, "cancel the update"));
    tecs_task_cancel(world->schedule->task);
    return TECS_OK;
}

tecs_result tecs_world_check_not_parked(const tecs_world *world, const char *action)
{
    if (tecs_task_is_parked(world->dispatcher)) {
        return tecs_fail(TECS_ERR_STATE,
            "cannot %s while one of the world's systems is waiting; finish the update first",
            action);
    }
    return TECS_OK;
}
