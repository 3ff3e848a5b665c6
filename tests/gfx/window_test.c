/// Drawing to a real window that is resized, hidden or minimised, and shown again.
#include "gfx/support.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>

static void settle(SDL_Window *window)
{
    (void)SDL_SyncWindow(window);
    SDL_PumpEvents();
    render();
}

TEST(resizing_and_hiding_lose_no_edit)
{
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("test", WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    assert_non_null(window);
    open_renderer(
        (tecs_renderer_desc){.window = window, .present_mode = SDL_GPU_PRESENTMODE_MAILBOX});
    tecs_entity box = spawn_box(10, 10, 4, 4, RED);
    settle(window);
    draw();
    assert_box(RED, 8, 8, 12, 12);

    assert_true(SDL_SetWindowSize(window, 300, 200));
    transform_of(box)->x = 250;
    settle(window);
    draw();
    assert_int_equal(picture.width, 300);
    assert_box(RED, 248, 8, 252, 12);

    assert_true(SDL_HideWindow(window));
    settle(window);
    uint64_t frames = tecs_renderer_get_stats(renderer).frames;
    transform_of(box)->x = 50;
    render();
    assert_int_equal(tecs_renderer_get_stats(renderer).frames, frames);
    read_picture();
    assert_box(RED, 48, 8, 52, 12);

    transform_of(box)->x = 70;
    render();
    assert_true(SDL_ShowWindow(window));
    settle(window);
    assert_ok(tecs_renderer_show_message(renderer, "stopped"));
    transform_of(box)->y = 150;
    render();
    transform_of(box)->x = 90;
    assert_ok(tecs_renderer_present_again(renderer));
    read_picture();
    assert_box(RED, 68, 148, 72, 152);

    close_renderer();
    SDL_DestroyWindow(window);
    SDL_Quit();
}

/// The window manager answers when it likes. The launcher ends a test that waits too long.
static void wait_until_minimised(SDL_Window *window, bool wanted)
{
    while (((SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0) != wanted) {
        SDL_Delay(1);
        SDL_PumpEvents();
    }
}

TEST(a_minimised_window_draws_nothing_and_loses_no_edit)
{
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("test", WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    assert_non_null(window);
    open_renderer((tecs_renderer_desc){.window = window});
    tecs_entity moved = spawn_box(10, 10, 4, 4, RED);
    tecs_entity despawned = spawn_box(30, 10, 4, 4, BLUE);
    settle(window);

    assert_true(SDL_MinimizeWindow(window));
    wait_until_minimised(window, true);
    uint64_t frames = tecs_renderer_get_stats(renderer).frames;
    transform_of(moved)->x = 50;
    assert_ok(tecs_despawn(world, despawned));
    spawn_box(70, 10, 4, 4, GREEN);
    // An update clears the dirty marks.
    assert_ok(tecs_world_update(world, 0));
    render();
    assert_int_equal(tecs_renderer_get_stats(renderer).frames, frames);

    assert_true(SDL_RestoreWindow(window));
    wait_until_minimised(window, false);
    settle(window);
    assert_true(tecs_renderer_get_stats(renderer).frames > frames);
    read_picture();
    assert_box(RED, 48, 8, 52, 12);
    assert_box(GREEN, 68, 8, 72, 12);
    assert_int_equal(count_pixels(BLUE), 0);

    close_renderer();
    SDL_DestroyWindow(window);
    SDL_Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {GFX_CASE(resizing_and_hiding_lose_no_edit),
        GFX_CASE(a_minimised_window_draws_nothing_and_loses_no_edit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
