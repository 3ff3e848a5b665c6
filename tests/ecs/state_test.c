/// The stack of game states.
#include "ecs/states.h"
#include "ecs/support.h"

#define STATE(...) checked_tag(tecs_state_create(world, &(tecs_state_desc){__VA_ARGS__}))

static tecs_component checked_tag(tecs_component tag)
{
    assert_string_equal(error_if(tag.id == 0), "");
    return tag;
}

static void push(const char *name)
{
    assert_ok(tecs_state_push(world, name));
}

TEST(a_state_has_a_tag_that_worlds_share)
{
    tecs_component tag = STATE(.name = "play", .user = "released", .release = note_release);
    assert_string_equal(tecs_component_describe(tag)->name, "playState");
    assert_refused(tecs_state_create(world, &(tecs_state_desc){.name = "play"}).id, "already");
    assert_refused(tecs_state_create(world, &(tecs_state_desc){.name = ""}).id, "name");
    assert_refused(
        tecs_state_create(world, &(tecs_state_desc){.name = "odd", .on_blur.apply = 77}).id,
        "action");
    replace_world((tecs_world_desc){0});
    assert_journal("released");
    assert_int_equal(STATE(.name = "play").id, tag.id);
}

TEST(the_stack_changes_at_once)
{
    STATE(.name = "play");
    STATE(.name = "menu");
    assert_null(tecs_state_peek(world));
    assert_fails(tecs_state_pop(world), TECS_ERR_STATE, "empty");
    assert_fails(tecs_state_push(world, "credits"), TECS_ERR_NOT_FOUND, "'credits'");
    push("play");
    push("menu");
    assert_string_equal(tecs_state_peek(world), "menu");
    assert_string_equal(tecs_state_at(world, 0), "play");
    assert_string_equal(tecs_state_at(world, 1), "menu");
    assert_null(tecs_state_at(world, 2));
    assert_ok(tecs_state_pop(world));
    assert_string_equal(tecs_state_peek(world), "play");
}

TEST(spawns_get_the_tag_of_the_top_state)
{
    tecs_component play = STATE(.name = "play", .on_exit.apply = TECS_STATE_KEEP);
    tecs_component menu = STATE(.name = "menu");
    tecs_bundle *bundle = tecs_bundle_create(world, &(tecs_bundle_desc){.name = "Nothing"});
    tecs_entity before = spawn_bare();
    push("play");
    tecs_entity tagged[] = {spawn_bare(), SPAWN(HEALTH(1)), tecs_bundle_spawn(bundle, NULL, 0), 0};
    assert_ok(tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 1}, &tagged[3]));
    tecs_entity untagged[] = {
        before, SPAWN(TECS_DEFAULT(tecs_stateless)), SPAWN(tecs_value_of(menu, NULL)), 50, 51, 0};
    assert_ok(tecs_spawn_at(world, 50, NULL, 0));
    assert_ok(
        tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 1, .at = &untagged[4]}, NULL));
    assert_ok(tecs_state_pop(world));
    untagged[5] = SPAWN(HEALTH(1));
    commit();
    for (size_t index = 0; index < TECS_COUNT_OF(tagged); index++) {
        assert_true(tecs_has(world, tagged[index], play));
    }
    for (size_t index = 0; index < TECS_COUNT_OF(untagged); index++) {
        assert_true(tecs_is_alive(world, untagged[index]));
        assert_false(tecs_has(world, untagged[index], play));
    }
}

static tecs_result note_hook(tecs_world *owner, void *user)
{
    note("%s@%s", (const char *)user, tecs_state_peek(owner));
    return TECS_OK;
}

static tecs_result note_transition(tecs_world *owner UNUSED, const void *payload, void *user)
{
    const tecs_state_event *event = payload;
    note("%s(%s%s%s%s%s)", (const char *)user, event->state, event->pushed ? ",+" : "",
        event->pushed ? event->pushed : "", event->popped ? ",-" : "",
        event->popped ? event->popped : "");
    return TECS_OK;
}

TEST(hooks_and_events_come_in_order)
{
    tecs_state_hook hook = {.call = note_hook};
    STATE("a", hook, hook, hook, hook, .user = "a");
    STATE("b", hook, hook, hook, hook, .user = "b");
    OBSERVE(.event = TECS_ON_STATE_ENTER, .run = note_transition, .user = "enter");
    OBSERVE(.event = TECS_ON_STATE_EXIT, .run = note_transition, .user = "exit");
    OBSERVE(.event = TECS_ON_STATE_BLUR, .run = note_transition, .user = "blur");
    OBSERVE(.event = TECS_ON_STATE_FOCUS, .run = note_transition, .user = "focus");
    push("a");
    assert_journal("a@a enter(a)");
    push("b");
    assert_journal("a@a blur(a,+b) b@b enter(b)");
    assert_ok(tecs_state_pop(world));
    assert_journal("b@b exit(b) a@a focus(a,-b)");
    assert_ok(tecs_state_pop(world));
    assert_journal("a@a exit(a)");
}

TEST(a_restored_stack_runs_no_hook_and_tags_later_spawns)
{
    tecs_state_hook hook = {.call = note_hook};
    tecs_component play = STATE("play", hook, hook, hook, hook, .user = "play");
    STATE(.name = "menu", .transient = true);
    assert_true(tecs_state_find(world, "menu")->transient);
    push("menu");
    assert_fails(tecs_state_stack_prepare(world, (const char *[]){"play", "credits"}, 2),
        TECS_ERR_NOT_FOUND, "'credits'");
    assert_ok(tecs_state_stack_prepare(world, (const char *[]){"play"}, 1));
    assert_string_equal(tecs_state_peek(world), "menu");
    tecs_state_stack_restore(world);
    assert_string_equal(tecs_state_at(world, 0), "play");
    assert_null(tecs_state_at(world, 1));
    assert_true(tecs_has(world, spawn_bare(), play));
    assert_journal("");
}

TEST(actions_stage_and_cover_every_entity_with_the_tag)
{
    STATE(.name = "play", .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME);
    STATE(.name = "menu", .on_exit.apply = TECS_STATE_DISABLE);
    tecs_entity outsider = spawn_bare();
    push("play");
    tecs_entity members[] = {spawn_bare(), SPAWN(TECS_DEFAULT(tecs_disabled)), 0, 0};
    commit();
    members[2] = spawn_bare();
    assert_ok(tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 1}, &members[3]));
    push("menu");
    tecs_entity button = spawn_bare();
    assert_false(TECS_HAS(world, members[0], tecs_paused));
    commit();
    for (size_t index = 0; index < TECS_COUNT_OF(members); index++) {
        assert_true(TECS_HAS(world, members[index], tecs_paused));
    }
    assert_false(TECS_HAS(world, button, tecs_paused));

    assert_ok(tecs_state_pop(world));
    commit();
    assert_true(TECS_HAS(world, button, tecs_disabled));
    assert_int_equal(
        tecs_query_count(QUERY(.include = {TECS_ID(tecs_paused)}, .type = TECS_QUERY_UNFILTERED)),
        0);

    spawn_bare();
    assert_ok(tecs_state_pop(world));
    commit();
    assert_int_equal(entity_count(), 2);
    assert_true(tecs_is_alive(world, outsider));
}

static tecs_result note_if_despawning(tecs_world *owner, void *user)
{
    note("%d", tecs_is_despawning(owner, *(tecs_entity *)user));
    return TECS_OK;
}

TEST(a_plain_exit_function_runs_after_the_default_despawn)
{
    tecs_entity entity = 0;
    STATE(.name = "play", .on_exit.call = note_if_despawning, .user = &entity);
    push("play");
    entity = spawn_bare();
    commit();
    assert_ok(tecs_state_pop(world));
    assert_journal("1");
}

static tecs_result push_named(tecs_world *owner, void *name)
{
    return tecs_state_push(owner, name);
}

TEST(a_hook_may_push_only_once_the_stack_has_changed)
{
    STATE(.name = "title", .on_enter.call = push_named, .user = "stuck");
    STATE(.name = "stuck", .on_exit.call = push_named, .user = "title");
    push("title");
    assert_string_equal(tecs_state_peek(world), "stuck");
    assert_fails(tecs_state_pop(world), TECS_ERR_STATE, "'stuck' is being covered or left");
    assert_string_equal(tecs_state_peek(world), "stuck");

    STATE(.name = "loop", .on_enter.call = push_named, .user = "loop");
    assert_fails(tecs_state_push(world, "loop"), TECS_ERR_LIMIT, "loop");
}

// clang-format off
SUITE(state,
    CASE(a_state_has_a_tag_that_worlds_share),
    CASE(the_stack_changes_at_once),
    CASE(spawns_get_the_tag_of_the_top_state),
    CASE(hooks_and_events_come_in_order),
    CASE(a_restored_stack_runs_no_hook_and_tags_later_spawns),
    CASE(actions_stage_and_cover_every_entity_with_the_tag),
    CASE(a_plain_exit_function_runs_after_the_default_despawn),
    CASE(a_hook_may_push_only_once_the_stack_has_changed));
// clang-format on
