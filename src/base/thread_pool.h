/// Threads that share out numbered jobs.
#ifndef TECS_BASE_THREAD_POOL_H
#define TECS_BASE_THREAD_POOL_H

#include "tecs/api.h"

#define TECS_MAX_POOL_THREADS 256U

typedef struct tecs_thread_pool tecs_thread_pool;

/// The processors that this process may run on; at least 1.
uint32_t tecs_core_count(void);

/// `threads` includes the caller, and is clamped to 1..`TECS_MAX_POOL_THREADS`. Null on failure.
tecs_thread_pool *tecs_thread_pool_create(uint32_t threads);

/// Calls `job` once for each index below `job_count`, on any of the threads, and waits for all.
/// One thread calls it at a time, and never from a job.
void tecs_thread_pool_run(tecs_thread_pool *pool, uint32_t job_count,
    void (*job)(uint32_t index, void *user), void *user);

/// `pool` may be null.
void tecs_thread_pool_destroy(tecs_thread_pool *pool);

#endif
