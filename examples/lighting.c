/// A lamp that circles among pillars, which block its light.
#include <math.h>
#include <tecs/gfx/lighting.h>
#include <tecs/tecs.h>

enum {
    PILLARS = 7
};

static void circle(tecs_rows *rows, float dt)
{
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t i = 0; i < rows->count; i++) {
        at[i].rotation += dt;
        at[i].x = 120 * cosf(at[i].rotation);
        at[i].y = 120 * sinf(at[i].rotation);
    }
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    tecs_shadows shadows = tecs_shadows_default();
    TECS_TRY(tecs_lighting_set_shadows(&shadows));
    TECS_TRY(tecs_lighting_set_ambient(0.1F, 0.12F, 0.2F));

    bool spawned =
        TECS_SPAWN(world, TECS_DEFAULT(tecs_camera2d), TECS_DEFAULT(tecs_active_camera)) &&
        TECS_SPAWN(world, TECS_VALUE(tecs_size2d, {8000, 8000})) &&
        TECS_SPAWN(world, TECS_VALUE(tecs_point_light2d, {60, 800, 1.0F, 0.7F, 0.4F, 3}));
    for (int pillar = 0; pillar < PILLARS && spawned; pillar++) {
        float angle = 6.2832F * (float)pillar / PILLARS;
        spawned = TECS_SPAWN(world,
            TECS_VALUE(tecs_transform2d, {240 * cosf(angle), 240 * sinf(angle), 0, 2, 0, 50, 50}),
            TECS_VALUE(tecs_material, {tecs_material_id("circle"), 0}),
            TECS_DEFAULT(tecs_occluder2d));
    }
    if (!spawned) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.phase = TECS_PHASE_UPDATE,
            .query.write = {TECS_ID(tecs_transform2d)},
            .query.include = {TECS_ID(tecs_point_light2d)},
            .run = circle});
}

int main(int argc, char **argv)
{
    return tecs_app_main(
        argc, argv, &(tecs_app_desc){.plugin = install, .renderer.bloom = tecs_bloom_default()});
}
