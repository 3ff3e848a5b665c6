/// What quads give the lights: normals, maps, emission and outlines.
#include "gfx/support.h"
#include "tecs/gfx/lighting.h"

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

static const vector lamp = {100, 20, 40};
static const vector flat = {0, 0, 1};
static const double lamp_radius = 400;

static void light_the_dark(void)
{
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    SPAWN(TECS_VALUE(tecs_transform2d, tecs_transform2d_at((float)lamp.x, (float)lamp.y)),
        TECS_VALUE(tecs_point_light2d, {(float)lamp.z, (float)lamp_radius, 1, 1, 1, 1}));
}

/// Of a white surface, from 0 to 255.
static double light_at(int x, int y, vector normal)
{
    vector to = {lamp.x - x - 0.5, lamp.y - y - 0.5, lamp.z};
    double distance = sqrt(to.x * to.x + to.y * to.y + to.z * to.z);
    double facing = (to.x * normal.x + to.y * normal.y + to.z * normal.z) / distance;
    return 255 * pow(1 - distance / lamp_radius, 2) * fmax(facing, 0);
}

/// Normals are stored in 8 bits.
#define assert_lit(x, y, normal) \
    assert_float_equal((pixel_at(x, y) & 0xFF), light_at(x, y, normal), 2.5)

static vector dome(double x, double y)
{
    return (vector){x, y, sqrt(1 - x * x - y * y)};
}

TEST(round_shapes_are_domed_and_turn_with_the_quad)
{
    light_the_dark();
    tecs_entity shape = spawn_box(60.5F, 50.5F, 80, 80, WHITE);
    for (int lane = 0; lane < 2; lane++) {
        SET(shape, tecs_transform2d, {60.5F, 50.5F, 0, 1, 0, 80, 80});
        SET(shape, tecs_material, {tecs_material_id("star"), 0.8F});
        draw();
        assert_lit(70, 40, flat);
        SET(shape, tecs_material, {tecs_material_id("circle"), 0});
        draw();
        assert_lit(80, 30, dome(0.5, -0.5));
        assert_lit(50, 60, dome(-0.25, 0.25));
        SET(shape, tecs_material, {tecs_material_id("ellipse"), 0.5F});
        draw();
        assert_lit(80, 40, dome(0.5, -0.5));
        SET(shape, tecs_material, {tecs_material_id("capsule"), 0.5F});
        draw();
        assert_lit(70, 40, dome(0, -0.5));
        assert_lit(90, 50, dome(0.5, 0));
        SET(shape, tecs_transform2d, {60.5F, 50.5F, 0, 1, 1.5707963F, -80, 80});
        draw();
        assert_lit(70, 40, dome(0.5, 0));
        assert_lit(60, 20, dome(0, -0.5));
        SET(shape, tecs_blend, {TECS_BLEND_ALPHA});
    }
}

static tecs_image upload_one(const char *name, uint32_t texel)
{
    return upload((tecs_image_options){.name = name}, 1, 1, &texel);
}

TEST(a_normal_map_turns_and_mirrors_with_its_texels)
{
    light_the_dark();
    tecs_image image = upload_one("wall", OPAQUE(WHITE));
    // Its alpha is 0, which must not matter.
    tecs_material_maps maps = {.normal_map = upload_one("wall_n", 0x00CC80E6)};
    assert_ok(tecs_image_set_material_maps(image, &maps));
    tecs_entity wall = spawn_sprite(60, 50, 40, image);
    draw();
    assert_lit(60, 50, dome(0.6, 0));
    SET(wall, tecs_sprite, {image, 1, 0, 0, 1});
    draw();
    assert_lit(60, 50, dome(-0.6, 0));
    transform_of(wall)->rotation = 1.5707963F;
    draw();
    assert_lit(60, 50, dome(0, -0.6));

    transform_of(wall)->rotation = 0;
    upload_one("wall_n", OPAQUE(0x80CCE6));
    draw();
    assert_lit(60, 50, dome(0, -0.6));
    SET(wall, tecs_material, {tecs_material_id("rounded"), 0});
    draw();
    assert_lit(60, 50, flat);
    SET(wall, tecs_material, {0, 0});
    assert_ok(tecs_image_set_material_maps(image, NULL));
    draw();
    assert_lit(60, 50, flat);
}

TEST(emission_and_occlusion_maps_show_with_and_without_lights)
{
    tecs_image image = upload_one("lamp", OPAQUE(0xC80000));
    tecs_material_maps maps = {.emission_map = upload_one("lamp_e", 0x8000C800),
        .orm_map = upload_one("lamp_orm", OPAQUE(0x808000))};
    assert_ok(tecs_image_set_material_maps(image, &maps));
    spawn_sprite(20, 20, 20, image);
    SET(spawn_sprite(60, 20, 20, image), tecs_blend, {TECS_BLEND_ALPHA});
    draw();
    assert_pixel(20, 20, 0x646400);
    assert_pixel(60, 20, 0x646400);
    assert_ok(tecs_lighting_set_ambient(0.5F, 0.5F, 0.5F));
    draw();
    assert_pixel(20, 20, 0x326400);
    assert_pixel(60, 20, 0x326400);

    const uint32_t wide[] = {OPAQUE(BLUE), OPAQUE(BLUE)};
    upload((tecs_image_options){.name = "lamp_e"}, 2, 1, wide);
    assert_ok(tecs_image_release("lamp_orm"));
    draw();
    assert_pixel(20, 20, 0x640000);
    assert_int_equal(tecs_image_set_material_maps(image, &maps), TECS_ERR_ARGUMENT);
    assert_contains(tecs_last_error(), "the emission map 'lamp_e' is 2 by 1, but 'lamp' is 1 by 1");
    maps.emission_map.id = 60000;
    assert_int_equal(tecs_image_set_material_maps(image, &maps), TECS_ERR_NOT_FOUND);
    assert_int_equal(tecs_image_set_material_maps((tecs_image){0}, NULL), TECS_ERR_NOT_FOUND);
    assert_ok(tecs_image_set_material_maps(image, NULL));
}

TEST(unlit_layers_and_emission_need_no_light)
{
    assert_ok(tecs_lighting_set_ambient(0.25F, 0.25F, 0.25F));
    assert_ok(tecs_layer_configure(2, &(tecs_layer_desc){.parallax = 1, .unlit = true}));
    for (int lane = 0; lane < 2; lane++) {
        float y = (float)(20 + 40 * lane);
        tecs_entity row[] = {spawn_box(10, y, 20, 20, 0xC8C8C8), spawn_box(40, y, 20, 20, 0xC8C8C8),
            spawn_box(70, y, 20, 20, 0xC8C8C8)};
        SET(row[1], tecs_transform2d, {40, y, 0, 2, 0, 20, 20});
        SET(row[2], tecs_material, {tecs_material_id("emissive"), 0.5F});
        for (int index = 0; lane == 1 && index < 3; index++) {
            SET(row[index], tecs_blend, {TECS_BLEND_ALPHA});
        }
    }
    SET(spawn_box(70, 25, 20, 10, 0x808080), tecs_blend, {TECS_BLEND_MULTIPLY});
    draw();
    for (int y = 15; y < HEIGHT - 20; y += 40) {
        assert_pixel(10, y, 0x323232);
        assert_pixel(40, y, 0xC8C8C8);
        assert_pixel(70, y, 0x969696);
    }
    assert_pixel(70, 25, 0x4B4B4B);
}

TEST(only_opaque_content_in_the_world_casts)
{
    light_the_dark();
    tecs_shadows shadows = tecs_shadows_default();
    assert_ok(tecs_lighting_set_shadows(&shadows));
    assert_ok(tecs_layer_configure(3, &(tecs_layer_desc){.screen_space = true}));
    spawn_box(64, 48, WIDTH, HEIGHT, WHITE);
    tecs_entity wall = spawn_box(0, 0, 1, 1, WHITE);
    SET(wall, tecs_transform2d, {60, 40, 0, 2, 0, 24, 24});
    SET(wall, tecs_occluder2d, {1});
    draw();
    assert_pixel(20, 60, BLACK);
    assert_lit(60, 40, flat);

    const struct {
        int32_t layer;
        float alpha, height;
        const char *material;
    } harmless[] = {{3, 1, 1, "textured"}, {2, 0.9F, 1, "textured"}, {2, 1, NAN, "textured"},
        {2, 1, 1, "frame"}};
    for (size_t index = 0; index < sizeof harmless / sizeof *harmless; index++) {
        SET(wall, tecs_tint, tint_of(WHITE, harmless[index].alpha));
        SET(wall, tecs_material, {tecs_material_id(harmless[index].material), 0});
        commit();
        transform_of(wall)->layer = harmless[index].layer;
        TECS_GET_MUT(world, wall, tecs_occluder2d)->height = harmless[index].height;
        draw();
        assert_lit(20, 60, flat);
    }
}

SUITE(lit, GFX_CASE(round_shapes_are_domed_and_turn_with_the_quad),
    GFX_CASE(a_normal_map_turns_and_mirrors_with_its_texels),
    GFX_CASE(emission_and_occlusion_maps_show_with_and_without_lights),
    GFX_CASE(unlit_layers_and_emission_need_no_light),
    GFX_CASE(only_opaque_content_in_the_world_casts));
