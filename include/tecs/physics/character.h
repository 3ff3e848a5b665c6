/// Moving a character that the player steers.
#ifndef TECS_PHYSICS_CHARACTER_H
#define TECS_PHYSICS_CHARACTER_H

#include "tecs/physics/world.h"

TECS_BEGIN_DECLARATIONS

/// Zeroes are not the default: start from `tecs_slide_defaults`.
typedef struct tecs_slide_desc {
    float snap;        ///< How far down it follows a floor that falls away, in pixels; 4.
    float max_slope;   ///< The steepest floor, in radians; 0.8.
    bool drop_through; ///< Ignores one-way shapes.
} tecs_slide_desc;

static inline tecs_slide_desc tecs_slide_defaults(void)
{
    tecs_slide_desc desc = {4.0F, 0.8F, false};
    return desc;
}

typedef struct tecs_slide {
    float vx, vy; ///< What is left of the velocity, to pass in next time.
    bool on_floor, on_wall, on_ceiling;
    float normal_x, normal_y; ///< Of the floor, or else of what was hit last.
    tecs_entity floor, wall;  ///< Their colliders, or 0.
} tecs_slide;

/// Moves a kinematic body by its own `Collider` during the next fixed step. It slides along walls,
/// holds to slopes and rides moving platforms. Up is negative y. Call it once a step, from
/// `FixedPreUpdate`. `desc` may be null. Without a live body, `*slide` is zero.
TECS_API tecs_result tecs_physics_move_and_slide(tecs_world *world, tecs_entity entity, float vx,
    float vy, const tecs_slide_desc *desc, tecs_slide *slide);

TECS_API extern const tecs_struct tecs_slide_desc_layout;
TECS_API extern const tecs_struct tecs_slide_layout;

TECS_END_DECLARATIONS

#endif
