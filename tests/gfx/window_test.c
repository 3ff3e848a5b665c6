/// Drawing to a real window that is resized, hidden and shown again.
#include "gfx/support.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {GFX_CASE(resizing_and_hiding_lose_no_edit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
