/// Ambient and point light, against the formula worked out in doubles.
#include "render/support.h"

typedef struct lamp {
    tecs_point at;
    tecs_point_light2d light;
} lamp;

/// Checks every pixel of a floor of this albedo.
static void assert_floor(const lamp *lamps, size_t count, double albedo)
{
    tecs_light_color ambient = tecs_lighting_ambient();
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            tecs_point at =
                tecs_renderer_to_world(renderer, (tecs_point){(float)x + 0.5F, (float)y + 0.5F});
            double red = ambient.r;
            double green = ambient.g;
            double blue = ambient.b;
            for (const lamp *each = lamps; each < lamps + count; each++) {
                double strength = strength_at(&each->light, at.x - each->at.x, at.y - each->at.y);
                red += each->light.r * strength;
                green += each->light.g * strength;
                blue += each->light.b * strength;
            }
            assert_pixel(x, y, color_of(albedo * red, albedo * green, albedo * blue));
        }
    }
}

static tecs_light_stats light_stats(void)
{
    return tecs_renderer_get_stats(renderer).lights;
}

TEST(every_pixel_follows_the_formula_through_any_camera_and_in_both_lanes)
{
    lamp lamps[120];
    for (size_t index = 0; index < TECS_COUNT_OF(lamps); index++) {
        lamps[index] = (lamp){{random_between(-60, 190), random_between(-60, 160)},
            {random_between(1, 20), random_between(5, 50), random_between(0, 1),
                random_between(0, 1), random_between(0, 1), random_between(0, 3)}};
        spawn_light(lamps[index].at.x, lamps[index].at.y, lamps[index].light);
    }
    tecs_entity floor = spawn_floor(0xCCCCCC);
    assert_ok(tecs_lighting_set_ambient(0.1F, 0.2F, 0.05F));
    draw();
    assert_floor(lamps, TECS_COUNT_OF(lamps), 0.8);
    assert_in_range(light_stats().count, 20, TECS_COUNT_OF(lamps) - 20);

    spawn_camera((tecs_camera2d){40, 70, 1.7F, 0.6F});
    draw();
    assert_floor(lamps, TECS_COUNT_OF(lamps), 0.8);

    SET(floor, tecs_tint, {1, 1, 1, 0.6F});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    for (size_t index = 0; index < TECS_COUNT_OF(lamps); index++) {
        lamps[index].light.intensity /= 8;
    }
    tecs_rows rows = tecs_query_rows(QUERY(.write = {TECS_ID(tecs_point_light2d)}));
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            TECS_WRITE(&rows, tecs_point_light2d)[row].intensity /= 8;
        }
    }
    draw();
    assert_floor(lamps, TECS_COUNT_OF(lamps), 0.6);
}

static void spawn_medley(void)
{
    for (int index = 0; index < 60; index++) {
        tecs_entity box = spawn_box(random_between(0, WIDTH), random_between(0, HEIGHT),
            random_between(3, 30), random_between(3, 30), random_below(0x1000000));
        transform_of(box)->rotation = random_between(0, 3);
        if (index % 3 == 0) {
            SET(box, tecs_material, {tecs_material_id(index % 2 ? "circle" : "star"), 0.5F});
        }
        if (index % 4 == 0) {
            SET(box, tecs_blend, {(tecs_blend_mode)random_below(3)});
        }
    }
}

static void assert_same_picture(const tecs_pixels *other)
{
    assert_memory_equal(picture.rgba, other->rgba, (size_t)WIDTH * HEIGHT * 4);
}

TEST(only_what_is_on_has_targets_and_pipelines_and_unlit_pixels_never_change)
{
    spawn_medley();
    tecs_shadows shadows = tecs_shadows_default();
    assert_ok(tecs_lighting_set_shadows(&shadows));
    tecs_entity light = spawn_light(-500, 0, (tecs_point_light2d){10, 50, 0, 0, 0, 1});
    render();
    assert_ok(tecs_renderer_set_background(renderer, 0.2F, 0.4F, 0.6F));
    draw();
    assert_graph(1, 2, 0);
    tecs_pixels direct = picture;
    picture = (tecs_pixels){0};

    // A black light in view changes the path and no colour. Nothing casts, so no shadow pass runs.
    transform_of(light)->x = 50;
    draw();
    assert_same_picture(&direct);
    assert_graph(3, 6, 1);

    assert_ok(tecs_lighting_set_bloom(&(tecs_bloom){0.5F, 2, 0, 1}));
    draw();
    assert_same_picture(&direct);
    assert_int_equal(graph_stats().targets, 9);

    tecs_lighting_reset();
    assert_ok(tecs_despawn(world, light));
    for (int frame = 0; frame < 62; frame++) {
        render();
    }
    read_picture();
    assert_same_picture(&direct);
    assert_int_equal(graph_stats().targets, 2);
    tecs_pixels_free(&direct);
}

TEST(emission_and_unlit_layers_and_the_background_ignore_light)
{
    tecs_layer_desc unlit = tecs_layer_sorted(TECS_SORT_Z);
    unlit.unlit = true;
    assert_ok(tecs_layer_configure(2, &unlit));
    for (int blended = 0; blended < 2; blended++) {
        float y = 20 + 40 * (float)blended;
        tecs_entity boxes[] = {spawn_box(20, y, 10, 10, 0x804020),
            spawn_box(40, y, 10, 10, 0x804020), spawn_box(60, y, 10, 10, 0x804020)};
        transform_of(boxes[1])->layer = 2;
        SET(boxes[2], tecs_material, {tecs_material_id("emissive"), 0.5F});
        for (size_t index = 0; blended && index < TECS_COUNT_OF(boxes); index++) {
            SET(boxes[index], tecs_blend, {TECS_BLEND_ALPHA});
        }
    }
    open_renderer((tecs_renderer_desc){
        .options = {.has_ambient_light = true, .ambient_light = {0.25F, 2, 0}}});
    assert_ok(tecs_renderer_set_background(renderer, 0.2F, 0.4F, 0.6F));
    draw();
    for (int y = 20; y <= 60; y += 40) {
        assert_pixel(20, y, 0x208000);
        assert_pixel(40, y, 0x804020);
        assert_pixel(60, y, 0x60A010);
        assert_pixel(90, y, 0x336699);
    }
}

TEST(a_light_is_drawn_between_its_fixed_steps)
{
    lamp moving = {{20, 40}, {10, 40, 1, 1, 1, 1}};
    spawn_floor(WHITE);
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    tecs_entity light = spawn_light(20, 40, moving.light);
    assert_ok(TECS_ADD(world, light, tecs_previous_transform2d));
    update(1.25 / 60);
    transform_of(light)->x = 100;
    draw();
    moving.at.x = 40;
    assert_floor(&moving, 1, 1);

    uint64_t allocations = allocation_count();
    render();
    assert_int_equal(allocation_count(), allocations);
}

TEST(lights_out_of_view_cost_no_slot_and_overflow_is_counted)
{
    const tecs_point_light2d faint = {1, 3, 1, 1, 1, 0.01F};
    spawn_floor(WHITE);
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    for (uint32_t index = 0; index < TECS_MAX_LIGHTS; index++) {
        spawn_light(-10, 40, faint);
    }
    for (uint32_t index = 0; index < 200; index++) {
        spawn_light(8.5F, 8.5F, faint);
    }
    draw();
    assert_int_equal(light_stats().count, 200);
    assert_int_equal(light_stats().dropped + light_stats().tile_overflows, 0);
    assert_pixel(8, 8, grey(200 * strength_at(&faint, 0, 0)));

    for (uint32_t index = 0; index < TECS_MAX_LIGHTS; index++) {
        spawn_light(40, 40, faint);
    }
    draw();
    assert_int_equal(light_stats().count, TECS_MAX_LIGHTS);
    assert_int_equal(light_stats().dropped, 200);
    assert_int_equal(light_stats().tile_overflows, TECS_MAX_LIGHTS - 200 - 256);
}

TEST(wild_values_in_one_light_leave_the_others_alone)
{
    const lamp steady = {{30.5F, 30.5F}, {0.5F, 0.01F, 1, 1, 1, 2}};
    const float wild[] = {NAN, INFINITY, -INFINITY, -1, FLT_MAX};
    spawn_floor(WHITE);
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    spawn_light(steady.at.x, steady.at.y, steady.light);
    tecs_entity other = spawn_light(0, 0, steady.light);
    commit();
    for (size_t index = 0; index < TECS_COUNT_OF(wild); index++) {
        for (size_t field = 0; field < 8; field++) {
            float values[8] = {5, 20, 0, 0, 1, 1, 90, 70};
            values[field] = wild[index];
            memcpy(TECS_GET_MUT(world, other, tecs_point_light2d), values, sizeof steady.light);
            *transform_of(other) = tecs_transform2d_at(values[6], values[7]);
            draw();
            // A radius below 1 acts as 1.
            assert_in_range(pixel_at(30, 30) >> 16, 127, 128);
        }
    }
}

TEST(bad_settings_change_nothing)
{
    assert_fails(tecs_lighting_set_ambient(1, -1, 1), TECS_ERR_ARGUMENT, "ambientLight: g");
    assert_fails(tecs_lighting_set_ambient(NAN, 0, 0), TECS_ERR_ARGUMENT, "ambientLight: r");
    assert_near(tecs_lighting_ambient().g, 1);
    assert_fails(
        tecs_lighting_set_shadows(&(tecs_shadows){3, 0, 1, 0, 0}), TECS_ERR_ARGUMENT, "steps");
    assert_fails(
        tecs_lighting_set_shadows(&(tecs_shadows){4, 0, 0, 0, 0}), TECS_ERR_ARGUMENT, "height");
    assert_fails(tecs_lighting_set_bloom(&(tecs_bloom){0}), TECS_ERR_ARGUMENT, "scale");
    assert_false(tecs_lighting_shadows(NULL) || tecs_lighting_bloom(NULL));
}

TEST(a_lit_frame_survives_failed_allocations)
{
    const lamp only = {{50, 50}, {10, 60, 1, 1, 1, 1}};
    spawn_floor(WHITE);
    render();
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    spawn_light(only.at.x, only.at.y, only.light);
    commit();
    int failures = 0;
    for (;; failures++) {
        fail_allocation_after(failures / 2);
        tecs_result result = tecs_renderer_render(renderer);
        fail_allocation_after(-1);
        if (result == TECS_OK) {
            break;
        }
        assert_int_equal(result, TECS_ERR_MEMORY);
        assert_true(failures < 200);
    }
    assert_true(failures > 0);
    draw();
    assert_floor(&only, 1, 1);
}

SUITE(light, RENDER_CASE(every_pixel_follows_the_formula_through_any_camera_and_in_both_lanes),
    RENDER_CASE(only_what_is_on_has_targets_and_pipelines_and_unlit_pixels_never_change),
    RENDER_CASE(emission_and_unlit_layers_and_the_background_ignore_light),
    RENDER_CASE(a_light_is_drawn_between_its_fixed_steps),
    RENDER_CASE(lights_out_of_view_cost_no_slot_and_overflow_is_counted),
    RENDER_CASE(wild_values_in_one_light_leave_the_others_alone),
    RENDER_CASE(bad_settings_change_nothing), RENDER_CASE(a_lit_frame_survives_failed_allocations));
