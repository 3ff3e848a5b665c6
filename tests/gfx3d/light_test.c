/// Shading against the formulas of the glTF specification, and shadows.
#include "gfx3d/support.h"

static const double base[3] = {0.8, 0.3, 0.1};

typedef struct direction {
    double x, y, z;
} direction;

static double dot(direction first, direction second)
{
    return first.x * second.x + first.y * second.y + first.z * second.z;
}

static direction unit(double x, double y, double z)
{
    double length = sqrt(x * x + y * y + z * z);
    return (direction){x / length, y / length, z / length};
}

typedef struct finish {
    double metallic, roughness;
    direction normal;
} finish;

/// Appendix B of the specification, with Schlick's approximation of Smith's term.
static uint32_t expected(finish surface, direction to_eye, direction to_light, double light)
{
    direction half = unit(to_eye.x + to_light.x, to_eye.y + to_light.y, to_eye.z + to_light.z);
    double alpha = pow(surface.roughness, 2);
    double facing = dot(surface.normal, to_light);
    double seen = dot(surface.normal, to_eye);
    double distribution =
        alpha * alpha / (PI * pow(pow(dot(surface.normal, half), 2) * (alpha * alpha - 1) + 1, 2));
    double k = pow(surface.roughness + 1, 2) / 8;
    double geometry = facing / (facing * (1 - k) + k) * seen / (seen * (1 - k) + k);
    double specular = distribution * geometry / (4 * facing * seen);
    double grazing = pow(1 - dot(to_eye, half), 5);
    double fresnel = 0.04 + 0.96 * grazing;
    double color[3];
    for (int channel = 0; channel < 3; channel++) {
        double dielectric = (1 - fresnel) * base[channel] / PI + fresnel * specular;
        double metal = (base[channel] + (1 - base[channel]) * grazing) * specular;
        color[channel] = (dielectric + (metal - dielectric) * surface.metallic) * facing * light;
    }
    return shown_for(color[0], color[1], color[2]);
}

static tecs_mesh_material_desc painted(const char *name, finish surface)
{
    tecs_mesh_material_desc desc = tecs_mesh_material_named(name);
    desc.base_r = (float)base[0];
    desc.base_g = (float)base[1];
    desc.base_b = (float)base[2];
    desc.metallic = (float)surface.metallic;
    desc.roughness = (float)surface.roughness;
    return desc;
}

/// The wall is lit from `from`: a direction, or with a `radius` the place of a point light.
static void check_wall(finish surface, direction from, double intensity, double radius)
{
    draw_meshes();
    for (int row = 4; row < HEIGHT; row += 17) {
        for (int column = 3; column < WIDTH; column += 19) {
            double x = (column + 0.5 - WIDTH / 2.0) / PIXELS_PER_UNIT;
            double y = (HEIGHT / 2.0 - row - 0.5) / PIXELS_PER_UNIT;
            direction to = radius > 0 ? (direction){from.x - x, from.y - y, from.z} : from;
            double squared = dot(to, to);
            double falloff =
                radius > 0 ? fmax(1 - pow(squared / (radius * radius), 2), 0) / squared : 1;
            assert_pixel(column, row,
                expected(
                    surface, unit(-x, -y, CAMERA_Z), unit(to.x, to.y, to.z), intensity * falloff));
        }
    }
}

TEST(shading_matches_the_specification)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.direction = (tecs_vector3){-1, -2, -4};
    sun.intensity = 2;
    open_meshes((tecs_meshes_options){.shadows = &sun, .lights = true, .transparency = true});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    finish plastic = {0, 0.4, {0, 0, 1}};
    finish metal = {1, 0.6, {0, 0, 1}};
    tecs_entity wall =
        spawn_square(add_material(painted("plastic", plastic)), pose_at(0, 0, 0, 20), WHITE);
    check_wall(plastic, (direction){1, 2, 4}, 2, 0);
    SET(wall, tecs_mesh_material, add_material(painted("metal", metal)));
    check_wall(metal, (direction){1, 2, 4}, 2, 0);

    // The texture lowers the roughness and tilts the normal right and up.
    finish mapped = {1, 0.8, unit(153 / 127.5 - 1, 179 / 127.5 - 1, 1)};
    tecs_mesh_material_desc desc = painted("mapped", mapped);
    desc.alpha_mode = TECS_ALPHA_BLEND;
    desc.normal.texture = desc.metallic_roughness.texture = tecs_meshes_register_texture(meshes,
        &(tecs_texture_desc){
            .width = 1, .height = 1, .pixels = (uint8_t[]){153, 179, 255, 255}, .size = 4});
    mapped.roughness *= 179 / 255.0;
    SET(wall, tecs_mesh_material, add_material(desc));
    check_wall(mapped, (direction){1, 2, 4}, 2, 0);

    live.shadow->intensity = 0;
    SET(wall, tecs_mesh_material, add_material(painted("plastic", plastic)));
    for (int index = 0; index < 40; index++) {
        TECS_SPAWN(world, TECS_DEFAULT(tecs_point_light3d),
            TECS_VALUE(tecs_transform3d, pose_at(99, 0, 0, 1)));
    }
    TECS_SPAWN(world, TECS_VALUE(tecs_point_light3d, {7, 1, 1, 1, 30, 0}),
        TECS_VALUE(tecs_transform3d, pose_at(2, 1, 3, 1)));
    check_wall(plastic, (direction){2, 1, 3}, 30, 7);
    assert_int_equal(tecs_meshes_count(meshes).lights, 41);
}

/// Moving by whole pixels shifts the wall's picture, and must change nothing else about it.
static void check_stillness(int left, int top, int right, int bottom)
{
    static uint32_t before[HEIGHT][WIDTH];
    draw_meshes();
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        before[pixel / WIDTH][pixel % WIDTH] = pixel_at(pixel % WIDTH, pixel / WIDTH);
    }
    for (int shift = 2; shift <= 6; shift += 2) {
        live.camera->x = (float)shift / PIXELS_PER_UNIT;
        draw_meshes();
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                assert_pixel(x - shift, y, before[y][x]);
            }
        }
    }
    live.camera->x = 0;
}

static tecs_mesh_material matte(void)
{
    tecs_mesh_material_desc desc = tecs_mesh_material_named("matte");
    desc.model = TECS_MATERIAL_LAMBERT;
    return add_material(desc);
}

TEST(shadows_fall_and_hold_still)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.direction = (tecs_vector3){0, 0, -1};
    sun.distance = 20;
    sun.scale = 2;
    tecs_local_shadows atlas = tecs_local_shadows_defaults();
    atlas.capacity = 2;
    atlas.size = 64;
    open_meshes((tecs_meshes_options){.shadows = &sun, .lights = true, .light_shadows = &atlas});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    spawn_square(matte(), pose_at(0, 0, 0, 20), WHITE);
    tecs_transform3d behind_camera = pose_at(2, 1, 12, 3);
    behind_camera.rotation = tecs_quaternion_from_angles(0, 0, 0.4F);
    tecs_entity caster = spawn_square(matte(), behind_camera, WHITE);
    check_stillness(40, 10, 110, 80);
    assert_point(2, 1, BLACK);
    assert_point(-2, 1, shown_for(1 / PI, 1 / PI, 1 / PI));
    assert_point(2, -2, shown_for(1 / PI, 1 / PI, 1 / PI));
    live.shadow->strength = 0.5F;
    draw_meshes();
    assert_point(2, 1, shown_for(0.5 / PI, 0.5 / PI, 0.5 / PI));

    // Each light is behind the camera, and the caster with it.
    live.shadow->intensity = 0;
    SET(caster, tecs_transform3d, pose_at(0.5F, 0.5F, 7.5F, 0.5F));
    tecs_value place = TECS_VALUE(tecs_transform3d, pose_at(0, 0, 10, 1));
    TECS_SPAWN(world, place, TECS_VALUE(tecs_point_light3d, {30, 1, 0, 0, 200, 1}));
    TECS_SPAWN(world, place, TECS_VALUE(tecs_spot_light3d, {30, 0.4F, 0.5F, 0, 1, 0, 200, 1}));
    TECS_SPAWN(world, place, TECS_VALUE(tecs_point_light3d, {30, 0, 0, 1, 200, 1}));
    draw_meshes();
    uint32_t open = pixel_at(X_OF(-2), Y_OF(2));
    assert_true((open & RED) > 0x800000 && (open & GREEN) > 0x8000);
    assert_int_equal(pixel_at(X_OF(2), Y_OF(2)) & YELLOW, 0);
    assert_true((pixel_at(X_OF(2), Y_OF(2)) & BLUE) > 0x80);
    assert_int_equal(pixel_at(X_OF(-7), Y_OF(0)) & GREEN, 0);
}

/// Turns the camera, a wall, a caster and the sun together, with the wall `distance` away.
static void face_along(tecs_vector3 axis, float distance, tecs_entity wall, tecs_entity caster)
{
    tecs_transform3d turn = tecs_transform3d_at(0, 0, 0);
    turn.rotation = tecs_quaternion_facing(axis);
    tecs_transform3d far = pose_at(0, 0, -distance, 4 * distance);
    tecs_transform3d near = pose_at(distance / 8, distance / 6, -distance / 2, distance / 8);
    SET(wall, tecs_transform3d, tecs_transform3d_compose(&turn, &far));
    SET(caster, tecs_transform3d, tecs_transform3d_compose(&turn, &near));
    live.camera->z = 0;
    live.camera->rotation = turn.rotation;
    live.shadow->direction = axis;
}

TEST(every_face_and_cascade_casts_where_it_should)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.scale = 4;
    sun.depth_padding = 50;
    tecs_local_shadows atlas = {1, 128, 0.002F, 0};
    open_meshes((tecs_meshes_options){.shadows = &sun, .lights = true, .light_shadows = &atlas});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    tecs_entity wall = spawn_square(matte(), pose_at(0, 0, 0, 1), WHITE);
    tecs_entity caster = spawn_square(matte(), pose_at(0, 0, 0, 1), WHITE);
    static const float distances[] = {5, 20, 70};
    for (size_t cascade = 0; cascade < TECS_COUNT_OF(distances); cascade++) {
        face_along((tecs_vector3){1, -1, 0}, distances[cascade], wall, caster);
        draw_meshes();
        assert_point(0.5, 0.875, BLACK);
        assert_point(-0.75, 1, shown_for(1 / PI, 1 / PI, 1 / PI));
    }

    // A light at the eye hides each shadow behind its caster, so the caster is turned away.
    live.shadow->intensity = 0;
    TECS_SPAWN(world, TECS_VALUE(tecs_point_light3d, {30, 1, 1, 1, 50, 1}));
    static const tecs_vector3 axes[] = {
        {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t face = 0; face < TECS_COUNT_OF(axes); face++) {
        face_along(axes[face], 5, wall, caster);
        tecs_transform3d back = tecs_transform3d_at(0, 0, 0);
        back.rotation = (tecs_quaternion){0, 1, 0, 0};
        SET(caster, tecs_transform3d,
            tecs_transform3d_compose(TECS_GET(world, caster, tecs_transform3d), &back));
        draw_meshes();
        assert_point(1.5, 2, BLACK);
        assert_true(pixel_at(X_OF(-1.5), Y_OF(2)) > 0x808080);
        assert_true(pixel_at(X_OF(1.5), Y_OF(-2)) > 0x808080);
    }
}

/// The sun shines from behind the camera on a wall, which this returns.
static tecs_entity open_sunlit_wall(tecs_mesh_shadow sun)
{
    sun.direction = (tecs_vector3){0, 0, -1};
    sun.softness = 0;
    open_meshes((tecs_meshes_options){.shadows = &sun, .transparency = true});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    return spawn_square(matte(), pose_at(0, 0, 0, 20), WHITE);
}

static uint32_t sunlit(double share)
{
    return shown_for(share / PI, share / PI, share / PI);
}

TEST(casters_off_screen_follow_their_alpha_mode)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.distance = 20;
    open_sunlit_wall(sun);
    static const uint8_t solid_then_clear[] = {255, 255, 255, 255, 255, 255, 255, 0};
    tecs_mesh_material_desc desc = unlit("opaque");
    desc.base_color.texture = tecs_meshes_register_texture(meshes,
        &(tecs_texture_desc){.width = 2,
            .height = 1,
            .pixels = solid_then_clear,
            .size = sizeof solid_then_clear,
            .filter = TECS_TEXTURE_NEAREST});
    spawn_square(add_material(desc), pose_at(-5, 0, 26, 4), WHITE);
    desc.name = "masked";
    desc.alpha_mode = TECS_ALPHA_MASK;
    spawn_square(add_material(desc), pose_at(0, 0, 26, 4), WHITE);
    desc.name = "blended";
    desc.alpha_mode = TECS_ALPHA_BLEND;
    spawn_square(add_material(desc), pose_at(5, 0, 26, 4), WHITE);
    draw_meshes();
    assert_point(-6, 0, BLACK);
    assert_point(-4, 0, BLACK);
    assert_point(-1, 0, BLACK);
    assert_point(1, 0, sunlit(1));
    assert_point(4, 0, sunlit(1));
    assert_point(6, 0, sunlit(1));

    // Only the padding reaches that far towards the sun.
    live.shadow->depth_padding = 0;
    draw_meshes();
    assert_point(-6, 0, sunlit(1));
}

TEST(cascades_cross_fade)
{
    // They end near 10, 20 and 30, and fade over their far halves.
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.distance = 30;
    sun.split_lambda = 0;
    sun.split_blend = 0.5F;
    sun.depth_padding = 0;
    tecs_entity wall = open_sunlit_wall(sun);
    live.camera->near_plane = 0.001F;
    // The first cascade is too small to hold the caster, so it disagrees with the second.
    spawn_square(matte(), pose_at(0, 0, CAMERA_Z + 15, 6), WHITE);
    static const struct {
        float depth, light;
    } steps[] = {{4, 1}, {6.25F, 0.75F}, {7.5F, 0.5F}, {12, 0}, {17.5F, 0}, {27.5F, 0.5F}, {31, 1}};
    for (size_t step = 0; step < TECS_COUNT_OF(steps); step++) {
        SET(wall, tecs_transform3d, pose_at(0, 0, CAMERA_Z - steps[step].depth, 20));
        draw_meshes();
        assert_point(0, 0, sunlit(steps[step].light));
    }
    live.shadow->split_blend = 0;
    SET(wall, tecs_transform3d, pose_at(0, 0, CAMERA_Z - 9, 20));
    draw_meshes();
    assert_point(0, 0, sunlit(1));
}

TEST(ambient_occlusion_darkens_only_ambient_light_and_holds_still)
{
    tecs_mesh_ssao ssao = tecs_mesh_ssao_defaults();
    open_meshes((tecs_meshes_options){.ssao = &ssao});
    assert_ok(tecs_lighting_set_ambient(0.5F, 0.5F, 0.5F));
    spawn_square(matte(), pose_at(0, 0, 0, 40), WHITE);
    // A ledge that runs along the camera's path looks the same from all of it.
    tecs_transform3d ledge = pose_at(0, -3, 0.8F, 6);
    ledge.scale_x = 40;
    spawn_square(add_material(unlit("flat")), ledge, GREEN);
    spawn_box(10, 10, 8, 8, WHITE);
    check_stillness(30, 30, 100, 60);
    uint32_t open = shown_for(0.5, 0.5, 0.5);
    assert_point(0, 3, open);
    assert_true((pixel_at(X_OF(0), Y_OF(0) - 2) & BLUE) + 8 < (open & BLUE));
    assert_point(0, -0.25, GREEN);
    assert_pixel(15, 10, open);
    assert_pixel(10, 10, 0x808080);
}

SUITE(light, GFX_CASE(shading_matches_the_specification), GFX_CASE(shadows_fall_and_hold_still),
    GFX_CASE(every_face_and_cascade_casts_where_it_should),
    GFX_CASE(casters_off_screen_follow_their_alpha_mode), GFX_CASE(cascades_cross_fade),
    GFX_CASE(ambient_occlusion_darkens_only_ambient_light_and_holds_still));
