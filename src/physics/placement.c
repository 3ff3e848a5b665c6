/// Works out where a child entity is. The hierarchy's own system runs only after the fixed steps,
/// so until then a new child's `Transform2D` says that it is at the origin.
#include "ecs/builtins/compose.h"
#include "physics/plugin.h"

enum {
    /// It also ends the walk round a cycle, which the hierarchy's system reports.
    MOST_ANCESTORS = 64
};

/// 0 unless the entity takes its transform from a parent.
static tecs_entity placing_parent(const tecs_world *world, tecs_entity entity)
{
    if (!TECS_HAS(world, entity, tecs_relative_transform2d) ||
        TECS_HAS(world, entity, tecs_disabled)) {
        return 0;
    }
    const tecs_child_of *edge = TECS_GET(world, entity, tecs_child_of);
    return edge != NULL && TECS_HAS(world, edge->target, tecs_transform2d) ? edge->target : 0;
}

tecs_pose2d tecs_physics_placement(const tecs_world *world, tecs_entity entity)
{
    const tecs_relative_transform2d *relatives[MOST_ANCESTORS];
    uint32_t depth = 0;
    tecs_entity parent = placing_parent(world, entity);
    while (parent != 0 && depth < MOST_ANCESTORS) {
        relatives[depth++] = TECS_GET(world, entity, tecs_relative_transform2d);
        entity = parent;
        parent = placing_parent(world, entity);
    }
    const tecs_transform2d *root = TECS_GET(world, entity, tecs_transform2d);
    tecs_transform2d transform = root != NULL ? *root : tecs_transform2d_at(0.0F, 0.0F);
    tecs_turn rotation = tecs_turn_by(0.0F);
    while (depth > 0) {
        transform = tecs_compose(&transform, relatives[--depth], &rotation);
    }
    return (tecs_pose2d){transform.x, transform.y, transform.rotation};
}
