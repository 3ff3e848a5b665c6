/// What makes an entity draw, and where its quad lies.
#include "gfx/support.h"

static const float quarter_turn = 1.5707963F;
static const uint32_t corners[] = {OPAQUE(RED), OPAQUE(GREEN), OPAQUE(BLUE), OPAQUE(YELLOW)};

static tecs_image upload_corners(void)
{
    return upload((tecs_image_options){.name = "corners"}, 2, 2, corners);
}

TEST(a_sprite_a_material_or_a_size_alone_draws)
{
    SPAWN(TECS_VALUE(tecs_transform2d, tecs_transform2d_at(9, 9)), TECS_DEFAULT(tecs_tint));
    const tecs_value alone[] = {
        TECS_DEFAULT(tecs_sprite), TECS_DEFAULT(tecs_material), TECS_DEFAULT(tecs_size2d)};
    for (size_t index = 0; index < TECS_COUNT_OF(alone); index++) {
        tecs_entity entity = SPAWN(alone[index]);
        commit();
        *transform_of(entity) = tecs_transform2d_at(20.5F + (float)index, 30.5F);
    }
    assert_int_equal(draw().count, 3);
    assert_box(WHITE, 20, 30, 23, 31);
}

TEST(disabled_hides_and_paused_does_not)
{
    tecs_entity hidden = spawn_box(10, 10, 4, 4, RED);
    assert_ok(TECS_ADD(world, hidden, tecs_disabled));
    assert_ok(TECS_ADD(world, spawn_box(30, 10, 4, 4, GREEN), tecs_paused));
    draw();
    assert_int_equal(count_pixels(RED), 0);
    assert_box(GREEN, 28, 8, 32, 12);
    assert_ok(TECS_REMOVE(world, hidden, tecs_disabled));
    draw();
    assert_box(RED, 8, 8, 12, 12);
}

TEST(size_is_scale_times_size2d_or_else_the_region)
{
    tecs_entity sprite = spawn_sprite(40, 40, 10, upload_corners());
    draw();
    assert_box(RED, 30, 30, 40, 40);
    assert_box(YELLOW, 40, 40, 50, 50);

    TECS_GET_MUT(world, sprite, tecs_sprite)->u0 = 0.5F;
    draw();
    assert_box(GREEN, 35, 30, 45, 40);

    SET(sprite, tecs_size2d, {3, 4});
    draw();
    assert_box(GREEN, 25, 20, 55, 40);
}

TEST(a_negative_scale_mirrors_and_rotation_is_clockwise)
{
    // Small quads and large ones are drawn in different ways.
    tecs_entity sprite = spawn_sprite(40, 40, 1, upload_corners());
    for (int size = 2; size <= 20; size += 18) {
        float side = (float)size;
        *transform_of(sprite) = (tecs_transform2d){40, 40, 0, 1, 0, -side, side};
        draw();
        assert_box(RED, 40, 40 - side, 40 + side, 40);
        *transform_of(sprite) = (tecs_transform2d){40, 40, 0, 1, quarter_turn, side, side};
        draw();
        assert_box(RED, 40, 40 - side, 40 + side, 40);
        assert_box(GREEN, 40, 40, 40 + side, 40 + side);
    }
}

TEST(a_quad_sits_and_turns_on_its_pivot)
{
    tecs_entity box = spawn_box(50, 40, 20, 10, RED);
    SET(box, tecs_pivot, {0, 1, 0});
    draw();
    assert_box(RED, 50, 30, 70, 40);
    transform_of(box)->rotation = quarter_turn;
    draw();
    assert_box(RED, 50, 40, 60, 60);
}

TEST(tint_multiplies_the_image_and_flash_mixes_the_result)
{
    uint32_t texel = OPAQUE(0x80C040);
    tecs_entity sprite =
        spawn_sprite(10, 10, 4, upload((tecs_image_options){.name = "one"}, 1, 1, &texel));
    SET(sprite, tecs_tint, {0.5F, 1, 0.25F, 1});
    draw();
    assert_pixel(10, 10, 0x40C010);
    SET(sprite, tecs_flash, {1, 0, 1, 0.25F});
    draw();
    assert_pixel(10, 10, 0x70904C);
}

TEST(clips_cut_both_lanes_in_target_pixels)
{
    spawn_camera((tecs_camera2d){0, 0, 3, 0});
    tecs_entity box = spawn_box(0, 0, 100, 100, RED);
    SET(box, tecs_clip, {255});
    assert_ok(tecs_clip_set_region(255, (tecs_rect){10, 20, 30.4F, 5.6F}));
    draw();
    assert_box(RED, 10, 20, 40, 26);

    SET(box, tecs_blend, {TECS_BLEND_ALPHA});
    assert_ok(tecs_clip_set_region(255, (tecs_rect){-50, 90, 55, 1000}));
    draw();
    assert_box(RED, 0, 90, 5, HEIGHT);

    assert_ok(tecs_clip_set_region(255, (tecs_rect){10, 10, 0, 10}));
    draw();
    assert_int_equal(count_pixels(RED), 0);

    assert_ok(tecs_clip_clear_region(255));
    draw();
    assert_box(RED, 0, 0, WIDTH, HEIGHT);
}

TEST(clip_regions_are_checked_and_read_back)
{
    tecs_bounds bounds;
    assert_ok(tecs_clip_set_region(3, (tecs_rect){1, 2, 3, 4}));
    assert_fails(tecs_clip_set_region(3, (tecs_rect){0, 0, -1, 4}), TECS_ERR_ARGUMENT, "width");
    assert_fails(tecs_clip_set_region(3, (tecs_rect){NAN, 0, 1, 4}), TECS_ERR_ARGUMENT, "x");
    assert_fails(tecs_clip_set_region(0, (tecs_rect){0}), TECS_ERR_ARGUMENT, "1 to 255");
    assert_fails(tecs_clip_clear_region(256), TECS_ERR_ARGUMENT, "1 to 255");
    assert_ok(tecs_clip_region_of(3, &bounds));
    assert_memory_equal(&bounds, &((tecs_bounds){1, 2, 4, 6}), sizeof bounds);
    assert_ok(tecs_clip_region_of(4, &bounds));
    assert_true(bounds.left == -INFINITY && bounds.bottom == INFINITY);
}

TEST(values_out_of_range_are_refused)
{
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_tint, {2, 0, 0, 1})), "Tint: r");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_size2d, {NAN, 1})), "Size2D: width");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_clip, {256})), "Clip: index");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_blend, {3})), "Blend: mode");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_material, {0, 1.5F})), "Material: param");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_material, {14, 0})), "Material: id");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_camera2d, {0, 0, 0, 0})), "Camera2D: zoom");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, {.layer = 0})), "layer");
}

TEST(tiles_meet_without_gaps_under_any_camera)
{
    // Small tiles in the left half, and large ones in the right.
    for (int y = -128; y < 128; y += 4) {
        for (int x = -128; x < 0; x += 4) {
            spawn_box((float)x + 2, (float)y + 2, 4, 4, WHITE);
            if (x % 16 == 0 && y % 16 == 0) {
                spawn_box((float)-x - 8, (float)y + 8, 16, 16, WHITE);
            }
        }
    }
    tecs_entity camera = spawn_camera(tecs_camera2d_at(0.5F, 0.5F));
    for (int turn = 0; turn < 8; turn++) {
        draw();
        assert_int_equal(count_pixels(WHITE), WIDTH * HEIGHT);
        SET(camera, tecs_camera2d,
            {random_between(-9, 9), random_between(-9, 9), random_between(0.8F, 1.3F),
                turn < 4 ? 0 : random_between(0, 6)});
    }
}

TEST(a_float_that_is_not_finite_hides_only_its_own_quad)
{
    tecs_image image = upload_corners();
    const tecs_component components[] = {TECS_ID(tecs_transform2d), TECS_ID(tecs_tint),
        TECS_ID(tecs_sprite), TECS_ID(tecs_size2d), TECS_ID(tecs_pivot), TECS_ID(tecs_parallax),
        TECS_ID(tecs_flash), TECS_ID(tecs_material), TECS_ID(tecs_previous_transform2d)};
    const float poisons[] = {NAN, INFINITY, -INFINITY};
    for (size_t index = 0; index < TECS_COUNT_OF(components) * TECS_COUNT_OF(poisons); index++) {
        tecs_component component = components[index / TECS_COUNT_OF(poisons)];
        tecs_struct layout = layout_of(component);
        for (const tecs_field *field = layout.fields; field < layout.fields + layout.field_count;
             field++) {
            if (field->type != TECS_TYPE_FLOAT) {
                continue;
            }
            tecs_entity entity = spawn_sprite(40, 40, 10, image);
            if (!tecs_has(world, entity, component)) {
                assert_ok(tecs_set(world, entity, component, NULL));
            }
            commit();
            memcpy((char *)tecs_get_mut(world, entity, component) + field->offset,
                &poisons[index % TECS_COUNT_OF(poisons)], sizeof(float));
        }
    }
    spawn_box(100, 10, 4, 4, WHITE);
    draw();
    assert_box(WHITE, 98, 8, 102, 12);
    assert_int_equal(count_pixels(BLACK), WIDTH * HEIGHT - 16);
    assert_int_equal(count_drawn().opaque + count_drawn().blended, 1);
}

TEST(raw_ids_and_layers_out_of_range_are_harmless)
{
    tecs_entity entity = spawn_sprite(10, 10, 4, (tecs_image){0});
    tecs_entity unknown = spawn_box(30, 10, 4, 4, RED);
    SET(unknown, tecs_material, {0, 0});
    commit();
    TECS_GET_MUT(world, entity, tecs_sprite)->image.id = 60000;
    transform_of(entity)->layer = INT32_MIN;
    TECS_GET_MUT(world, unknown, tecs_material)->id = 256;
    draw();
    assert_box(WHITE, 8, 8, 12, 12);
    assert_int_equal(count_pixels(RED), 0);
}

SUITE(quad, GFX_CASE(a_sprite_a_material_or_a_size_alone_draws),
    GFX_CASE(disabled_hides_and_paused_does_not),
    GFX_CASE(size_is_scale_times_size2d_or_else_the_region),
    GFX_CASE(a_negative_scale_mirrors_and_rotation_is_clockwise),
    GFX_CASE(a_quad_sits_and_turns_on_its_pivot),
    GFX_CASE(tint_multiplies_the_image_and_flash_mixes_the_result),
    GFX_CASE(clips_cut_both_lanes_in_target_pixels),
    GFX_CASE(clip_regions_are_checked_and_read_back), GFX_CASE(values_out_of_range_are_refused),
    GFX_CASE(tiles_meet_without_gaps_under_any_camera),
    GFX_CASE(a_float_that_is_not_finite_hides_only_its_own_quad),
    GFX_CASE(raw_ids_and_layers_out_of_range_are_harmless));
