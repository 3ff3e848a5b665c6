#include "ecs/snapshot/resume.h"

#include "ecs/world.h"

tecs_result tecs_snapshot_resume(tecs_world *world, const void *bytes, size_t size)
{
    world->store.keeps_observers = true;
    tecs_result result = tecs_snapshot_load(world, bytes, size, NULL);
    world->store.keeps_observers = false;
    return result;
}
