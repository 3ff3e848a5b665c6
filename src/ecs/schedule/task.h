/// A call on a fiber, which can park and be cancelled: an update, or one function of a batch.
/// It has its own zones and last error, so nothing that runs while it is parked disturbs them.
#ifndef TECS_ECS_SCHEDULE_TASK_H
#define TECS_ECS_SCHEDULE_TASK_H

#include "base/error.h"
#include "base/fiber.h"
#include "ecs/schedule/zone.h"

/// Start it zeroed. It can be started again once it has ended.
typedef struct tecs_task {
    tecs_result (*run)(void *user);
    void *user;
    /// For a task that is resumed only when there is reason to: hears that its wait is over.
    void (*wake)(struct tecs_task *task);
    /// The task that cannot end before this one, if any. Cancelling that one cancels this.
    struct tecs_task *owner;

    tecs_fiber *fiber; ///< Null unless it has started and not ended.
    const void *thread;
    tecs_result result;
    bool running; ///< It is the current task, or has resumed one that is running.
    bool cancelled;
    uint32_t pins; ///< While there are any, its waits block.
    tecs_zones zones;
    tecs_error error;
} tecs_task;

/// Null outside any task.
tecs_task *tecs_task_current(void);

/// Gets a task ready for its first resume, inside the caller's zones.
tecs_result tecs_task_start(tecs_task *task, tecs_result (*run)(void *user), void *user);

/// Runs it until it parks or ends, and returns whether it ended.
bool tecs_task_resume(tecs_task *task);

/// The result of a task that has ended. A failure becomes the caller's last error.
tecs_result tecs_task_result(const tecs_task *task);

/// Makes a parked task's wait fail, and every later one, and runs it to its end.
void tecs_task_cancel(tecs_task *task);

/// Returns to whoever resumed the current task, which must exist and have no pins.
void tecs_task_park(void);

/// Between these, the current task, if any, blocks where it would have parked.
void tecs_task_pin(void);
void tecs_task_unpin(void);

/// Whether the calling thread is the one that started it.
bool tecs_task_is_local(const tecs_task *task);

static inline bool tecs_task_is_parked(const tecs_task *task)
{
    return task != NULL && task->fiber != NULL && !task->running;
}

/// Fails with `TECS_ERR_CANCELLED`, in the words that every cancelled wait uses.
tecs_result tecs_fail_cancelled(void);

#endif
