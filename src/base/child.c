/// Collects a child process.
#include "base/child.h"

#include <errno.h>
#include <stddef.h>
#include <sys/wait.h>

void tecs_child_reap(int process_id)
{
    pid_t reaped = 0;
    do {
        reaped = waitpid(process_id, NULL, 0);
    } while (reaped < 0 && errno == EINTR);
}
