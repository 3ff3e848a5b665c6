/// Waits for a child while serving all of its pipes, so that neither side can block the other.
#include "io/process/process.h"

#include "base/descriptor.h"

#include <string.h>

enum {
    READ_SIZE = 65536,
};

static const char action[] = "wait for";

typedef struct errand {
    tecs_process *process;
    double deadline;
    size_t limit;
    bool feeds; ///< Whether to send `input` and close that pipe.
    const char *input;
    size_t input_size;
} errand;

static bool is_open(const tecs_channel *pipe)
{
    return pipe != NULL && pipe->descriptor >= 0;
}

static void feed(errand *work)
{
    tecs_channel *pipe = work->process->pipes[TECS_PIPE_INPUT];
    if (!work->feeds || !is_open(pipe)) {
        return;
    }
    while (work->input_size > 0) {
        ptrdiff_t count = tecs_descriptor_write(pipe->descriptor, work->input, work->input_size);
        if (count == UV_EAGAIN) {
            tecs_channel_watch(pipe, UV_WRITABLE);
            return;
        }
        if (count < 0) {
            break; // The child wants no more, and its exit code tells whether that is a failure.
        }
        work->input += count;
        work->input_size -= (size_t)count;
    }
    tecs_channel_close(pipe);
}

static size_t unread(const tecs_process *process)
{
    size_t total = 0;
    for (int i = TECS_PIPE_OUTPUT; i < TECS_PIPE_COUNT; i++) {
        const tecs_channel *pipe = process->pipes[i];
        total += pipe != NULL ? pipe->read_ahead.size - pipe->read_ahead_taken : 0;
    }
    return total;
}

/// Drops what a reader has taken, once that is the larger part.
static void compact(tecs_channel *pipe)
{
    tecs_buffer *ahead = &pipe->read_ahead;
    if (pipe->read_ahead_taken > ahead->size / 2) {
        ahead->size -= pipe->read_ahead_taken;
        memmove(ahead->bytes, ahead->bytes + pipe->read_ahead_taken, ahead->size);
        pipe->read_ahead_taken = 0;
    }
}

static tecs_result gather(const errand *work, tecs_channel *pipe)
{
    if (!is_open(pipe)) {
        return TECS_OK;
    }
    compact(pipe);
    tecs_buffer *ahead = &pipe->read_ahead;
    while (unread(work->process) <= work->limit) {
        TECS_TRY(tecs_buffer_reserve(ahead, READ_SIZE));
        ptrdiff_t count =
            tecs_descriptor_read(pipe->descriptor, ahead->bytes + ahead->size, READ_SIZE);
        if (count == UV_EAGAIN) {
            tecs_channel_watch(pipe, UV_READABLE);
            return TECS_OK;
        }
        if (count <= 0) {
            return count == 0 ? TECS_OK : tecs_channel_fail(pipe, "read from", count);
        }
        ahead->size += (size_t)count;
        tecs_wake(&pipe->waiters);
    }
    (void)tecs_process_kill(work->process, true);
    tecs_channel_close(pipe);
    return tecs_fail(TECS_ERR_LIMIT, "'%s' wrote more than %zu bytes, and was killed",
        work->process->name, work->limit);
}

/// What a child wrote is in its pipes by the time it ends. Their own end is not awaited, since a
/// grandchild could put that off for ever.
static tecs_result serve(errand *work)
{
    tecs_process *process = work->process;
    for (bool is_late = false;; is_late = tecs_clock_seconds() >= work->deadline) {
        feed(work);
        TECS_TRY(gather(work, process->pipes[TECS_PIPE_OUTPUT]));
        TECS_TRY(gather(work, process->pipes[TECS_PIPE_ERROR_OUTPUT]));
        if (!process->is_running) {
            return TECS_OK;
        }
        if (is_late) {
            return tecs_fail(TECS_ERR_TIMEOUT, "'%s' is still running", process->name);
        }
        tecs_result result = tecs_wait(&process->waiters, work->deadline);
        TECS_TRY(result == TECS_ERR_TIMEOUT ? TECS_OK : result);
        TECS_TRY(tecs_process_check(process, action));
    }
}

/// After a failure the process may be gone.
static tecs_result run(errand *work)
{
    work->process->holds++;
    tecs_result result = serve(work);
    tecs_process_release(work->process);
    return result;
}

tecs_result tecs_process_wait(tecs_process *process, int32_t timeout_ms, tecs_process_exit *ending)
{
    TECS_TRY(tecs_process_check(process, action));
    TECS_TRY(run(&(errand){
        .process = process,
        .deadline = tecs_deadline_after_ms(timeout_ms),
        .limit = TECS_MAX_PROCESS_OUTPUT,
    }));
    if (ending != NULL) {
        *ending = process->ending;
    }
    return TECS_OK;
}

static void hand_over(tecs_channel *pipe, tecs_buffer *output)
{
    tecs_buffer_free(output);
    if (pipe == NULL || pipe->read_ahead.size == 0) {
        return;
    }
    *output = pipe->read_ahead;
    output->size -= pipe->read_ahead_taken;
    memmove(output->bytes, output->bytes + pipe->read_ahead_taken, output->size);
    pipe->read_ahead = (tecs_buffer){0};
    pipe->read_ahead_taken = 0;
}

tecs_result tecs_process_communicate(tecs_process *process, tecs_process_exchange *exchange)
{
    if (exchange == NULL || (exchange->input == NULL && exchange->input_size > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "communicate: the exchange or its input is null");
    }
    TECS_TRY(tecs_process_check(process, action));
    if (exchange->input_size > 0 && !is_open(process->pipes[TECS_PIPE_INPUT])) {
        return tecs_fail(TECS_ERR_STATE, "the input of '%s' is not an open pipe", process->name);
    }
    size_t limit = exchange->max_output_bytes;
    TECS_TRY(run(&(errand){
        .process = process,
        .deadline = TECS_NO_DEADLINE,
        .limit = limit != 0 ? limit : TECS_MAX_PROCESS_OUTPUT,
        .feeds = true,
        .input = exchange->input,
        .input_size = exchange->input_size,
    }));
    exchange->ending = process->ending;
    hand_over(process->pipes[TECS_PIPE_OUTPUT], &exchange->output);
    hand_over(process->pipes[TECS_PIPE_ERROR_OUTPUT], &exchange->error_output);
    return TECS_OK;
}
