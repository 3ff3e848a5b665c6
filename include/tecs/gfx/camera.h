/// The 2D camera. `width` and `height` are those of the target, in pixels.
#ifndef TECS_GFX_CAMERA_H
#define TECS_GFX_CAMERA_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// "Camera2D": the world point at the centre of the view. Of the entities that also have the tag
/// `ActiveCamera`, the one with the lowest id is used.
typedef struct tecs_camera2d {
    float x, y;
    float zoom; ///< Pixels to a world unit; above 0, by default 1.
    float rotation;
} tecs_camera2d;

static inline tecs_camera2d tecs_camera2d_at(float x, float y)
{
    tecs_camera2d camera = {x, y, 1.0F, 0.0F};
    return camera;
}

TECS_ENGINE_COMPONENT_(tecs_camera2d);
TECS_ENGINE_COMPONENT_(tecs_active_camera); ///< Tag "ActiveCamera".

/// Here and in the next three, a null `camera` is the one that makes world units equal pixels.
TECS_API tecs_point tecs_camera2d_to_screen(
    const tecs_camera2d *camera, tecs_point point, float width, float height);
TECS_API tecs_point tecs_camera2d_to_world(
    const tecs_camera2d *camera, tecs_point pixel, float width, float height);

/// The upright box, in world units, around the view.
TECS_API tecs_bounds tecs_camera2d_view_bounds(
    const tecs_camera2d *camera, float width, float height);

/// World to clip space, column-major. The top of the view is at y = 1.
TECS_API void tecs_camera2d_matrix(
    const tecs_camera2d *camera, float width, float height, float matrix[16]);

/// The camera that `world` is drawn with, blended if it has `PreviousTransform2D`. With no active
/// camera it is the one that makes world units equal pixels. Needs `tecs_gfx_install`.
TECS_API tecs_camera2d tecs_camera2d_active(tecs_world *world, float width, float height);

TECS_END_DECLARATIONS

#endif
