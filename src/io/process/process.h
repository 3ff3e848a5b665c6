/// What a child process is made of.
#ifndef TECS_IO_INTERNAL_PROCESS_H
#define TECS_IO_INTERNAL_PROCESS_H

#include "base/array.h"
#include "io/net/channel.h"
#include "tecs/io/process.h"

/// These are also the child's descriptors.
enum {
    TECS_PIPE_INPUT,
    TECS_PIPE_OUTPUT,
    TECS_PIPE_ERROR_OUTPUT,
    TECS_PIPE_COUNT,
};

enum {
    TECS_PROGRAM_NAME_CAPACITY = 96,
};

struct tecs_process {
    char name[TECS_PROGRAM_NAME_CAPACITY]; ///< For messages.
    tecs_channel *pipes[TECS_PIPE_COUNT];  ///< Null for a stream that is not one.
    tecs_waiters waiters;                  ///< Woken by its end and by its pipes.
    bool is_running;
    bool is_closed;
    bool is_overdue;
    tecs_process_exit ending;

    uv_process_t child; ///< Its `data` is set once it needs closing, as is the timer's.
    uv_timer_t timer;
    tecs_loop_member member;
    uint32_t holds;
};

void tecs_process_release(tecs_process *process);

/// Refuses null, a closed process and a cancelled caller. An `action` reads like "wait for".
tecs_result tecs_process_check(const tecs_process *process, const char *action);

/// "NAME=value" strings, and then null.
typedef TECS_ARRAY(char *) tecs_environment;

/// Free `environment` whatever the result.
tecs_result tecs_environment_build(const tecs_process_desc *desc, tecs_environment *environment);
void tecs_environment_free(tecs_environment *environment);

#endif
