/// A hierarchy: a moon follows its planet, which follows its sun, and all three end together.
#include "tecs/ecs.h"

#include <stdio.h>

#define QUARTER_TURN 1.5707964F

static tecs_entity spawn_satellite(
    tecs_world *world, const char *name, tecs_entity parent, float distance)
{
    return TECS_SPAWN(world, TECS_VALUE(tecs_name, {name}), TECS_VALUE(tecs_child_of, {parent}),
        TECS_VALUE(tecs_relative_transform2d, tecs_relative_transform2d_at(distance, 0)));
}

static bool print_body(tecs_entity body, uint32_t depth, void *user)
{
    const tecs_world *world = user;
    const tecs_transform2d *at = TECS_GET(world, body, tecs_transform2d);
    printf("%*s%s is at %.0f, %.0f\n", (int)depth * 2, "", TECS_GET(world, body, tecs_name)->value,
        at->x, at->y);
    return true;
}

static tecs_result play(tecs_world *world)
{
    tecs_entity sun =
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(400, 300)));
    tecs_entity planet = spawn_satellite(world, "the planet", sun, 100);
    if (spawn_satellite(world, "the moon", planet, 20) == 0) {
        return tecs_last_result();
    }
    for (int season = 0; season < 2; season++) {
        TECS_GET_MUT(world, sun, tecs_transform2d)->rotation += QUARTER_TURN;
        TECS_TRY(tecs_world_update(world, 1.0 / 60));
        TECS_TRY(tecs_traverse(world, sun, TECS_ID(tecs_child_of), print_body, world));
    }
    TECS_TRY(tecs_despawn(world, sun));
    TECS_TRY(tecs_commit(world));
    printf("without the sun, %u bodies are left\n", tecs_world_get_stats(world).entities);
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
