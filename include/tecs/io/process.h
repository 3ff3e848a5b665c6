/// Child processes. No shell is involved: each argument reaches the program as it is.
#ifndef TECS_IO_PROCESS_H
#define TECS_IO_PROCESS_H

#include "tecs/io/net.h"

TECS_BEGIN_DECLARATIONS

/// How much of a child's output is kept in memory, unless `max_output_bytes` says otherwise.
#define TECS_MAX_PROCESS_OUTPUT ((size_t)1 << 28)

typedef struct tecs_process tecs_process;

typedef enum tecs_stdio {
    TECS_STDIO_PIPE,
    TECS_STDIO_INHERIT,
    TECS_STDIO_NULL,
    TECS_STDIO_STDOUT, ///< For `error_output` only: it goes where `output` does.
} tecs_stdio;

typedef struct tecs_process_desc {
    /// Ends with null. The first is the program, found through the child's PATH if it has no "/".
    const char *const *args;
    const char *cwd;
    /// Ends with null. "NAME=value" sets a variable, and "NAME" removes one.
    const char *const *env;
    bool clear_env; ///< Inherit no variables.
    tecs_stdio input;
    tecs_stdio output;
    tecs_stdio error_output;
    uint32_t timeout_ms; ///< The child is killed after this long; 0 for never.
} tecs_process_desc;

typedef struct tecs_process_exit {
    int32_t exit_code; ///< After a signal, 128 plus its number.
    bool killed;       ///< A signal ended it, whoever sent that.
    bool timed_out;
} tecs_process_exit;

/// Returns null on failure, which for a missing program is `TECS_ERR_NOT_FOUND`.
TECS_API tecs_process *tecs_process_start(const tecs_process_desc *desc);

TECS_API int32_t tecs_process_id(const tecs_process *process);

/// A pipe as a stream, which you destroy; closing it closes the pipe. Null on failure.
TECS_API tecs_writer *tecs_process_open_input(tecs_process *process);
TECS_API tecs_reader *tecs_process_open_output(tecs_process *process);
TECS_API tecs_reader *tecs_process_open_error_output(tecs_process *process);

/// Waits for the child to end. `TECS_ERR_TIMEOUT` leaves it running; a timeout of 0 only looks.
/// Meanwhile its output is kept for the readers, so that a full pipe cannot hold it up. More than
/// `TECS_MAX_PROCESS_OUTPUT` kills it, and fails with `TECS_ERR_LIMIT`.
TECS_API tecs_result tecs_process_wait(
    tecs_process *process, int32_t timeout_ms, tecs_process_exit *ending);

/// Set the first three, and start the rest zeroed. Free the buffers whatever the result.
typedef struct tecs_process_exchange {
    const void *input;
    size_t input_size;
    size_t max_output_bytes; ///< For both outputs together; 0 means `TECS_MAX_PROCESS_OUTPUT`.

    tecs_process_exit ending;
    tecs_buffer output;
    tecs_buffer error_output;
} tecs_process_exchange;

/// Sends the input and closes that pipe, while gathering both outputs, until the child ends. A
/// child need not read its input. Too much output kills it, and fails with `TECS_ERR_LIMIT`.
TECS_API tecs_result tecs_process_communicate(
    tecs_process *process, tecs_process_exchange *exchange);

/// Asks the child to end, or with `force` makes it. Does nothing if it has ended.
TECS_API tecs_result tecs_process_kill(tecs_process *process, bool force);

/// Kills and reaps the child, and closes its pipes. A call that waits on it fails with
/// `TECS_ERR_STATE`. Null is ignored.
TECS_API void tecs_process_destroy(tecs_process *process);
TECS_API tecs_result tecs_scope_own_process(tecs_scope *scope, tecs_process *process);

TECS_END_DECLARATIONS

#endif
