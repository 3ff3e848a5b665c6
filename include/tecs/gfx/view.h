/// Split screen: several cameras, each in a rectangle of the frame.
///
/// With the renderer's option `max_views`, entities with a view replace the one full-frame view.
#ifndef TECS_GFX_VIEW_H
#define TECS_GFX_VIEW_H

#include "tecs/gfx/camera.h"
#include "tecs/gfx/camera3d.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_VIEWS 16U

/// "View". Views draw by ascending `order`, then entity id, each over those before it, and
/// each shows only the kinds of content that it has a camera for.
/// Zeroes are not the default: start from `tecs_view_of`.
typedef struct tecs_view {
    tecs_camera2d camera2d;    ///< A zoom of 0 means none.
    tecs_camera3d camera3d;    ///< A `vertical_fov` of 0 means none.
    float x, y, width, height; ///< In fractions of the frame.
    int32_t order;
    bool enabled;
} tecs_view;

/// A view of the whole frame.
TECS_API tecs_view tecs_view_of(tecs_camera2d camera);
TECS_API tecs_view tecs_view_of_camera3d(tecs_camera3d camera);

/// The world point at a pixel of a frame of `size`, through the topmost 2D view that is there, or
/// else the nearest. False, leaving `point` alone, if the world has no enabled 2D view.
TECS_API bool tecs_views_to_world(
    const tecs_world *world, tecs_extent size, tecs_point pixel, tecs_point *point);

TECS_ENGINE_COMPONENT_(tecs_view);

TECS_END_DECLARATIONS

#endif
