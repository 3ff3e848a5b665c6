/// Threads that wait for work, and what a thread leaves behind when it ends.
#ifndef TECS_BASE_THREAD_H
#define TECS_BASE_THREAD_H

#include "base/lock.h"
#include "tecs/error.h"

typedef pthread_t tecs_thread;
typedef pthread_cond_t tecs_condition;

#define TECS_CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER

/// The thread blocks every signal. That leaves them to the host, and makes a write to a closed
/// pipe or past a size limit an error rather than the end of the process.
tecs_result tecs_thread_start(tecs_thread *thread, void *(*run)(void *user), void *user);

static inline void tecs_thread_join(tecs_thread thread)
{
    (void)pthread_join(thread, NULL);
}

/// Lets it end unjoined.
static inline void tecs_thread_detach(tecs_thread thread)
{
    (void)pthread_detach(thread);
}

static inline void tecs_condition_wait(tecs_condition *condition, tecs_lock *lock)
{
    (void)pthread_cond_wait(condition, lock);
}

static inline void tecs_condition_signal(tecs_condition *condition)
{
    (void)pthread_cond_signal(condition);
}

static inline void tecs_condition_broadcast(tecs_condition *condition)
{
    (void)pthread_cond_broadcast(condition);
}

/// A static one, zeroed apart from `run`, which is called as each thread that armed it ends.
typedef struct tecs_thread_exit {
    void (*run)(void);
    pthread_key_t key;
    bool has_key;
} tecs_thread_exit;

tecs_result tecs_thread_exit_arm(tecs_thread_exit *hook);

#endif
