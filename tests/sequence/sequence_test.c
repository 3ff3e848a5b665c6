/// The C side of the sequencer. The Lua tests go through each of its rules.
#include "ecs/support.h"
#include "tecs/sequence.h"

#define SAY(word)                                                                    \
    {                                                                                \
        .kind = TECS_STEP_CALL, .name = "say", .data = TECS_TABLE(TECS_STRING(word)) \
    }

static tecs_result say(
    tecs_world *owner UNUSED, const tecs_sequence_cursor *cursor, void *user UNUSED)
{
    note("%s", tecs_datum_at(cursor->data, 0)->text);
    return TECS_OK;
}

static tecs_result note_emitted(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    const tecs_sequence_event *event = payload;
    note("%s:%g", event->name, tecs_datum_at(event->arguments, 0)->number);
    return TECS_OK;
}

static void set_up(void)
{
    replace_world((tecs_world_desc){.timestep = 0.25});
    assert_ok(tecs_sequence_install(world));
    assert_ok(
        tecs_sequence_register_action(world, &(tecs_sequence_action){.name = "say", .run = say}));
    OBSERVE(.event = tecs_sequence_event_type(), .run = note_emitted);
}

static void run(int steps)
{
    for (int step = 0; step < steps; step++) {
        update(0.25);
    }
}

static float x_of(tecs_entity entity)
{
    return TECS_GET(world, entity, tecs_transform2d)->x;
}

static const tecs_program *define_scene(void)
{
    tecs_tween_entries slide = TECS_TWEENS(
        {.kind = TECS_TWEEN_TO, .seconds = 1, .target.component = "transform.x", .values = {8}},
        {.kind = TECS_TWEEN_EMIT, .name = "slid"});
    tecs_steps scene = TECS_STEPS(SAY("begin"),
        {.kind = TECS_STEP_FORK,
            .steps = TECS_STEPS({.kind = TECS_STEP_WAIT_SIGNAL, .name = "go"}, SAY("signalled"))},
        {.kind = TECS_STEP_PLAY_TWEEN, .name = "slide", .binding = "prop"},
        {.kind = TECS_STEP_WAIT_TWEEN},
        {.kind = TECS_STEP_LOOP,
            .count = 2,
            .steps = TECS_STEPS({.kind = TECS_STEP_WAIT, .seconds = 0.25},
                {.kind = TECS_STEP_EMIT,
                    .name = "prop",
                    .data = TECS_TABLE(TECS_BINDING("prop"))})},
        {.kind = TECS_STEP_JOIN}, SAY("end"));
    bool has_slide = tecs_timeline_define("slide", TECS_CLOCK_FIXED, slide) != NULL;
    return has_slide ? tecs_sequence_define("scene", TECS_CLOCK_DEFAULT, scene) : NULL;
}

/// From the third step of that scene, with entity 1 as its prop.
static void finish_scene(tecs_playback playback)
{
    assert_near(x_of(1), 4);
    run(5);
    assert_near(x_of(1), 8);
    assert_journal("slid:0 prop:1 prop:1");
    assert_ok(tecs_sequence_signal(world, "go"));
    run(1);
    assert_journal("signalled end");
    tecs_playback_status status = tecs_sequence_status(world, playback);
    assert_int_equal(status.state, TECS_PLAYBACK_COMPLETED);
    assert_int_equal(status.tween_outcome, TECS_OUTCOME_COMPLETED);
}

/// It runs first, so that the programs can only have come from the file.
TEST(a_version_1_save_plays_on)
{
    set_up();
    assert_null(tecs_program_find("scene"));
    assert_ok(tecs_snapshot_load_file(world, TECS_FIXTURE, NULL));
    finish_scene((tecs_playback){1});
}

TEST(steps_and_timelines_are_written_as_structs)
{
    set_up();
    tecs_binding prop = {"prop", SPAWN(TECS_DEFAULT(tecs_transform2d))};
    tecs_playback playback = tecs_sequence_play(
        world, define_scene(), &(tecs_play_desc){.bindings = &prop, .binding_count = 1});
    run(3);
    assert_journal("begin");
    finish_scene(playback);
}

static tecs_result count_down(tecs_world *owner UNUSED, const tecs_sequence_cursor *cursor,
    void *state UNUSED, double dt UNUSED, bool *done, void *left)
{
    *(int *)left -= (int)tecs_datum_get(cursor->data, "by")->number;
    *done = *(int *)left <= 0;
    return TECS_OK;
}

static tecs_result has_health(tecs_world *owner, tecs_entity entity, const tecs_datum *key UNUSED,
    bool *pending, void *user UNUSED)
{
    *pending = TECS_HAS(owner, entity, Health);
    return TECS_OK;
}

TEST(queries_awaitables_and_evaluators_are_registered)
{
    static int left = 4;
    set_up();
    assert_ok(tecs_sequence_register_evaluator(
        NULL, &(tecs_evaluator){.name = "count", .step = count_down, .user = &left}));
    assert_ok(tecs_sequence_register_awaitable(
        NULL, &(tecs_awaitable){.name = "alive", .is_pending = has_health}));
    assert_ok(tecs_sequence_register_query(
        world, "enemies", &(tecs_query_desc){.include = {TECS_ID(Enemy)}}));
    tecs_steps steps = TECS_STEPS(
        {.kind = TECS_STEP_EVAL, .name = "count", .data = TECS_TABLE(TECS_NUMBER(2, .key = "by"))},
        SAY("counted"), {.kind = TECS_STEP_AWAIT, .name = "alive"}, SAY("dead"),
        {.kind = TECS_STEP_WAIT_ANY, .name = "enemies"}, SAY("enemy"));
    tecs_entity owner = SPAWN(HEALTH(1));
    tecs_sequence_play(
        world, tecs_sequence_define("hooks", 0, steps), &(tecs_play_desc){.owner = owner});
    run(3);
    assert_journal("counted");
    assert_ok(TECS_REMOVE(world, owner, Health));
    run(3);
    assert_journal("dead");
    SPAWN(TECS_DEFAULT(Enemy));
    run(1);
    assert_journal("enemy");
}

TEST(bad_steps_are_named_by_their_path)
{
    tecs_steps steps = TECS_STEPS({.kind = TECS_STEP_JOIN},
        {.kind = TECS_STEP_FOREVER, .steps = TECS_STEPS({.kind = TECS_STEP_CALL})});
    assert_refused(tecs_sequence_define("bad", 0, steps), "bad[2].nodes[1]: action must be a name");
    tecs_step endless = {.kind = TECS_STEP_FORK, .steps = {&endless, 1}};
    assert_refused(tecs_sequence_define("bad", 0, endless.steps), "nests more than");
    tecs_tween_entries entries = TECS_TWEENS({.kind = TECS_TWEEN_TO, .seconds = NAN});
    assert_refused(tecs_timeline_define("bad", 0, entries), "finite");
    assert_refused(tecs_sequence_play(world, NULL, NULL).id, "install");
    assert_null(tecs_program_find("bad"));
}

TEST(a_tween_marks_only_its_own_rows)
{
    set_up();
    tecs_entity last = 0;
    for (uint32_t count = 0; count < 3 * TECS_CHANGE_BLOCK_ROWS; count++) {
        last = SPAWN(TECS_DEFAULT(tecs_transform2d));
    }
    tecs_tween(world, last, &(tecs_tween_desc){.seconds = 2, .properties = TECS_TWEEN_X, .x = 8});
    run(2);
    uint64_t since = tecs_world_write_counter(world);
    run(1);
    tecs_row_range range = {0};
    assert_true(
        tecs_archetype_next_change(archetype_of(last), TECS_ID(tecs_transform2d), since, &range));
    assert_int_equal(range.first, 2 * TECS_CHANGE_BLOCK_ROWS);
    assert_near(x_of(last), 3);
}

TEST(steady_tweening_allocates_nothing)
{
    set_up();
    tecs_entity entity = SPAWN(TECS_DEFAULT(tecs_transform2d));
    uint64_t allocations = 0;
    for (int round = 0; round < 1000; round++) {
        allocations = round == 500 ? allocation_count() : allocations;
        tecs_tween_desc desc = {.seconds = 0.5, .properties = TECS_TWEEN_X, .x = round};
        assert_true(tecs_tween(world, entity, &desc).id != 0);
        run(1);
    }
    assert_int_equal(allocation_count(), allocations);
}

static bool play_and_reload(const tecs_program *scene, tecs_entity entity, tecs_buffer *saved)
{
    tecs_binding prop = {"prop", entity};
    tecs_play_desc desc = {.owner = entity,
        .channel = "main",
        .bindings = &prop,
        .binding_count = 1,
        .params = TECS_TABLE(TECS_STRING("text"))};
    tecs_playback playback = tecs_sequence_play(world, scene, &desc);
    return playback.id != 0 && tecs_world_update(world, 0.25) == TECS_OK &&
        tecs_sequence_pause(world, playback, NULL) == TECS_OK &&
        tecs_snapshot_save(world, NULL, saved) == TECS_OK &&
        tecs_snapshot_load(world, saved->bytes, saved->size, NULL) == TECS_OK &&
        tecs_sequence_status(world, playback).state == TECS_PLAYBACK_PAUSED;
}

TEST(each_failed_allocation_is_reported)
{
    const tecs_program *scene = define_scene();
    tecs_buffer saved = {0};
    bool worked = false;
    int64_t successes = 0;
    for (capture_log(); !worked; successes++) {
        set_up();
        tecs_entity entity = SPAWN(TECS_DEFAULT(tecs_transform2d));
        commit();
        fail_allocation_after(successes);
        worked = play_and_reload(scene, entity, &saved);
        fail_allocation_after(-1);
        assert_true(worked || tecs_last_result() == TECS_ERR_MEMORY);
        run(1);
        take_journal();
    }
    tecs_buffer_free(&saved);
    assert_true(successes > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_version_1_save_plays_on),
        CASE(steps_and_timelines_are_written_as_structs),
        CASE(queries_awaitables_and_evaluators_are_registered),
        CASE(bad_steps_are_named_by_their_path),
        CASE(a_tween_marks_only_its_own_rows),
        CASE(steady_tweening_allocates_nothing),
        CASE(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
