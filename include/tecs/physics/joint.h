/// Joints between two bodies.
#ifndef TECS_PHYSICS_JOINT_H
#define TECS_PHYSICS_JOINT_H

#include "tecs/physics/world.h"

TECS_BEGIN_DECLARATIONS

/// Snapshots store these numbers.
typedef enum tecs_joint_kind {
    TECS_JOINT_FIXED,     ///< A weld.
    TECS_JOINT_REVOLUTE,  ///< A hinge. Limits are radians, and the motor's force is a torque.
    TECS_JOINT_PRISMATIC, ///< A slider along the axis. Limits are pixels.
    TECS_JOINT_DISTANCE,  ///< A rod; with stiffness a spring; with limits or a motor, slack.
} tecs_joint_kind;

/// "Joint". Zeroes are not the default: start from `tecs_joint_of`.
typedef struct tecs_joint {
    uint32_t kind;                ///< A `tecs_joint_kind`.
    float anchor_a_x, anchor_a_y; ///< In the frame of body A.
    float anchor_b_x, anchor_b_y; ///< In the frame of body B.
    float axis_x, axis_y;         ///< In the frame of body A; 1, 0.
    float reference_angle;        ///< B's rotation less A's, where the joint's angle is 0.
    float length;
    float stiffness; ///< Force for each pixel of stretch.
    float damping;   ///< Force for each pixel a second.
    float limit_min, limit_max;
    float motor_target_velocity; ///< Of B against A.
    float motor_max_force;       ///< Unlimited.
    bool limits_enabled;
    bool motor_enabled;
    bool contacts_enabled; ///< Whether the two bodies still collide.
} tecs_joint;

/// "JointBodyA" and "JointBodyB": exclusive, sparse and reverse-indexed. The joint despawns with
/// either body.
typedef struct tecs_joint_body_a {
    tecs_entity target;
} tecs_joint_body_a;

typedef struct tecs_joint_body_b {
    tecs_entity target;
} tecs_joint_body_b;

/// "JointLink": comes with `Joint`, belongs to the engine and is never saved.
typedef struct tecs_joint_link {
    bool live; ///< The simulation holds this joint.
} tecs_joint_link;

TECS_ENGINE_COMPONENT_(tecs_joint);
TECS_ENGINE_COMPONENT_(tecs_joint_body_a);
TECS_ENGINE_COMPONENT_(tecs_joint_body_b);
TECS_ENGINE_COMPONENT_(tecs_joint_link);

/// With its limits wide open.
TECS_API tecs_joint tecs_joint_of(tecs_joint_kind kind);

/// Makes `entity` a joint, which waits until both `a` and `b` have a `Body`. Null is a weld.
///
/// A `reference_angle` of 0, and a distance joint's `length` of 0, are measured from the two
/// transforms as they are now.
TECS_API tecs_result tecs_physics_attach_joint(
    tecs_world *world, tecs_entity entity, tecs_entity a, tecs_entity b, const tecs_joint *joint);

TECS_API extern const tecs_struct tecs_joint_layout;

TECS_END_DECLARATIONS

#endif
