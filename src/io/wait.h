/// The one way to wait: park the current task or, outside one, block while serving the loop.
///
///     double deadline = tecs_deadline_after(seconds);
///     while (!socket->readable) {
///         TECS_TRY(tecs_wait(&socket->readers, deadline));
///     }
///
/// Everything here stays on one thread. Another thread wakes a wait through `tecs_loop_post`.
#ifndef TECS_IO_INTERNAL_WAIT_H
#define TECS_IO_INTERNAL_WAIT_H

#include "base/clock.h"
#include "tecs/io/wait.h"

#include <math.h>

#define TECS_NO_DEADLINE ((double)INFINITY)

/// Those who wait for one thing. Zeroed is empty. It must not move while it has any.
typedef struct tecs_waiters {
    struct tecs_waiter *first;
} tecs_waiters;

/// Negative `seconds` mean no deadline.
static inline double tecs_deadline_after(double seconds)
{
    return seconds < 0 ? TECS_NO_DEADLINE : tecs_clock_seconds() + seconds;
}

/// Returns `TECS_OK` once woken; test your condition again, as others may have run since.
/// With the deadline already past it serves the loop once and never parks.
///
/// Fails with `TECS_ERR_TIMEOUT`, `TECS_ERR_CANCELLED`, or `TECS_ERR_STATE` if the waiters were
/// closed. After the last two the owner may have been freed, unless you hold it. A request that
/// libuv still has outlives a failed wait, so it cannot be on the stack.
tecs_result tecs_wait(tecs_waiters *waiters, double deadline);

/// Wakes all. It runs none of them, so it is safe in a libuv callback.
void tecs_wake(tecs_waiters *waiters);

/// Fails every wait, even one that was woken but has not run yet. The owner may then be freed.
void tecs_waiters_close(tecs_waiters *waiters);

static inline bool tecs_has_waiters(const tecs_waiters *waiters)
{
    return waiters->first != NULL;
}

/// Fails with `TECS_ERR_CANCELLED` once the caller has been cancelled. Begin each operation that
/// may wait with this, so that it fails even when its result is ready. Closing must work anyway.
tecs_result tecs_check_cancelled(void);

/// Cancels, for good, every wait on this thread, as when a worker is told to stop.
void tecs_cancel_thread(void);

/// From now on, a SIGINT or SIGTERM that a blocked wait sees cancels every wait on this thread.
void tecs_waits_heed_interrupts(void);

/// Ends that, and lets waits work again. Returns whether any were cancelled by it.
bool tecs_waits_ignore_interrupts(void);

#endif
