/// Gives an instance static outlines, and keeps them up with its edits and its transform.
#ifndef TECS_TILED_COLLISION_H
#define TECS_TILED_COLLISION_H

#include "tiled/instance.h"
#include "tiled/outlines.h"

/// Gathers the edges of the layers that collide. It spawns nothing.
tecs_result tecs_collision_build(tecs_map_instance *instance);

/// The rest do nothing for an instance without collision.
tecs_result tecs_collision_check_edit(const tecs_map_instance *instance, const tecs_map_edit *edit);
tecs_result tecs_collision_edit(
    const tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old);

/// Spawns, changes and despawns the segments' entities, and moves their body.
tecs_result tecs_collision_update(tecs_map_instance *instance);

#endif
