/// Phases, and the fixed clock that paces some of them.
#include "ecs/support.h"

static void note_every_leaf(void)
{
    for (tecs_phase leaf = TECS_PHASE_PRE_STARTUP; leaf <= TECS_PHASE_POST_SHUTDOWN; leaf++) {
        add_noting_system(tecs_phase_name(NULL, leaf), leaf);
    }
}

static tecs_result note_dt(tecs_world *owner, double dt, void *user)
{
    note("%s=%g%s", (const char *)user, dt, tecs_world_fixed_timing(owner).stepping ? "!" : "");
    return TECS_OK;
}

TEST(phases_run_in_their_documented_order)
{
    replace_world((tecs_world_desc){.timestep = 0.25});
    note_every_leaf();
    assert_ok(tecs_world_startup(world));
    assert_journal("PreStartup Startup PostStartup");
    update(0.25);
    assert_journal("Ingress First PreUpdate FixedFirst FixedPreUpdate FixedUpdate FixedPostUpdate "
                   "FixedLast Update PostUpdate RenderFirst PreRender Render PostRender RenderLast "
                   "Last");
    assert_ok(tecs_world_shutdown(world));
    assert_journal("PreShutdown Shutdown PostShutdown");
}

static const char *children_of(tecs_phase group)
{
    for (uint32_t index = 0; tecs_phase_child(world, group, index) != TECS_PHASE_NONE; index++) {
        note("%s", tecs_phase_name(world, tecs_phase_child(world, group, index)));
    }
    return take_journal();
}

TEST(groups_list_their_children)
{
    assert_string_equal(children_of(TECS_PHASE_ALL_GROUPS), "StartupGroup MainGroup ShutdownGroup");
    assert_string_equal(children_of(TECS_PHASE_MAIN_GROUP),
        "Ingress First PreUpdate FixedUpdateGroup Update PostUpdate RenderGroup Last");
    assert_string_equal(
        children_of(TECS_PHASE_RENDER_GROUP), "RenderFirst PreRender Render PostRender RenderLast");
    assert_string_equal(children_of(TECS_PHASE_UPDATE), "");
    assert_null(tecs_phase_name(world, TECS_PHASE_NONE));
    assert_null(tecs_phase_name(world, TECS_PHASE_FIRST_CUSTOM));
}

TEST(each_phase_gets_its_own_dt)
{
    replace_world((tecs_world_desc){.timestep = 0.25});
    ADD_SYSTEM(.phase = TECS_PHASE_STARTUP, .tick = note_dt, .user = "start");
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .tick = note_dt, .user = "fixed");
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_dt, .user = "frame");
    ADD_SYSTEM(.phase = TECS_PHASE_SHUTDOWN, .tick = note_dt, .user = "end");
    assert_ok(tecs_world_startup(world));
    update(0.125);
    update(0.5);
    assert_ok(tecs_world_shutdown(world));
    assert_journal("start=0 frame=0.125 fixed=0.25! fixed=0.25! frame=0.5 end=0");

    tecs_fixed_timing timing = tecs_world_fixed_timing(world);
    assert_near(timing.timestep, 0.25);
    assert_near(timing.accumulator, 0.125);
    assert_near(timing.alpha, 0.5);
    assert_int_equal(timing.steps, 2);
}

static tecs_result note_clock(tecs_world *owner, double dt UNUSED, void *user UNUSED)
{
    tecs_fixed_timing timing = tecs_world_fixed_timing(owner);
    note("%d/%g", (int)timing.steps, timing.accumulator);
    return TECS_OK;
}

TEST(a_step_is_counted_before_it_runs_and_paid_for_after)
{
    replace_world((tecs_world_desc){.timestep = 1});
    ADD_SYSTEM(.phase = TECS_PHASE_PRE_UPDATE, .tick = note_clock);
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .tick = note_clock);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_clock);
    update(2.5);
    assert_journal("0/0 1/2.5 2/1.5 2/0.5");
}

TEST(overload_drops_whole_steps_and_logs_each_doubling)
{
    replace_world((tecs_world_desc){.timestep = 0.5, .fixed_max_steps = 2});
    capture_log();
    update(2.25);
    assert_contains(take_journal(), "2 steps");
    assert_near(tecs_world_fixed_timing(world).accumulator, 0.25);
    assert_int_equal(tecs_world_fixed_timing(world).steps, 2);
    update(1.5);
    assert_journal("");
    update(1.5);
    assert_contains(take_journal(), "4 steps");
    assert_int_equal(tecs_world_get_stats(world).fixed_steps_dropped, 4);
    assert_near(tecs_world_get_stats(world).fixed_time_dropped, 2.0);

    update(1e300);
    assert_true(tecs_world_fixed_timing(world).accumulator < 0.5);
}

TEST(overload_may_keep_the_steps_it_owes)
{
    replace_world((tecs_world_desc){
        .timestep = 0.5, .fixed_max_steps = 2, .fixed_overload = TECS_OVERLOAD_ACCUMULATE});
    update(2.25);
    assert_near(tecs_world_fixed_timing(world).accumulator, 1.25);
    assert_near(tecs_world_fixed_timing(world).alpha, 1.0);
    update(0);
    assert_int_equal(tecs_world_fixed_timing(world).steps, 4);
    assert_int_equal(tecs_world_get_stats(world).fixed_steps_dropped, 0);
}

TEST(the_clock_advances_with_the_fixed_phases_disabled)
{
    replace_world((tecs_world_desc){.timestep = 1});
    add_noting_system("fixed", TECS_PHASE_FIXED_LAST);
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_FIXED_UPDATE_GROUP, false));
    update(3);
    assert_journal("");
    assert_int_equal(tecs_world_fixed_timing(world).steps, 3);
}

TEST(the_time_scale_multiplies_dt)
{
    replace_world((tecs_world_desc){.timestep = 1});
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = note_dt, .user = "dt");
    assert_near(tecs_world_time_scale(world), 1);
    assert_ok(tecs_world_set_time_scale(world, 0.5));
    update(4);
    assert_ok(tecs_world_set_time_scale(world, 0));
    update(3);
    assert_journal("dt=2 dt=0");
    assert_near(tecs_world_unscaled_dt(world), 3);
    assert_int_equal(tecs_world_fixed_timing(world).steps, 2);
    assert_fails(tecs_world_set_time_scale(world, -1), TECS_ERR_ARGUMENT, "time scale");
    assert_fails(tecs_world_set_time_scale(world, INFINITY), TECS_ERR_ARGUMENT, "time scale");
    assert_near(tecs_world_time_scale(world), 0);
}

TEST(a_bad_dt_is_refused_before_anything_is_published)
{
    tecs_entity entity = spawn_bare();
    assert_fails(tecs_world_update(world, -1), TECS_ERR_ARGUMENT, "dt");
    assert_fails(tecs_world_update(world, NAN), TECS_ERR_ARGUMENT, "dt");
    assert_fails(tecs_phase_run(world, TECS_PHASE_UPDATE, INFINITY), TECS_ERR_ARGUMENT, "dt");
    assert_fails(tecs_phase_run(world, (tecs_phase)40, 0), TECS_ERR_ARGUMENT, "not registered");
    assert_false(tecs_is_alive(world, entity));
}

static tecs_result misuse_the_world(tecs_world *owner, double dt, void *user UNUSED)
{
    assert_fails(tecs_world_update(owner, dt), TECS_ERR_STATE, "already");
    assert_fails(tecs_world_compact(owner, NULL), TECS_ERR_STATE, "compact");
    assert_fails(tecs_world_destroy(owner), TECS_ERR_STATE, "destroy");
    note("refused");
    return TECS_OK;
}

TEST(a_system_cannot_update_compact_or_destroy_its_world)
{
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = misuse_the_world);
    update(0);
    assert_journal("refused");
}

TEST(disabling_a_group_sets_each_leaf)
{
    note_every_leaf();
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_MAIN_GROUP, false));
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_RENDER, true));
    assert_false(tecs_phase_is_enabled(world, TECS_PHASE_FIXED_UPDATE));
    assert_true(tecs_phase_is_enabled(world, TECS_PHASE_RENDER));
    assert_true(tecs_phase_is_enabled(world, TECS_PHASE_STARTUP));
    update(1.0 / 60);
    assert_journal("Render");
}

TEST(running_a_phase_leaves_the_clock_and_the_marks_alone)
{
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .tick = note_dt, .user = "dt");
    tecs_entity entity = SPAWN(HEALTH(1));
    assert_ok(tecs_phase_run(world, TECS_PHASE_MAIN_GROUP, 5));
    assert_journal("dt=5");
    assert_int_equal(tecs_world_fixed_timing(world).steps, 0);
    assert_near(tecs_world_fixed_timing(world).accumulator, 0);
    assert_true(tecs_archetype_any_dirty(archetype_of(entity)));
}

TEST(a_registered_phase_runs_only_on_request_and_each_leaf_once)
{
    tecs_phase plan = tecs_phase_register(world, "Plan", NULL, 0);
    tecs_phase act = tecs_phase_register(world, "Act", NULL, 0);
    tecs_phase turn =
        tecs_phase_register(world, "Turn", (tecs_phase[]){act, plan, act, TECS_PHASE_LAST}, 4);
    add_noting_system("plan", plan);
    add_noting_system("act", act);
    add_noting_system("last", TECS_PHASE_LAST);
    assert_ok(tecs_phase_run(world, TECS_PHASE_ALL_GROUPS, 0));
    assert_journal("last");
    assert_ok(tecs_phase_run(world, turn, 0));
    assert_journal("act plan last");
    assert_string_equal(children_of(turn), "Act Plan Act Last");
    assert_ok(tecs_phase_set_enabled(world, turn, false));
    assert_false(tecs_phase_is_enabled(world, plan));

    assert_refused(tecs_phase_register(world, "Plan", NULL, 0), "already");
    assert_refused(tecs_phase_register(world, "Update", NULL, 0), "already");
    assert_refused(tecs_phase_register(world, "", NULL, 0), "name");
    assert_refused(tecs_phase_register(world, "Bad", (tecs_phase[]){turn + 1}, 1), "child 1");
}

static tecs_result spawn_one(tecs_world *owner UNUSED, double dt UNUSED, void *user UNUSED)
{
    note("%u", entity_count());
    spawn_bare();
    return TECS_OK;
}

TEST(barriers_come_on_entry_and_after_each_phase)
{
    ADD_SYSTEM(.phase = TECS_PHASE_FIRST, .tick = spawn_one);
    ADD_SYSTEM(.phase = TECS_PHASE_FIRST, .tick = spawn_one);
    ADD_SYSTEM(.phase = TECS_PHASE_LAST, .tick = spawn_one);
    spawn_bare();
    update(0);
    assert_journal("1 1 3");
    assert_int_equal(entity_count(), 4);

    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_ALL_GROUPS, false));
    spawn_bare();
    assert_ok(tecs_world_startup(world));
    assert_int_equal(entity_count(), 5);
    spawn_bare();
    assert_ok(tecs_phase_run(world, TECS_PHASE_UPDATE, 0));
    assert_int_equal(entity_count(), 6);
    spawn_bare();
    assert_ok(tecs_world_shutdown(world));
    assert_int_equal(entity_count(), 7);
}

static tecs_result run_own_phase(tecs_world *owner, double dt, void *user UNUSED)
{
    return tecs_phase_run(owner, TECS_PHASE_UPDATE, dt);
}

static tecs_result update_from_callback(tecs_rows *rows)
{
    return tecs_world_update(rows->world, 0);
}

TEST(runaway_and_misplaced_dispatches_fail)
{
    ADD_SYSTEM(.name = "again", .phase = TECS_PHASE_UPDATE, .tick = run_own_phase);
    assert_fails(tecs_world_update(world, 0), TECS_ERR_LIMIT, "deep");
    assert_true(tecs_system_remove(world, "again"));
    QUERY(.include = {TECS_ID(Enemy)}, .on_added = update_from_callback);
    SPAWN(TECS_DEFAULT(Enemy));
    assert_fails(tecs_commit(world), TECS_ERR_STATE, "callback");
    update(0);
}

// clang-format off
SUITE(phase,
    CASE(phases_run_in_their_documented_order),
    CASE(groups_list_their_children),
    CASE(each_phase_gets_its_own_dt),
    CASE(a_step_is_counted_before_it_runs_and_paid_for_after),
    CASE(overload_drops_whole_steps_and_logs_each_doubling),
    CASE(overload_may_keep_the_steps_it_owes),
    CASE(the_clock_advances_with_the_fixed_phases_disabled),
    CASE(the_time_scale_multiplies_dt),
    CASE(a_bad_dt_is_refused_before_anything_is_published),
    CASE(a_system_cannot_update_compact_or_destroy_its_world),
    CASE(disabling_a_group_sets_each_leaf),
    CASE(running_a_phase_leaves_the_clock_and_the_marks_alone),
    CASE(a_registered_phase_runs_only_on_request_and_each_leaf_once),
    CASE(barriers_come_on_entry_and_after_each_phase),
    CASE(runaway_and_misplaced_dispatches_fail));
// clang-format on
