/// Threads that share out numbered jobs.
#define _GNU_SOURCE // NOLINT: the C library's own name, for sched_getaffinity.
#include "base/thread_pool.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "base/thread.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

/// Waking a sleeping thread takes about this long, so a thread watches for that long first.
/// Systems that follow one another then find the workers awake.
#define WATCH_SECONDS 50e-6

typedef struct batch {
    void (*job)(uint32_t index, void *user);
    void *user;
    uint32_t job_count;
} batch;

struct tecs_thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t started;
    pthread_cond_t finished;
    batch current; ///< Zeroed between runs, so that a worker that wakes late finds nothing.
    bool stopping;
    /// These two change only under the lock, and are atomic so that they can be watched.
    atomic_uint run_number;
    atomic_uint working;
    _Atomic uint64_t next_job;
    uint32_t worker_count;
    pthread_t workers[];
};

uint32_t tecs_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

/// Returns once `*counter` is `wanted`, or when sleeping would be the better use of the core.
static void watch_briefly(atomic_uint *counter, unsigned wanted)
{
    double deadline = tecs_clock_seconds() + WATCH_SECONDS;
    while (atomic_load_explicit(counter, memory_order_relaxed) != wanted &&
        tecs_clock_seconds() < deadline) {
    }
}

static void take_jobs(tecs_thread_pool *pool, batch jobs)
{
    for (;;) {
        uint64_t index = atomic_fetch_add_explicit(&pool->next_job, 1, memory_order_relaxed);
        if (index >= jobs.job_count) {
            return;
        }
        jobs.job((uint32_t)index, jobs.user);
    }
}

/// Called, and returns, with the lock held.
static void join_run(tecs_thread_pool *pool)
{
    batch jobs = pool->current;
    pool->working++;
    pthread_mutex_unlock(&pool->lock);
    take_jobs(pool, jobs);
    pthread_mutex_lock(&pool->lock);
    if (--pool->working == 0) {
        pthread_cond_signal(&pool->finished);
    }
}

static void *work(void *user)
{
    tecs_thread_pool *pool = user;
    unsigned seen = 0;
    for (bool stopping = false; !stopping;) {
        watch_briefly(&pool->run_number, seen + 1);
        pthread_mutex_lock(&pool->lock);
        while (pool->run_number == seen && !pool->stopping) {
            pthread_cond_wait(&pool->started, &pool->lock);
        }
        seen = pool->run_number;
        if (pool->current.job != NULL) {
            join_run(pool);
        }
        stopping = pool->stopping;
        pthread_mutex_unlock(&pool->lock);
    }
    return NULL;
}

static tecs_result start_workers(tecs_thread_pool *pool, uint32_t count)
{
    for (; pool->worker_count < count; pool->worker_count++) {
        TECS_TRY(tecs_thread_start(&pool->workers[pool->worker_count], work, pool));
    }
    return TECS_OK;
}

tecs_thread_pool *tecs_thread_pool_create(uint32_t threads)
{
    uint32_t workers = TECS_MIN(TECS_MAX(threads, 1U), TECS_MAX_POOL_THREADS) - 1;
    tecs_thread_pool *pool = tecs_allocate_zeroed(1, sizeof *pool + workers * sizeof(pthread_t));
    if (pool == NULL) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    if (start_workers(pool, workers) != TECS_OK) {
        tecs_thread_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void tecs_thread_pool_run(
    tecs_thread_pool *pool, uint32_t job_count, void (*job)(uint32_t index, void *user), void *user)
{
    batch jobs = {job, user, job_count};
    atomic_store_explicit(&pool->next_job, 0, memory_order_relaxed);
    if (job_count <= 1 || pool->worker_count == 0) {
        take_jobs(pool, jobs);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->current = jobs;
    pool->run_number++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->started);

    take_jobs(pool, jobs);

    watch_briefly(&pool->working, 0);
    pthread_mutex_lock(&pool->lock);
    pool->current = (batch){0};
    while (pool->working > 0) {
        pthread_cond_wait(&pool->finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

void tecs_thread_pool_destroy(tecs_thread_pool *pool)
{
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->started);
    for (uint32_t index = 0; index < pool->worker_count; index++) {
        pthread_join(pool->workers[index], NULL);
    }
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    tecs_free(pool);
}
