/// Smooth drawing of what moves in fixed steps.
#ifndef TECS_GFX_POSE_H
#define TECS_GFX_POSE_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_pose2d {
    float x, y;
    float rotation;
} tecs_pose2d;

/// "PreviousTransform2D": the pose before the latest fixed step. An entity or camera that has it is
/// drawn between that pose and its own. It starts as the entity's pose; to teleport, set both.
typedef tecs_pose2d tecs_previous_transform2d;

TECS_ENGINE_COMPONENT_(tecs_previous_transform2d);

/// Where the entity is drawn now. Fails if it has neither `Camera2D` nor `Transform2D`.
TECS_API tecs_result tecs_drawn_pose(
    const tecs_world *world, tecs_entity entity, tecs_pose2d *pose);

TECS_END_DECLARATIONS

#endif
