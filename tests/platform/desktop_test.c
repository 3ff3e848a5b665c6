/// A real window under a window manager, driven by real key and pointer events from xdotool.
#include "app/fixture.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "formats/image.h"
#include "platform/density.h"
#include "platform/window.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>

#define BASE TECS_INPUT_BASE

/// Only a failing test waits this long.
static const double patience_seconds = 30;

#define STEP_UNTIL(condition)                                         \
    for (double began = tecs_clock_seconds(); !(condition); step()) { \
        if (tecs_clock_seconds() - began > patience_seconds) {        \
            fail_msg("never happened: %s", #condition);               \
        }                                                             \
    }

/// In `command`, $window is the application's window.
static void xdotool(const char *command)
{
    Sint64 id = SDL_GetNumberProperty(
        SDL_GetWindowProperties(window->sdl), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    char line[512];
    (void)snprintf(line, sizeof line, "window=%lld; xdotool %s", (long long)id, command);
    assert_int_equal(system(line), 0);
}

static void open_window(tecs_app_desc desc)
{
    desc.window.width = desc.window.width != 0 ? desc.window.width : 320;
    desc.window.height = desc.window.height != 0 ? desc.window.height : 240;
    create(desc);
    record_events();
    assert_ok(tecs_app_start(app));
    if (!desc.window.hidden) {
        STEP_UNTIL(seen[TECS_EVENT_WINDOW_FOCUS_GAINED] > 0);
    }
}

static bool has_flags(SDL_WindowFlags flags)
{
    return (SDL_GetWindowFlags(window->sdl) & flags) == flags;
}

static uint64_t frames_drawn(void)
{
    return tecs_renderer_get_stats(tecs_app_renderer(app)).frames;
}

static void real_keys_reach_the_input_state(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    xdotool("keydown shift keydown a");
    STEP_UNTIL(tecs_key_pressed(input, TECS_KEY_A, BASE));
    assert_true(tecs_modifier_down(input, TECS_MODIFIER_SHIFT, BASE));
    assert_int_equal(latest[TECS_EVENT_KEY_DOWN].keycode, 'a');

    STEP_UNTIL(latest[TECS_EVENT_KEY_DOWN].repeated);
    assert_false(tecs_key_pressed(input, TECS_KEY_A, BASE));
    xdotool("keyup a keyup shift");
    STEP_UNTIL(tecs_key_released(input, TECS_KEY_LEFT_SHIFT, BASE));
    assert_false(tecs_key_down(input, TECS_KEY_A, BASE));
    assert_false(tecs_modifier_down(input, TECS_MODIFIER_SHIFT, BASE));
}

static void the_real_pointer_reaches_the_input_state(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    xdotool("mousemove --window $window 100 50 mousedown 3");
    STEP_UNTIL(tecs_mouse_pressed(input, TECS_MOUSE_RIGHT, BASE));
    assert_true(tecs_input_mouse(input).x == 100 && tecs_input_mouse(input).y == 50);
    xdotool("mouseup 3 click 4");
    STEP_UNTIL(tecs_input_mouse(input).wheel_ticks_y == 1);
    assert_false(tecs_mouse_down(input, TECS_MOUSE_RIGHT, BASE));

    assert_ok(tecs_window_set_cursor(window, TECS_CURSOR_CROSSHAIR));
    assert_ok(tecs_window_show_cursor(window, false));
    assert_false(SDL_CursorVisible());
    assert_ok(tecs_window_capture_mouse(window, true));
    assert_true(has_flags(SDL_WINDOW_MOUSE_CAPTURE));
    assert_ok(tecs_window_capture_mouse(window, false));
    assert_ok(tecs_window_set_relative_mouse(window, true));
    step();
    xdotool("mousemove_relative 7 0");
    STEP_UNTIL(tecs_input_mouse(input).delta_x == 7);
}

static void the_pointer_is_in_pixels_of_a_fixed_target(void **state)
{
    (void)state;
    // Scaled by 3 to 300 by 150, which leaves margins of 10 and 45.
    open_window((tecs_app_desc){.renderer.resolution = tecs_resolution_of(100, 50)});
    xdotool("mousemove --window $window 70 75");
    STEP_UNTIL(SDL_fabsf(tecs_input_mouse(input).x - 20) < 0.01F);
    assert_float_equal(tecs_input_mouse(input).y, 10, 0.01F);

    assert_ok(tecs_window_warp_mouse(window, 50.1F, 30.1F));
    STEP_UNTIL(SDL_fabsf(tecs_input_mouse(input).x - 50) < 0.2F);
    xdotool("getmouselocation --shell >pointer");
    char expected[32];
    (void)snprintf(expected, sizeof expected, "X=%d\n", tecs_window_get_position(window).x + 160);
    assert_contains(scratch_read("pointer"), expected);
}

static void the_pointer_is_in_logical_units_at_a_high_density(void **state)
{
    (void)state;
    pixel_density = 2;
    open_window((tecs_app_desc){0});
    xdotool("mousemove --window $window 60 40 click 1");
    STEP_UNTIL(tecs_mouse_pressed(input, TECS_MOUSE_LEFT, BASE));
    tecs_point in_world = tecs_app_pointer_world(app);
    pixel_density = 1;
    assert_true(tecs_input_mouse(input).x == 60 && tecs_input_mouse(input).y == 40);
    assert_float_equal(in_world.x, 120, 0.01F);
    assert_float_equal(in_world.y, 80, 0.01F);
}

static void the_frame_follows_a_resize(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    xdotool("windowsize $window 401 303");
    STEP_UNTIL(
        tecs_app_target_size(app).width == 401 && latest[TECS_EVENT_WINDOW_RESIZED].data1 == 401);
    assert_int_equal(tecs_window_get_size(window).height, 303);
    assert_int_equal(tecs_window_get_pixel_size(window).height, 303);
    assert_int_equal(latest[TECS_EVENT_WINDOW_RESIZED].which, tecs_window_id(window));

    xdotool("windowsize $window 1 1");
    STEP_UNTIL(tecs_app_target_size(app).width < 401);
    uint64_t before = frames_drawn();
    STEP_UNTIL(frames_drawn() > before);
}

static void minimising_releases_keys_and_keeps_the_game_going(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    xdotool("keydown w");
    STEP_UNTIL(tecs_key_down(input, TECS_KEY_W, BASE));
    xdotool("windowminimize $window");
    STEP_UNTIL(seen[TECS_EVENT_WINDOW_MINIMIZED] > 0 && seen[TECS_EVENT_WINDOW_FOCUS_LOST] > 0);
    bool still_down = tecs_key_down(input, TECS_KEY_W, BASE);
    xdotool("keyup w");
    assert_false(still_down);

    double elapsed = tecs_app_get_status(app).elapsed;
    step();
    assert_true(tecs_app_get_status(app).elapsed > elapsed);
    xdotool("windowactivate $window");
    STEP_UNTIL(seen[TECS_EVENT_WINDOW_RESTORED] > 0);
    uint64_t before = frames_drawn();
    STEP_UNTIL(frames_drawn() > before);
}

static void closing_the_window_ends_the_loop(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    xdotool("key alt+F4");
    double began = tecs_clock_seconds();
    while (tecs_app_step(app)) {
        assert_true(tecs_clock_seconds() - began < patience_seconds);
    }
    assert_int_equal(seen[TECS_EVENT_WINDOW_CLOSE_REQUESTED], 1);
    assert_int_equal(seen[TECS_EVENT_QUIT], 1);
    assert_ok(tecs_app_stop(app));
}

static void options_reach_the_desktop(void **state)
{
    (void)state;
    uint8_t red[] = {255, 0, 0, 255};
    void *png = NULL;
    size_t size = 0;
    assert_ok(tecs_png_encode(&(tecs_bitmap){1, 1, red}, &png, &size));
    assert_ok(tecs_file_write_atomic("icon.png", png, size));
    tecs_free(png);

    open_window((tecs_app_desc){.window = {.title = "Größe",
                                    .placed = true,
                                    .x = 40,
                                    .y = 60,
                                    .fixed_size = true,
                                    .borderless = true,
                                    .always_on_top = true,
                                    .hidden = true,
                                    .icon = "icon.png"}});
    assert_true(has_flags(SDL_WINDOW_HIDDEN | SDL_WINDOW_BORDERLESS | SDL_WINDOW_ALWAYS_ON_TOP |
        SDL_WINDOW_HIGH_PIXEL_DENSITY));
    assert_false(has_flags(SDL_WINDOW_RESIZABLE));
    step();
    assert_ok(tecs_window_show(window));
    STEP_UNTIL(seen[TECS_EVENT_WINDOW_FOCUS_GAINED] > 0);
    assert_int_equal(tecs_window_get_position(window).x, 40);
    assert_int_equal(tecs_window_get_position(window).y, 60);
    xdotool("getwindowname $window >title");
    assert_string_equal(scratch_read("title"), "Größe\n");
}

static void setters_change_the_real_window(void **state)
{
    (void)state;
    open_window((tecs_app_desc){.window = {.borderless = true, .min_width = 200}});
    assert_ok(tecs_window_set_title(window, "second"));
    assert_ok(tecs_window_set_size(window, 100, 120));
    assert_ok(tecs_window_set_position(window, 30, 50));
    assert_ok(tecs_window_sync(window));
    STEP_UNTIL(
        tecs_window_get_size(window).width == 200 && tecs_window_get_position(window).x == 30);
    assert_int_equal(tecs_window_safe_area(window).height, 120);
    assert_float_equal(tecs_window_pixel_density(window), 1, 0);
    assert_true(tecs_window_display_scale(window) > 0);
    xdotool("getwindowname $window >title");
    assert_string_equal(scratch_read("title"), "second\n");

    assert_int_equal(tecs_window_center(window, 2), TECS_ERR_NOT_FOUND);
    assert_ok(tecs_window_center(window, 1));
    STEP_UNTIL(tecs_window_get_position(window).x == (1280 - 200) / 2);
    assert_ok(tecs_window_set_fullscreen(window, true));
    STEP_UNTIL(tecs_app_target_size(app).width == 1280);
}

static void the_clipboard_is_the_desktops(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    assert_ok(tecs_clipboard_set("naïve"));
    assert_true(SDL_HasClipboardText());
    assert_string_equal(tecs_clipboard_get(), "naïve");
    STEP_UNTIL(seen[TECS_EVENT_CLIPBOARD_UPDATE] > 0);
}

static void a_message_box_waits_to_be_dismissed(void **state)
{
    (void)state;
    open_window((tecs_app_desc){0});
    // The box may have the focus before it takes keys, so the user keeps trying.
    FILE *user = popen("for try in $(seq 300); do [ -e dismissed ] && break; sleep 0.1; "
                       "xdotool getactivewindow getwindowname >>titles; "
                       "grep -q Notice titles && xdotool key Return; done",
        "r");
    tecs_result result = tecs_message_box("Notice", "Saved.");
    scratch_write("dismissed", "");
    (void)pclose(user);
    assert_ok(result);
    assert_contains(scratch_read("titles"), "Notice");
}

static tecs_result keep_dt(tecs_world *own, double dt, void *user)
{
    (void)own;
    *(double *)user = dt;
    return TECS_OK;
}

static tecs_result load_slowly(tecs_world *own, tecs_app *application, void *user)
{
    (void)own;
    (void)application;
    (void)user;
    SDL_Delay(100);
    return TECS_OK;
}

static void wall_time_is_capped_and_leaves_out_loading_and_the_background(void **state)
{
    (void)state;
    double dt = 0;
    start((tecs_app_desc){.plugin = load_slowly, .window = {.width = 64, .height = 64}});
    add_system(TECS_PHASE_UPDATE, keep_dt, &dt);
    step();
    assert_true(dt == 1.0 / 60);
    SDL_Delay(300);
    step();
    assert_true(dt == TECS_MAX_FRAME_TIME);

    PUSH(.kind = TECS_EVENT_APP_DID_ENTER_BACKGROUND);
    uint64_t before = frames_drawn();
    step();
    SDL_Delay(100);
    assert_int_equal(frames_drawn(), before);
    PUSH(.kind = TECS_EVENT_APP_DID_ENTER_FOREGROUND);
    step();
    assert_true(dt == 1.0 / 60);
}

/// What the X server shows at a point of the window, as 0xRRGGBB.
static unsigned long shown_at(int x, int y)
{
    enum {
        Z_PIXMAP = 2
    };
    typedef void *get_image_fn(void *, unsigned long, int, int, unsigned, unsigned, long, int);
    SDL_SharedObject *xlib = SDL_LoadObject("libX11.so.6");
    assert_non_null(xlib);
    SDL_PropertiesID native = SDL_GetWindowProperties(window->sdl);
    void *image = ((get_image_fn *)SDL_LoadFunction(xlib, "XGetImage"))(
        SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL),
        (unsigned long)SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0), x, y, 1,
        1, -1, Z_PIXMAP);
    assert_non_null(image);
    unsigned long pixel =
        ((unsigned long (*)(void *, int, int))SDL_LoadFunction(xlib, "XGetPixel"))(image, 0, 0);
    ((int (*)(void *))SDL_LoadFunction(xlib, "XDestroyImage"))(image);
    SDL_UnloadObject(xlib);
    return pixel & 0xFFFFFF;
}

static tecs_result hold_update(tecs_world *own, double dt, void *held)
{
    (void)own;
    (void)dt;
    while (*(bool *)held) {
        TECS_TRY(tecs_io_sleep(0.001));
    }
    return TECS_OK;
}

static void a_parked_window_stays_alive_and_shows_the_last_frame(void **state)
{
    (void)state;
    static bool held;
    open_window((tecs_app_desc){0});
    add_system(TECS_PHASE_UPDATE, hold_update, &held);
    assert_ok(tecs_renderer_set_background(tecs_app_renderer(app), 1, 0, 0));
    STEP_UNTIL(shown_at(10, 10) == 0xFF0000);

    held = true;
    tecs_app_status before = tecs_app_get_status(app);
    assert_ok(tecs_renderer_set_background(tecs_app_renderer(app), 0, 0, 1));
    step();
    xdotool("key a windowsize $window 640 480");
    STEP_UNTIL(tecs_window_get_size(window).width == 640 && shown_at(400, 300) == 0xFF0000);
    assert_int_equal(tecs_app_get_status(app).frame, before.frame);
    assert_true(tecs_app_get_status(app).elapsed == before.elapsed);

    held = false;
    STEP_UNTIL(tecs_app_get_status(app).frame > before.frame);
    assert_int_equal(seen[TECS_EVENT_KEY_DOWN], 0);
    before = tecs_app_get_status(app);
    step();
    assert_true(tecs_key_pressed(input, TECS_KEY_A, BASE));
    assert_float_equal(tecs_app_get_status(app).elapsed - before.elapsed, 1.0 / 60, 1e-6);
    STEP_UNTIL(shown_at(400, 300) == 0x0000FF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(real_keys_reach_the_input_state),
        app_test(the_real_pointer_reaches_the_input_state),
        app_test(the_pointer_is_in_pixels_of_a_fixed_target),
        app_test(the_pointer_is_in_logical_units_at_a_high_density),
        app_test(the_frame_follows_a_resize),
        app_test(minimising_releases_keys_and_keeps_the_game_going),
        app_test(a_parked_window_stays_alive_and_shows_the_last_frame),
        app_test(closing_the_window_ends_the_loop),
        app_test(options_reach_the_desktop),
        app_test(setters_change_the_real_window),
        app_test(the_clipboard_is_the_desktops),
        app_test(a_message_box_waits_to_be_dismissed),
        app_test(wall_time_is_capped_and_leaves_out_loading_and_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
