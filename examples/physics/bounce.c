/// Physics with no window: drops a ball, and prints each bounce until it comes to rest.
#include <tecs/ecs.h>
#include <tecs/physics.h>

#include <stdio.h>

static tecs_result print_bounce(tecs_world *world, const void *payload, void *user)
{
    (void)user;
    const tecs_contact_begin *contact = payload;
    tecs_fixed_timing clock = tecs_world_fixed_timing(world);
    printf("%.2f s: impulse %.1f\n", (double)clock.steps * clock.timestep, contact->impulse);
    return TECS_OK;
}

static tecs_result play(tecs_world *world)
{
    TECS_TRY(tecs_physics_install(world, NULL));
    TECS_TRY(tecs_observe(
        world, &(tecs_observer_desc){.event = tecs_contact_begin_event(), .run = print_bounce}));

    tecs_entity floor =
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(0, 300)));
    tecs_body fixed = tecs_body_of(TECS_BODY_STATIC);
    tecs_shape slab = tecs_shape_box(200, 20);
    TECS_TRY(tecs_physics_attach(world, floor, &fixed, &slab));

    tecs_entity ball = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d));
    tecs_shape rubber = tecs_shape_circle(16);
    rubber.collider.restitution = 0.6F;
    TECS_TRY(tecs_physics_attach(world, ball, NULL, &rubber));

    do {
        TECS_TRY(tecs_world_update(world, 1.0 / 60.0));
    } while (tecs_physics_is_awake(world, ball));
    printf("at rest at y = %.0f\n", TECS_GET(world, ball, tecs_transform2d)->y);
    return TECS_OK;
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    tecs_result result = world != NULL ? play(world) : tecs_last_result();
    if (result != TECS_OK) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    (void)tecs_world_destroy(world);
    return result != TECS_OK;
}
