/// Works out where a child is from its ancestors, ahead of the hierarchy's own system.
#include "ecs/builtins/compose.h"
#include "scene/scene.h"
#include "tecs/ecs.h"

#include <math.h>

enum {
    /// An ancestor further up is taken to be in its place. This also ends a cycle.
    MOST_ANCESTORS = 64
};

static tecs_transform2d resolve(
    const tecs_world *world, tecs_entity entity, const tecs_transform2d *stored, uint32_t depth)
{
    const tecs_relative_transform2d *relative = TECS_GET(world, entity, tecs_relative_transform2d);
    const tecs_child_of *parent = relative != NULL ? TECS_GET(world, entity, tecs_child_of) : NULL;
    const tecs_transform2d *above =
        parent != NULL ? TECS_GET(world, parent->target, tecs_transform2d) : NULL;
    if (above == NULL || depth == MOST_ANCESTORS || TECS_HAS(world, entity, tecs_disabled)) {
        return *stored;
    }
    tecs_transform2d resolved = resolve(world, parent->target, above, depth + 1);
    tecs_turn turn = tecs_turn_by(resolved.rotation);
    resolved = tecs_compose(&resolved, relative, &turn);
    return isfinite((double)resolved.x + resolved.y + resolved.rotation) ? resolved : *stored;
}

tecs_pose2d tecs_pose_in_hierarchy(
    const tecs_world *world, tecs_entity entity, const tecs_transform2d *stored)
{
    tecs_transform2d resolved = resolve(world, entity, stored, 0);
    return (tecs_pose2d){resolved.x, resolved.y, resolved.rotation};
}
