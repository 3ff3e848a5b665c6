/// How calls report failure.
///
/// A call that can fail returns a `tecs_result`, or a null handle. Either way the cause is in
/// `tecs_last_error()`. A call that is refused for its arguments changes nothing.
#ifndef TECS_ERROR_H
#define TECS_ERROR_H

#include "tecs/api.h"

TECS_BEGIN_DECLARATIONS

typedef enum tecs_result {
    TECS_OK = 0,
    TECS_ERR_ARGUMENT,  ///< A value is missing, of the wrong kind or out of range.
    TECS_ERR_NOT_FOUND, ///< An id, name or file does not exist.
    TECS_ERR_EXISTS,    ///< An id, name or key is taken.
    TECS_ERR_STATE,     ///< The call is not allowed right now.
    TECS_ERR_LIMIT,     ///< A documented limit was reached.
    TECS_ERR_MEMORY,    ///< The allocator failed.
    TECS_ERR_IO,        ///< The operating system refused a read or write.
    TECS_ERR_FORMAT,    ///< Data is damaged, or of a kind that is not understood.
    TECS_ERR_DEVICE,    ///< The display or the GPU is missing or failed.
    TECS_ERR_CALLBACK,  ///< Game code failed. For a script, the text holds its traceback.
    TECS_ERR_CANCELLED, ///< A wait was called off. Clean up and return this: later waits fail too.
    TECS_ERR_TIMEOUT,   ///< A wait ran out of time.
} tecs_result;

/// Stores a message for this thread and returns `result`. Callbacks use it to report failure.
/// The arguments may include `tecs_last_error()`, to add context to an earlier message.
TECS_API tecs_result tecs_fail(tecs_result result, const char *format, ...) TECS_PRINTF(2, 3);

/// The message of this thread's latest failure, valid until its next. Never null.
/// Read it at once: a later call may meet a failure inside, and still succeed.
TECS_API const char *tecs_last_error(void);

/// The code of this thread's latest failure, for calls that return a handle.
TECS_API tecs_result tecs_last_result(void);

/// Returns from the calling function if `call` fails.
#define TECS_TRY(call)                    \
    do {                                  \
        tecs_result tecs_tried_ = (call); \
        if (tecs_tried_ != TECS_OK) {     \
            return tecs_tried_;           \
        }                                 \
    } while (0)

TECS_END_DECLARATIONS

#endif
