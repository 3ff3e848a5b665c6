/// The threads that do a loop's slow work.
#include "io/jobs.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/thread.h"
#include "base/thread_pool.h"
#include "ecs/schedule/task.h"
#include "io/wait.h"

enum {
    FILE_THREADS = 4,
    MOST_THREADS = 8,
};

typedef struct tecs_job_pool {
    tecs_loop *loop; ///< Null while it is closed.
    tecs_loop_member member;
    tecs_thread threads[MOST_THREADS];
    uint32_t thread_count;
    uint32_t thread_limit;

    tecs_lock lock; ///< Guards the rest.
    tecs_condition changed;
    tecs_job *first;
    tecs_job **end;
    tecs_job *running;
    uint32_t queued;
    uint32_t busy;
    bool stopping;
} tecs_job_pool;

static _Thread_local tecs_job_pool pools[TECS_QUEUE_COUNT];

/// Returns the link that pointed at `job`, or null if it was not in the list.
static tecs_job **unlink_job(tecs_job **link, const tecs_job *job)
{
    while (*link != NULL && *link != job) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        return NULL;
    }
    *link = job->next;
    return link;
}

static bool dequeue(tecs_job_pool *pool, const tecs_job *job)
{
    tecs_job **link = unlink_job(&pool->first, job);
    if (link == NULL) {
        return false;
    }
    if (*link == NULL) {
        pool->end = link;
    }
    pool->queued--;
    return true;
}

/// Called, and returns, with the lock held.
static void run_first(tecs_job_pool *pool)
{
    tecs_job *job = pool->first;
    (void)dequeue(pool, job);
    job->next = pool->running;
    pool->running = job;
    pool->busy++;
    tecs_lock_release(&pool->lock);

    job->result = job->work(job->user, &job->cancelled);
    if (job->result != TECS_OK) {
        job->message = tecs_duplicate_string(tecs_last_error());
    }

    tecs_lock_acquire(&pool->lock);
    (void)unlink_job(&pool->running, job);
    pool->busy--;
    tecs_loop_post(pool->loop, &job->finished);
}

static void *serve_queue(void *user)
{
    tecs_job_pool *pool = user;
    tecs_lock_acquire(&pool->lock);
    while (pool->first != NULL || !pool->stopping) {
        if (pool->first != NULL) {
            run_first(pool);
        } else {
            tecs_condition_wait(&pool->changed, &pool->lock);
        }
    }
    tecs_lock_release(&pool->lock);
    return NULL;
}

/// Called with the lock held.
static void cancel(tecs_job_pool *pool, tecs_job *job)
{
    atomic_store(&job->cancelled, true);
    if (!job->essential && dequeue(pool, job)) {
        job->result = TECS_ERR_CANCELLED;
        tecs_loop_post(pool->loop, &job->finished);
    }
}

static void cancel_each(tecs_job_pool *pool, tecs_job *job)
{
    while (job != NULL) {
        tecs_job *next = job->next;
        cancel(pool, job);
        job = next;
    }
}

static void close_pool(tecs_loop_member *member)
{
    tecs_job_pool *pool = TECS_CONTAINER_OF(member, tecs_job_pool, member);
    tecs_lock_acquire(&pool->lock);
    cancel_each(pool, pool->first);
    cancel_each(pool, pool->running);
    pool->stopping = true;
    tecs_condition_broadcast(&pool->changed);
    tecs_lock_release(&pool->lock);
    for (uint32_t index = 0; index < pool->thread_count; index++) {
        tecs_thread_join(pool->threads[index]);
    }
    pool->loop = NULL;
}

static tecs_result open_pool(tecs_job_queue queue)
{
    tecs_loop *loop = tecs_loop_get();
    if (loop == NULL) {
        return tecs_last_result();
    }
    // Decoding leaves a core to the frame.
    uint32_t decoders = TECS_MIN(TECS_MAX(tecs_core_count() - 1, 1U), (uint32_t)MOST_THREADS);
    tecs_job_pool *pool = &pools[queue];
    *pool = (tecs_job_pool){
        .loop = loop,
        .member = {.close = close_pool},
        .thread_limit = queue == TECS_QUEUE_DECODING ? decoders : FILE_THREADS,
        .lock = TECS_LOCK_INITIALIZER,
        .changed = TECS_CONDITION_INITIALIZER,
        .end = &pool->first,
    };
    tecs_loop_join(loop, &pool->member);
    return TECS_OK;
}

/// Called with the lock held. One thread is enough to go on with.
static tecs_result add_thread_if_needed(tecs_job_pool *pool)
{
    if (pool->busy + pool->queued < pool->thread_count ||
        pool->thread_count == pool->thread_limit) {
        return TECS_OK;
    }
    tecs_result result = tecs_thread_start(&pool->threads[pool->thread_count], serve_queue, pool);
    pool->thread_count += result == TECS_OK;
    return pool->thread_count > 0 ? TECS_OK : result;
}

static void report(tecs_post *post)
{
    tecs_job *job = TECS_CONTAINER_OF(post, tecs_job, finished);
    if (job->result != TECS_OK) {
        const char *fallback =
            job->result == TECS_ERR_CANCELLED ? "the wait was cancelled" : "out of memory";
        tecs_fail(job->result, "%s", job->message != NULL ? job->message : fallback);
    }
    tecs_free(job->message);
    job->message = NULL;
    job->pool = NULL;
    job->done(job, job->result);
}

static tecs_result enqueue(tecs_job_queue queue, tecs_job *job, uint32_t limit)
{
    tecs_job_pool *pool = &pools[queue];
    if (pool->loop == NULL) {
        TECS_TRY(open_pool(queue));
    }
    tecs_lock_acquire(&pool->lock);
    tecs_result result = pool->queued < limit
        ? add_thread_if_needed(pool)
        : tecs_fail(TECS_ERR_LIMIT, "%u jobs are already queued", limit);
    if (result == TECS_OK) {
        job->pool = pool;
        job->next = NULL;
        job->finished = (tecs_post){.run = report};
        atomic_store(&job->cancelled, false);
        *pool->end = job;
        pool->end = &job->next;
        pool->queued++;
    }
    tecs_lock_release(&pool->lock);
    tecs_condition_signal(&pool->changed);
    return result;
}

tecs_result tecs_job_submit(tecs_job_queue queue, tecs_job *job)
{
    return enqueue(queue, job, TECS_MAX_QUEUED_JOBS);
}

void tecs_job_cancel(tecs_job *job)
{
    tecs_job_pool *pool = job->pool;
    if (pool != NULL) {
        tecs_lock_acquire(&pool->lock);
        cancel(pool, job);
        tecs_lock_release(&pool->lock);
    }
}

typedef struct awaited_job {
    tecs_job job;
    tecs_waiters waiters;
    char *message;
} awaited_job;

static void wake_caller(tecs_job *job, tecs_result result)
{
    awaited_job *awaited = TECS_CONTAINER_OF(job, awaited_job, job);
    awaited->message = result != TECS_OK ? tecs_duplicate_string(tecs_last_error()) : NULL;
    tecs_wake(&awaited->waiters);
    tecs_loop_end_turn();
}

/// No limit applies, as each caller has only one job at a time.
static tecs_result await(tecs_job_queue queue, tecs_work_fn work, void *user, bool essential)
{
    tecs_loop *loop = tecs_loop_peek();
    if (loop != NULL && tecs_loop_is_turning(loop)) {
        return tecs_fail(TECS_ERR_STATE, "cannot wait inside a callback of the I/O loop");
    }
    awaited_job awaited = {
        .job = {.work = work, .done = wake_caller, .user = user, .essential = essential}};
    TECS_TRY(enqueue(queue, &awaited.job, UINT32_MAX));
    bool interrupted = tecs_wait(&awaited.waiters, TECS_NO_DEADLINE) != TECS_OK;
    tecs_job_cancel(&awaited.job);
    while (awaited.job.pool != NULL) {
        tecs_loop_turn(tecs_loop_peek(), TECS_NO_DEADLINE);
    }
    tecs_result result = awaited.job.result;
    if (interrupted && !essential) {
        result = tecs_fail_cancelled();
    } else if (result != TECS_OK) {
        tecs_fail(result, "%s", awaited.message != NULL ? awaited.message : "out of memory");
    }
    tecs_free(awaited.message);
    return result;
}

tecs_result tecs_job_run(tecs_job_queue queue, tecs_work_fn work, void *user)
{
    TECS_TRY(tecs_check_cancelled());
    return await(queue, work, user, false);
}

tecs_result tecs_job_run_to_end(tecs_job_queue queue, tecs_work_fn work, void *user)
{
    return await(queue, work, user, true);
}
