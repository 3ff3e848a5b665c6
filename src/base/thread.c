/// Starts threads, and calls hooks as they end.
#include "base/thread.h"

#include <signal.h>
#include <string.h>

tecs_result tecs_thread_start(tecs_thread *thread, void *(*run)(void *user), void *user)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, user);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error == 0 ? TECS_OK
                      : tecs_fail(TECS_ERR_LIMIT, "cannot start a thread: %s", strerror(error));
}

static void run_hook(void *hook)
{
    ((tecs_thread_exit *)hook)->run();
}

tecs_result tecs_thread_exit_arm(tecs_thread_exit *hook)
{
    static tecs_lock lock = TECS_LOCK_INITIALIZER;
    tecs_lock_acquire(&lock);
    int error = hook->has_key ? 0 : pthread_key_create(&hook->key, run_hook);
    hook->has_key = error == 0;
    tecs_lock_release(&lock);
    if (error == 0) {
        error = pthread_setspecific(hook->key, hook);
    }
    return error == 0
        ? TECS_OK
        : tecs_fail(TECS_ERR_LIMIT, "cannot watch for a thread's end: %s", strerror(error));
}
