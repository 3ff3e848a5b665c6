/// Gamepads, through SDL's virtual devices and through pushed events alone.
#include "app/fixture.h"

#include <SDL3/SDL.h>
#include <math.h>

#define BASE TECS_INPUT_BASE
#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-3F)
#define device_test(test) cmocka_unit_test_setup_teardown(test, enter, leave)

static Uint16 motors[2];

static bool SDLCALL record_rumble(void *user, Uint16 low, Uint16 high)
{
    (void)user;
    motors[0] = low;
    motors[1] = high;
    return true;
}

static int enter(void **state)
{
    int result = fixture_enter(state);
    start_headless();
    // Whatever is plugged into this machine stays out of the test.
    assert_true(SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678"));
    assert_true(SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"));
    assert_true(SDL_InitSubSystem(SDL_INIT_GAMEPAD));
    return result;
}

static int leave(void **state)
{
    int result = fixture_leave(state);
    SDL_Quit();
    return result;
}

/// It has every axis but the right trigger, and every button but those of the d-pad.
static SDL_JoystickID plug(const char *name)
{
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x1234;
    desc.product_id = 0x5678;
    desc.name = name;
    desc.naxes = TECS_AXIS_RIGHT_TRIGGER;
    desc.nbuttons = TECS_PAD_DPAD_UP;
    desc.axis_mask = (1U << desc.naxes) - 1;
    desc.button_mask = (1U << desc.nbuttons) - 1;
    desc.Rumble = record_rumble;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    assert_int_not_equal(id, 0);
    step();
    step();
    return id;
}

static void hold(SDL_JoystickID id, tecs_pad_button button, bool down)
{
    assert_true(SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), (int)button, down));
    step();
}

static void lean(SDL_JoystickID id, tecs_pad_axis axis, float value)
{
    assert_true(
        SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), (int)axis, (Sint16)(value * 32767)));
    step();
}

static float value_of(tecs_gamepad pad, tecs_pad_axis axis)
{
    return tecs_gamepad_value(input, pad, axis, TECS_DEAD_ZONE, BASE);
}

static void a_device_says_what_it_is(void **state)
{
    (void)state;
    record_events();
    SDL_JoystickID id = plug("Pad one");
    assert_int_equal(tecs_gamepad_count(input), 1);
    tecs_gamepad pad = tecs_gamepad_at(input, 0);
    tecs_gamepad_info info = tecs_gamepad_describe(input, pad);
    char guid[33];
    SDL_GUIDToString(SDL_GetGamepadGUIDForID(id), guid, sizeof guid);
    assert_true(info.connected && info.id == id);
    assert_string_equal(info.name, "Pad one");
    assert_string_equal(info.guid, guid);
    assert_true(tecs_gamepad_has_button(input, pad, TECS_PAD_START));
    assert_false(tecs_gamepad_has_button(input, pad, TECS_PAD_DPAD_LEFT));
    assert_true(tecs_gamepad_has_axis(input, pad, TECS_AXIS_LEFT_TRIGGER));
    assert_false(tecs_gamepad_has_axis(input, pad, TECS_AXIS_RIGHT_TRIGGER));
    assert_int_equal(tecs_gamepad_power(input, pad).percent, -1);
    assert_int_equal(seen[TECS_EVENT_GAMEPAD_ADDED], 1);
    assert_int_equal(seen[TECS_EVENT_UNKNOWN], 0);
}

static void buttons_and_axes_follow_the_device(void **state)
{
    (void)state;
    SDL_JoystickID id = plug("Pad");
    tecs_gamepad pad = tecs_gamepad_by_id(input, id);
    hold(id, TECS_PAD_EAST, true);
    assert_true(tecs_gamepad_pressed(input, pad, TECS_PAD_EAST, BASE));
    step();
    assert_true(tecs_gamepad_down(input, pad, TECS_PAD_EAST, BASE));
    assert_false(tecs_gamepad_pressed(input, pad, TECS_PAD_EAST, BASE));
    hold(id, TECS_PAD_EAST, false);
    assert_true(tecs_gamepad_released(input, pad, TECS_PAD_EAST, BASE));

    lean(id, TECS_AXIS_LEFT_X, -1);
    assert_near(value_of(pad, TECS_AXIS_LEFT_X), -1);
    lean(id, TECS_AXIS_LEFT_X, 0.12F);
    assert_true(value_of(pad, TECS_AXIS_LEFT_X) == 0);
    // Each axis is inside the zone, and the stick is outside it.
    lean(id, TECS_AXIS_LEFT_Y, 0.12F);
    assert_near(value_of(pad, TECS_AXIS_LEFT_X), (0.1697F - 0.15F) / 0.85F * 0.7071F);
    lean(id, TECS_AXIS_LEFT_TRIGGER, 1);
    assert_near(value_of(pad, TECS_AXIS_LEFT_TRIGGER), 1);
    lean(id, TECS_AXIS_LEFT_TRIGGER, 0);
    assert_near(value_of(pad, TECS_AXIS_LEFT_TRIGGER), 0.35F / 0.85F);
}

static void an_unplugged_pad_is_neutral_for_good(void **state)
{
    (void)state;
    SDL_JoystickID first = plug("First");
    SDL_JoystickID second = plug("Second");
    tecs_gamepad pad = tecs_gamepad_at(input, 0);
    hold(first, TECS_PAD_SOUTH, true);
    lean(first, TECS_AXIS_RIGHT_Y, 1);
    assert_true(SDL_DetachVirtualJoystick(first));
    step();
    assert_true(tecs_gamepad_released(input, pad, TECS_PAD_SOUTH, BASE));
    assert_int_equal(tecs_gamepad_by_id(input, first).serial, 0);

    SDL_JoystickID again = plug("First");
    hold(again, TECS_PAD_SOUTH, true);
    assert_int_equal(tecs_gamepad_describe(input, tecs_gamepad_at(input, 0)).id, second);
    assert_true(tecs_gamepad_down(input, tecs_gamepad_at(input, 1), TECS_PAD_SOUTH, BASE));
    assert_false(tecs_gamepad_describe(input, pad).connected);
    assert_false(tecs_gamepad_down(input, pad, TECS_PAD_SOUTH, BASE));
    assert_true(value_of(pad, TECS_AXIS_RIGHT_Y) == 0);
    assert_int_equal(tecs_gamepad_rumble(input, pad, 1, 1, 1), TECS_ERR_DEVICE);
}

static void rumble_reaches_the_motors(void **state)
{
    (void)state;
    tecs_gamepad pad = tecs_gamepad_by_id(input, plug("Pad"));
    assert_ok(tecs_gamepad_rumble(input, pad, 1, 0.5F, 10));
    assert_true(motors[0] == 65535 && motors[1] == 32767);
    assert_ok(tecs_gamepad_rumble(input, pad, 1, 1, 0));
    assert_true(motors[0] == 0 && motors[1] == 0);
    assert_int_equal(tecs_gamepad_rumble(input, pad, NAN, 0, 1), TECS_ERR_ARGUMENT);
    assert_int_equal(tecs_gamepad_rumble(input, pad, 0, 0, -1), TECS_ERR_ARGUMENT);
}

static void places_are_limited_and_used_again(void **state)
{
    (void)state;
    start_headless();
    for (uint32_t id = 1; id <= TECS_MAX_GAMEPADS + 1; id++) {
        PUSH(.kind = TECS_EVENT_GAMEPAD_ADDED, .which = id);
    }
    step();
    assert_int_equal(tecs_gamepad_count(input), TECS_MAX_GAMEPADS);
    tecs_gamepad old = tecs_gamepad_by_id(input, 1);
    PUSH(.kind = TECS_EVENT_GAMEPAD_BUTTON_DOWN, .which = 1);
    PUSH(.kind = TECS_EVENT_GAMEPAD_REMOVED, .which = 1);
    PUSH(.kind = TECS_EVENT_GAMEPAD_ADDED, .which = 1);
    PUSH(.kind = TECS_EVENT_GAMEPAD_BUTTON_DOWN, .which = 1, .button = 4000);
    PUSH(.kind = TECS_EVENT_GAMEPAD_AXIS, .which = 1, .axis = 4000);
    PUSH(.kind = TECS_EVENT_GAMEPAD_AXIS, .which = 1, .value = 1e30F);
    step();
    tecs_gamepad fresh = tecs_gamepad_at(input, TECS_MAX_GAMEPADS - 1);
    assert_false(tecs_gamepad_pressed(input, fresh, TECS_PAD_SOUTH, BASE));
    assert_near(value_of(fresh, TECS_AXIS_LEFT_X), 1);
    assert_true(value_of(old, TECS_AXIS_LEFT_X) == 0);
}

static tecs_result note_jump(tecs_world *own, double dt, void *user)
{
    (void)dt;
    (void)user;
    const tecs_input *state = tecs_input_of(own);
    note((char[]){tecs_action_pressed(state, "jump", BASE) ? 'p' : '-',
        tecs_action_released(state, "jump", BASE) ? 'r' : '-',
        tecs_gamepad_pressed(state, tecs_gamepad_at(state, 0), TECS_PAD_SOUTH, BASE) ? 's' : '-',
        '\0'});
    return TECS_OK;
}

static void a_tap_between_fixed_steps_shows_in_exactly_one(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES, .world.timestep = 0.25});
    assert_ok(tecs_world_set_time_scale(world, 0.25));
    assert_ok(tecs_action_bind(input, "jump", (const char *[]){"key:Space", "pad:south", NULL}));
    add_system(TECS_PHASE_FIXED_UPDATE, note_jump, NULL);
    PUSH(.kind = TECS_EVENT_GAMEPAD_BUTTON_DOWN, .button = TECS_PAD_SOUTH);
    step();
    PUSH(.kind = TECS_EVENT_GAMEPAD_BUTTON_UP, .button = TECS_PAD_SOUTH);
    for (int frame = 1; frame < 8; frame++) {
        step();
    }
    assert_string_equal(journal, "prs ---");
}

static void a_null_input_reads_nothing(void **state)
{
    (void)state;
    assert_int_equal(tecs_gamepad_count(NULL), 0);
    assert_false(tecs_gamepad_pressed(NULL, (tecs_gamepad){1}, TECS_PAD_SOUTH, BASE));
    assert_false(tecs_action_pressed(NULL, "jump", BASE));
    assert_true(tecs_action_vector(NULL, "a", "b", "c", NULL, BASE).x == 0);
    assert_int_equal(tecs_input_touches(NULL, BASE).count, 0);
    assert_string_equal(tecs_input_typing(NULL).text, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_device_says_what_it_is),
        device_test(buttons_and_axes_follow_the_device),
        device_test(an_unplugged_pad_is_neutral_for_good),
        device_test(rumble_reaches_the_motors),
        app_test(places_are_limited_and_used_again),
        app_test(a_tap_between_fixed_steps_shows_in_exactly_one),
        app_test(a_null_input_reads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
