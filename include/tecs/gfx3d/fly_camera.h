/// Flies a 3D camera with the mouse and keyboard.
///
/// A click captures the mouse and Tab frees it. WASD flies, Q and E sink and rise, Shift sprints.
#ifndef TECS_GFX3D_FLY_CAMERA_H
#define TECS_GFX3D_FLY_CAMERA_H

#include "tecs/gfx/camera3d.h"
#include "tecs/platform/input.h"

TECS_BEGIN_DECLARATIONS

/// Zeroes are not the default: start from `tecs_fly_camera3d_defaults`.
typedef struct tecs_fly_camera3d {
    float move_speed; ///< World units a second.
    float sprint_multiplier;
    float look_sensitivity; ///< Radians for each unit that the mouse moves.
    float max_pitch;
    bool has_mouse; ///< It has captured the mouse.
} tecs_fly_camera3d;

TECS_API tecs_fly_camera3d tecs_fly_camera3d_defaults(void);

/// The game may also move and turn the camera. Looking around levels it.
TECS_API tecs_result tecs_fly_camera3d_update(
    tecs_fly_camera3d *fly, tecs_input *input, tecs_camera3d *camera, double dt);

TECS_API extern const tecs_struct tecs_fly_camera3d_layout;

TECS_END_DECLARATIONS

#endif
