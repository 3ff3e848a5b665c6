/// Reads and writes descriptors that do not block.
#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

ptrdiff_t tecs_descriptor_read(int descriptor, void *bytes, size_t capacity)
{
    ptrdiff_t count = read(descriptor, bytes, capacity);
    return count >= 0 ? count : -errno;
}

static bool is_sigpipe_pending(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1;
}

// The signal is held back and then taken, since how it is handled is the program's own choice.
ptrdiff_t tecs_descriptor_write(int descriptor, const void *bytes, size_t size)
{
    sigset_t held;
    sigset_t before;
    (void)sigemptyset(&held);
    (void)sigaddset(&held, SIGPIPE);
    (void)pthread_sigmask(SIG_BLOCK, &held, &before);
    bool was_pending = is_sigpipe_pending();

    ptrdiff_t count = write(descriptor, bytes, size);
    count = count >= 0 ? count : -errno;

    if (!was_pending && is_sigpipe_pending()) {
        int taken = 0;
        (void)sigwait(&held, &taken);
    }
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    return count;
}

static bool is_ready(int descriptor, short events)
{
    struct pollfd request = {.fd = descriptor, .events = events};
    return poll(&request, 1, 0) > 0;
}

bool tecs_descriptor_can_read(int descriptor)
{
    return is_ready(descriptor, POLLIN);
}

bool tecs_descriptor_can_write(int descriptor)
{
    return is_ready(descriptor, POLLOUT);
}

int tecs_descriptor_duplicate(int descriptor)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 ? copy : -errno;
}

void tecs_descriptor_close(int descriptor)
{
    if (descriptor >= 0) {
        (void)close(descriptor);
    }
}
