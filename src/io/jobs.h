/// Work done off the calling thread. Each queue has its own few threads, started as needed, so
/// that decoding cannot starve files.
#ifndef TECS_IO_JOBS_H
#define TECS_IO_JOBS_H

#include "io/loop.h"

#include <stdatomic.h>

/// How many jobs a queue holds before `tecs_job_submit` refuses.
#define TECS_MAX_QUEUED_JOBS 4096

typedef enum tecs_job_queue {
    TECS_QUEUE_FILES,
    TECS_QUEUE_DECODING,
    TECS_QUEUE_NAMES, ///< Host look-ups, each of which may hang for seconds.
    TECS_QUEUE_COUNT,
} tecs_job_queue;

/// Runs on another thread, so it touches no world, loop or Lua state. Long work should look at
/// `cancelled` now and then, and give up with `TECS_ERR_CANCELLED`.
typedef tecs_result (*tecs_work_fn)(void *user, const atomic_bool *cancelled);

/// Waits for `work`, and returns its result and message. The work has always ended or been dropped
/// by then, even on cancellation, so `user` may be on the stack. Whatever the result, free what
/// the work left there.
tecs_result tecs_job_run(tecs_job_queue queue, tecs_work_fn work, void *user);

/// The same, for work that must not be lost, such as a write or a close. It is never dropped, runs
/// even for a cancelled caller, which blocks, and always gives its own result.
tecs_result tecs_job_run_to_end(tecs_job_queue queue, tecs_work_fn work, void *user);

/// Work that nobody has to wait for. Start it zeroed, apart from the first four fields.
typedef struct tecs_job {
    tecs_work_fn work;
    /// Runs once, as a callback of the submitter's loop, and may free the job. After a failure,
    /// `tecs_last_error()` has the work's message.
    void (*done)(struct tecs_job *job, tecs_result result);
    void *user;
    bool essential; ///< Cancelling only sets its flag.

    struct tecs_job_pool *pool; ///< Null unless it is under way.
    struct tecs_job *next;
    tecs_post finished;
    atomic_bool cancelled;
    tecs_result result;
    char *message;
} tecs_job;

/// Fails with `TECS_ERR_LIMIT` if the queue is full. On failure `done` does not run.
tecs_result tecs_job_submit(tecs_job_queue queue, tecs_job *job);

/// Drops the work if it has not begun, and otherwise sets its flag. `done` still runs, later, with
/// `TECS_ERR_CANCELLED` or the work's own result. Closing the loop cancels every job.
void tecs_job_cancel(tecs_job *job);

#endif
