/// Adding, ordering and running systems.
#include "ecs/support.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NOTING(word, ...)                                                                 \
    ADD_SYSTEM(.name = word, .phase = TECS_PHASE_UPDATE, .tick = note_tick, .user = word, \
        __VA_ARGS__)
#define TRY_SYSTEM(...) tecs_system_add(world, &(tecs_system_desc){__VA_ARGS__})

static void drift(tecs_rows *rows, float dt)
{
    Position *position = TECS_WRITE(rows, Position);
    const Velocity *velocity = TECS_READ(rows, Velocity);
    for (uint32_t row = 0; row < rows->count; row++) {
        position[row].x += velocity[row].x * dt * *(const float *)rows->user;
    }
}

TEST(a_query_system_runs_on_every_matching_archetype)
{
    static float speed = 10;
    tecs_entity plain = SPAWN(POSITION(1, 0), TECS_VALUE(Velocity, {2, 0}));
    tecs_entity enemy = SPAWN(POSITION(1, 0), TECS_VALUE(Velocity, {4, 0}), TECS_DEFAULT(Enemy));
    tecs_entity still = SPAWN(POSITION(1, 0));
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .run = drift, .user = &speed,
        .query = {.write = {TECS_ID(Position)}, .read = {TECS_ID(Velocity)}});
    update(0.125);
    assert_near(TECS_GET(world, plain, Position)->x, 3.5);
    assert_near(TECS_GET(world, enemy, Position)->x, 6);
    assert_near(TECS_GET(world, still, Position)->x, 1);
}

TEST(unnamed_systems_get_free_names)
{
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_tick, .user = "");
    assert_string_equal(tecs_system_newest(world), "_anonymousSystem1");
    add_noting_system("_anonymousSystem2", TECS_PHASE_UPDATE);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_tick, .user = "");
    assert_string_equal(tecs_system_newest(world), "_anonymousSystem3");
    assert_true(tecs_system_remove(world, tecs_system_newest(world)));
    assert_null(tecs_system_newest(world));
}

TEST(a_bad_system_is_refused_and_not_released)
{
    add_noting_system("taken", TECS_PHASE_LAST);
    uint32_t before = tecs_world_get_stats(world).systems;
    assert_fails(TRY_SYSTEM(.phase = TECS_PHASE_UPDATE), TECS_ERR_ARGUMENT, "one body");
    assert_fails(TRY_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_tick, .run = drift),
        TECS_ERR_ARGUMENT, "one body");
    assert_fails(TRY_SYSTEM(.tick = note_tick), TECS_ERR_ARGUMENT, "phase");
    assert_fails(TRY_SYSTEM(.phase = TECS_PHASE_MAIN_GROUP, .tick = note_tick), TECS_ERR_ARGUMENT,
        "MainGroup is a group");
    assert_fails(TRY_SYSTEM(.name = "taken", .phase = TECS_PHASE_UPDATE, .tick = note_tick),
        TECS_ERR_EXISTS, "'taken'");
    assert_fails(TRY_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_tick,
                     .query = {.read = {TECS_ID(Health)}}),
        TECS_ERR_ARGUMENT, "query");
    assert_fails(
        TRY_SYSTEM(.name = "odd", .phase = TECS_PHASE_UPDATE, .run = drift,
            .query = {.read = {{.id = 9999}}}, .user = "released", .release = note_release),
        TECS_ERR_ARGUMENT, "'odd'");
    assert_int_equal(tecs_world_get_stats(world).systems, before);
    assert_journal("");
}

TEST(the_oldest_free_system_goes_next)
{
    NOTING("a", .after = NAMES("c"));
    NOTING("b", .after = NAMES("b", "missing", "elsewhere"));
    NOTING("c", .before = NULL);
    NOTING("d", .before = NAMES("e"));
    NOTING("e", .before = NULL);
    NOTING("f", .before = NAMES("d"));
    ADD_SYSTEM(.name = "elsewhere", .phase = TECS_PHASE_LAST, .tick = note_tick, .user = "z",
        .before = NAMES("a"));
    update(0);
    assert_journal("b c a f d e z");
}

TEST(a_cycle_is_named_before_anything_runs_or_is_published)
{
    add_noting_system("early", TECS_PHASE_FIRST);
    NOTING("hen", .after = NAMES("egg"));
    NOTING("egg", .after = NAMES("hen"));
    NOTING("bystander", .after = NAMES("egg"));
    tecs_entity entity = spawn_bare();
    assert_fails(tecs_world_update(world, 0), TECS_ERR_STATE, "phase Update");
    assert_contains(tecs_last_error(), "'hen' after 'egg'");
    assert_null(strstr(tecs_last_error(), "bystander"));
    assert_false(tecs_is_alive(world, entity));
    assert_journal("");
    assert_true(tecs_system_remove(world, "egg"));
    update(0);
    assert_journal("early hen bystander");
}

TEST(a_disabled_system_has_no_turn_but_still_constrains)
{
    NOTING("a", .after = NAMES("b"));
    NOTING("b", .after = NAMES("c"));
    NOTING("c", .before = NULL);
    assert_ok(tecs_system_set_enabled(world, "b", false));
    update(0);
    assert_journal("c a");
    assert_fails(tecs_system_set_enabled(world, "x", true), TECS_ERR_NOT_FOUND, "'x'");
    assert_false(tecs_system_remove(world, "x"));
}

static tecs_result pass_never(
    tecs_world *owner, double dt, const char *system, bool *pass, void *user)
{
    note("%s?%g", system, dt);
    *pass = false;
    return user != NULL ? tecs_enqueue_commit(owner) : TECS_OK;
}

TEST(systems_are_listed_in_run_order)
{
    NOTING("second", .after = NAMES("first"), .run_if = {.test = pass_never});
    NOTING("first", .before = NULL);
    assert_ok(tecs_system_set_enabled(world, "first", false));
    tecs_system_info systems[8];
    uint32_t count = 0;
    assert_ok(tecs_system_list(world, NULL, 0, &count));
    assert_int_equal(count, 5);
    assert_ok(tecs_system_list(world, systems, 8, &count));
    for (uint32_t index = 0; index < count; index++) {
        const tecs_system_info *info = &systems[index];
        note("%s:%s#%u%s%s", tecs_phase_name(world, info->phase), info->name, info->position,
            info->enabled ? "" : "(off)", info->has_run_if ? "?" : "");
    }
    assert_journal("FixedUpdate:ttl#1 Update:first#1(off) Update:second#2? "
                   "PostUpdate:RelativeTransform2D#1 Last:RelativeTransformDirtySampler#1");
}

static tecs_result count_and_spawn(tecs_world *owner, double dt UNUSED, void *enqueue)
{
    spawn_bare();
    if (enqueue != NULL) {
        assert_ok(tecs_enqueue_commit(owner));
        assert_ok(tecs_enqueue_commit(owner));
    }
    note("%u", entity_count());
    return TECS_OK;
}

TEST(a_turn_may_ask_for_barriers)
{
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn, .commit_before = true);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn, .commit_after = true);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn, .user = "enqueue");
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    update(0);
    assert_journal("0 1 1 3 4 4");

    tecs_entity entity = spawn_bare();
    assert_ok(tecs_enqueue_commit(world));
    assert_true(tecs_is_alive(world, entity));
}

static tecs_result ask_for_barrier(tecs_world *owner, const void *payload UNUSED, void *user UNUSED)
{
    return tecs_enqueue_commit(owner);
}

static tecs_result despawn_first(tecs_world *owner, double dt UNUSED, void *user UNUSED)
{
    assert_ok(tecs_despawn(owner, 1));
    note("%u", entity_count());
    return TECS_OK;
}

TEST(an_observer_asks_for_a_barrier_on_behalf_of_the_running_system)
{
    spawn_bare();
    OBSERVE(.event = TECS_ON_DESPAWN, .run = ask_for_barrier);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = despawn_first);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = despawn_first);
    update(0);
    assert_journal("1 0");
}

TEST(a_skipped_body_still_gets_its_barriers)
{
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    NOTING("asks", .run_if = {.test = pass_never, .user = "enqueue"});
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    NOTING("after", .run_if = {.test = pass_never}, .commit_after = true);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    NOTING("off", .run_if = {.test = pass_never}, .commit_before = true);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = count_and_spawn);
    assert_ok(tecs_system_set_enabled(world, "off", false));
    update(0.01);
    assert_journal("0 asks?0.01 1 after?0.01 2 2");
}

static tecs_result rearrange(tecs_world *owner, double dt UNUSED, void *user UNUSED)
{
    add_noting_system("added", TECS_PHASE_UPDATE);
    add_noting_system("added-later", TECS_PHASE_LAST);
    uint32_t count = 0;
    assert_ok(tecs_system_list(owner, NULL, 0, &count));
    assert_true(tecs_system_remove(owner, "rearrange"));
    assert_true(tecs_system_remove(owner, "removed"));
    assert_ok(tecs_system_set_enabled(owner, "woken", true));
    return TECS_OK;
}

TEST(removal_applies_at_once_and_addition_at_the_next_dispatch)
{
    ADD_SYSTEM(.name = "rearrange", .phase = TECS_PHASE_UPDATE, .tick = rearrange,
        .user = "released", .release = note_release);
    NOTING("removed", .before = NULL);
    NOTING("woken", .before = NULL);
    assert_ok(tecs_system_set_enabled(world, "woken", false));
    update(0);
    assert_journal("woken released");
    update(0);
    assert_journal("woken added added-later");
}

static tecs_result add_and_run(tecs_world *owner, double dt, void *user UNUSED)
{
    tecs_phase phase = tecs_phase_register(owner, "Load", NULL, 0);
    add_noting_system("load", phase);
    return tecs_phase_run(owner, phase, dt);
}

TEST(a_nested_dispatch_runs_systems_added_before_it)
{
    ADD_SYSTEM(.phase = TECS_PHASE_STARTUP, .tick = add_and_run);
    add_noting_system("next", TECS_PHASE_STARTUP);
    assert_ok(tecs_world_startup(world));
    assert_journal("load next");
}

static tecs_result stage_and_fail(tecs_world *owner, double dt UNUSED, void *user)
{
    *(tecs_entity *)user = spawn_bare();
    assert_ok(tecs_enqueue_commit(owner));
    tecs_zone_push("left open");
    return tecs_fail(TECS_ERR_CALLBACK, "out of mana");
}

TEST(a_failure_ends_the_dispatch_and_keeps_staged_work)
{
    tecs_entity staged = 0;
    ADD_SYSTEM(.name = "bad", .phase = TECS_PHASE_FIXED_UPDATE, .tick = stage_and_fail,
        .user = &staged, .commit_after = true);
    add_noting_system("later", TECS_PHASE_UPDATE);
    assert_fails(tecs_world_update(world, 0.02), TECS_ERR_CALLBACK, "out of mana");
    assert_journal("");
    assert_false(tecs_is_alive(world, staged));
    assert_false(tecs_world_fixed_timing(world).stepping);
    assert_int_equal(tecs_zone_depth(), 0);
    assert_true(tecs_system_remove(world, "bad"));
    update(0);
    assert_journal("later");
    assert_true(tecs_is_alive(world, staged));
}

static void fail_on_rows(tecs_rows *rows, float dt UNUSED)
{
    note("rows");
    rows->result = tecs_fail(TECS_ERR_CALLBACK, "bad row");
}

static tecs_result fail_to_decide(tecs_world *owner UNUSED, double dt UNUSED,
    const char *system UNUSED, bool *pass, void *user UNUSED)
{
    *pass = true;
    return tecs_fail(TECS_ERR_CALLBACK, "undecided");
}

TEST(row_bodies_and_predicates_may_fail)
{
    SPAWN(HEALTH(1));
    SPAWN(HEALTH(1), TECS_DEFAULT(Enemy));
    ADD_SYSTEM(.phase = TECS_PHASE_LAST, .run = fail_on_rows, .query = {.read = {TECS_ID(Health)}});
    assert_fails(tecs_world_update(world, 0), TECS_ERR_CALLBACK, "bad row");
    assert_journal("rows");
    NOTING("body", .run_if = {.test = fail_to_decide});
    assert_fails(tecs_world_update(world, 0), TECS_ERR_CALLBACK, "undecided");
    assert_journal("");
}

TEST(callbacks_are_released_once_with_the_world)
{
    NOTING("system", .release = note_release,
        .run_if = {.test = pass_never, .user = "predicate", .release = note_release});
    replace_world((tecs_world_desc){0});
    assert_journal("predicate system");
}

static tecs_result note_zones(tecs_world *owner UNUSED, double dt UNUSED, void *user UNUSED)
{
    assert_null(tecs_zone_pop());
    tecs_zone_push("inner");
    note("%s/%s/%s", tecs_zone_at(0), tecs_zone_at(1), tecs_zone_at(2));
    assert_null(tecs_zone_at(3));
    assert_string_equal(tecs_zone_pop(), "inner");
    return TECS_OK;
}

TEST(updates_and_systems_run_in_zones)
{
    ADD_SYSTEM(.name = "a", .phase = TECS_PHASE_FIRST, .tick = note_zones);
    ADD_SYSTEM(.name = "b", .phase = TECS_PHASE_FIXED_LAST, .tick = note_zones);
    ADD_SYSTEM(.name = "c", .phase = TECS_PHASE_RENDER, .tick = note_zones);
    update(0.02);
    assert_journal(
        "beforeFixed/First:a/inner fixedLoop/FixedLast:b/inner afterFixed/Render:c/inner");

    for (int depth = 0; depth <= TECS_MAX_ZONE_DEPTH; depth++) {
        tecs_zone_push("deep");
    }
    assert_string_equal(tecs_zone_pop(), "...");
    while (tecs_zone_depth() > 0) {
        assert_string_equal(tecs_zone_pop(), "deep");
    }
}

TEST(turns_are_timed_only_while_profiling)
{
    add_noting_system("timed", TECS_PHASE_UPDATE);
    update(0);
    assert_ok(tecs_world_set_profiling(world, true));
    update(0);
    update(0);
    assert_ok(tecs_world_set_profiling(world, false));
    update(0);
    tecs_system_timing timing;
    assert_ok(tecs_system_get_timing(world, "timed", &timing));
    assert_int_equal(timing.turns, 2);
    assert_true(timing.total_seconds >= timing.longest_seconds);
    assert_true(timing.longest_seconds >= timing.last_seconds);
    assert_ok(tecs_world_set_profiling(world, true));
    assert_ok(tecs_system_get_timing(world, "timed", &timing));
    assert_int_equal(timing.turns, 0);
    assert_fails(tecs_system_get_timing(world, "x", &timing), TECS_ERR_NOT_FOUND, "'x'");
}

// clang-format off
SUITE(system,
    CASE(a_query_system_runs_on_every_matching_archetype),
    CASE(unnamed_systems_get_free_names),
    CASE(a_bad_system_is_refused_and_not_released),
    CASE(the_oldest_free_system_goes_next),
    CASE(a_cycle_is_named_before_anything_runs_or_is_published),
    CASE(a_disabled_system_has_no_turn_but_still_constrains),
    CASE(systems_are_listed_in_run_order),
    CASE(a_turn_may_ask_for_barriers),
    CASE(an_observer_asks_for_a_barrier_on_behalf_of_the_running_system),
    CASE(a_skipped_body_still_gets_its_barriers),
    CASE(removal_applies_at_once_and_addition_at_the_next_dispatch),
    CASE(a_nested_dispatch_runs_systems_added_before_it),
    CASE(a_failure_ends_the_dispatch_and_keeps_staged_work),
    CASE(row_bodies_and_predicates_may_fail),
    CASE(callbacks_are_released_once_with_the_world),
    CASE(updates_and_systems_run_in_zones),
    CASE(turns_are_timed_only_while_profiling));
// clang-format on
