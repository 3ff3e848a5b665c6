/// Several views in one frame.
#include "render/support.h"

static tecs_entity spawn_view(tecs_camera2d camera, tecs_rect place, int32_t order)
{
    tecs_view view = {camera, .x = place.x, place.y, place.width, place.height, order, true};
    return SPAWN(TECS_VALUE(tecs_view, view));
}

static tecs_view *view_of(tecs_entity entity)
{
    return TECS_GET_MUT(world, entity, tecs_view);
}

TEST(views_draw_in_order_each_in_its_rectangle)
{
    spawn_box(1000, 0, 10, 10, RED);
    spawn_box(2000, 0, 500, 500, GREEN);
    spawn_box(10, 10, 4, 4, YELLOW);
    tecs_entity left = spawn_view(tecs_camera2d_at(1000, 0), (tecs_rect){0, 0, 0.5F, 1}, 1);
    tecs_entity right = spawn_view(tecs_camera2d_at(2000, 0), (tecs_rect){0.5F, 0, 0.5F, 1}, 1);
    draw();
    assert_box(YELLOW, 8, 8, 12, 12);

    open_renderer((tecs_renderer_desc){.options.max_views = 3});
    assert_int_equal(draw().rewritten, 3);
    assert_box(RED, 27, 43, 37, 53);
    assert_box(GREEN, 64, 0, WIDTH, HEIGHT);
    assert_graph(2, 2, 0);

    tecs_entity over =
        spawn_view((tecs_camera2d){1000, 0, 2, 0}, (tecs_rect){0.5F, 0.5F, 0.5F, 0.5F}, 1);
    view_of(left)->enabled = false;
    draw();
    assert_box(RED, 86, 62, 106, 82);
    assert_pixel(70, 90, GREEN);
    view_of(over)->order = 0;
    draw();
    assert_box(GREEN, 64, 0, WIDTH, HEIGHT);

    tecs_layer_desc screen = tecs_layer_sorted(TECS_SORT_Z);
    screen.screen_space = true;
    assert_ok(tecs_layer_configure(1, &screen));
    view_of(right)->enabled = false;
    draw();
    assert_box(YELLOW, 72, 56, 76, 60);

    *view_of(over) = tecs_view_of_camera3d(tecs_camera3d_at(0, 0, 0));
    draw();
    assert_int_equal(count_pixels(BLACK), WIDTH * HEIGHT);

    view_of(over)->enabled = false;
    draw();
    assert_int_equal(count_pixels(BLACK), WIDTH * HEIGHT);

    view_of(left)->enabled = view_of(right)->enabled = view_of(over)->enabled = true;
    spawn_view(tecs_camera2d_at(0, 0), (tecs_rect){0, 0, 1, 1}, 0);
    commit();
    assert_fails(tecs_renderer_render(renderer), TECS_ERR_LIMIT, "maxViews, which is 3");
}

TEST(each_view_has_its_own_lights_shadows_and_bloom)
{
    const tecs_point_light2d light = {30, 200, 1, 1, 1, 0.7F};
    tecs_shadows shadows = tecs_shadows_default();
    shadows.margin = 0;
    assert_ok(tecs_lighting_set_shadows(&shadows));
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    spawn_floor(WHITE);
    spawn_light(980, 0, light);
    spawn_light(0, 0, (tecs_point_light2d){30, 200, 9, 0, 0, 1});
    SET(spawn_box(1000, 0, 8, 20, WHITE), tecs_occluder2d, {1});
    spawn_view(tecs_camera2d_at(0, 0), (tecs_rect){0, 0, 0.5F, 1}, 0);
    spawn_view(tecs_camera2d_at(1000, 0), (tecs_rect){0.5F, 0, 0.5F, 1}, 0);
    open_renderer((tecs_renderer_desc){.options = {.max_views = 2, .bloom = tecs_bloom_default()}});
    draw();
    assert_pixel(63, 48, RED);
    for (int x = 64; x < 90; x++) {
        assert_pixel(x, 48, grey(strength_at(&light, x + 0.5 - 76, 0.5)));
    }
    assert_pixel(115, 48, BLACK);
}

TEST(a_view_needs_a_camera_and_a_rectangle_within_the_frame)
{
    tecs_view view = tecs_view_of((tecs_camera2d){0});
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_view, view)), "no camera");
    view = tecs_view_of(tecs_camera2d_at(0, 0));
    view.x = 0.5F;
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_view, view)), "leaves the frame");
    view.width = 0;
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_view, view)), "is empty");
}

SUITE(split, RENDER_CASE(views_draw_in_order_each_in_its_rectangle),
    RENDER_CASE(each_view_has_its_own_lights_shadows_and_bloom),
    RENDER_CASE(a_view_needs_a_camera_and_a_rectangle_within_the_frame));
