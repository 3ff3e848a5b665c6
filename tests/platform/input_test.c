/// Input state: keys, buttons, edges, layers and focus.
#include "app/fixture.h"

#define BASE TECS_INPUT_BASE

static void key(tecs_key which, bool down)
{
    PUSH(.kind = down ? TECS_EVENT_KEY_DOWN : TECS_EVENT_KEY_UP, .scancode = which);
}

/// Notes the state of Space: d for down, p for pressed and r for released.
static tecs_result note_space(tecs_world *own, double dt, void *user)
{
    (void)dt;
    (void)user;
    const tecs_input *state = tecs_input_of(own);
    note((char[]){tecs_key_down(state, TECS_KEY_SPACE, BASE) ? 'd' : '-',
        tecs_key_pressed(state, TECS_KEY_SPACE, BASE) ? 'p' : '-',
        tecs_key_released(state, TECS_KEY_SPACE, BASE) ? 'r' : '-', '\0'});
    return TECS_OK;
}

static void an_edge_lasts_one_frame(void **state)
{
    (void)state;
    start_headless();
    add_system(TECS_PHASE_UPDATE, note_space, NULL);
    key(TECS_KEY_SPACE, true);
    step();
    step();
    key(TECS_KEY_SPACE, false);
    step();
    step();
    key(TECS_KEY_SPACE, true);
    key(TECS_KEY_SPACE, false);
    step();
    assert_string_equal(journal, "dp- d-- --r --- -pr");
}

static void auto_repeat_is_no_press(void **state)
{
    (void)state;
    start_headless();
    add_system(TECS_PHASE_UPDATE, note_space, NULL);
    key(TECS_KEY_SPACE, true);
    step();
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_SPACE, .repeated = true);
    step();
    assert_string_equal(journal, "dp- d--");
}

static void a_tap_between_fixed_steps_shows_in_exactly_one(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES, .world.timestep = 0.25});
    assert_ok(tecs_world_set_time_scale(world, 0.25));
    add_system(TECS_PHASE_FIXED_FIRST, note_space, NULL);
    add_system(TECS_PHASE_FIXED_LAST, note_space, NULL);
    key(TECS_KEY_SPACE, true);
    step();
    key(TECS_KEY_SPACE, false);
    for (int frame = 1; frame < 8; frame++) {
        step();
    }
    assert_string_equal(journal, "-pr -pr --- ---");
}

static void only_the_first_of_a_frames_fixed_steps_sees_an_edge(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES, .world.timestep = 0.25});
    assert_ok(tecs_world_set_time_scale(world, 3));
    add_system(TECS_PHASE_FIXED_UPDATE, note_space, NULL);
    add_system(TECS_PHASE_UPDATE, note_space, NULL);
    key(TECS_KEY_SPACE, true);
    step();
    assert_string_equal(journal, "dp- d-- d-- dp-");
}

static void keys_are_named_in_any_case(void **state)
{
    (void)state;
    assert_int_equal(tecs_key_named("a"), TECS_KEY_A);
    assert_int_equal(tecs_key_named("0"), TECS_KEY_0);
    assert_int_equal(tecs_key_named("LEFT"), TECS_KEY_LEFT);
    assert_int_equal(tecs_key_named("F12"), TECS_KEY_F12);
    assert_int_equal(tecs_key_named("Left Shift"), TECS_KEY_LEFT_SHIFT);
    assert_int_equal(tecs_key_named("Spacebar"), TECS_KEY_UNKNOWN);
    assert_contains(tecs_last_error(), "no key named 'Spacebar'");
}

static void modifiers_follow_the_latest_key_event(void **state)
{
    (void)state;
    start_headless();
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_RIGHT_CTRL, .modifiers = 0x2080);
    step();
    assert_true(tecs_modifier_down(input, TECS_MODIFIER_CTRL, BASE));
    assert_true(tecs_modifier_down(input, TECS_MODIFIER_CAPS_LOCK, BASE));
    assert_false(tecs_modifier_down(input, TECS_MODIFIER_SHIFT, BASE));
    key(TECS_KEY_RIGHT_CTRL, false);
    step();
    assert_false(tecs_modifier_down(input, TECS_MODIFIER_CTRL, BASE));
}

static void the_position_persists_and_motion_sums_over_a_frame(void **state)
{
    (void)state;
    start_headless();
    PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 10, .y = 20, .dx = 1, .dy = 2);
    PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 13, .y = 24, .dx = 3, .dy = 4);
    PUSH(.kind = TECS_EVENT_MOUSE_WHEEL, .wheel_y = 1.5F, .wheel_ticks_y = 1);
    PUSH(.kind = TECS_EVENT_MOUSE_WHEEL, .wheel_x = -1, .wheel_y = 0.5F, .wheel_ticks_x = -1,
        .wheel_ticks_y = 1);
    step();
    tecs_mouse mouse = tecs_input_mouse(input);
    assert_memory_equal(&mouse, &((tecs_mouse){13, 24, 4, 6, -1, 2, -1, 2}), sizeof mouse);
    step();
    mouse = tecs_input_mouse(input);
    assert_memory_equal(&mouse, &((tecs_mouse){.x = 13, .y = 24}), sizeof mouse);
}

static void buttons_have_edges_of_their_own(void **state)
{
    (void)state;
    start_headless();
    PUSH(.kind = TECS_EVENT_MOUSE_DOWN, .button = TECS_MOUSE_X2, .x = 5, .y = 6);
    PUSH(.kind = TECS_EVENT_MOUSE_DOWN, .button = 9, .x = 5, .y = 6);
    step();
    assert_true(tecs_mouse_down(input, TECS_MOUSE_X2, BASE));
    assert_true(tecs_mouse_pressed(input, TECS_MOUSE_X2, BASE));
    assert_false(tecs_mouse_down(input, TECS_MOUSE_LEFT, BASE));
    assert_false(tecs_key_down(input, (tecs_key)(TECS_KEY_COUNT + TECS_MOUSE_X2), BASE));
    assert_false(tecs_mouse_down(input, (tecs_mouse_button)9, BASE));
    assert_float_equal(tecs_input_mouse(input).y, 6, 0);
    PUSH(.kind = TECS_EVENT_MOUSE_UP, .button = TECS_MOUSE_X2);
    step();
    assert_true(tecs_mouse_released(input, TECS_MOUSE_X2, BASE));
    assert_false(tecs_mouse_down(input, TECS_MOUSE_X2, BASE));
}

static void a_blocking_layer_hides_input_from_those_below(void **state)
{
    (void)state;
    start_headless();
    tecs_input_layer hud = tecs_input_push_layer(input, "hud", false);
    assert_true(tecs_input_can_read(input, BASE));
    tecs_input_layer menu = tecs_input_push_layer(input, "menu", true);
    tecs_input_layer tip = tecs_input_push_layer(input, "tip", false);
    key(TECS_KEY_A, true);
    step();

    assert_false(tecs_key_down(input, TECS_KEY_A, BASE));
    assert_false(tecs_key_pressed(input, TECS_KEY_A, hud));
    assert_true(tecs_key_pressed(input, TECS_KEY_A, menu));
    assert_true(tecs_key_pressed(input, TECS_KEY_A, tip));
    assert_string_equal(tecs_input_layer_name(input, tecs_input_top_layer(input)), "tip");

    assert_true(tecs_input_pop_layer(input));
    assert_false(tecs_input_can_read(input, tip));
    assert_null(tecs_input_layer_name(input, tip));
    assert_true(tecs_key_pressed(input, TECS_KEY_A, menu));
    assert_true(tecs_input_pop_layer(input));
    assert_true(tecs_input_pop_layer(input));
    assert_false(tecs_input_pop_layer(input));
    assert_int_equal(tecs_input_top_layer(input).id, BASE.id);
}

static void moving_the_boundary_clears_edges_and_keeps_what_is_held(void **state)
{
    (void)state;
    start_headless();
    assert_ok(tecs_world_set_time_scale(world, 0));
    add_system(TECS_PHASE_FIXED_UPDATE, note_space, NULL);
    key(TECS_KEY_SPACE, true);
    PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 7, .dx = 7);
    step();

    tecs_input_layer menu = tecs_input_push_layer(input, "menu", true);
    assert_false(tecs_key_pressed(input, TECS_KEY_SPACE, menu));
    assert_true(tecs_key_down(input, TECS_KEY_SPACE, menu));
    assert_float_equal(tecs_input_mouse(input).delta_x, 0, 0);
    assert_float_equal(tecs_input_mouse(input).x, 7, 0);

    key(TECS_KEY_ESCAPE, true);
    step();
    assert_true(tecs_input_pop_layer(input));
    assert_false(tecs_key_pressed(input, TECS_KEY_ESCAPE, BASE));
    assert_ok(tecs_world_set_time_scale(world, 1));
    step();
    assert_string_equal(journal, "d--");
}

static void layers_are_limited_and_need_names(void **state)
{
    (void)state;
    start_headless();
    assert_int_equal(tecs_input_push_layer(input, "", true).id, 0);
    for (uint32_t i = 0; i < TECS_MAX_INPUT_LAYERS; i++) {
        assert_int_not_equal(tecs_input_push_layer(input, "leak", true).id, 0);
    }
    assert_int_equal(tecs_input_push_layer(input, "leak", true).id, 0);
    assert_int_equal(tecs_last_result(), TECS_ERR_LIMIT);
}

static void losing_focus_releases_everything(void **state)
{
    (void)state;
    start_headless();
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_W, .modifiers = TECS_MODIFIER_ALT);
    PUSH(.kind = TECS_EVENT_MOUSE_DOWN, .button = TECS_MOUSE_LEFT);
    step();
    PUSH(.kind = TECS_EVENT_WINDOW_FOCUS_LOST);
    step();
    assert_false(tecs_key_down(input, TECS_KEY_W, BASE));
    assert_true(tecs_key_released(input, TECS_KEY_W, BASE));
    assert_true(tecs_mouse_released(input, TECS_MOUSE_LEFT, BASE));
    assert_false(tecs_key_released(input, TECS_KEY_S, BASE));
    assert_false(tecs_modifier_down(input, TECS_MODIFIER_ALT, BASE));
}

static void a_world_without_an_application_reads_nothing(void **state)
{
    (void)state;
    tecs_world *bare = tecs_world_create(NULL);
    assert_null(tecs_input_of(bare));
    assert_null(tecs_app_of(bare));
    assert_false(tecs_key_pressed(NULL, TECS_KEY_A, BASE));
    assert_false(tecs_mouse_down(NULL, TECS_MOUSE_LEFT, BASE));
    assert_ok(tecs_world_destroy(bare));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(an_edge_lasts_one_frame),
        app_test(auto_repeat_is_no_press),
        app_test(a_tap_between_fixed_steps_shows_in_exactly_one),
        app_test(only_the_first_of_a_frames_fixed_steps_sees_an_edge),
        app_test(keys_are_named_in_any_case),
        app_test(modifiers_follow_the_latest_key_event),
        app_test(the_position_persists_and_motion_sums_over_a_frame),
        app_test(buttons_have_edges_of_their_own),
        app_test(a_blocking_layer_hides_input_from_those_below),
        app_test(moving_the_boundary_clears_edges_and_keeps_what_is_held),
        app_test(layers_are_limited_and_need_names),
        app_test(losing_focus_releases_everything),
        app_test(a_world_without_an_application_reads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
