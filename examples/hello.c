/// A first program: one star, and a system that turns it.
#include <tecs/tecs.h>

static void turn(tecs_rows *rows, float dt)
{
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t i = 0; i < rows->count; i++) {
        at[i].rotation += dt;
    }
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    tecs_entity star =
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(640, 360)),
            TECS_VALUE(tecs_size2d, {400, 400}),
            TECS_VALUE(tecs_material, {tecs_material_id("star"), 0.45F}),
            TECS_VALUE(tecs_tint, {1.0F, 0.8F, 0.2F, 1.0F}), TECS_DEFAULT(tecs_blend));
    if (star == 0) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){
            .phase = TECS_PHASE_UPDATE, .query.write = {TECS_ID(tecs_transform2d)}, .run = turn});
}

int main(int argc, char **argv)
{
    return tecs_app_main(argc, argv, &(tecs_app_desc){.plugin = install});
}
