/// Between the public 3D values and cglm's, whose clip space here has depths from 0 to 1.
#ifndef TECS_SCENE_SPACE_H
#define TECS_SCENE_SPACE_H

#include "tecs/gfx/transform3d.h"

#define CGLM_ALL_UNALIGNED
#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>

/// A quaternion with no length, or no finite one, stands for no rotation.
static inline void tecs_unit_quaternion(tecs_quaternion from, versor to)
{
    double length = sqrt((double)from.x * from.x + (double)from.y * from.y +
        (double)from.z * from.z + (double)from.w * from.w);
    if (!(length > 0 && isfinite(length))) {
        glm_quat_identity(to);
        return;
    }
    glm_quat_init(to, (float)(from.x / length), (float)(from.y / length), (float)(from.z / length),
        (float)(from.w / length));
}

static inline void tecs_rotate_vector(tecs_quaternion rotation, vec3 from, vec3 to)
{
    versor unit;
    tecs_unit_quaternion(rotation, unit);
    glm_quat_rotatev(unit, from, to);
}

#endif
