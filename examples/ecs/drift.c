/// The smallest use of the ECS: one component, one system, one entity.
#include "tecs/ecs.h"

#include <stdio.h>

typedef struct Velocity {
    float x, y;
} Velocity;
TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y));

static void drift(tecs_rows *rows, float dt)
{
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    const Velocity *velocity = TECS_READ(rows, Velocity);
    for (uint32_t row = 0; row < rows->count; row++) {
        at[row].x += velocity[row].x * dt;
        at[row].y += velocity[row].y * dt;
    }
}

static tecs_result play(tecs_world *world)
{
    tecs_system_desc system = {
        .name = "game.Drift",
        .phase = TECS_PHASE_UPDATE,
        .query = {.write = {TECS_ID(tecs_transform2d)}, .read = {TECS_ID(Velocity)}},
        .run = drift,
    };
    TECS_TRY(tecs_system_add(world, &system));

    tecs_entity leaf =
        TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d), TECS_VALUE(Velocity, {30, 10}));
    if (leaf == 0) {
        return tecs_last_result();
    }
    for (int frame = 0; frame < 60; frame++) {
        TECS_TRY(tecs_world_update(world, 1.0 / 60));
    }
    const tecs_transform2d *at = TECS_GET(world, leaf, tecs_transform2d);
    printf("after a second the leaf is at %.0f, %.0f\n", at->x, at->y);
    return TECS_OK;
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    bool failed = world == NULL || play(world) != TECS_OK;
    if (failed) {
        fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_world_destroy(world);
    return failed;
}
