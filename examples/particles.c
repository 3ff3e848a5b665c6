/// A fountain of sparks.
#include "tecs/gfx/particles.h"
#include "tecs/tecs.h"

static tecs_result set_up(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    const tecs_gradient_key keys[] = {
        {0.0F, {1, 0.9F, 0.6F, 1}}, {0.5F, {1, 0.4F, 0.1F, 0.8F}}, {1.0F, {0.6F, 0.1F, 0.2F, 0}}};
    tecs_gradient cooling;
    TECS_TRY(tecs_gradient_bake(keys, TECS_COUNT_OF(keys), &cooling));

    tecs_effect_desc sparks = tecs_effect_defaults();
    sparks.name = "sparks";
    sparks.capacity = 4000;
    sparks.schedule.rate = 2000;
    sparks.spawn.direction = -1.5708F;
    sparks.spawn.spread = 0.7F;
    sparks.initial.lifetime = (tecs_range){1, 2};
    sparks.initial.size = (tecs_range){1, 3};
    sparks.initial.speed = (tecs_range){200, 520};
    sparks.initial.acceleration_y = (tecs_range){400, 400};
    sparks.update.color = &cooling;
    sparks.render.blend = TECS_PARTICLES_ADDITIVE;
    sparks.render.material = "circle";
    sparks.render.alignment = TECS_PARTICLES_VELOCITY;
    sparks.render.stretch = 4;
    tecs_effect effect = tecs_effect_create(&sparks);

    bool spawned = effect.id != 0 &&
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(320, 420)),
            TECS_VALUE(tecs_particle_emitter, tecs_particle_emitter_of(effect))) != 0;
    return spawned ? TECS_OK : tecs_last_result();
}

int main(int argc, char **argv)
{
    tecs_app_desc desc = {
        .plugin = set_up, .window = {.title = "Particles", .width = 640, .height = 480}};
    return tecs_app_main(argc, argv, &desc);
}
