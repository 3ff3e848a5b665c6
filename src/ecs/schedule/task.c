/// Runs tasks, swapping the thread's own state for theirs.
#include "ecs/schedule/task.h"

/// Its address also tells threads apart.
static _Thread_local tecs_task *current;

tecs_task *tecs_task_current(void)
{
    return current;
}

static void run_task(void *user)
{
    tecs_task *task = user;
    task->result = task->run(task->user);
}

tecs_result tecs_task_start(tecs_task *task, tecs_result (*run)(void *user), void *user)
{
    task->fiber = tecs_fiber_take(run_task, task);
    if (task->fiber == NULL) {
        return TECS_ERR_MEMORY;
    }
    task->run = run;
    task->user = user;
    task->thread = (const void *)&current;
    task->cancelled = false;
    task->pins = 0;
    task->error.result = TECS_OK;
    task->error.message[0] = '\0';
    tecs_zones_inherit(&task->zones);
    return TECS_OK;
}

bool tecs_task_resume(tecs_task *task)
{
    tecs_task *outer = current;
    tecs_zones *outer_zones = tecs_zones_swap(&task->zones);
    tecs_error *outer_error = tecs_error_swap(&task->error);
    current = task;
    task->running = true;
    bool ended = tecs_fiber_resume(task->fiber);
    task->running = false;
    current = outer;
    (void)tecs_error_swap(outer_error);
    (void)tecs_zones_swap(outer_zones);
    if (ended) {
        task->fiber = NULL;
    }
    return ended;
}

tecs_result tecs_task_result(const tecs_task *task)
{
    if (task->result != TECS_OK) {
        (void)tecs_error_raise(&task->error);
    }
    return task->result;
}

void tecs_task_cancel(tecs_task *task)
{
    task->cancelled = true;
    while (!tecs_task_resume(task)) {
    }
}

void tecs_task_park(void)
{
    tecs_fiber_yield(current->fiber);
}

void tecs_task_pin(void)
{
    if (current != NULL) {
        current->pins++;
    }
}

void tecs_task_unpin(void)
{
    if (current != NULL) {
        current->pins--;
    }
}

bool tecs_task_is_local(const tecs_task *task)
{
    return task->thread == (const void *)&current;
}

tecs_result tecs_fail_cancelled(void)
{
    return tecs_fail(TECS_ERR_CANCELLED, "the wait was cancelled");
}
