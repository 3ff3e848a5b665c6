/// Finds the surface that a world is shown on.
#include "platform/surface.h"

#include "tecs/ecs/resource.h"

static const char resource_name[] = "tecs.surface";

tecs_result tecs_surface_provide(tecs_world *world, tecs_surface_source *source)
{
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    return key.id != 0 ? tecs_resource_set(world, key, source, NULL) : tecs_last_result();
}

bool tecs_surface_of(const tecs_world *world, tecs_surface *surface)
{
    const tecs_surface_source *source =
        world != NULL ? tecs_resource_get(world, tecs_resource_key_find(resource_name)) : NULL;
    if (source != NULL) {
        *surface = source->measure(source->user);
    }
    return source != NULL;
}
