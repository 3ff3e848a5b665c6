/// Overlaps the waits of several calls, each in a task of its own.
#include "base/compiler.h"
#include "base/memory.h"
#include "ecs/schedule/task.h"
#include "io/loop.h"
#include "io/wait.h"

enum {
    /// Each level takes a stack, so a batch that calls itself fails before the address space does.
    MAX_BATCH_DEPTH = 32
};

typedef struct lane {
    tecs_task task;
    struct batch *batch;
    bool ready;
} lane;

typedef struct batch {
    const tecs_io_call *calls;
    size_t count;
    size_t started;
    lane *lanes[TECS_MAX_BATCH_OVERLAP]; ///< Those that are under way come first, oldest first.
    uint32_t active;
    uint32_t lane_count;
    bool woken;
    tecs_waiters waiters;
} batch;

static void mark_ready(tecs_task *task)
{
    lane *woken = TECS_CONTAINER_OF(task, lane, task);
    woken->ready = true;
    woken->batch->woken = true;
    tecs_wake(&woken->batch->waiters);
}

static tecs_result start_next(batch *self)
{
    if (self->active == self->lane_count) {
        lane *added = TECS_NEW(lane);
        if (added == NULL) {
            return TECS_ERR_MEMORY;
        }
        added->batch = self;
        added->task.wake = mark_ready;
        added->task.owner = tecs_task_current();
        self->lanes[self->lane_count++] = added;
    }
    lane *next = self->lanes[self->active];
    const tecs_io_call *call = &self->calls[self->started];
    TECS_TRY(tecs_task_start(&next->task, call->run, call->user));
    next->ready = true;
    self->started++;
    self->active++;
    return TECS_OK;
}

static void retire(batch *self, uint32_t index)
{
    lane *ended = self->lanes[index];
    self->active--;
    for (; index < self->active; index++) {
        self->lanes[index] = self->lanes[index + 1];
    }
    self->lanes[index] = ended;
}

/// Resumes each call whose wait is over, then starts as many as there is room for.
static tecs_result run_round(batch *self)
{
    self->woken = false;
    for (uint32_t index = 0;;) {
        if (index == self->active) {
            if (self->started == self->count || self->active == TECS_MAX_BATCH_OVERLAP) {
                return TECS_OK;
            }
            TECS_TRY(start_next(self));
        }
        lane *next = self->lanes[index];
        bool ready = next->ready;
        next->ready = false;
        if (ready && tecs_task_resume(&next->task)) {
            retire(self, index);
            TECS_TRY(tecs_task_result(&next->task));
        } else {
            index++;
        }
    }
}

static tecs_result run_all(batch *self)
{
    for (;;) {
        TECS_TRY(run_round(self));
        if (self->active == 0) {
            return TECS_OK;
        }
        if (!self->woken) {
            TECS_TRY(tecs_wait(&self->waiters, TECS_NO_DEADLINE));
        }
    }
}

static tecs_result check_calls(const tecs_io_call *calls, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (calls == NULL || calls[index].run == NULL) {
            tecs_fail(TECS_ERR_ARGUMENT, "batch: call %zu has no function", index);
            return TECS_ERR_ARGUMENT;
        }
    }
    uint32_t depth = 0;
    for (const tecs_task *task = tecs_task_current(); task != NULL; task = task->owner) {
        depth++;
    }
    if (depth > MAX_BATCH_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "batches are nested over %d deep", MAX_BATCH_DEPTH);
    }
    return TECS_OK;
}

tecs_result tecs_io_batch(const tecs_io_call *calls, size_t count)
{
    TECS_TRY(check_calls(calls, count));
    TECS_TRY(tecs_check_cancelled());
    batch self = {.calls = calls, .count = count};
    tecs_result result = run_all(&self);
    while (self.active > 0) {
        tecs_task_cancel(&self.lanes[--self.active]->task);
    }
    for (uint32_t index = 0; index < self.lane_count; index++) {
        tecs_free(self.lanes[index]);
    }
    return result;
}
