/// Works out each child's `Transform3D` from its parent's.
#include "ecs/builtins/hierarchy_plan.h"
#include "gfx3d/state.h"

#include <math.h>
#include <string.h>

enum {
    POSE_FLOATS = sizeof(tecs_transform3d) / sizeof(float)
};

/// A transform is always finite, so a child whose result overflows stays where it was.
static bool should_replace(const tecs_transform3d *stored, const tecs_transform3d *pose)
{
    float before[POSE_FLOATS];
    float after[POSE_FLOATS];
    memcpy(before, stored, sizeof before);
    memcpy(after, pose, sizeof after);
    bool differs = false;
    double sum = 0;
    for (uint32_t index = 0; index < POSE_FLOATS; index++) {
        differs |= before[index] != after[index];
        sum += after[index];
    }
    return differs && isfinite(sum);
}

static void compose(const tecs_hierarchy_plan *plan)
{
    for (uint32_t index = 0; index < plan->links.count; index++) {
        const tecs_plan_link *link = &plan->links.items[index];
        uint8_t *block = tecs_plan_changed_block(plan->tables.items, link);
        if (block == NULL) {
            continue;
        }
        const tecs_plan_table *own = &plan->tables.items[link->child.table];
        const tecs_transform3d *parents = plan->tables.items[link->parent.table].transforms;
        const tecs_transform3d *relatives = own->relatives;
        tecs_transform3d *stored = (tecs_transform3d *)own->transforms + link->child.row;
        tecs_transform3d pose =
            tecs_transform3d_compose(&parents[link->parent.row], &relatives[link->child.row]);
        if (should_replace(stored, &pose)) {
            *stored = pose;
            *block = TECS_BLOCK_USED | TECS_BLOCK_CHANGED | TECS_BLOCK_WRITTEN;
        }
    }
}

tecs_result tecs_hierarchy3d_install(tecs_world *world)
{
    tecs_hierarchy_kind kind = {"RelativeTransform3D", TECS_ID(tecs_transform3d),
        TECS_ID(tecs_relative_transform3d), compose};
    return tecs_hierarchy_add_system(world, &kind);
}
