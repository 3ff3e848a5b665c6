/// Rigid bodies, and pushing them about.
#ifndef TECS_PHYSICS_BODY_H
#define TECS_PHYSICS_BODY_H

#include "tecs/physics/collider.h"

TECS_BEGIN_DECLARATIONS

/// Snapshots store these numbers.
typedef enum tecs_body_kind {
    TECS_BODY_STATIC,
    TECS_BODY_KINEMATIC, ///< Moves as it is told to, and nothing pushes it.
    TECS_BODY_DYNAMIC,
} tecs_body_kind;

/// "Body": brings `Transform2D`, `PreviousTransform2D` and `Motion` along. It needs no `Collider`
/// of its own. Zeroes are not the default: start from `tecs_body_of`.
///
/// Writing its `Transform2D` teleports it, except that a kinematic body with no velocity of its
/// own travels there during the step. `Paused` holds it still, and `Disabled` takes it out.
typedef struct tecs_body {
    uint32_t kind; ///< A `tecs_body_kind`; dynamic.
    bool fixed_rotation;
    bool is_bullet;     ///< Its largest inner circle is swept, so it passes through no thin wall.
    bool sleep_enabled; ///< True.
    float gravity_scale;
    float linear_damping, angular_damping; ///< The rate at which speed decays, a second.
} tecs_body;

/// "Motion": the velocity that a body starts with. It is rewritten when the body is paused, leaves
/// the simulation, or is saved.
typedef struct tecs_motion {
    float vx, vy;
    float omega;
} tecs_motion;

/// "RigidBody": comes with `Body`, belongs to the engine and is never saved.
typedef struct tecs_rigid_body {
    bool live; ///< The simulation holds this body.
} tecs_rigid_body;

TECS_ENGINE_COMPONENT_(tecs_body);
TECS_ENGINE_COMPONENT_(tecs_motion);
TECS_ENGINE_COMPONENT_(tecs_rigid_body);

static inline tecs_body tecs_body_of(tecs_body_kind kind)
{
    tecs_body body = {(uint32_t)kind, false, false, true, 1.0F, 0.0F, 0.0F};
    return body;
}

/// Sets `Body` and `Collider`. Null gives a dynamic body, and a box of 16 by 16.
TECS_API tecs_result tecs_physics_attach(
    tecs_world *world, tecs_entity entity, const tecs_body *body, const tecs_shape *shape);

/// Removes `Body`.
TECS_API tecs_result tecs_physics_detach(tecs_world *world, tecs_entity entity);

/// These apply in call order at the next fixed step, and do nothing if the entity has no body by
/// then. They fail for a number that is not finite. Points are in the world. An impulse of 1 adds
/// 1 pixel a second to 1 kilogram; forces and torques last one step.
TECS_API tecs_result tecs_physics_apply_impulse(
    tecs_world *world, tecs_entity entity, float x, float y);
TECS_API tecs_result tecs_physics_apply_impulse_at(
    tecs_world *world, tecs_entity entity, float x, float y, tecs_point point);
TECS_API tecs_result tecs_physics_apply_force(
    tecs_world *world, tecs_entity entity, float x, float y);
TECS_API tecs_result tecs_physics_apply_force_at(
    tecs_world *world, tecs_entity entity, float x, float y, tecs_point point);
TECS_API tecs_result tecs_physics_apply_torque(tecs_world *world, tecs_entity entity, float torque);
TECS_API tecs_result tecs_physics_set_velocity(
    tecs_world *world, tecs_entity entity, float vx, float vy);
TECS_API tecs_result tecs_physics_set_angular_velocity(
    tecs_world *world, tecs_entity entity, float omega);
/// A body sleeps only if all that it touches or is joined to can.
TECS_API tecs_result tecs_physics_set_awake(tecs_world *world, tecs_entity entity, bool awake);
/// Keeps the velocity, and moves `Transform2D` at once. A null `angle` keeps the rotation.
TECS_API tecs_result tecs_physics_teleport(
    tecs_world *world, tecs_entity entity, float x, float y, const float *angle);

/// Of the centre of mass. These read zero or false without a live body.
TECS_API tecs_motion tecs_physics_velocity(const tecs_world *world, tecs_entity entity);
/// Kilograms; 0 unless the body is dynamic.
TECS_API float tecs_physics_mass(const tecs_world *world, tecs_entity entity);
TECS_API bool tecs_physics_is_awake(const tecs_world *world, tecs_entity entity);
TECS_API bool tecs_physics_has_body(const tecs_world *world, tecs_entity entity);

TECS_API extern const tecs_struct tecs_body_layout;

TECS_END_DECLARATIONS

#endif
