/// How the target reaches the window: resolution, resizing, messages and screenshots.
#include "base/memory.h"
#include "formats/image.h"
#include "gfx/support.h"
#include "gfx2d/sprites.h"

static void open_at(tecs_fit fit, bool snap)
{
    open_renderer((tecs_renderer_desc){.options.resolution = {50, 20, fit, snap}});
}

TEST(a_fixed_resolution_is_fitted_to_the_window)
{
    spawn_box(25, 10, 50, 20, RED);
    transform_of(spawn_box(5, 5, 10, 10, GREEN))->z = 1;
    open_at(TECS_FIT_INTEGER, true);
    draw();
    assert_int_equal(tecs_renderer_size(renderer).width, 50);
    assert_box(GREEN, 14, 28, 34, 48);
    assert_int_equal(count_pixels(RED), 100 * 40 - 400);
    assert_near(tecs_renderer_to_target(renderer, (tecs_point){34, 30}).x, 10);
    assert_near(tecs_renderer_to_target(renderer, (tecs_point){34, 30}).y, 1);

    assert_ok(tecs_renderer_resize(renderer, (tecs_extent){25, 30}));
    draw();
    assert_box(GREEN, 0, 10, 5, 15);

    open_at(TECS_FIT_LETTERBOX, true);
    assert_ok(tecs_renderer_resize(renderer, (tecs_extent){125, 90}));
    draw();
    assert_box(GREEN, 0, 20, 25, 45);

    open_at(TECS_FIT_STRETCH, true);
    draw();
    assert_box(GREEN, 0, 0, 26, 48);
    assert_int_equal(count_pixels(BLACK), 0);
}

TEST(snapped_quads_keep_their_distance_as_the_camera_moves)
{
    open_at(TECS_FIT_INTEGER, true);
    tecs_entity camera = spawn_camera(tecs_camera2d_at(0, 0));
    SET(spawn_box(0.3F, 0, 5, 5, RED), tecs_material, {tecs_material_id("circle"), 0});
    SET(spawn_box(7.8F, 0, 5, 5, GREEN), tecs_material, {tecs_material_id("circle"), 0});
    for (int step = 0; step < 10; step++) {
        SET(camera, tecs_camera2d, tecs_camera2d_at((float)step * 0.13F, (float)step * 0.07F));
        draw();
        assert_int_equal(count_pixels(RED), 21 * 4);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x + 14 < WIDTH; x++) {
                assert_int_equal(pixel_at(x, y) == RED, pixel_at(x + 14, y) == GREEN);
            }
        }
    }
}

TEST(bad_options_are_refused)
{
    tecs_renderer_desc desc = {.world = world, .size = {8, 8}, .options.resolution.width = 8};
    assert_refused(tecs_renderer_create(&desc), "both a width and a height");
    desc.options.resolution.height = 99999;
    assert_refused(tecs_renderer_create(&desc), "height");
    assert_refused(tecs_renderer_create(&(tecs_renderer_desc){.world = world}), "0 by 0");
    assert_fails(tecs_renderer_screenshot(NULL, "a.png"), TECS_ERR_ARGUMENT, "headless");
    render();
    assert_fails(tecs_renderer_set_background(renderer, NAN, 0, 0), TECS_ERR_ARGUMENT, "0 to 1");
    assert_fails(tecs_sprites_attach(renderer), TECS_ERR_EXISTS, "already");
}

TEST(the_target_follows_the_size)
{
    spawn_camera(tecs_camera2d_at(0, 0));
    spawn_box(0, 0, 4, 4, RED);
    render();
    assert_ok(tecs_renderer_resize(renderer, (tecs_extent){1, 1}));
    draw();
    assert_box(RED, 0, 0, 1, 1);
    assert_ok(tecs_renderer_resize(renderer, (tecs_extent){302, 50}));
    draw();
    assert_box(RED, 149, 23, 153, 27);
}

TEST(a_message_covers_the_last_frame_until_hidden)
{
    tecs_entity box = spawn_box(WIDTH / 2.0F, HEIGHT / 2.0F, WIDTH, HEIGHT, RED);
    render();
    SET(box, tecs_tint, tint_of(GREEN, 1));
    assert_ok(tecs_renderer_show_message(renderer, "a line that must wrap\n\t\xFF"));
    assert_ok(tecs_renderer_present_again(renderer));
    read_picture();
    assert_box(RED, 0, 49, WIDTH, HEIGHT);
    assert_in_range(count_pixels(0xFFECE6), 100, 1000);

    assert_ok(tecs_renderer_show_message(renderer, NULL));
    read_picture();
    assert_box(RED, 0, 0, WIDTH, HEIGHT);
}

TEST(a_screenshot_holds_the_picture)
{
    spawn_box(10, 10, 4, 4, RED);
    draw();
    assert_ok(tecs_renderer_screenshot(renderer, "shot.png"));
    tecs_bitmap saved;
    assert_ok(tecs_bitmap_load("shot.png", &saved));
    assert_int_equal(tecs_bitmap_size(&saved), WIDTH * HEIGHT * 4);
    assert_memory_equal(saved.rgba, picture.rgba, tecs_bitmap_size(&saved));
    tecs_free(saved.rgba);
    assert_int_not_equal(tecs_renderer_screenshot(renderer, "absent/shot.png"), TECS_OK);
    assert_contains(tecs_last_error(), "absent/shot.png");
}

SUITE(output, GFX_CASE(a_fixed_resolution_is_fitted_to_the_window),
    GFX_CASE(snapped_quads_keep_their_distance_as_the_camera_moves),
    GFX_CASE(bad_options_are_refused), GFX_CASE(the_target_follows_the_size),
    GFX_CASE(a_message_covers_the_last_frame_until_hidden),
    GFX_CASE(a_screenshot_holds_the_picture));
