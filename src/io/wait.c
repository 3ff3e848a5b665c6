/// Parks or blocks until a wait is woken, times out or is cancelled.
#include "io/wait.h"

#include "base/compiler.h"
#include "base/interrupt.h"
#include "ecs/schedule/task.h"
#include "io/loop.h"

typedef struct tecs_waiter tecs_waiter;

/// libuv carries on blocking after a signal, so a wait that heeds them has to look this often.
static const double interrupt_poll_seconds = 0.05;

/// Each waiter is in two lists.
enum {
    IN_WAITERS,
    IN_THREAD,
    LIST_COUNT
};

/// It lives on the stack of the call that waits.
struct tecs_waiter {
    struct {
        tecs_waiter *next;
        tecs_waiter **link; ///< What points at it; null once it is out of the list.
    } lists[LIST_COUNT];
    tecs_task *task;
    double deadline;
    bool settled;
    tecs_result result;
};

static _Thread_local struct {
    tecs_waiter *first;
    double next_deadline; ///< No wait times out sooner. 0 if none has a deadline.
    uint32_t settled;     ///< Waits that are over, but have not been resumed.
    bool cancelled;
    bool heeds_interrupts;
    bool interrupted;
} waits;

static void insert(tecs_waiter **first, tecs_waiter *waiter, int list)
{
    waiter->lists[list].next = *first;
    waiter->lists[list].link = first;
    if (*first != NULL) {
        (*first)->lists[list].link = &waiter->lists[list].next;
    }
    *first = waiter;
}

static void take_out(tecs_waiter *waiter, int list)
{
    tecs_waiter **link = waiter->lists[list].link;
    tecs_waiter *next = waiter->lists[list].next;
    if (link != NULL) {
        *link = next;
        if (next != NULL) {
            next->lists[list].link = link;
        }
        waiter->lists[list].link = NULL;
    }
}

static void settle(tecs_waiter *waiter, tecs_result result)
{
    waiter->result = result;
    if (waiter->settled) {
        return;
    }
    waiter->settled = true;
    waits.settled++;
    tecs_loop_end_turn();
    if (waiter->task != NULL && waiter->task->wake != NULL) {
        waiter->task->wake(waiter->task);
    }
}

void tecs_wake(tecs_waiters *waiters)
{
    for (tecs_waiter *waiter = waiters->first; waiter != NULL;
         waiter = waiter->lists[IN_WAITERS].next) {
        if (!waiter->settled) {
            settle(waiter, TECS_OK);
        }
    }
}

void tecs_waiters_close(tecs_waiters *waiters)
{
    while (waiters->first != NULL) {
        tecs_waiter *waiter = waiters->first;
        take_out(waiter, IN_WAITERS);
        settle(waiter, waiter->result == TECS_ERR_CANCELLED ? TECS_ERR_CANCELLED : TECS_ERR_STATE);
    }
}

static void cancel_each_wait(void)
{
    for (tecs_waiter *waiter = waits.first; waiter != NULL;
         waiter = waiter->lists[IN_THREAD].next) {
        take_out(waiter, IN_WAITERS);
        settle(waiter, TECS_ERR_CANCELLED);
    }
}

static void note_deadline(double deadline)
{
    if (deadline != TECS_NO_DEADLINE) {
        waits.next_deadline =
            waits.next_deadline > 0 ? TECS_MIN(waits.next_deadline, deadline) : deadline;
    }
}

static void time_out_overdue_waits(void)
{
    double now = tecs_clock_seconds();
    if (now < waits.next_deadline) {
        return;
    }
    waits.next_deadline = 0;
    for (tecs_waiter *waiter = waits.first; waiter != NULL;
         waiter = waiter->lists[IN_THREAD].next) {
        if (waiter->settled) {
            continue;
        }
        if (waiter->deadline <= now) {
            settle(waiter, TECS_ERR_TIMEOUT);
        } else {
            note_deadline(waiter->deadline);
        }
    }
}

static void serve(tecs_loop *loop, double deadline)
{
    tecs_loop_turn(
        loop, waits.next_deadline > 0 ? TECS_MIN(deadline, waits.next_deadline) : deadline);
    if (waits.next_deadline > 0) {
        time_out_overdue_waits();
    }
}

static void block(tecs_loop *loop)
{
    if (!waits.heeds_interrupts) {
        serve(loop, TECS_NO_DEADLINE);
    } else if (tecs_interrupt_is_pending()) {
        waits.interrupted = true;
        cancel_each_wait();
    } else {
        serve(loop, tecs_deadline_after(interrupt_poll_seconds));
    }
}

/// A parked wait serves the loop each time it is resumed, so a host has only to keep updating.
/// The loop can only close while it is parked, and that settles it.
static void pass_time(tecs_loop *loop, tecs_waiter *waiter)
{
    tecs_task *task = waiter->task;
    if (task == NULL || task->pins > 0) {
        block(loop);
        return;
    }
    tecs_task_park();
    if (task->cancelled) {
        settle(waiter, TECS_ERR_CANCELLED);
    } else if (!waiter->settled) {
        serve(loop, 0);
    }
}

static tecs_result describe(tecs_result result)
{
    switch (result) {
    case TECS_OK:
        return TECS_OK;
    case TECS_ERR_TIMEOUT:
        return tecs_fail(result, "the wait timed out");
    case TECS_ERR_CANCELLED:
        return tecs_fail_cancelled();
    default:
        return tecs_fail(result, "it was closed during the wait");
    }
}

tecs_result tecs_wait(tecs_waiters *waiters, double deadline)
{
    TECS_TRY(tecs_check_cancelled());
    tecs_loop *loop = tecs_loop_get();
    if (loop == NULL) {
        return tecs_last_result();
    }
    if (tecs_loop_is_turning(loop)) {
        return tecs_fail(TECS_ERR_STATE, "cannot wait inside a callback of the I/O loop");
    }
    tecs_waiter waiter = {.task = tecs_task_current(), .deadline = deadline};
    insert(&waiters->first, &waiter, IN_WAITERS);
    insert(&waits.first, &waiter, IN_THREAD);
    if (deadline != TECS_NO_DEADLINE && deadline <= tecs_clock_seconds()) {
        serve(loop, 0);
        settle(&waiter, waiter.settled ? waiter.result : TECS_ERR_TIMEOUT);
    } else {
        note_deadline(deadline);
    }
    while (!waiter.settled) {
        pass_time(loop, &waiter);
    }
    take_out(&waiter, IN_WAITERS);
    take_out(&waiter, IN_THREAD);
    waits.settled--;
    if (waiter.result == TECS_ERR_CANCELLED && waiter.task != NULL) {
        waiter.task->cancelled = true;
    }
    if (waits.first == NULL) {
        waits.next_deadline = 0;
    }
    return describe(waiter.result); // NOLINT(clang-analyzer-core.StackAddressEscape)
}

tecs_result tecs_check_cancelled(void)
{
    const tecs_task *task = tecs_task_current();
    bool cancelled = waits.cancelled || waits.interrupted || (task != NULL && task->cancelled);
    return cancelled ? tecs_fail_cancelled() : TECS_OK;
}

void tecs_cancel_thread(void)
{
    waits.cancelled = true;
    cancel_each_wait();
}

void tecs_waits_heed_interrupts(void)
{
    waits.heeds_interrupts = true;
}

bool tecs_waits_ignore_interrupts(void)
{
    bool interrupted = waits.interrupted;
    waits.heeds_interrupts = false;
    waits.interrupted = false;
    return interrupted;
}

tecs_result tecs_io_sleep(double seconds)
{
    if (!isfinite(seconds) || seconds < 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "sleep: seconds is %g; use a finite number, at least 0", seconds);
    }
    tecs_waiters nobody = {0};
    tecs_result result = tecs_wait(&nobody, tecs_deadline_after(seconds));
    return result == TECS_ERR_TIMEOUT ? TECS_OK : result;
}

void tecs_io_poll(double seconds)
{
    bool blocks = seconds > 0 && waits.settled == 0;
    tecs_loop *loop = blocks ? tecs_loop_get() : tecs_loop_peek();
    if (loop != NULL && !tecs_loop_is_turning(loop)) {
        serve(loop, blocks ? tecs_deadline_after(seconds) : 0);
    }
}

void tecs_io_shutdown(void)
{
    cancel_each_wait();
    tecs_loop_close();
}
