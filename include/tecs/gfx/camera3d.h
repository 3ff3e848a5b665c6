/// The 3D camera. `width` and `height` are those of its view, in pixels.
#ifndef TECS_GFX_CAMERA3D_H
#define TECS_GFX_CAMERA3D_H

#include "tecs/gfx/transform3d.h"

TECS_BEGIN_DECLARATIONS

/// A value, not a component. It looks down its own -Z.
/// Zeroes are not the default: start from `tecs_camera3d_at`.
typedef struct tecs_camera3d {
    float x, y, z;
    tecs_quaternion rotation;
    float vertical_fov;          ///< Between 0 and pi; a third of pi.
    float near_plane, far_plane; ///< `near` and `far` in Lua; 0.1 and 1000.
} tecs_camera3d;

TECS_API tecs_camera3d tecs_camera3d_at(float x, float y, float z);

/// It needs finite values, 0 < fov < pi, 0 < near < far and a quaternion that is not zero.
TECS_API tecs_result tecs_camera3d_check(const tecs_camera3d *camera);

TECS_API void tecs_camera3d_look_at(tecs_camera3d *camera, tecs_vector3 point);

/// World to clip space, column-major. The top of the view is at y = 1, and near to far is 0 to 1.
TECS_API tecs_result tecs_camera3d_matrix(
    const tecs_camera3d *camera, float width, float height, float matrix[16]);
TECS_API tecs_result tecs_camera3d_inverse_matrix(
    const tecs_camera3d *camera, float width, float height, float matrix[16]);

TECS_API extern const tecs_struct tecs_camera3d_layout;
/// The same for a camera that may be absent: zeroes by default, which it allows.
TECS_API extern const tecs_struct tecs_optional_camera3d_layout;

TECS_END_DECLARATIONS

#endif
