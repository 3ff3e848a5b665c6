/// Parking, resuming and cancelling updates; scopes and batches.
#include "base/thread.h"
#include "io/loop.h"
#include "io/support.h"
#include "io/wait.h"

#include <stdio.h>
#include <stdlib.h>

static tecs_waiters gate;

static tecs_result wait_at_gate(UNUSED void *user)
{
    note("waits");
    TECS_TRY(tecs_wait(&gate, TECS_NO_DEADLINE));
    note("goes");
    return TECS_OK;
}

TEST(a_world_that_never_waits_pays_for_no_loop_thread_or_allocation)
{
    add_waiter(note_close, "ran");
    uint32_t descriptors = count_descriptors();
    assert_true(try_update());
    uint64_t allocations = allocation_count();
    for (int frame = 0; frame < 10; frame++) {
        tecs_io_poll(0);
        assert_true(try_update());
    }
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(count_descriptors(), descriptors);
    assert_null(tecs_loop_peek());
}

TEST(a_parked_update_resumes_in_place_without_allocating)
{
    add_noting_system("first", TECS_PHASE_FIRST);
    add_waiter(wait_at_gate, NULL);
    add_noting_system("last", TECS_PHASE_LAST);
    uint64_t allocations = 0;
    for (uint64_t frame = 1; frame <= 2; frame++) {
        allocations = allocation_count();
        assert_false(try_update());
        assert_false(try_update());
        assert_true(tecs_world_is_parked(world));
        assert_journal("first waits");
        tecs_wake(&gate);
        assert_true(try_update());
        assert_journal("goes last");
        assert_int_equal(tecs_world_fixed_timing(world).steps, frame);
    }
    assert_int_equal(allocation_count(), allocations);
}

static tecs_result nap(UNUSED void *user)
{
    TECS_TRY(tecs_files_write("nap", "", 0));
    note("woke");
    return TECS_OK;
}

TEST(a_plain_update_returns_only_when_it_is_over)
{
    add_waiter(nap, NULL);
    update(1.0 / 60);
    assert_journal("woke");
    assert_false(try_update());
    update(1.0 / 60);
    assert_journal("woke");
    assert_int_equal(tecs_world_fixed_timing(world).steps, 2);
}

static tecs_result fail_then_wait(UNUSED void *user)
{
    tecs_zone_push("inner");
    tecs_result result = tecs_fail(TECS_ERR_IO, "the system's own");
    TECS_TRY(tecs_wait(&gate, TECS_NO_DEADLINE));
    note("%s/%s/%s", tecs_zone_at(0), tecs_zone_at(2), tecs_zone_at(3));
    return result;
}

TEST(zones_and_the_last_error_are_set_aside_while_parked)
{
    add_waiter(fail_then_wait, NULL);
    tecs_zone_push("host");
    tecs_fail(TECS_ERR_LIMIT, "the host's own");
    assert_false(try_update());
    assert_int_equal(tecs_zone_depth(), 1);
    assert_string_equal(tecs_zone_pop(), "host");
    assert_string_equal(tecs_last_error(), "the host's own");
    tecs_wake(&gate);
    assert_fails(finish_update(), TECS_ERR_IO, "the system's own");
    assert_journal("host/Update:waiter/inner");
    assert_int_equal(tecs_zone_depth(), 0);
}

static tecs_result own_two_and_wait(tecs_scope *scope, UNUSED void *user)
{
    TECS_TRY(tecs_scope_own(scope, "one", note_close));
    TECS_TRY(tecs_scope_own(scope, "two", note_close));
    return tecs_wait(&gate, TECS_NO_DEADLINE);
}

static tecs_result swallow_cancellation(UNUSED void *user)
{
    (void)TECS_SPAWN(world, HEALTH(1));
    (void)tecs_enqueue_commit(world);
    note("%d", tecs_scoped("held", own_two_and_wait, NULL) == TECS_ERR_CANCELLED);
    note("%d", tecs_io_sleep(FOREVER) == TECS_ERR_CANCELLED);
    return TECS_OK;
}

TEST(cancellation_closes_scopes_sticks_and_ends_with_its_update)
{
    add_waiter(swallow_cancellation, NULL);
    add_noting_system("later", TECS_PHASE_UPDATE);
    assert_false(try_update());
    assert_ok(tecs_world_cancel_update(world));
    assert_journal("two one 1 1");
    assert_false(tecs_has_waiters(&gate));
    assert_int_equal(entity_count(), 0);

    assert_false(try_update());
    tecs_wake(&gate);
    assert_ok(tecs_system_set_enabled(world, "later", false));
    assert_false(try_update());
    assert_journal("two one 0");
}

TEST(destroying_a_parked_world_cancels_it)
{
    add_waiter(swallow_cancellation, NULL);
    assert_false(try_update());
    replace_world((tecs_world_desc){0});
    assert_journal("two one 1 1");
}

TEST(shutting_io_down_cancels_its_waits)
{
    add_waiter(swallow_cancellation, NULL);
    assert_false(try_update());
    tecs_io_shutdown();
    assert_fails(finish_update(), TECS_ERR_CANCELLED, "cancelled");
    assert_journal("two one 1 1");
    assert_ok(tecs_io_sleep(0.001));
}

TEST(a_wait_times_out_or_fails_when_its_owner_closes)
{
    double deadline = tecs_deadline_after(0.005);
    assert_fails(tecs_wait(&gate, deadline), TECS_ERR_TIMEOUT, "timed out");
    assert_true(tecs_clock_seconds() >= deadline);
    assert_fails(tecs_wait(&gate, 0), TECS_ERR_TIMEOUT, "timed out");

    add_waiter(wait_at_gate, NULL);
    assert_false(try_update());
    tecs_wake(&gate);
    tecs_waiters_close(&gate);
    assert_fails(finish_update(), TECS_ERR_STATE, "closed during the wait");
}

static void sleep_on_rows(tecs_rows *rows, UNUSED float dt)
{
    rows->result = tecs_io_sleep(0.001);
}

TEST(a_parallel_system_blocks_instead_of_parking)
{
    static tecs_entity ids[2000];
    replace_world((tecs_world_desc){.threads = 3});
    spawn_numbered(TECS_COUNT_OF(ids), ids);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .query = {.read = {TECS_ID(Health)}},
        .run = sleep_on_rows, .parallel = true);
    assert_true(try_update());
}

static void *resume_elsewhere(UNUSED void *user)
{
    note("%d", tecs_world_update(world, 0) == TECS_ERR_STATE);
    note("%d", tecs_world_destroy(world) == TECS_ERR_STATE);
    return NULL;
}

TEST(a_parked_update_stays_on_its_thread)
{
    add_waiter(sleep_forever, NULL);
    assert_false(try_update());
    tecs_thread thread;
    assert_ok(tecs_thread_start(&thread, resume_elsewhere, NULL));
    tecs_thread_join(thread);
    assert_journal("1 1");
}

static tecs_result fail_to_close(void *name)
{
    return tecs_fail(TECS_ERR_IO, "%s is stuck", (const char *)name);
}

static tecs_result own_and_fail(tecs_scope *scope, UNUSED void *user)
{
    TECS_TRY(tecs_scope_own(scope, "door", fail_to_close));
    TECS_TRY(tecs_scope_own(scope, "lid", fail_to_close));
    return tecs_scope_own_reader(scope, tecs_files_open_read("absent"));
}

TEST(a_scope_reports_the_body_first_and_then_each_close)
{
    assert_fails(tecs_scoped("job", own_and_fail, NULL), TECS_ERR_NOT_FOUND,
        "'absent': no such file or directory\n"
        "scope 'job' could not close a value: lid is stuck\n"
        "scope 'job' could not close a value: door is stuck");
    assert_fails(tecs_scoped("", own_and_fail, NULL), TECS_ERR_ARGUMENT, "name");
    assert_fails(tecs_scope_own(NULL, "shut", note_close), TECS_ERR_ARGUMENT, "null");
    assert_journal("shut");
}

static tecs_result open_gate(UNUSED void *user)
{
    note("opens");
    tecs_wake(&gate);
    return TECS_OK;
}

TEST(a_call_in_a_batch_can_wake_an_earlier_one)
{
    assert_ok(tecs_io_batch((tecs_io_call[]){{wait_at_gate, NULL}, {open_gate, NULL}}, 2));
    assert_journal("waits opens goes");
}

static tecs_result wait_in_scope(UNUSED void *user)
{
    return tecs_scoped("held", own_two_and_wait, NULL);
}

TEST(a_failed_batch_cancels_the_rest_and_starts_no_more)
{
    tecs_io_call calls[] = {{wait_in_scope, NULL}, {fail_to_close, "door"}, {note_close, "third"}};
    assert_fails(tecs_io_batch(calls, 3), TECS_ERR_IO, "door is stuck");
    assert_journal("two one");
    assert_fails(tecs_io_batch(NULL, 1), TECS_ERR_ARGUMENT, "no function");
}

/// Notes how much stack lies below the caller, and the permissions of what comes next.
static tecs_result inspect_stack(UNUSED void *user)
{
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    FILE *maps = fopen("/proc/self/maps", "r");
    if (maps == NULL) {
        return tecs_fail(TECS_ERR_IO, "cannot read the memory map");
    }
    char line[1024];
    char below[8] = "";
    uintptr_t end_of_below = 0;
    while (fgets(line, sizeof line, maps) != NULL) {
        char *rest = NULL;
        uintptr_t start = strtoull(line, &rest, 16);
        uintptr_t end = strtoull(rest + 1, &rest, 16);
        if (start <= here && here < end && start == end_of_below) {
            note("%u MiB above %s", (unsigned)((here - start) >> 20), below);
        }
        (void)snprintf(below, sizeof below, "%.3s", rest + 1);
        end_of_below = end;
    }
    (void)fclose(maps);
    return TECS_OK;
}

TEST(an_update_has_megabytes_of_stack_above_a_guard)
{
    add_waiter(inspect_stack, NULL);
    assert_true(try_update());
    assert_journal("7 MiB above ---");
}

SUITE(parking, IO_CASE(a_world_that_never_waits_pays_for_no_loop_thread_or_allocation),
    IO_CASE(a_parked_update_resumes_in_place_without_allocating),
    IO_CASE(a_plain_update_returns_only_when_it_is_over),
    IO_CASE(zones_and_the_last_error_are_set_aside_while_parked),
    IO_CASE(cancellation_closes_scopes_sticks_and_ends_with_its_update),
    IO_CASE(destroying_a_parked_world_cancels_it), IO_CASE(shutting_io_down_cancels_its_waits),
    IO_CASE(a_wait_times_out_or_fails_when_its_owner_closes),
    IO_CASE(a_parallel_system_blocks_instead_of_parking),
    IO_CASE(a_parked_update_stays_on_its_thread),
    IO_CASE(a_scope_reports_the_body_first_and_then_each_close),
    IO_CASE(a_call_in_a_batch_can_wake_an_earlier_one),
    IO_CASE(a_failed_batch_cancels_the_rest_and_starts_no_more),
    IO_CASE(an_update_has_megabytes_of_stack_above_a_guard));
