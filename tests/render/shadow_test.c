/// Occluders and drop shadows.
#include "render/support.h"

static const double ambient = 0.2;

static void set_stage(float margin)
{
    tecs_shadows shadows = tecs_shadows_default();
    shadows.margin = margin;
    shadows.steps = 64;
    spawn_floor(WHITE);
    assert_ok(tecs_lighting_set_ambient((float)ambient, (float)ambient, (float)ambient));
    assert_ok(tecs_lighting_set_shadows(&shadows));
}

static double level_at(const tecs_point_light2d *light, tecs_point at, int x, int y)
{
    return ambient + strength_at(light, x + 0.5 - at.x, y + 0.5 - at.y);
}

TEST(an_occluder_blocks_the_rays_that_it_tops_and_dims_neither_itself_nor_ambient_light)
{
    const tecs_point_light2d light = {64, 600, 1, 1, 1, 0.8F};
    const tecs_point at = {4, 48};
    set_stage(0);
    spawn_light(at.x, at.y, light);
    tecs_entity wall = spawn_box(40, 48, 12, 16, WHITE);
    SET(wall, tecs_occluder2d, {1});
    SET(wall, tecs_drop_shadow2d, {1});
    draw();
    for (int x = 0; x < 46; x++) {
        assert_pixel(x, 48, grey(level_at(&light, at, x, 48)));
    }
    for (int x = 48; x < WIDTH; x++) {
        assert_pixel(x, 48, grey(ambient));
    }
    assert_pixel(60, 8, grey(level_at(&light, at, 60, 8)));
    assert_pixel(40, 70, grey(level_at(&light, at, 40, 70)));

    transform_of(wall)->scale_x = 4;
    draw();
    for (int x = 45; x < WIDTH; x++) {
        assert_pixel(x, 48, grey(ambient));
    }
    transform_of(wall)->scale_x = 12;

    // The ray from x passes the wall's far edge at (x - 46) / (x - 4) of the light's height.
    SET(wall, tecs_occluder2d, {0.25F});
    draw();
    assert_pixel(56, 48, grey(ambient));
    assert_pixel(74, 48, grey(level_at(&light, at, 74, 48)));

    tecs_entity taller = spawn_box(40, 47, 12, 16, WHITE);
    SET(taller, tecs_occluder2d, {1});
    SET(spawn_box(40, 48, 12, 16, WHITE), tecs_occluder2d, {0.1F});
    draw();
    assert_pixel(100, 48, grey(ambient));

    SET(taller, tecs_tint, {1, 1, 1, 0.5F});
    draw();
    assert_pixel(100, 48, grey(level_at(&light, at, 100, 48)));

    assert_ok(tecs_lighting_set_shadows(NULL));
    draw();
    assert_pixel(50, 48, grey(level_at(&light, at, 50, 48)));
    assert_int_equal(graph_stats().passes, 3);
}

TEST(casters_count_within_the_margin_and_not_in_screen_space)
{
    const tecs_point_light2d light = {40, 600, 1, 1, 1, 1};
    const tecs_point at = {-90, 48};
    set_stage(50);
    spawn_light(at.x, at.y, light);
    tecs_entity wall = spawn_box(-30, 48, 14, 40, WHITE);
    SET(wall, tecs_occluder2d, {1});
    draw();
    assert_pixel(20, 48, grey(ambient));

    transform_of(wall)->x = -70;
    draw();
    assert_pixel(20, 48, grey(level_at(&light, at, 20, 48)));

    tecs_layer_desc screen = tecs_layer_sorted(TECS_SORT_Z);
    screen.screen_space = true;
    assert_ok(tecs_layer_configure(2, &screen));
    transform_of(wall)->x = -30;
    transform_of(wall)->layer = 2;
    draw();
    assert_pixel(20, 48, grey(level_at(&light, at, 20, 48)));
}

TEST(a_drop_shadow_has_the_length_and_darkness_of_the_formula)
{
    const tecs_point_light2d light = {40, 600, 1, 1, 1, 0.7F};
    const tecs_point at = {64, 6};
    set_stage(0);
    tecs_entity lamp = spawn_light(at.x, at.y, light);
    tecs_entity post = spawn_box(64, 26, 16, 20, WHITE);
    SET(post, tecs_drop_shadow2d, {1});
    draw();
    // The foot is 30 from the light, so the shadow is 30 * 20 / (40 - 20) long.
    double shade = 1 - 0.4 * light.intensity * falloff_at(&light, 0, 30);
    assert_pixel(64, 38, grey(shade * level_at(&light, at, 64, 38)));
    assert_pixel(64, 63, grey(shade * level_at(&light, at, 64, 63)));
    assert_pixel(64, 68, grey(level_at(&light, at, 64, 68)));
    assert_pixel(75, 50, grey(level_at(&light, at, 75, 50)));

    SET(spawn_box(64, 26, 16, 20, WHITE), tecs_drop_shadow2d, {1});
    tecs_shadows shadows;
    assert_true(tecs_lighting_shadows(&shadows));
    shadows.drop_length = 12;
    assert_ok(tecs_lighting_set_shadows(&shadows));
    draw();
    assert_pixel(64, 45, grey(shade * level_at(&light, at, 64, 45)));
    assert_pixel(64, 50, grey(level_at(&light, at, 64, 50)));

    // From below, the shadow lies behind the caster, which stays bright.
    transform_of(lamp)->y = 90;
    draw();
    assert_pixel(64, 30, grey(level_at(&light, (tecs_point){64, 90}, 64, 30)));
}

TEST(only_the_four_strongest_lights_above_the_least_weight_cast_drop_shadows)
{
    enum {
        LIGHTS = 6
    };
    const float intensities[LIGHTS] = {0.5F, 0.9F, 0.3F, 0.6F, 0.04F, 0.7F};
    const bool casts[LIGHTS] = {true, true, false, true, false, true};
    const tecs_point away[LIGHTS] = {{-1, 1}, {0, 1}, {1, 1}, {-1, -1}, {0, -1}, {1, -1}};
    tecs_entity lamps[LIGHTS];
    set_stage(0);
    for (int index = 0; index < LIGHTS; index++) {
        lamps[index] = spawn_light(64 - 40 * away[index].x, 48 - 40 * away[index].y,
            (tecs_point_light2d){16, 1e6F, 0, 0, 0, intensities[index]});
    }
    SET(spawn_box(64, 44, 12, 8, WHITE), tecs_drop_shadow2d, {1});
    assert_ok(tecs_lighting_set_ambient(1, 1, 1));
    draw();
    for (int index = 0; index < LIGHTS; index++) {
        assert_pixel(64 + 30 * (int)away[index].x, 48 + 30 * (int)away[index].y,
            grey(casts[index] ? 1 - 0.4 * intensities[index] : 1));
    }
    assert_ok(tecs_despawn(world, lamps[0]));
    assert_ok(tecs_despawn(world, lamps[1]));
    draw();
    assert_pixel(94, 78, grey(1 - 0.4 * 0.3));
    assert_pixel(64, 18, WHITE);
}

SUITE(shadow,
    RENDER_CASE(an_occluder_blocks_the_rays_that_it_tops_and_dims_neither_itself_nor_ambient_light),
    RENDER_CASE(casters_count_within_the_margin_and_not_in_screen_space),
    RENDER_CASE(a_drop_shadow_has_the_length_and_darkness_of_the_formula),
    RENDER_CASE(only_the_four_strongest_lights_above_the_least_weight_cast_drop_shadows));
