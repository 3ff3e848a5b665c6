/// Work on other threads, and waking a loop from them.
#include "base/thread.h"
#include "io/jobs.h"
#include "io/support.h"
#include "io/wait.h"

static atomic_uint started;
static uint32_t ended;
static tecs_job jobs[TECS_MAX_QUEUED_JOBS + 16];

static tecs_result work_until_cancelled(UNUSED void *user, const atomic_bool *cancelled)
{
    started++;
    while (!atomic_load(cancelled)) {
        uv_sleep(1);
    }
    return tecs_fail(TECS_ERR_CANCELLED, "gave up");
}

static void count_end(UNUSED tecs_job *job, tecs_result result)
{
    ended += result == TECS_ERR_CANCELLED;
}

TEST(a_full_decoding_queue_refuses_more_and_does_not_hold_up_files)
{
    started = 0;
    ended = 0;
    uint32_t accepted = 0;
    for (tecs_result result = TECS_OK; result == TECS_OK; accepted += result == TECS_OK) {
        assert_true(accepted < TECS_COUNT_OF(jobs));
        jobs[accepted] = (tecs_job){.work = work_until_cancelled, .done = count_end};
        result = tecs_job_submit(TECS_QUEUE_DECODING, &jobs[accepted]);
    }
    assert_int_equal(tecs_last_result(), TECS_ERR_LIMIT);
    assert_ok(tecs_files_write("save", "x", 1));
    assert_int_equal(ended, 0);

    tecs_job_cancel(&jobs[accepted - 1]);
    while (ended == 0) {
        tecs_io_poll(FOREVER);
    }
    tecs_io_shutdown();
    assert_int_equal(ended, accepted);
    assert_in_range(started, 0, 8);
}

static tecs_result decode_forever(UNUSED void *user)
{
    note("%d", tecs_job_run(TECS_QUEUE_DECODING, work_until_cancelled, NULL) == TECS_ERR_CANCELLED);
    return TECS_OK;
}

TEST(cancelling_a_wait_ends_its_work_first)
{
    started = 0;
    add_waiter(decode_forever, NULL);
    while (started == 0) {
        assert_false(try_update());
    }
    assert_ok(tecs_world_shutdown(world));
    assert_journal("1");
}

typedef struct worker {
    _Atomic(tecs_loop *) loop;
    tecs_post stop;
    tecs_lock posting; ///< Keeps the thread, and so its loop, until the post has been made.
    tecs_result first;
    tecs_result second;
} worker;

static void cancel_waits(UNUSED tecs_post *post)
{
    tecs_cancel_thread();
}

static void *run_worker(void *user)
{
    worker *self = user;
    (void)tecs_files_write("from a worker", "x", 1);
    self->loop = tecs_loop_get();
    self->first = tecs_io_sleep(FOREVER);
    self->second = tecs_io_sleep(FOREVER);
    tecs_lock_acquire(&self->posting);
    tecs_lock_release(&self->posting);
    return NULL;
}

TEST(a_thread_has_its_own_loop_which_another_can_wake_and_which_ends_with_it)
{
    worker other = {.stop = {.run = cancel_waits}, .posting = TECS_LOCK_INITIALIZER};
    tecs_thread thread;
    tecs_lock_acquire(&other.posting);
    assert_ok(tecs_thread_start(&thread, run_worker, &other));
    while (other.loop == NULL) {
        assert_ok(tecs_io_sleep(0.001));
    }
    assert_ptr_not_equal(other.loop, tecs_loop_get());
    tecs_loop_post(other.loop, &other.stop);
    tecs_lock_release(&other.posting);
    tecs_thread_join(thread);
    assert_int_equal(other.first, TECS_ERR_CANCELLED);
    assert_int_equal(other.second, TECS_ERR_CANCELLED);
    assert_string_equal(scratch_read("from a worker"), "x");
    assert_ok(tecs_io_sleep(0));
}

static void note_post(UNUSED tecs_post *post)
{
    note("ran");
}

TEST(a_post_runs_once_unless_it_is_withdrawn)
{
    tecs_loop *loop = tecs_loop_get();
    tecs_post kept = {.run = note_post};
    tecs_post withdrawn = {.run = note_post};
    tecs_loop_post(loop, &withdrawn);
    tecs_loop_withdraw(loop, &withdrawn);
    tecs_loop_post(loop, &kept);
    tecs_loop_post(loop, &kept);
    tecs_io_poll(0);
    assert_journal("ran");
}

SUITE(jobs, IO_CASE(a_full_decoding_queue_refuses_more_and_does_not_hold_up_files),
    IO_CASE(cancelling_a_wait_ends_its_work_first),
    IO_CASE(a_thread_has_its_own_loop_which_another_can_wake_and_which_ends_with_it),
    IO_CASE(a_post_runs_once_unless_it_is_withdrawn));
