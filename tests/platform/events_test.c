/// The event queue, and the translation of SDL's events into it.
#include "app/fixture.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    PUSHES_PER_THREAD = 1000
};

static tecs_result note_fold_order(tecs_world *own, const void *payload, void *user)
{
    (void)own;
    (void)payload;
    (void)user;
    note(tecs_key_down(input, TECS_KEY_A, TECS_INPUT_BASE) ? "A" : "a");
    note(tecs_key_down(input, TECS_KEY_B, TECS_INPUT_BASE) ? "B" : "b");
    return TECS_OK;
}

static void each_event_is_folded_and_then_emitted_in_ingress(void **state)
{
    (void)state;
    start_headless();
    observe(TECS_EVENT_KEY_DOWN, note_fold_order, NULL);
    add_system(TECS_PHASE_FIRST, noting, "first");
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_B);
    assert_false(tecs_key_down(input, TECS_KEY_A, TECS_INPUT_BASE));
    step();
    assert_ok(tecs_phase_run(world, TECS_PHASE_INGRESS, 0));
    assert_string_equal(journal, "A b A B first");
}

static tecs_result push_another(tecs_world *own, const void *payload, void *user)
{
    (void)own;
    (void)user;
    return tecs_platform_push(payload);
}

static void what_arrives_during_an_update_waits_for_the_next(void **state)
{
    (void)state;
    start_headless();
    observe(TECS_EVENT_USER, push_another, NULL);
    record_events();
    PUSH(.kind = TECS_EVENT_USER, .text = "again");
    for (int frame = 1; frame <= 3; frame++) {
        step();
        assert_int_equal(seen[TECS_EVENT_USER], frame);
        assert_string_equal(latest[TECS_EVENT_USER].text, "again");
    }
}

static void input_is_folded_with_ingress_disabled(void **state)
{
    (void)state;
    start_headless();
    record_events();
    assert_ok(tecs_phase_set_enabled(world, TECS_PHASE_INGRESS, false));
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
    step();
    assert_int_equal(seen[TECS_EVENT_KEY_DOWN], 0);
    assert_true(tecs_key_down(input, TECS_KEY_A, TECS_INPUT_BASE));
}

static void text_is_copied_and_the_time_is_stamped(void **state)
{
    (void)state;
    start_headless();
    record_events();
    char path[] = "größe.png";
    PUSH(.kind = TECS_EVENT_DROP_FILE, .text = path);
    path[0] = 'X';
    step();
    assert_string_equal(latest[TECS_EVENT_DROP_FILE].text, "größe.png");
    assert_true(latest[TECS_EVENT_DROP_FILE].timestamp > 0);
}

static void a_full_queue_refuses_more_but_loses_no_release(void **state)
{
    (void)state;
    start_headless();
    record_events();
    for (uint32_t i = 0; i < TECS_EVENT_QUEUE_LIMIT; i++) {
        PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
    }
    assert_int_equal(
        tecs_platform_push(&(tecs_platform_event){.kind = TECS_EVENT_USER}), TECS_ERR_LIMIT);
    PUSH(.kind = TECS_EVENT_KEY_UP, .scancode = TECS_KEY_A);
    step();
    assert_int_equal(seen[TECS_EVENT_KEY_DOWN], TECS_EVENT_QUEUE_LIMIT);
    assert_false(tecs_key_down(input, TECS_KEY_A, TECS_INPUT_BASE));
    assert_contains(logged, "1 events were dropped");
}

static void text_past_the_limit_is_refused(void **state)
{
    (void)state;
    start_headless();
    char *text = calloc(TECS_EVENT_TEXT_LIMIT + 2, 1);
    memset(text, 'x', TECS_EVENT_TEXT_LIMIT + 1);
    tecs_result result =
        tecs_platform_push(&(tecs_platform_event){.kind = TECS_EVENT_DROP_TEXT, .text = text});
    free(text);
    assert_int_equal(result, TECS_ERR_LIMIT);
}

static void a_flood_of_motion_is_merged_without_loss(void **state)
{
    (void)state;
    start_headless();
    for (int i = 1; i <= 20000; i++) {
        PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = (float)i, .dx = 1);
    }
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
    step();
    assert_float_equal(tecs_input_mouse(input).x, 20000, 0);
    assert_float_equal(tecs_input_mouse(input).delta_x, 20000, 0);
}

static void bad_events_are_refused(void **state)
{
    (void)state;
    const struct {
        tecs_platform_event event;
        const char *message;
    } cases[] = {
        {{.kind = TECS_EVENT_KIND_COUNT}, "not a kind"},
        {{.kind = TECS_EVENT_KEY_DOWN}, "scancode is 0"},
        {{.kind = TECS_EVENT_KEY_UP, .scancode = TECS_KEY_COUNT}, "scancode is 512"},
        {{.kind = TECS_EVENT_MOUSE_DOWN}, "button is 0"},
        {{.kind = TECS_EVENT_MOUSE_MOTION, .dx = NAN}, "dx"},
    };
    for (size_t i = 0; i < TECS_COUNT_OF(cases); i++) {
        assert_int_equal(tecs_platform_push(&cases[i].event), TECS_ERR_ARGUMENT);
        assert_contains(tecs_last_error(), cases[i].message);
    }
    assert_int_equal(tecs_platform_push(NULL), TECS_ERR_ARGUMENT);
}

static void *push_many(void *unused)
{
    for (int i = 0; i < PUSHES_PER_THREAD; i++) {
        (void)tecs_platform_push(&(tecs_platform_event){.kind = TECS_EVENT_USER, .text = "x"});
    }
    return unused;
}

static void another_thread_may_push(void **state)
{
    (void)state;
    start_headless();
    record_events();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, push_many, NULL), 0);
    for (int frame = 0; frame < 100; frame++) {
        step();
    }
    assert_int_equal(pthread_join(thread, NULL), 0);
    step();
    assert_int_equal(seen[TECS_EVENT_USER], PUSHES_PER_THREAD);
}

/// Sends an event through SDL and returns what observers of `kind` got.
static tecs_platform_event through_sdl(SDL_Event event, tecs_platform_event_kind kind)
{
    int before = seen[kind];
    assert_true(SDL_PushEvent(&event));
    step();
    assert_int_equal(seen[kind], before + 1);
    return latest[kind];
}

static tecs_platform_event scroll(float amount, SDL_MouseWheelDirection direction)
{
    return through_sdl(
        (SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .y = amount, .direction = direction}},
        TECS_EVENT_MOUSE_WHEEL);
}

static void the_wheel_is_positive_away_under_natural_scrolling(void **state)
{
    (void)state;
    start_headless();
    record_events();
    assert_true(scroll(-2, SDL_MOUSEWHEEL_FLIPPED).flipped);
    assert_float_equal(tecs_input_mouse(input).wheel_y, 2, 0);
    assert_int_equal(tecs_input_mouse(input).wheel_ticks_y, 2);
    assert_int_equal(scroll(0.75F, SDL_MOUSEWHEEL_NORMAL).wheel_ticks_y, 0);
    assert_int_equal(scroll(0.75F, SDL_MOUSEWHEEL_NORMAL).wheel_ticks_y, 1);
    assert_int_equal(scroll(-1, SDL_MOUSEWHEEL_NORMAL).wheel_ticks_y, -1);
}

static void touches_and_pens_are_translated(void **state)
{
    (void)state;
    start_headless();
    record_events();
    tecs_platform_event touch =
        through_sdl((SDL_Event){.tfinger = {SDL_EVENT_FINGER_DOWN, .touchID = UINT64_MAX,
                                    .fingerID = 3, .x = 0.25F, .y = 0.5F, .pressure = 1}},
            TECS_EVENT_FINGER_DOWN);
    assert_true(touch.touch_device == UINT64_MAX && touch.finger == 3);
    assert_true(touch.x == 320 && touch.y == 360 && touch.normal_x == 0.25F);

    tecs_platform_event click =
        through_sdl((SDL_Event){.button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_TOUCH_MOUSEID,
                                    .button = SDL_BUTTON_RIGHT, .clicks = 2}},
            TECS_EVENT_MOUSE_DOWN);
    assert_true(click.synthetic && click.button == TECS_MOUSE_RIGHT && click.clicks == 2);

    tecs_platform_event pen = through_sdl(
        (SDL_Event){.paxis = {SDL_EVENT_PEN_AXIS, .x = 9, .axis = SDL_PEN_AXIS_XTILT, .value = 30}},
        TECS_EVENT_PEN_AXIS);
    assert_true(pen.x == 9 && pen.axis == SDL_PEN_AXIS_XTILT && pen.value == 30);
}

static void text_devices_and_the_rest_are_translated(void **state)
{
    (void)state;
    start_headless();
    record_events();
    const char *const candidates[] = {"你", "泥"};
    assert_string_equal(
        through_sdl((SDL_Event){.edit_candidates = {SDL_EVENT_TEXT_EDITING_CANDIDATES,
                                    .candidates = candidates, .num_candidates = 2}},
            TECS_EVENT_TEXT_CANDIDATES)
            .text,
        "你\n泥");
    assert_string_equal(
        through_sdl((SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = "é"}}, TECS_EVENT_TEXT_INPUT)
            .text,
        "é");
    assert_string_equal(through_sdl((SDL_Event){.drop = {SDL_EVENT_DROP_FILE, .data = "a.png"}},
                            TECS_EVENT_DROP_FILE)
                            .text,
        "a.png");
    SDL_Event stick = {.gaxis = {SDL_EVENT_GAMEPAD_AXIS_MOTION, .value = SDL_JOYSTICK_AXIS_MIN}};
    assert_true(through_sdl(stick, TECS_EVENT_GAMEPAD_AXIS).value == -1);
    SDL_Event custom = {.user = {SDL_EVENT_USER + 4, .code = 7}};
    assert_int_equal(through_sdl(custom, TECS_EVENT_USER).data1, 7);
    assert_int_equal(through_sdl((SDL_Event){SDL_EVENT_LOCALE_CHANGED}, TECS_EVENT_UNKNOWN).data1,
        SDL_EVENT_LOCALE_CHANGED);
    (void)through_sdl((SDL_Event){SDL_EVENT_LOW_MEMORY}, TECS_EVENT_LOW_MEMORY);
    assert_int_equal(seen[TECS_EVENT_UNKNOWN], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(each_event_is_folded_and_then_emitted_in_ingress),
        app_test(what_arrives_during_an_update_waits_for_the_next),
        app_test(input_is_folded_with_ingress_disabled),
        app_test(text_is_copied_and_the_time_is_stamped),
        app_test(a_full_queue_refuses_more_but_loses_no_release),
        app_test(text_past_the_limit_is_refused),
        app_test(a_flood_of_motion_is_merged_without_loss),
        app_test(bad_events_are_refused),
        app_test(another_thread_may_push),
        app_test(the_wheel_is_positive_away_under_natural_scrolling),
        app_test(touches_and_pens_are_translated),
        app_test(text_devices_and_the_rest_are_translated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
