/// The ready-made predicates.
#include "ecs/support.h"

static void run_if(tecs_predicate predicate)
{
    tecs_system_remove(world, "guarded");
    ADD_SYSTEM(.name = "guarded", .phase = TECS_PHASE_UPDATE, .tick = note_tick, .user = "x",
        .run_if = predicate);
}

/// An "x" for each of `frames` in which the body ran, and a dot for the others.
static const char *pattern(int frames, double dt)
{
    static char text[64];
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(tecs_phase_run(world, TECS_PHASE_UPDATE, dt));
        text[frame] = take_journal()[0] != '\0' ? 'x' : '.';
    }
    text[frames] = '\0';
    return text;
}

TEST(after_passes_once_and_removes_its_system)
{
    run_if(tecs_run_if_after(3));
    assert_string_equal(pattern(5, 1), "..x..");
    assert_false(tecs_system_remove(world, "guarded"));
}

TEST(a_cooldown_passes_first_and_drops_the_excess)
{
    run_if(tecs_run_if_cooldown(3));
    assert_string_equal(pattern(7, 2), "x.x.x.x");
}

TEST(every_carries_the_excess_and_passes_once_an_evaluation)
{
    run_if(tecs_run_if_every(3));
    assert_string_equal(pattern(6, 2), ".xx.xx");
    assert_string_equal(pattern(1, 9), "x");
    assert_string_equal(pattern(3, 0), "xx.");
}

TEST(jitter_draws_each_interval_after_the_first)
{
    tecs_random random = tecs_random_seeded(7);
    tecs_random twin = random;
    run_if(tecs_run_if_every_jittered(10, 30, &random));
    double interval = 10;
    int floored = 0;
    for (int round = 0; round < 20; round++) {
        assert_string_equal(pattern(1, interval - 1e-3), ".");
        assert_string_equal(pattern(1, 1e-3 + 1e-9), "x");
        interval = -20 + 60 * tecs_random_next(&twin);
        floored += interval < 0.1;
        interval = fmax(interval, 0.1);
    }
    assert_in_range(floored, 1, 19);
    assert_true(tecs_system_remove(world, "guarded"));
}

TEST(a_timer_stands_still_unless_it_is_evaluated)
{
    tecs_state_create(world, &(tecs_state_desc){.name = "play"});
    run_if(tecs_run_if_both(tecs_run_if_in_state("play"), tecs_run_if_every(2)));
    assert_string_equal(pattern(3, 1), "...");
    assert_ok(tecs_state_push(world, "play"));
    assert_string_equal(pattern(4, 1), ".x.x");

    run_if(tecs_run_if_either(tecs_run_if_in_state("play"), tecs_run_if_every(2)));
    assert_string_equal(pattern(3, 1), "xxx");
    assert_ok(tecs_state_pop(world));
    assert_string_equal(pattern(2, 1), ".x");

    assert_ok(tecs_system_set_enabled(world, "guarded", false));
    assert_string_equal(pattern(3, 1), "...");
    assert_ok(tecs_system_set_enabled(world, "guarded", true));
    assert_string_equal(pattern(2, 1), ".x");
}

TEST(in_state_looks_only_at_the_top)
{
    tecs_state_create(world, &(tecs_state_desc){.name = "play"});
    tecs_state_create(world, &(tecs_state_desc){.name = "menu"});
    run_if(tecs_run_if_negate(tecs_run_if_in_state("play")));
    assert_ok(tecs_state_push(world, "play"));
    assert_string_equal(pattern(1, 0), ".");
    assert_ok(tecs_state_push(world, "menu"));
    assert_string_equal(pattern(1, 0), "x");
}

TEST(a_bad_predicate_fails_the_system_and_leaks_nothing)
{
    int64_t before = live_allocations();
    assert_refused(tecs_predicate_is_valid(tecs_run_if_every(0)), "interval");
    assert_refused(tecs_predicate_is_valid(tecs_run_if_every_jittered(1, 0.5, NULL)), "generator");
    assert_refused(tecs_predicate_is_valid(tecs_run_if_after(NAN)), "delay");
    assert_refused(tecs_predicate_is_valid(tecs_run_if_cooldown(-1)), "cooldown");
    assert_refused(tecs_predicate_is_valid(tecs_run_if_in_state(NULL)), "name");
    assert_refused(tecs_predicate_is_valid(tecs_run_if_negate((tecs_predicate){0})), "operand");
    tecs_system_desc desc = {.phase = TECS_PHASE_UPDATE,
        .tick = note_tick,
        .run_if = tecs_run_if_both(tecs_run_if_in_state("play"), tecs_run_if_every(-2))};
    assert_int_equal(tecs_system_add(world, &desc), TECS_ERR_ARGUMENT);
    assert_contains(tecs_last_error(), "interval is -2");
    desc = (tecs_system_desc){.run_if = tecs_run_if_every(1)};
    assert_fails(tecs_system_add(world, &desc), TECS_ERR_ARGUMENT, "body");
    assert_int_equal(live_allocations(), before);
}

// clang-format off
SUITE(predicate,
    CASE(after_passes_once_and_removes_its_system),
    CASE(a_cooldown_passes_first_and_drops_the_excess),
    CASE(every_carries_the_excess_and_passes_once_an_evaluation),
    CASE(jitter_draws_each_interval_after_the_first),
    CASE(a_timer_stands_still_unless_it_is_evaluated),
    CASE(in_state_looks_only_at_the_top),
    CASE(a_bad_predicate_fails_the_system_and_leaks_nothing));
// clang-format on
