/// Starts and ends child processes.
#include "io/process/process.h"

#include "base/child.h"
#include "base/descriptor.h"
#include "tecs/io/files.h"

#include <stdio.h>
#include <string.h>

enum {
    SIGNAL_EXIT_BASE = 128,
};

static const char *const pipe_names[TECS_PIPE_COUNT] = {"input", "output", "error output"};

void tecs_process_release(tecs_process *process)
{
    if (--process->holds > 0) {
        return;
    }
    for (int i = 0; i < TECS_PIPE_COUNT; i++) {
        tecs_channel_destroy(process->pipes[i]);
    }
    tecs_free(process);
}

static void on_closed(uv_handle_t *handle)
{
    tecs_process_release(handle->data);
}

static void close_handle(tecs_process *process, uv_handle_t *handle)
{
    if (handle->data != NULL) {
        process->holds++;
        uv_close(handle, on_closed);
    }
}

/// It may run in a finaliser or a cancelled task, so it reaps the child without the loop.
static void close_process(tecs_loop_member *member)
{
    tecs_process *process = TECS_CONTAINER_OF(member, tecs_process, member);
    if (process->is_closed) {
        return;
    }
    process->is_closed = true;
    tecs_loop_leave(member);
    if (process->is_running && uv_process_kill(&process->child, SIGKILL) == 0) {
        tecs_child_reap(process->child.pid);
    }
    process->is_running = false;
    close_handle(process, (uv_handle_t *)&process->child);
    close_handle(process, (uv_handle_t *)&process->timer);
    for (int i = 0; i < TECS_PIPE_COUNT; i++) {
        if (process->pipes[i] != NULL) {
            process->pipes[i]->also_wakes = NULL;
            tecs_channel_close(process->pipes[i]);
        }
    }
    tecs_wake(&process->waiters);
}

static void on_child_exit(uv_process_t *child, int64_t exit_code, int signal)
{
    tecs_process *process = child->data;
    process->is_running = false;
    process->ending = (tecs_process_exit){
        .exit_code = signal != 0 ? SIGNAL_EXIT_BASE + signal : (int32_t)exit_code,
        .killed = signal != 0,
        // The timer also fires for a child that had ended unnoticed.
        .timed_out = process->is_overdue && signal == SIGKILL,
    };
    // A killed child's own children may keep its pipes open.
    for (int i = TECS_PIPE_OUTPUT; i < TECS_PIPE_COUNT && signal != 0; i++) {
        if (process->pipes[i] != NULL) {
            process->pipes[i]->input_ended = true;
            tecs_wake(&process->pipes[i]->waiters);
        }
    }
    tecs_wake(&process->waiters);
}

static void on_overdue(uv_timer_t *timer)
{
    tecs_process *process = timer->data;
    process->is_overdue = true;
    if (process->is_running) {
        (void)uv_process_kill(&process->child, SIGKILL);
    }
}

static tecs_result check_desc(const tecs_process_desc *desc)
{
    if (desc == NULL || desc->args == NULL || desc->args[0] == NULL || desc->args[0][0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "process: args must start with a program");
    }
    if ((uint32_t)desc->input > TECS_STDIO_NULL || (uint32_t)desc->output > TECS_STDIO_NULL ||
        (uint32_t)desc->error_output > TECS_STDIO_STDOUT) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "process: a stream is a pipe, inherited or null; only the error output may be stdout");
    }
    // The system would report this as a missing program.
    if (desc->cwd != NULL && !tecs_files_is_directory(desc->cwd)) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot start '%s': there is no directory '%s'",
            desc->args[0], desc->cwd);
    }
    return tecs_check_cancelled();
}

/// libuv's own pipes are sockets, which a child cannot reopen as /dev/stdout.
static tecs_result open_pipe(tecs_process *process, int stream, int *child_end)
{
    bool is_input = stream == TECS_PIPE_INPUT;
    uv_file ends[2];
    int status = uv_pipe(ends, is_input ? 0 : UV_NONBLOCK_PIPE, is_input ? UV_NONBLOCK_PIPE : 0);
    if (status < 0) {
        return tecs_fail_uv(status, "make a pipe for '%s'", process->name);
    }
    *child_end = ends[is_input ? 0 : 1];
    char name[TECS_CHANNEL_NAME_CAPACITY];
    (void)snprintf(name, sizeof name, "the %s of '%s'", pipe_names[stream], process->name);
    tecs_channel *pipe = tecs_channel_open(sizeof *pipe, ends[is_input ? 1 : 0], name);
    if (pipe == NULL) {
        return tecs_last_result();
    }
    pipe->is_pipe = true;
    pipe->also_wakes = &process->waiters;
    process->pipes[stream] = pipe;
    return TECS_OK;
}

/// What is needed only until the child has started.
typedef struct launch {
    uv_stdio_container_t streams[TECS_PIPE_COUNT];
    int child_ends[TECS_PIPE_COUNT];
    tecs_environment environment;
} launch;

static tecs_result connect_streams(
    tecs_process *process, const tecs_process_desc *desc, launch *plan)
{
    const tecs_stdio kinds[TECS_PIPE_COUNT] = {desc->input, desc->output, desc->error_output};
    for (int i = 0; i < TECS_PIPE_COUNT; i++) {
        plan->streams[i] = (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = i};
        switch (kinds[i]) {
        case TECS_STDIO_PIPE:
            TECS_TRY(open_pipe(process, i, &plan->child_ends[i]));
            plan->streams[i].data.fd = plan->child_ends[i];
            break;
        case TECS_STDIO_INHERIT:
            (void)fflush(stdout); // So that what was printed before comes first.
            break;
        case TECS_STDIO_NULL:
            plan->streams[i].flags = UV_IGNORE;
            break;
        case TECS_STDIO_STDOUT:
            plan->streams[i] = plan->streams[TECS_PIPE_OUTPUT];
            break;
        }
    }
    return TECS_OK;
}

static tecs_result spawn(tecs_process *process, const tecs_process_desc *desc, launch *plan)
{
    tecs_loop *loop = tecs_loop_get();
    if (loop == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_environment_build(desc, &plan->environment));
    TECS_TRY(connect_streams(process, desc, plan));
    int status = uv_spawn(tecs_loop_uv(loop), &process->child,
        &(uv_process_options_t){
            .exit_cb = on_child_exit,
            .file = desc->args[0],
            .args = (char **)desc->args,
            .env = plan->environment.items,
            .cwd = desc->cwd,
            .stdio_count = TECS_PIPE_COUNT,
            .stdio = plan->streams,
        });
    process->child.data = process;
    if (status == UV_ENOENT) {
        return tecs_fail(
            TECS_ERR_NOT_FOUND, "cannot start '%s': there is no such program", desc->args[0]);
    }
    if (status < 0) {
        return tecs_fail_uv(status, "start '%s'", desc->args[0]);
    }
    process->is_running = true;
    tecs_loop_join(loop, &process->member);
    if (desc->timeout_ms > 0) {
        uv_update_time(tecs_loop_uv(loop));
        (void)uv_timer_init(tecs_loop_uv(loop), &process->timer);
        process->timer.data = process;
        (void)uv_timer_start(&process->timer, on_overdue, desc->timeout_ms, 0);
    }
    return TECS_OK;
}

tecs_process *tecs_process_start(const tecs_process_desc *desc)
{
    tecs_process *process = check_desc(desc) == TECS_OK ? TECS_NEW(tecs_process) : NULL;
    if (process == NULL) {
        return NULL;
    }
    process->holds = 1;
    process->member.close = close_process;
    (void)snprintf(process->name, sizeof process->name, "%s", desc->args[0]);

    launch plan = {.child_ends = {-1, -1, -1}};
    tecs_result result = spawn(process, desc, &plan);
    for (int i = 0; i < TECS_PIPE_COUNT; i++) {
        tecs_descriptor_close(plan.child_ends[i]);
    }
    tecs_environment_free(&plan.environment);
    if (result != TECS_OK) {
        tecs_process_destroy(process);
        return NULL;
    }
    return process;
}

static tecs_result check_open(const tecs_process *process, const char *action)
{
    if (process == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot %s a null process", action);
    }
    if (process->is_closed) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s '%s': it is closed", action, process->name);
    }
    return TECS_OK;
}

tecs_result tecs_process_check(const tecs_process *process, const char *action)
{
    TECS_TRY(tecs_check_cancelled());
    return check_open(process, action);
}

int32_t tecs_process_id(const tecs_process *process)
{
    return process != NULL ? process->child.pid : 0;
}

static tecs_channel *find_pipe(tecs_process *process, int stream)
{
    if (check_open(process, "open a pipe of") != TECS_OK) {
        return NULL;
    }
    if (process->pipes[stream] == NULL) {
        tecs_fail(
            TECS_ERR_STATE, "the %s of '%s' is not a pipe", pipe_names[stream], process->name);
    }
    return process->pipes[stream];
}

tecs_writer *tecs_process_open_input(tecs_process *process)
{
    tecs_channel *pipe = find_pipe(process, TECS_PIPE_INPUT);
    return pipe != NULL ? tecs_channel_open_writer(pipe, true) : NULL;
}

tecs_reader *tecs_process_open_output(tecs_process *process)
{
    tecs_channel *pipe = find_pipe(process, TECS_PIPE_OUTPUT);
    return pipe != NULL ? tecs_channel_open_reader(pipe, true) : NULL;
}

tecs_reader *tecs_process_open_error_output(tecs_process *process)
{
    tecs_channel *pipe = find_pipe(process, TECS_PIPE_ERROR_OUTPUT);
    return pipe != NULL ? tecs_channel_open_reader(pipe, true) : NULL;
}

tecs_result tecs_process_kill(tecs_process *process, bool force)
{
    TECS_TRY(check_open(process, "kill"));
    // Once it has been reaped, its id may be another process's.
    if (!process->is_running) {
        return TECS_OK;
    }
    int status = uv_process_kill(&process->child, force ? SIGKILL : SIGTERM);
    return status == 0 ? TECS_OK : tecs_fail_uv(status, "kill '%s'", process->name);
}

static tecs_result destroy(void *value)
{
    tecs_process *process = value;
    if (process != NULL) {
        close_process(&process->member);
        tecs_process_release(process);
    }
    return TECS_OK;
}

void tecs_process_destroy(tecs_process *process)
{
    destroy(process);
}

tecs_result tecs_scope_own_process(tecs_scope *scope, tecs_process *process)
{
    return tecs_scope_own(scope, process, destroy);
}
