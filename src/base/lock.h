/// A mutex that needs no set-up call, for process-wide tables.
#ifndef TECS_BASE_LOCK_H
#define TECS_BASE_LOCK_H

#include <pthread.h>

typedef pthread_mutex_t tecs_lock;

#define TECS_LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER

static inline void tecs_lock_acquire(tecs_lock *lock)
{
    (void)pthread_mutex_lock(lock);
}

static inline void tecs_lock_release(tecs_lock *lock)
{
    (void)pthread_mutex_unlock(lock);
}

#endif
