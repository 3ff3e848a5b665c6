/// Adding physics to a world.
///
/// Changes to bodies, colliders and joints apply at the next fixed step, and reads report the last
/// one. "tecs.StepPhysics" runs in `FixedUpdate`; "tecs.SyncBodyTransforms", in `FixedPostUpdate`,
/// writes the poses to `Transform2D`.
#ifndef TECS_PHYSICS_WORLD_H
#define TECS_PHYSICS_WORLD_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// Density is per square metre, and torque is in newton metres.
#define TECS_PIXELS_PER_METER 32
/// Bodies stay within this many pixels of the origin on each axis.
#define TECS_PHYSICS_MAX_POSITION 1e8
/// Bounds the sizes, offsets, points and anchors within a body, in pixels.
#define TECS_PHYSICS_MAX_SIZE 1e6
/// Velocities are held to this on each axis, in pixels or radians a second.
#define TECS_PHYSICS_MAX_SPEED 1e6

/// Zeroes are not the default: start from `tecs_physics_defaults`.
typedef struct tecs_physics_desc {
    float gravity[2];        ///< Pixels a second squared; 0, 980.
    uint32_t sub_step_count; ///< Solver steps in a fixed step, 1 to 64; 1.
    uint32_t iterations;     ///< Passes over the contacts and joints, 1 to 1000; 10.
} tecs_physics_desc;

static inline tecs_physics_desc tecs_physics_defaults(void)
{
    tecs_physics_desc desc = {{0.0F, 980.0F}, 1, 10};
    return desc;
}

/// `desc` may be null. A repeat with null or equal options does nothing; other options fail.
TECS_API tecs_result tecs_physics_install(tecs_world *world, const tecs_physics_desc *desc);

typedef struct tecs_physics_info {
    bool installed; ///< If not, the rest is zero.
    tecs_physics_desc options;
    uint32_t bodies;
    uint32_t awake_bodies;
    uint32_t colliders;
    uint32_t joints;
    uint32_t contacts; ///< Pairs that touch, sensors included.
} tecs_physics_info;

/// What the last step simulated.
TECS_API tecs_physics_info tecs_physics_get_info(const tecs_world *world);

TECS_API extern const tecs_struct tecs_physics_desc_layout;
TECS_API extern const tecs_struct tecs_physics_info_layout;

TECS_END_DECLARATIONS

#endif
