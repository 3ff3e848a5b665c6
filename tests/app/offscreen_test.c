/// The application with a GPU and no display.
#include "app/fixture.h"
#include "base/memory.h"
#include "formats/image.h"

#include <string.h>

enum {
    WIDTH = 160,
    HEIGHT = 120,
};

static tecs_app_desc offscreen(uint32_t frames)
{
    return (tecs_app_desc){
        .offscreen = true, .max_frames = frames, .window = {.width = WIDTH, .height = HEIGHT}};
}

static tecs_result paint_by_frame(tecs_world *own, double dt, void *user)
{
    (void)own;
    (void)dt;
    (void)user;
    float red = tecs_app_get_status(app).frame == 2 ? 1.0F : 0.0F;
    return tecs_renderer_set_background(tecs_app_renderer(app), red, 0, 0);
}

static void the_screenshot_is_the_last_frame_at_the_windows_size(void **state)
{
    (void)state;
    tecs_app_desc desc = offscreen(3);
    desc.screenshot = "last frame.png";
    start(desc);
    add_system(TECS_PHASE_UPDATE, paint_by_frame, NULL);
    step();
    assert_ok(tecs_window_set_size(window, 50, 40));
    assert_ok(tecs_app_run(app));
    assert_null(tecs_app_renderer(app));

    tecs_bitmap picture;
    assert_ok(tecs_bitmap_load("last frame.png", &picture));
    assert_true(picture.width == 50 && picture.height == 40);
    assert_memory_equal(picture.rgba, "\xff\0\0\xff", 4);
    tecs_free(picture.rgba);
}

static void a_screenshot_that_cannot_be_written_fails_the_run(void **state)
{
    (void)state;
    tecs_app_desc desc = offscreen(0);
    desc.screenshot = "absent/picture.png";
    start(desc);
    add_system(TECS_PHASE_SHUTDOWN, noting, "shutdown");
    assert_int_not_equal(tecs_app_run(app), TECS_OK);
    assert_contains(logged, "absent/picture.png");
    assert_int_equal(tecs_app_get_status(app).frame, 1);
    assert_string_equal(journal, "shutdown");
}

static int count_bright_pixels(void)
{
    tecs_pixels pixels;
    assert_ok(tecs_renderer_read_pixels(tecs_app_renderer(app), &pixels));
    int count = 0;
    for (size_t i = 0; i < (size_t)pixels.width * pixels.height; i++) {
        count += pixels.rgba[4 * i + 1] > 160;
    }
    tecs_pixels_free(&pixels);
    return count;
}

static void a_crash_shows_its_message_until_it_is_cleared(void **state)
{
    (void)state;
    tecs_app_desc desc = offscreen(MANY_FRAMES);
    desc.debug = true;
    start(desc);
    step();
    assert_int_equal(count_bright_pixels(), 0);
    add_system(TECS_PHASE_UPDATE, failing, "main.lua:3: boom");
    step();
    assert_true(count_bright_pixels() > 100);

    assert_true(tecs_system_remove(world, tecs_system_newest(world)));
    assert_ok(tecs_app_clear_crash(app));
    step();
    assert_int_equal(count_bright_pixels(), 0);
    assert_ok(tecs_app_stop(app));
}

static void *refuse_to_allocate(size_t size, size_t alignment, void *user)
{
    (void)size;
    (void)alignment;
    (void)user;
    return NULL;
}

static void a_crash_cannot_be_cleared_while_the_renderer_is_failing(void **state)
{
    (void)state;
    tecs_app_desc desc = offscreen(MANY_FRAMES);
    desc.debug = true;
    start(desc);
    step();
    assert_int_not_equal(TECS_SPAWN(world, TECS_DEFAULT(tecs_size2d)), 0);
    assert_ok(tecs_commit(world));

    tecs_allocator starved = tecs_allocator_get();
    starved.allocate = refuse_to_allocate;
    assert_ok(tecs_allocator_set(&starved));
    bool going = tecs_app_step(app);
    assert_ok(tecs_allocator_set(NULL));
    assert_true(going);
    assert_contains(tecs_app_crashed(app), "out of memory");
    assert_int_equal(tecs_app_clear_crash(app), TECS_ERR_DEVICE);

    step();
    assert_ok(tecs_app_clear_crash(app));
    assert_int_equal(tecs_renderer_get_stats(tecs_app_renderer(app)).sprites.count, 1);
}

static void the_pointer_is_found_in_the_world_with_or_without_a_gpu(void **state)
{
    (void)state;
    for (int headless = 0; headless <= 1; headless++) {
        tecs_app_desc desc = offscreen(MANY_FRAMES);
        desc.offscreen = !headless;
        desc.headless = headless;
        desc.renderer.resolution = tecs_resolution_of(80, 60);
        start(desc);
        tecs_value camera[] = {{TECS_ID(tecs_camera2d), &(tecs_camera2d){100, 200, 2, 0}},
            {TECS_ID(tecs_active_camera), NULL}};
        assert_int_not_equal(tecs_spawn(world, camera, TECS_COUNT_OF(camera)), 0);
        PUSH(.kind = TECS_EVENT_MOUSE_MOTION, .x = 60, .y = 20);
        step();
        assert_float_equal(tecs_app_pointer_world(app).x, 110, 1e-3F);
        assert_float_equal(tecs_app_pointer_world(app).y, 195, 1e-3F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(the_screenshot_is_the_last_frame_at_the_windows_size),
        app_test(a_screenshot_that_cannot_be_written_fails_the_run),
        app_test(a_crash_shows_its_message_until_it_is_cleared),
        app_test(a_crash_cannot_be_cleared_while_the_renderer_is_failing),
        app_test(the_pointer_is_found_in_the_world_with_or_without_a_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
