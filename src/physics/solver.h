/// All that the plugin asks of a rigid-body library. Only chipmunk/ knows which one that is.
///
/// Objects are named by entity id, and every value has been checked. A step depends on nothing but
/// the definitions, body states, joint impulses and contacts below, not even on the order in which
/// they were put in. That is what lets a loaded snapshot continue exactly.
#ifndef TECS_PHYSICS_SOLVER_H
#define TECS_PHYSICS_SOLVER_H

#include "physics/hull.h"
#include "tecs/gfx/pose.h"
#include "tecs/physics.h"

#define TECS_JOINT_IMPULSES 7
/// With the public limits, these keep every product in a step finite.
#define TECS_MAX_ANGLE 1e12
#define TECS_MAX_IMPULSE 1e40

typedef struct tecs_solver tecs_solver;

typedef struct tecs_body_state {
    tecs_vector origin;
    double angle;
    tecs_vector velocity; ///< Of the centre of mass.
    double omega;
    double idle_time; ///< Seconds for which it has hardly moved.
    bool asleep;
} tecs_body_state;

typedef struct tecs_solver_body {
    tecs_entity id;
    tecs_body definition;
    double mass;
    /// The rest is the plugin's to use.
    tecs_pose2d written; ///< What it last left in `Transform2D`.
    bool paused;
    bool driven;    ///< Its velocity is only for getting somewhere in one step.
    bool disturbed; ///< While saving: a change to it waits for the next step.
} tecs_solver_body;

typedef struct tecs_solver_shape {
    tecs_entity id;
    tecs_solver_body *body;
    tecs_shape definition;
} tecs_solver_shape;

typedef struct tecs_solver_joint {
    tecs_entity id;
    tecs_solver_body *a, *b;
    tecs_joint definition;
    double impulses[TECS_JOINT_IMPULSES]; ///< Of the last step, from which the next one starts.
} tecs_solver_joint;

/// Snapshots store these numbers.
typedef enum tecs_touch {
    TECS_TOUCH_NONE,
    TECS_TOUCH_SOLID,
    TECS_TOUCH_A_SENSES,
    TECS_TOUCH_B_SENSES,
    TECS_TOUCH_PASSING, ///< On the way through a one-way shape.
} tecs_touch;

typedef struct tecs_contact_point {
    uint64_t feature; ///< Tells the point again in the next step.
    double normal_impulse, tangent_impulse;
} tecs_contact_point;

/// Two shapes that overlap, the lower slot first. Lists ascend by `tecs_pair_key`.
typedef struct tecs_solver_contact {
    tecs_entity a, b;
    uint32_t touch; ///< A `tecs_touch`.
    uint32_t point_count;
    tecs_contact_point points[2];
} tecs_solver_contact;

typedef struct tecs_solver_event {
    tecs_touch touch;
    bool began;
    tecs_contact_begin contact;
} tecs_solver_event;

static inline uint64_t tecs_pair_key(tecs_entity a, tecs_entity b)
{
    return (uint64_t)tecs_entity_slot(a) << TECS_SLOT_BITS | tecs_entity_slot(b);
}

static inline bool tecs_filters_agree(const tecs_collider *first, const tecs_collider *second)
{
    return (first->category_bits & second->mask_bits) != 0 &&
        (second->category_bits & first->mask_bits) != 0;
}

/// Null on failure, here and for each `put`.
tecs_solver *tecs_solver_create(const tecs_physics_desc *desc);
void tecs_solver_destroy(tecs_solver *solver);
/// Drops every object and contact, with no event.
void tecs_solver_clear(tecs_solver *solver);
tecs_physics_info tecs_solver_info(const tecs_solver *solver);

/// Null if there is none.
tecs_solver_body *tecs_solver_find_body(const tecs_solver *solver, tecs_entity id);
tecs_solver_shape *tecs_solver_find_shape(const tecs_solver *solver, tecs_entity id);
tecs_solver_joint *tecs_solver_find_joint(const tecs_solver *solver, tecs_entity id);

/// These step through the objects by slot, from `*cursor` = 0; null after the last.
tecs_solver_body *tecs_solver_next_body(const tecs_solver *solver, uint32_t *cursor);
tecs_solver_joint *tecs_solver_next_joint(const tecs_solver *solver, uint32_t *cursor);
/// Only the bodies that are neither static nor asleep, in no useful order.
tecs_solver_body *tecs_solver_next_moving(const tecs_solver *solver, uint32_t *cursor);

/// Each creates the object or redefines it. No other id may hold the slot.
tecs_solver_body *tecs_solver_put_body(tecs_solver *solver, tecs_entity id, const tecs_body *body);
tecs_solver_shape *tecs_solver_put_shape(
    tecs_solver *solver, tecs_entity id, tecs_solver_body *body, const tecs_shape *shape);
tecs_solver_joint *tecs_solver_put_joint(tecs_solver *solver, tecs_entity id, tecs_solver_body *a,
    tecs_solver_body *b, const tecs_joint *joint);

/// A body's shapes and joints go with it.
void tecs_solver_remove_body(tecs_solver *solver, tecs_solver_body *body);
void tecs_solver_remove_shape(tecs_solver *solver, tecs_solver_shape *shape);
void tecs_solver_remove_joint(tecs_solver *solver, tecs_solver_joint *joint);

tecs_body_state tecs_solver_state(const tecs_solver_body *body);
/// Holds each value within its limit.
void tecs_solver_set_state(tecs_solver *solver, tecs_solver_body *body, tecs_body_state state);

/// Wakes the body, and in the next step whatever touches it.
void tecs_solver_disturb(tecs_solver *solver, tecs_solver_body *body);
void tecs_solver_set_awake(tecs_solver *solver, tecs_solver_body *body, bool awake);

/// `point` is in the world, or null for the centre of mass. Forces last for one step.
void tecs_solver_apply_impulse(
    tecs_solver *solver, tecs_solver_body *body, tecs_vector impulse, const tecs_vector *point);
void tecs_solver_apply_force(tecs_solver *solver, tecs_solver_body *body, tecs_vector force,
    const tecs_vector *point, double torque);

tecs_result tecs_solver_step(tecs_solver *solver, double dt);
/// Those of the last step. They last until the next, or a clear.
const tecs_solver_event *tecs_solver_events(const tecs_solver *solver, uint32_t *count);

const tecs_solver_contact *tecs_solver_contacts(const tecs_solver *solver, uint32_t *count);
tecs_result tecs_solver_append_contact(tecs_solver *solver, const tecs_solver_contact *contact);

/// In the world.
tecs_hull tecs_solver_hull(const tecs_solver_shape *shape);

/// For a ray, it returns the fraction beyond which nothing more is wanted.
typedef double (*tecs_solver_visit)(const tecs_solver_shape *shape, void *user);

/// These visit at least the shapes in the box or on the ray, in no useful order.
void tecs_solver_visit_box(tecs_solver *solver, tecs_box box, tecs_solver_visit visit, void *user);
void tecs_solver_visit_ray(
    tecs_solver *solver, tecs_vector from, tecs_vector to, tecs_solver_visit visit, void *user);

#endif
