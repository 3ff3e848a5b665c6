/// Starts and ends a worker's thread, and carries messages between its two sides.
#include "lua/workers/worker.h"

#include "base/memory.h"
#include "base/thread.h"
#include "io/loop.h"
#include "io/wait.h"
#include "tecs/log.h"

#include <stdatomic.h>

/// How long a closing loop waits for a worker that is busy and never waits.
static const double grace_seconds = 2;

typedef struct pending_call {
    struct pending_call *next;
    uint64_t id;
    tecs_message *answer;
} pending_call;

/// One thread's part. Only `loop` and `inbox` are shared.
typedef struct worker_side {
    tecs_worker *worker;
    tecs_loop *loop; ///< Null when there is nobody to wake.
    tecs_channel inbox;
    tecs_post post;
    tecs_waiters waiters;
    tecs_loop_member member;
} worker_side;

struct tecs_worker {
    tecs_thread thread;
    tecs_worker_body body;
    tecs_message *script;
    /// The thread, the parent's handle and, until the thread is joined, the parent's loop.
    atomic_uint holders;

    tecs_lock lock; ///< Guards the rest.
    worker_side sides[2];
    pending_call *calls;
    uint64_t last_call;
    bool stopping; ///< The worker's inbox takes no more.
    bool released; ///< Nobody will read the parent's inbox.
    bool interrupted;
    bool ended;
    bool failed;
    char *failure;
};

static void drop(tecs_worker *worker)
{
    if (atomic_fetch_sub(&worker->holders, 1) == 1) {
        tecs_channel_clear(&worker->sides[TECS_SIDE_PARENT].inbox);
        tecs_channel_clear(&worker->sides[TECS_SIDE_WORKER].inbox);
        tecs_free(worker->script);
        tecs_free(worker->failure);
        tecs_free(worker);
    }
}

static bool is_set(tecs_worker *worker, const bool *flag)
{
    tecs_lock_acquire(&worker->lock);
    bool set = *flag;
    tecs_lock_release(&worker->lock);
    return set;
}

/// Needs the lock.
static void notify(worker_side *side)
{
    if (side->loop != NULL) {
        tecs_loop_post(side->loop, &side->post);
    }
}

static void set_and_notify(tecs_worker *worker, bool *flag, tecs_worker_side side)
{
    tecs_lock_acquire(&worker->lock);
    *flag = true;
    notify(&worker->sides[side]);
    tecs_lock_release(&worker->lock);
}

static void leave_loop(tecs_loop_member *member)
{
    worker_side *side = TECS_CONTAINER_OF(member, worker_side, member);
    tecs_loop_leave(member);
    tecs_lock_acquire(&side->worker->lock);
    tecs_loop_withdraw(side->loop, &side->post);
    side->loop = NULL;
    tecs_lock_release(&side->worker->lock);
}

/// Fails once the caller, or on the worker's side its whole thread, has been cancelled.
static tecs_result check_running(tecs_worker *worker, tecs_worker_side side)
{
    if (side == TECS_SIDE_WORKER && is_set(worker, &worker->interrupted)) {
        tecs_cancel_thread();
    }
    return tecs_check_cancelled();
}

static void wake_worker(tecs_post *post)
{
    worker_side *side = TECS_CONTAINER_OF(post, worker_side, post);
    (void)check_running(side->worker, TECS_SIDE_WORKER);
    tecs_wake(&side->waiters);
}

static tecs_result run_body(tecs_worker *worker)
{
    tecs_loop *loop = tecs_loop_get();
    if (loop == NULL) {
        return tecs_last_result();
    }
    worker_side *side = &worker->sides[TECS_SIDE_WORKER];
    tecs_loop_join(loop, &side->member);
    tecs_lock_acquire(&worker->lock);
    side->loop = loop;
    tecs_lock_release(&worker->lock);
    // An interruption that came before now had no loop to be posted to.
    TECS_TRY(check_running(worker, TECS_SIDE_WORKER));
    return worker->body(worker, worker->script);
}

static void *run_thread(void *user)
{
    tecs_worker *worker = user;
    bool failed = run_body(worker) != TECS_OK;
    char *failure = failed ? tecs_duplicate_string(tecs_last_error()) : NULL;
    if (failed && !is_set(worker, &worker->interrupted)) {
        tecs_log(tecs_logger_get("tecs.workers"), TECS_LOG_ERROR, "a worker failed: %s",
            tecs_last_error());
    }
    tecs_io_shutdown();

    tecs_lock_acquire(&worker->lock);
    worker->failed = failed;
    worker->failure = failure;
    tecs_channel_clear(&worker->sides[TECS_SIDE_WORKER].inbox);
    tecs_lock_release(&worker->lock);
    set_and_notify(worker, &worker->ended, TECS_SIDE_PARENT);
    drop(worker);
    return NULL;
}

/// On the parent's thread, once.
static void let_go_of_thread(tecs_worker *worker)
{
    if (is_set(worker, &worker->ended)) {
        tecs_thread_join(worker->thread);
    } else {
        tecs_log(tecs_logger_get("tecs.workers"), TECS_LOG_WARN,
            "a worker is still busy %g seconds after shutdown, and is left running", grace_seconds);
        tecs_thread_detach(worker->thread);
    }
    leave_loop(&worker->sides[TECS_SIDE_PARENT].member);
    drop(worker);
}

static void wake_parent(tecs_post *post)
{
    worker_side *side = TECS_CONTAINER_OF(post, worker_side, post);
    tecs_wake(&side->waiters);
    if (is_set(side->worker, &side->worker->ended)) {
        let_go_of_thread(side->worker);
    }
}

static void interrupt(tecs_loop_member *member)
{
    tecs_worker *worker = TECS_CONTAINER_OF(member, worker_side, member)->worker;
    set_and_notify(worker, &worker->interrupted, TECS_SIDE_WORKER);
    double deadline = tecs_deadline_after(grace_seconds);
    while (!is_set(worker, &worker->ended) && tecs_clock_seconds() < deadline) {
        uv_sleep(1);
    }
    let_go_of_thread(worker);
}

tecs_worker *tecs_worker_start(tecs_worker_body body, tecs_message *script)
{
    tecs_loop *loop = tecs_loop_get();
    tecs_worker *worker = loop != NULL ? TECS_NEW(tecs_worker) : NULL;
    if (worker == NULL) {
        tecs_free(script);
        return NULL;
    }
    worker->body = body;
    worker->lock = (tecs_lock)TECS_LOCK_INITIALIZER;
    worker->sides[TECS_SIDE_PARENT] =
        (worker_side){worker, loop, .post = {.run = wake_parent}, .member = {.close = interrupt}};
    worker->sides[TECS_SIDE_WORKER] =
        (worker_side){worker, .post = {.run = wake_worker}, .member = {.close = leave_loop}};
    worker->script = script;
    atomic_init(&worker->holders, 3);
    if (tecs_thread_start(&worker->thread, run_thread, worker) != TECS_OK) {
        tecs_free(script);
        tecs_free(worker);
        return NULL;
    }
    tecs_loop_join(loop, &worker->sides[TECS_SIDE_PARENT].member);
    return worker;
}

void tecs_worker_release(tecs_worker *worker)
{
    tecs_lock_acquire(&worker->lock);
    worker->released = true;
    tecs_lock_release(&worker->lock);
    set_and_notify(worker, &worker->stopping, TECS_SIDE_WORKER);
    drop(worker);
}

/// This and the next three need the lock. Null unless the worker has failed.
static const char *failure_of(const tecs_worker *worker)
{
    return worker->failed && worker->failure == NULL ? "out of memory" : worker->failure;
}

static tecs_result fail_gone(const tecs_worker *worker)
{
    if (worker->failed) {
        return tecs_fail(TECS_ERR_STATE, "the worker has failed: %s", failure_of(worker));
    }
    return tecs_fail(TECS_ERR_STATE, "the worker has %s", worker->ended ? "ended" : "been stopped");
}

/// Sets `*message` to null if it takes it.
static void hand_to_caller(tecs_worker *worker, tecs_message **message)
{
    pending_call *call = worker->calls;
    while (call != NULL && call->id != (*message)->call) {
        call = call->next;
    }
    if (call != NULL && call->answer == NULL) {
        call->answer = *message;
        *message = NULL;
    }
}

static tecs_result deliver(tecs_worker *worker, tecs_worker_side to, tecs_message **message)
{
    if (to == TECS_SIDE_WORKER && (worker->stopping || worker->interrupted || worker->ended)) {
        return fail_gone(worker);
    }
    if (to == TECS_SIDE_PARENT && (*message)->call != 0) {
        hand_to_caller(worker, message);
    } else if (!worker->released) {
        TECS_TRY(tecs_channel_put(&worker->sides[to].inbox, *message));
        *message = NULL;
    }
    notify(&worker->sides[to]);
    return TECS_OK;
}

tecs_result tecs_worker_send(tecs_worker *worker, tecs_worker_side from, tecs_message *message)
{
    bool from_worker = from == TECS_SIDE_WORKER;
    tecs_result result = from_worker ? check_running(worker, from) : TECS_OK;
    if (result == TECS_OK) {
        tecs_lock_acquire(&worker->lock);
        result = deliver(worker, from_worker ? TECS_SIDE_PARENT : TECS_SIDE_WORKER, &message);
        tecs_lock_release(&worker->lock);
    }
    tecs_free(message);
    return result;
}

/// Needs the lock.
static bool is_other_side_gone(const tecs_worker *worker, tecs_worker_side side)
{
    return side == TECS_SIDE_WORKER ? worker->stopping : worker->ended || worker->interrupted;
}

tecs_result tecs_worker_receive(
    tecs_worker *worker, tecs_worker_side side, double deadline, tecs_message **message)
{
    *message = NULL;
    for (;;) {
        TECS_TRY(check_running(worker, side));
        tecs_lock_acquire(&worker->lock);
        *message = tecs_channel_take(&worker->sides[side].inbox);
        bool gone = is_other_side_gone(worker, side);
        tecs_lock_release(&worker->lock);
        if (*message != NULL || gone) {
            return TECS_OK;
        }
        if (tecs_clock_seconds() >= deadline) {
            return tecs_fail(TECS_ERR_TIMEOUT, "no message came in time");
        }
        tecs_result result = tecs_wait(&worker->sides[side].waiters, deadline);
        TECS_TRY(result == TECS_ERR_TIMEOUT ? TECS_OK : result);
    }
}

static tecs_result await_answer(tecs_worker *worker, const pending_call *call)
{
    for (;;) {
        tecs_lock_acquire(&worker->lock);
        bool answered = call->answer != NULL;
        tecs_result result =
            !answered && is_other_side_gone(worker, TECS_SIDE_PARENT) ? fail_gone(worker) : TECS_OK;
        tecs_lock_release(&worker->lock);
        if (answered || result != TECS_OK) {
            return result;
        }
        TECS_TRY(tecs_wait(&worker->sides[TECS_SIDE_PARENT].waiters, TECS_NO_DEADLINE));
    }
}

tecs_result tecs_worker_call(tecs_worker *worker, tecs_message *request, tecs_message **answer)
{
    *answer = NULL;
    if (tecs_check_cancelled() != TECS_OK) {
        tecs_free(request);
        return TECS_ERR_CANCELLED;
    }
    tecs_lock_acquire(&worker->lock);
    pending_call call = {.next = worker->calls, .id = ++worker->last_call};
    worker->calls = &call;
    tecs_lock_release(&worker->lock);

    request->call = call.id;
    tecs_result result = tecs_worker_send(worker, TECS_SIDE_PARENT, request);
    if (result == TECS_OK) {
        result = await_answer(worker, &call);
    }

    tecs_lock_acquire(&worker->lock);
    pending_call **link = &worker->calls;
    while (*link != &call) {
        link = &(*link)->next;
    }
    *link = call.next;
    tecs_lock_release(&worker->lock);
    if (result == TECS_OK) {
        *answer = call.answer;
    } else {
        tecs_free(call.answer);
    }
    return result;
}

tecs_result tecs_worker_stop(tecs_worker *worker, const char **failure)
{
    set_and_notify(worker, &worker->stopping, TECS_SIDE_WORKER);
    worker_side *parent = &worker->sides[TECS_SIDE_PARENT];
    while (parent->member.link != NULL) {
        TECS_TRY(tecs_wait(&parent->waiters, TECS_NO_DEADLINE));
    }
    tecs_lock_acquire(&worker->lock);
    *failure = worker->ended ? failure_of(worker) : "the worker was still busy at shutdown";
    tecs_lock_release(&worker->lock);
    return TECS_OK;
}

tecs_result tecs_worker_close(tecs_worker *worker, const char **failure)
{
    tecs_result result = tecs_worker_stop(worker, failure);
    if (result != TECS_ERR_CANCELLED) {
        return result;
    }
    worker_side *parent = &worker->sides[TECS_SIDE_PARENT];
    if (parent->member.link != NULL) {
        // No post will come for others who wait on it.
        tecs_wake(&parent->waiters);
        interrupt(&parent->member);
    }
    *failure = NULL;
    return TECS_OK;
}
