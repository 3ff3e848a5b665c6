/// Poses in space, which is right-handed with +Y up.
#ifndef TECS_GFX_TRANSFORM3D_H
#define TECS_GFX_TRANSFORM3D_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_vector3 {
    float x, y, z;
} tecs_vector3;

/// A rotation. It need not have unit length.
typedef struct tecs_quaternion {
    float x, y, z, w;
} tecs_quaternion;

/// "Transform3D": a pose in the world. It scales, then rotates, then moves.
/// Zeroes are not the default: start from `tecs_transform3d_at`.
typedef struct tecs_transform3d {
    float x, y, z;
    tecs_quaternion rotation; ///< `rotationX` to `rotationW` in Lua.
    float scale_x, scale_y, scale_z;
} tecs_transform3d;

/// "RelativeTransform3D": a pose within the `ChildOf` parent, from which a system in `PostUpdate`
/// writes `Transform3D`. `ChildOf` alone moves nothing.
typedef tecs_transform3d tecs_relative_transform3d;

TECS_ENGINE_COMPONENT_(tecs_transform3d);
TECS_ENGINE_COMPONENT_(tecs_relative_transform3d);

static inline tecs_transform3d tecs_transform3d_at(float x, float y, float z)
{
    tecs_transform3d transform = {x, y, z, {0.0F, 0.0F, 0.0F, 1.0F}, 1.0F, 1.0F, 1.0F};
    return transform;
}

/// `child`, which is given within `parent`, in the parent's own space. Scales multiply axis by
/// axis, so a turned child of an unevenly scaled parent is not sheared. Here and in the next
/// call, a null transform is the identity.
TECS_API tecs_transform3d tecs_transform3d_compose(
    const tecs_transform3d *parent, const tecs_transform3d *child);

/// Local to world space, column-major.
TECS_API void tecs_transform3d_matrix(const tecs_transform3d *transform, float matrix[16]);

/// Turns by `roll` about Z, then `pitch` about X, then `yaw` about Y, each anticlockwise as seen
/// from the axis's positive end.
TECS_API tecs_quaternion tecs_quaternion_from_angles(float yaw, float pitch, float roll);

/// Points -Z along `direction`, with +Y as nearly up as it can be.
TECS_API tecs_quaternion tecs_quaternion_facing(tecs_vector3 direction);

TECS_END_DECLARATIONS

#endif
