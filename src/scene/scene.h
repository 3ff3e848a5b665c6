/// What drawing and the plugins around it share: tints, previous poses and cameras.
#ifndef TECS_SCENE_SCENE_H
#define TECS_SCENE_SCENE_H

#include "tecs/gfx/camera.h"
#include "tecs/gfx/pose.h"

/// Registers the components and adds what keeps them. A repeat does nothing.
tecs_result tecs_scene_install(tecs_world *world);

/// Its two parts.
tecs_result tecs_cameras_install(tecs_world *world);
tecs_result tecs_poses_install(tecs_world *world);

/// False, leaving `camera` alone, if no camera is active.
bool tecs_camera2d_find_active(const tecs_world *world, tecs_camera2d *camera);

/// Whether the archetype's `PreviousTransform2D` follows its `Camera2D`, and not its transform.
bool tecs_pose_is_of_camera(const tecs_archetype *archetype);

/// The pose of `stored`, the entity's transform, unless `RelativeTransform2D` places the entity.
/// That is applied only in PostUpdate, so in a fixed step it is worked out from the ancestors.
tecs_pose2d tecs_pose_in_hierarchy(
    const tecs_world *world, tecs_entity entity, const tecs_transform2d *stored);

#endif
