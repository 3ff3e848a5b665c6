/// Waiting looks like calling.
///
/// A call that is said to wait returns its result directly. Under `tecs_world_try_update`, as in
/// an application, it parks the update and later resumes in place. Anywhere else it blocks.
///
/// Any such call may return `TECS_ERR_CANCELLED`: release what you hold and return that result.
/// Whatever can be waited on belongs to the thread that made it.
#ifndef TECS_IO_WAIT_H
#define TECS_IO_WAIT_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// How many functions of one batch are under way at once. The rest start as those end.
#define TECS_MAX_BATCH_OVERLAP 256

/// Waits for at least `seconds` of wall time.
TECS_API tecs_result tecs_io_sleep(double seconds);

typedef struct tecs_io_call {
    tecs_result (*run)(void *user);
    void *user;
} tecs_io_call;

/// Starts the calls in order on this thread, each as soon as the one before waits or ends, and
/// waits for all. The first failure cancels the rest, and is returned once they have ended.
TECS_API tecs_result tecs_io_batch(const tecs_io_call *calls, size_t count);

/// Serves this thread's I/O, for a loop of your own. If nothing is ready it blocks until something
/// is, for `seconds` at most. An application does this by itself.
TECS_API void tecs_io_poll(double seconds);

/// Closes this thread's sockets and children, cancels its waits and joins its I/O threads. A later
/// call that needs them starts afresh. An application does this as it stops.
TECS_API void tecs_io_shutdown(void);

TECS_END_DECLARATIONS

#endif
