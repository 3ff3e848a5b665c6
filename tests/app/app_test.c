/// The application without a GPU: its life, its loop, crashes and the imaginary window.
#include "app/fixture.h"

#include <SDL3/SDL_init.h>
#include <SDL3/SDL_log.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static tecs_result note_plugin(tecs_world *own, tecs_app *application, void *user)
{
    note("plugin");
    assert_ptr_equal(tecs_app_of(own), application);
    assert_int_equal(tecs_app_get_status(application).state, TECS_APP_RUNNING);
    return user != NULL ? failing(own, 0, user) : TECS_OK;
}

static void note_each_stage(void)
{
    add_system(TECS_PHASE_STARTUP, noting, "startup");
    add_system(TECS_PHASE_UPDATE, noting, "update");
    add_system(TECS_PHASE_SHUTDOWN, noting, "shutdown");
}

static void start_debugging(void)
{
    start((tecs_app_desc){.headless = true, .debug = true, .max_frames = MANY_FRAMES});
}

static void creating_copies_the_options_and_opens_nothing(void **state)
{
    (void)state;
    char title[] = "mine";
    create((tecs_app_desc){.window.title = title, .log_file = "log.jsonl"});
    title[0] = 'X';
    assert_string_equal(tecs_window_get_title(window), "mine");
    assert_int_equal(tecs_app_get_status(app).state, TECS_APP_CREATED);
    assert_int_equal(SDL_WasInit(0), 0);
    assert_int_not_equal(access("log.jsonl", F_OK), 0);
}

static void options_have_defaults(void **state)
{
    (void)state;
    create((tecs_app_desc){0});
    const tecs_app_desc *options = tecs_app_options(app);
    assert_true(options->world.timestep == 1.0 / 60);
    assert_int_equal(options->world.fixed_max_steps, 10);
    assert_int_equal(options->world.max_entities, 1 << 20);
    assert_int_equal(options->frames_in_flight, 2);
    assert_int_equal(options->max_frames, 0);
    assert_string_equal(tecs_window_get_title(window), "tecs");
    assert_int_equal(tecs_window_get_size(window).width, 1280);
    assert_int_equal(tecs_window_get_size(window).height, 720);
}

static void bad_options_are_refused_by_name(void **state)
{
    (void)state;
    const struct {
        tecs_app_desc desc;
        const char *message;
    } cases[] = {
        {{.frames_in_flight = 4}, "framesInFlight"},
        {{.present_mode = (tecs_present_mode)3}, "presentMode"},
        {{.log_level = (tecs_log_level)8}, "log level"},
        {{.headless = true, .screenshot = "a.png"}, "use offscreen"},
        {{.window.width = -1}, "width"},
        {{.window = {.min_height = 9, .max_height = 8}}, "minHeight is 9"},
        {{.world.timestep = -1}, "timestep"},
        {{.renderer.resolution = {.width = 100}}, "resolution"},
    };
    for (size_t i = 0; i < TECS_COUNT_OF(cases); i++) {
        assert_null(tecs_app_create(&cases[i].desc));
        assert_contains(tecs_last_error(), cases[i].message);
    }
}

static void note_release(void *user)
{
    (void)user;
    note("release");
}

static void a_headless_run_is_one_frame_in_order(void **state)
{
    (void)state;
    create((tecs_app_desc){.headless = true, .plugin = note_plugin, .release = note_release});
    note_each_stage();
    assert_ok(tecs_app_run(app));
    assert_int_equal(tecs_app_get_status(app).state, TECS_APP_STOPPED);
    assert_ok(tecs_app_stop(app));
    assert_int_equal(tecs_app_start(app), TECS_ERR_STATE);
    create((tecs_app_desc){0});
    assert_string_equal(journal, "plugin startup update shutdown release");
}

static void headless_frames_last_one_timestep_and_use_no_video(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = 6, .world.timestep = 0.5});
    assert_int_equal(SDL_WasInit(SDL_INIT_VIDEO), 0);
    assert_null(tecs_app_renderer(app));
    assert_ok(tecs_app_run(app));
    assert_int_equal(tecs_app_get_status(app).frame, 6);
    assert_true(tecs_app_get_status(app).elapsed == 3);
    assert_int_equal(tecs_world_fixed_timing(world).steps, 6);
}

static tecs_result request_quit(tecs_world *own, double dt, void *user)
{
    (void)dt;
    (void)user;
    tecs_app_request_quit(tecs_app_of(own));
    return TECS_OK;
}

static void a_request_to_quit_lets_the_frame_finish(void **state)
{
    (void)state;
    start_headless();
    add_system(TECS_PHASE_FIRST, request_quit, NULL);
    add_system(TECS_PHASE_LAST, noting, "last");
    assert_false(tecs_app_step(app));
    assert_false(tecs_app_step(app));
    assert_string_equal(journal, "last");
}

static void a_signal_is_delivered_as_quit_and_ends_the_loop(void **state)
{
    (void)state;
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < TECS_COUNT_OF(signals); i++) {
        (void)signal(signals[i], SIG_DFL);
        start_headless();
        record_events();
        step();
        assert_int_equal(raise(signals[i]), 0);
        assert_int_equal(raise(signals[i]), 0);
        assert_false(tecs_app_step(app));
        assert_int_equal(seen[TECS_EVENT_QUIT], i + 1);
        assert_ok(tecs_app_stop(app));
        assert_true(signal(signals[i], SIG_DFL) == SIG_DFL);
    }
}

static void suspension_stops_updates_until_the_foreground(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES, .world.timestep = 1});
    record_events();
    PUSH(.kind = TECS_EVENT_APP_DID_ENTER_BACKGROUND);
    step();
    assert_int_equal(seen[TECS_EVENT_APP_DID_ENTER_BACKGROUND], 1);
    PUSH(.kind = TECS_EVENT_USER);
    step();
    step();
    tecs_app_status status = tecs_app_get_status(app);
    assert_true(status.suspended && status.frame == 3 && status.elapsed == 1);

    PUSH(.kind = TECS_EVENT_APP_DID_ENTER_FOREGROUND);
    step();
    status = tecs_app_get_status(app);
    assert_true(!status.suspended && status.elapsed == 2);
    assert_int_equal(seen[TECS_EVENT_USER], 1);

    PUSH(.kind = TECS_EVENT_APP_WILL_ENTER_BACKGROUND);
    step();
    PUSH(.kind = TECS_EVENT_QUIT);
    assert_false(tecs_app_step(app));
}

static void a_crash_ends_the_run_at_once(void **state)
{
    (void)state;
    create((tecs_app_desc){.headless = true, .max_frames = 5});
    add_system(TECS_PHASE_FIRST, failing, "boom");
    note_each_stage();
    assert_int_equal(tecs_app_run(app), TECS_ERR_CALLBACK);
    assert_contains(tecs_last_error(), "boom");
    assert_string_equal(journal, "startup boom shutdown");
    assert_contains(tecs_app_crashed(app), "boom");
    assert_contains(logged, "boom");
    assert_int_equal(tecs_app_clear_crash(app), TECS_ERR_STATE);
    assert_contains(tecs_last_error(), "unless debug or watch is set");
}

static void a_failed_plugin_skips_startup_but_not_shutdown(void **state)
{
    (void)state;
    create((tecs_app_desc){.headless = true, .plugin = note_plugin, .user = "boom"});
    note_each_stage();
    assert_int_equal(tecs_app_run(app), TECS_ERR_CALLBACK);
    assert_string_equal(journal, "plugin boom shutdown");
}

static tecs_result fail_to_observe(tecs_world *own, const void *payload, void *user)
{
    (void)payload;
    return failing(own, 0, user);
}

static void with_debug_a_crash_stops_game_code_and_input_goes_on(void **state)
{
    (void)state;
    start_debugging();
    observe(TECS_EVENT_KEY_DOWN, fail_to_observe, "boom");
    add_system(TECS_PHASE_UPDATE, noting, "update");
    add_system(TECS_PHASE_SHUTDOWN, failing, "second");
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_B);
    step();
    assert_true(tecs_key_down(input, TECS_KEY_B, TECS_INPUT_BASE));
    PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_C);
    step();
    assert_true(tecs_key_pressed(input, TECS_KEY_C, TECS_INPUT_BASE));
    assert_true(tecs_app_get_status(app).elapsed == 0);

    PUSH(.kind = TECS_EVENT_QUIT);
    assert_int_equal(tecs_app_run(app), TECS_ERR_CALLBACK);
    assert_string_equal(journal, "boom second");
    assert_null(strstr(tecs_app_crashed(app), "second"));
    assert_contains(logged, "second");
}

static void clearing_a_crash_resumes_where_the_start_left_off(void **state)
{
    (void)state;
    create((tecs_app_desc){
        .headless = true, .debug = true, .max_frames = 2, .plugin = note_plugin, .user = "boom"});
    note_each_stage();
    assert_int_equal(tecs_app_clear_crash(app), TECS_ERR_STATE);
    assert_ok(tecs_app_start(app));
    step();
    assert_ok(tecs_app_clear_crash(app));
    assert_null(tecs_app_crashed(app));
    assert_ok(tecs_app_run(app));
    assert_string_equal(journal, "plugin boom startup update shutdown");
}

static void a_failed_step_of_shutdown_skips_no_other(void **state)
{
    (void)state;
    start_headless();
    add_system(TECS_PHASE_PRE_SHUTDOWN, failing, "one");
    add_system(TECS_PHASE_SHUTDOWN, failing, "two");
    add_system(TECS_PHASE_POST_SHUTDOWN, noting, "three");
    assert_int_equal(tecs_app_stop(app), TECS_ERR_CALLBACK);
    assert_int_equal(tecs_app_stop(app), TECS_ERR_CALLBACK);
    assert_string_equal(journal, "one two three");
    assert_int_equal(SDL_WasInit(0), 0);
}

static void shutdown_runs_after_a_failed_start(void **state)
{
    (void)state;
    create((tecs_app_desc){.headless = true, .plugin = note_plugin, .window.icon = "absent.png"});
    note_each_stage();
    assert_int_equal(tecs_app_start(app), TECS_ERR_NOT_FOUND);
    assert_contains(tecs_last_error(), "window icon: cannot read 'absent.png'");
    assert_string_equal(journal, "shutdown");
    assert_int_equal(tecs_app_get_status(app).state, TECS_APP_STOPPED);
    assert_int_equal(SDL_WasInit(0), 0);
}

static tecs_result reenter(tecs_world *own, double dt, void *user)
{
    (void)own;
    (void)dt;
    (void)user;
    bool refused = !tecs_app_step(app) && tecs_app_stop(app) == TECS_ERR_STATE &&
        tecs_app_run(app) == TECS_ERR_STATE && tecs_app_destroy(app) == TECS_ERR_STATE;
    note(refused ? "refused" : "allowed");
    return TECS_OK;
}

static void the_loop_cannot_be_entered_twice(void **state)
{
    (void)state;
    start_headless();
    add_system(TECS_PHASE_UPDATE, reenter, NULL);
    step();
    assert_string_equal(journal, "refused");

    tecs_app *second = tecs_app_create(&(tecs_app_desc){.headless = true});
    assert_int_equal(tecs_app_start(second), TECS_ERR_STATE);
    assert_ok(tecs_app_destroy(second));
    step();
}

static void only_the_application_destroys_its_world(void **state)
{
    (void)state;
    start_headless();
    assert_int_equal(tecs_world_destroy(world), TECS_ERR_STATE);
    assert_contains(tecs_last_error(), "destroy the application");
    step();
}

static void the_log_file_holds_the_run_down_to_its_level(void **state)
{
    (void)state;
    create((tecs_app_desc){.headless = true, .log_file = "run.jsonl", .log_level = TECS_LOG_ERROR});
    add_system(TECS_PHASE_POST_SHUTDOWN, failing, "last words");
    assert_int_equal(tecs_app_run(app), TECS_ERR_CALLBACK);
    assert_false(tecs_logger_enabled(NULL, TECS_LOG_WARN));
    assert_contains(scratch_read("run.jsonl"), "\"logger\":\"tecs.app\"");
    assert_contains(scratch_read("run.jsonl"), "last words");
}

static void debug_checks_the_world_and_logs_to_the_writable_folder(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .debug = true, .name = "../My Game"});
    assert_true(tecs_world_options(world)->checked);
    tecs_log(NULL, TECS_LOG_INFO, "hello");
    assert_contains(scratch_read("tecs/_._My Game/log.jsonl"), "hello");
}

static void keep_sdl_line(void *user, int category, SDL_LogPriority priority, const char *message)
{
    (void)user;
    (void)category;
    note(priority == SDL_LOG_PRIORITY_TRACE ? message : "wrong priority");
}

static void a_running_application_logs_through_sdl(void **state)
{
    (void)state;
    tecs_log_set_sink(NULL, NULL);
    start((tecs_app_desc){.headless = true, .log_level = TECS_LOG_TRACE});
    SDL_SetLogOutputFunction(keep_sdl_line, NULL);
    tecs_log(tecs_logger_get("game"), TECS_LOG_TRACE, "100%%");
    SDL_SetLogOutputFunction(SDL_GetDefaultLogOutputFunction(), NULL);
    assert_string_equal(journal, "game: 100%");
}

static void an_imaginary_window_keeps_its_state_and_reports_changes(void **state)
{
    (void)state;
    start((tecs_app_desc){.headless = true, .max_frames = MANY_FRAMES, .window.max_width = 800});
    record_events();
    assert_int_equal(tecs_window_id(window), 0);
    assert_int_equal(tecs_window_get_size(window).width, 800);
    assert_ok(tecs_window_set_size(window, 300, 200));
    assert_ok(tecs_window_set_position(window, 5, 6));
    assert_ok(tecs_window_warp_mouse(window, 30, 40));
    assert_int_equal(tecs_window_set_size(window, 0, 1), TECS_ERR_ARGUMENT);
    step();
    assert_int_equal(latest[TECS_EVENT_WINDOW_RESIZED].data2, 200);
    assert_int_equal(tecs_window_get_position(window).y, 6);
    assert_int_equal(tecs_app_target_size(app).width, 300);
    assert_float_equal(tecs_input_mouse(input).y, 40, 0);
}

static void with_no_display_the_clipboard_is_private_and_a_message_is_logged(void **state)
{
    (void)state;
    assert_null(tecs_clipboard_get());
    start_headless();
    assert_string_equal(tecs_clipboard_get(), "");
    assert_ok(tecs_clipboard_set("copied"));
    assert_ok(tecs_clipboard_set(tecs_clipboard_get()));
    assert_string_equal(tecs_clipboard_get(), "copied");
    assert_int_equal(tecs_message_box("Notice", "Saved."), TECS_ERR_DEVICE);
    assert_contains(logged, "Notice: Saved.");
}

static void flags_override_a_c_games_options(void **state)
{
    (void)state;
    tecs_app_desc desc = {.plugin = note_plugin, .max_frames = 9};
    assert_int_equal(
        tecs_app_main(3, (char *[]){"game", "--headless", "--frames=0", NULL}, &desc), 2);
    assert_int_equal(tecs_app_main(2, (char *[]){"game", "stray", NULL}, &desc), 2);
    assert_string_equal(journal, "");
    assert_int_equal(tecs_app_main(4, (char *[]){"game", "--headless", "--", "x", NULL}, &desc), 0);
    desc.user = "boom";
    assert_int_equal(tecs_app_main(2, (char *[]){"game", "--headless", NULL}, &desc), 1);
    assert_string_equal(journal, "plugin plugin boom");
}

static tecs_allocator real;
static int allocations;
static int failing_allocation;

static void *allocate_or_fail(size_t size, size_t alignment, void *user)
{
    return ++allocations == failing_allocation ? NULL : real.allocate(size, alignment, user);
}

static void *reallocate_or_fail(void *memory, size_t size, void *user)
{
    return ++allocations == failing_allocation ? NULL : real.reallocate(memory, size, user);
}

static void watch_allocations(int fail_at)
{
    real = tecs_allocator_get();
    allocations = 0;
    failing_allocation = fail_at;
    assert_ok(tecs_allocator_set(
        &(tecs_allocator){allocate_or_fail, reallocate_or_fail, real.release, real.user}));
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    start_headless();
    record_events();
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 4) {
            watch_allocations(0);
        }
        PUSH(.kind = TECS_EVENT_KEY_DOWN, .scancode = TECS_KEY_A);
        PUSH(.kind = TECS_EVENT_TEXT_INPUT, .text = "a");
        step();
    }
    assert_ok(tecs_allocator_set(NULL));
    assert_int_equal(allocations, 0);
}

static void each_failed_allocation_is_reported(void **state)
{
    (void)state;
    for (int fail_at = 1;; fail_at++) {
        watch_allocations(fail_at);
        app = tecs_app_create(&(tecs_app_desc){.headless = true, .world.max_entities = 64});
        tecs_result result = app != NULL ? tecs_app_run(app) : tecs_last_result();
        assert_ok(tecs_app_destroy(app));
        app = NULL;
        assert_ok(tecs_allocator_set(NULL));
        assert_int_equal(result, allocations < fail_at ? TECS_OK : TECS_ERR_MEMORY);
        if (result == TECS_OK) {
            break;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(creating_copies_the_options_and_opens_nothing),
        app_test(options_have_defaults),
        app_test(bad_options_are_refused_by_name),
        app_test(a_headless_run_is_one_frame_in_order),
        app_test(headless_frames_last_one_timestep_and_use_no_video),
        app_test(a_request_to_quit_lets_the_frame_finish),
        app_test(a_signal_is_delivered_as_quit_and_ends_the_loop),
        app_test(suspension_stops_updates_until_the_foreground),
        app_test(a_crash_ends_the_run_at_once),
        app_test(a_failed_plugin_skips_startup_but_not_shutdown),
        app_test(with_debug_a_crash_stops_game_code_and_input_goes_on),
        app_test(clearing_a_crash_resumes_where_the_start_left_off),
        app_test(a_failed_step_of_shutdown_skips_no_other),
        app_test(shutdown_runs_after_a_failed_start),
        app_test(the_loop_cannot_be_entered_twice),
        app_test(only_the_application_destroys_its_world),
        app_test(the_log_file_holds_the_run_down_to_its_level),
        app_test(debug_checks_the_world_and_logs_to_the_writable_folder),
        app_test(a_running_application_logs_through_sdl),
        app_test(an_imaginary_window_keeps_its_state_and_reports_changes),
        app_test(with_no_display_the_clipboard_is_private_and_a_message_is_logged),
        app_test(flags_override_a_c_games_options),
        app_test(a_steady_frame_allocates_nothing),
        app_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
