/// Cameras, the placement of layers, and drawing between fixed steps.
#include "gfx/support.h"

static const float quarter_turn = 1.5707963F;

#define assert_point(point, expected_x, expected_y)      \
    do {                                                 \
        assert_float_equal((point).x, expected_x, 1e-3); \
        assert_float_equal((point).y, expected_y, 1e-3); \
    } while (0)

TEST(a_missing_camera_or_transform_is_the_plain_one)
{
    tecs_point point = {110, 53};
    assert_point(tecs_camera2d_to_screen(NULL, point, 200, 100), 110, 53);
    assert_point(tecs_camera2d_to_world(NULL, point, 200, 100), 110, 53);
    assert_float_equal(tecs_camera2d_view_bounds(NULL, 200, 100).right, 200, 1e-3);

    tecs_transform3d moved = tecs_transform3d_at(3, 0, 0);
    assert_float_equal(tecs_transform3d_compose(NULL, &moved).x, 3, 1e-6);
    assert_float_equal(tecs_transform3d_compose(&moved, NULL).x, 3, 1e-6);
    float matrix[16];
    tecs_transform3d_matrix(NULL, matrix);
    assert_float_equal(matrix[0], 1, 1e-6);
}

TEST(a_result_with_nowhere_to_go_is_not_written)
{
    tecs_camera3d camera = tecs_camera3d_at(0, 0, 1);
    assert_int_equal(tecs_camera3d_matrix(&camera, 4, 3, NULL), TECS_ERR_ARGUMENT);
    assert_int_equal(tecs_camera3d_inverse_matrix(&camera, 4, 3, NULL), TECS_ERR_ARGUMENT);
    tecs_camera3d_look_at(NULL, (tecs_vector3){0});
    tecs_camera2d_matrix(NULL, 4, 3, NULL);
    tecs_transform3d_matrix(NULL, NULL);
}

TEST(camera_arithmetic_agrees_with_itself_and_with_worked_values)
{
    tecs_camera2d camera = {100, 50, 2, quarter_turn};
    tecs_point point = {110, 53};
    assert_point(tecs_camera2d_to_screen(&camera, point, 200, 100), 106, 30);
    assert_point(tecs_camera2d_to_world(&camera, (tecs_point){106, 30}, 200, 100), 110, 53);

    tecs_bounds bounds = tecs_camera2d_view_bounds(&camera, 200, 100);
    assert_point(((tecs_point){bounds.left, bounds.top}), 75, 0);
    assert_point(((tecs_point){bounds.right, bounds.bottom}), 125, 100);

    float matrix[16];
    tecs_camera2d_matrix(&camera, 200, 100, matrix);
    assert_near(matrix[0] * point.x + matrix[4] * point.y + matrix[12], 0.06);
    assert_near(matrix[1] * point.x + matrix[5] * point.y + matrix[13], 0.4);
    assert_near(matrix[15], 1);
}

TEST(the_active_camera_with_the_lowest_id_is_used)
{
    SPAWN(TECS_VALUE(tecs_camera2d, tecs_camera2d_at(900, 900)));
    tecs_entity first = spawn_camera((tecs_camera2d){100, 50, 2, quarter_turn});
    tecs_entity second = spawn_camera(tecs_camera2d_at(110, 50));
    assert_ok(TECS_ADD(world, first, Enemy));
    spawn_box(110, 50, 10, 4, RED);
    draw();
    assert_box(RED, 60, 18, 68, 38);
    assert_point(tecs_renderer_to_world(renderer, (tecs_point){64, 28}), 110, 50);

    assert_ok(tecs_despawn(world, first));
    draw();
    assert_box(RED, 59, 46, 69, 50);

    assert_ok(tecs_despawn(world, second));
    draw();
    assert_box(RED, 105, 48, 115, 52);
    assert_point(tecs_renderer_to_world(renderer, (tecs_point){3, 4}), 3, 4);
}

/// A 4 by 4 box at `at` on a layer of this kind must fill `box`, which `place` must agree with.
static void check_placement(tecs_layer_desc desc, tecs_point at, tecs_bounds box)
{
    tecs_camera2d camera = {1000, 2000, 2, 0};
    assert_ok(tecs_world_clear_entities(world));
    assert_ok(tecs_layer_configure(3, &desc));
    spawn_camera(camera);
    transform_of(spawn_box(at.x, at.y, 4, 4, RED))->layer = 3;
    draw();
    assert_box(RED, box.left, box.top, box.right, box.bottom);
    assert_point(tecs_layer_place(3, at, &camera, WIDTH, HEIGHT), (box.left + box.right) / 2,
        (box.top + box.bottom) / 2);
}

TEST(each_kind_of_layer_places_and_culls_its_own_way)
{
    check_placement(
        (tecs_layer_desc){.parallax = 1}, (tecs_point){1010, 2000}, (tecs_bounds){80, 44, 88, 52});
    check_placement((tecs_layer_desc){.parallax = 0.5F}, (tecs_point){510, 1000},
        (tecs_bounds){80, 44, 88, 52});
    check_placement(
        (tecs_layer_desc){.parallax = 0}, (tecs_point){0, 5}, (tecs_bounds){60, 54, 68, 62});
    check_placement((tecs_layer_desc){.parallax = 1, .ignore_zoom = true}, (tecs_point){1065, 2000},
        (tecs_bounds){127, 46, 131, 50});
    check_placement((tecs_layer_desc){.parallax = 1, .screen_space = true}, (tecs_point){-1, 10},
        (tecs_bounds){-3, 8, 1, 12});

    tecs_layer_desc virtual = {.parallax = 1, .virtual_coords = true};
    assert_ok(tecs_layers_set_virtual_size(32, 48, TECS_FIT_STRETCH));
    check_placement(virtual, (tecs_point){8, 8}, (tecs_bounds){24, 12, 40, 20});
    assert_ok(tecs_layers_set_virtual_size(32, 48, TECS_FIT_LETTERBOX));
    check_placement(virtual, (tecs_point){8, 8}, (tecs_bounds){44, 12, 52, 20});
}

TEST(an_entitys_parallax_multiplies_its_layers)
{
    assert_ok(tecs_layer_configure(1, &(tecs_layer_desc){.parallax = 0.5F}));
    spawn_camera(tecs_camera2d_at(1000, 2000));
    SET(spawn_box(250, 0, 4, 4, RED), tecs_parallax, {0.5F, 0});
    draw();
    assert_box(RED, 62, 46, 66, 50);
}

TEST(layer_settings_are_checked)
{
    tecs_layer_desc desc = tecs_layer_sorted(TECS_SORT_Z);
    desc.unlit = true;
    assert_ok(tecs_layer_configure(16, &desc));
    assert_fails(tecs_layer_configure(0, &desc), TECS_ERR_ARGUMENT, "1 to 16");
    assert_fails(tecs_layer_configure(17, &desc), TECS_ERR_ARGUMENT, "1 to 16");
    assert_fails(
        tecs_layer_configure(16, &(tecs_layer_desc){.sort = 3}), TECS_ERR_ARGUMENT, "sort");
    desc.screen_space = desc.virtual_coords = true;
    assert_fails(tecs_layer_configure(16, &desc), TECS_ERR_ARGUMENT, "not both");
    assert_fails(tecs_layers_set_extents(0, 1), TECS_ERR_ARGUMENT, "above 0");
    assert_fails(
        tecs_layers_set_virtual_size(1, NAN, TECS_FIT_STRETCH), TECS_ERR_ARGUMENT, "above 0");
    assert_fails(tecs_layers_set_virtual_size(1, 1, TECS_FIT_INTEGER), TECS_ERR_ARGUMENT, "fit");

    assert_ok(tecs_layer_describe(16, &desc));
    assert_true(desc.sort == TECS_SORT_Z && desc.unlit && !desc.screen_space);
    assert_ok(tecs_layer_describe(2, &desc));
    assert_true(desc.sort == TECS_SORT_TOPDOWN && desc.parallax == 1);
}

TEST(depth_follows_the_layers_sort)
{
    assert_ok(tecs_layer_configure(2, &(tecs_layer_desc){.sort = TECS_SORT_Z}));
    assert_ok(tecs_layer_configure(16, &(tecs_layer_desc){.sort = TECS_SORT_ISOMETRIC}));
    assert_float_equal(tecs_layer_depth_of(1, 500, 0, 0), (15 + 0.99 * 0.5) / 16, 1e-7);
    assert_float_equal(tecs_layer_depth_of(1, -5, 0, 1e9F), (15 + 0.99 * 0.7) / 16, 1e-7);
    assert_float_equal(tecs_layer_depth_of(2, 250, 7, 7), (14 + 0.99 * 0.75) / 16, 1e-7);
    assert_ok(tecs_layers_set_extents(10, 100));
    assert_float_equal(tecs_layer_depth_of(99, 10, 100, -100), 0.99 / 3 / 16, 1e-7);
}

static tecs_result step_right(tecs_world *owner UNUSED, double dt UNUSED, void *user)
{
    tecs_entity entity = *(tecs_entity *)user;
    if (TECS_HAS(world, entity, tecs_camera2d)) {
        TECS_GET_MUT(world, entity, tecs_camera2d)->x += 40;
    } else {
        transform_of(entity)->x += 40;
    }
    return TECS_OK;
}

static void advance_steps(double steps)
{
    update(steps * tecs_world_fixed_timing(world).timestep);
}

static tecs_pose2d drawn_pose(tecs_entity entity)
{
    tecs_pose2d pose;
    assert_ok(tecs_drawn_pose(world, entity, &pose));
    return pose;
}

TEST(a_previous_pose_starts_as_the_pose_and_is_blended_from)
{
    static tecs_entity box;
    box = spawn_box(20, 10, 4, 4, RED);
    assert_ok(TECS_ADD(world, box, tecs_previous_transform2d));
    assert_point(drawn_pose(box), 20, 10);
    draw();
    assert_box(RED, 18, 8, 22, 12);

    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_FIRST, .tick = step_right, .user = &box);
    advance_steps(2.25);
    draw();
    assert_box(RED, 68, 8, 72, 12);
    assert_point(drawn_pose(box), 70, 10);
    assert_near(TECS_GET(world, box, tecs_transform2d)->x, 100);

    assert_ok(tecs_snapshot_save_file(world, NULL, "box.save"));
    assert_ok(tecs_snapshot_load_file(world, "box.save", NULL));
    draw();
    assert_box(RED, 68, 8, 72, 12);

    advance_steps(0.5);
    assert_int_equal(draw().uploaded_bytes, 0);
    assert_box(RED, 88, 8, 92, 12);
    assert_fails(
        tecs_drawn_pose(world, spawn_bare(), &(tecs_pose2d){0}), TECS_ERR_NOT_FOUND, "no pose");
}

TEST(rotation_is_blended_the_short_way_round)
{
    tecs_entity box = spawn_box(50, 50, 20, 4, RED);
    SET(box, tecs_pivot, {0, 0.5F, 0});
    transform_of(box)->rotation = 3.5F * quarter_turn;
    assert_ok(TECS_ADD(world, box, tecs_previous_transform2d));
    commit();
    advance_steps(1.5);
    transform_of(box)->rotation = 0.5F * quarter_turn;
    draw();
    assert_box(RED, 50, 48, 70, 52);
    assert_near(drawn_pose(box).rotation, 0);
}

TEST(a_camera_is_blended_too)
{
    static tecs_entity camera;
    camera = spawn_camera(tecs_camera2d_at(0, 0));
    assert_ok(TECS_ADD(world, camera, tecs_previous_transform2d));
    spawn_box(0, 0, 4, 4, RED);
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .tick = step_right, .user = &camera);
    advance_steps(1.5);
    draw();
    assert_box(RED, 42, 46, 46, 50);
}

TEST(resting_entities_upload_nothing_in_fixed_steps)
{
    assert_ok(TECS_ADD(world, spawn_box(9, 9, 4, 4, RED), tecs_previous_transform2d));
    render();
    advance_steps(3);
    assert_int_equal(render().uploaded_bytes, 0);
}

SUITE(view, GFX_CASE(a_missing_camera_or_transform_is_the_plain_one),
    GFX_CASE(a_result_with_nowhere_to_go_is_not_written),
    GFX_CASE(camera_arithmetic_agrees_with_itself_and_with_worked_values),
    GFX_CASE(the_active_camera_with_the_lowest_id_is_used),
    GFX_CASE(each_kind_of_layer_places_and_culls_its_own_way),
    GFX_CASE(an_entitys_parallax_multiplies_its_layers), GFX_CASE(layer_settings_are_checked),
    GFX_CASE(depth_follows_the_layers_sort),
    GFX_CASE(a_previous_pose_starts_as_the_pose_and_is_blended_from),
    GFX_CASE(rotation_is_blended_the_short_way_round), GFX_CASE(a_camera_is_blended_too),
    GFX_CASE(resting_entities_upload_nothing_in_fixed_steps));
