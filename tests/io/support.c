/// The fixture of the I/O tests.
#include "io/support.h"

#include "base/clock.h"
#include "base/thread.h"

#include <dirent.h>

static uint32_t descriptors_before;
static uint32_t threads_before;
static tecs_io_call waiter;

static uint32_t count_entries(const char *path)
{
    DIR *directory = opendir(path);
    assert_non_null(directory);
    uint32_t count = 0;
    while (directory != NULL && readdir(directory) != NULL) {
        count++;
    }
    assert_true(directory != NULL && closedir(directory) == 0);
    return count;
}

uint32_t count_descriptors(void)
{
    return count_entries("/proc/self/fd");
}

uint32_t count_threads(void)
{
    return count_entries("/proc/self/task");
}

static void *stay(void *user)
{
    tecs_lock_acquire(user);
    return NULL;
}

/// libuv keeps one pipe for the process from its first loop on, and ThreadSanitizer one thread
/// from the first thread on. A thread that never ends gets the second over with before counting.
static void warm_up(void)
{
    static tecs_lock never = TECS_LOCK_INITIALIZER;
    tecs_thread thread;
    tecs_lock_acquire(&never);
    assert_ok(tecs_thread_start(&thread, stay, &never));
    assert_ok(tecs_io_sleep(0));
    tecs_io_shutdown();
    threads_before = count_threads();
}

int io_set_up(void **state)
{
    int failed = world_set_up(state) || scratch_enter(state);
    if (threads_before == 0) {
        warm_up();
    }
    descriptors_before = count_descriptors();
    return failed;
}

int io_tear_down(void **state)
{
    int failed = world_tear_down(state);
    tecs_io_shutdown();
    assert_int_equal(count_descriptors(), descriptors_before);
    // A thread that has been joined stays listed for a moment.
    double deadline = tecs_clock_seconds() + 10;
    while (count_threads() != threads_before && tecs_clock_seconds() < deadline) {
    }
    assert_int_equal(count_threads(), threads_before);
    return scratch_leave(state) || failed;
}

static tecs_result run_waiter(UNUSED tecs_world *owner, UNUSED double dt, UNUSED void *user)
{
    return waiter.run(waiter.user);
}

void add_waiter(tecs_result (*run)(void *user), void *user)
{
    waiter = (tecs_io_call){run, user};
    ADD_SYSTEM(.name = "waiter", .phase = TECS_PHASE_UPDATE, .tick = run_waiter);
}

bool try_update(void)
{
    bool finished = false;
    assert_ok(tecs_world_try_update(world, 1.0 / 60, &finished));
    return finished;
}

tecs_result finish_update(void)
{
    bool finished = false;
    tecs_result result = tecs_world_try_update(world, 1.0 / 60, &finished);
    while (!finished) {
        tecs_io_poll(FOREVER);
        result = tecs_world_try_update(world, 1.0 / 60, &finished);
    }
    return result;
}

tecs_result note_close(void *name)
{
    note("%s", (const char *)name);
    return TECS_OK;
}

tecs_result sleep_forever(UNUSED void *user)
{
    return tecs_io_sleep(FOREVER);
}
