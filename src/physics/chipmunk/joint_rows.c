/// Solves joints: Chipmunk's pivot where two points are pinned, and a row for each other direction.
///
/// The rows are ours because Chipmunk has no slider with a motor, its limits act only once they
/// are passed, and its spring blows up when it is stiff.
#include "physics/chipmunk/space.h"

#include <string.h>

/// Positions in `impulses`, which snapshots store.
enum {
    MOTOR,
    LOWER_LIMIT,
    UPPER_LIMIT,
    ANGLE,
    LINE,
    ROW_COUNT,
    PIVOT_X = ROW_COUNT,
    PIVOT_Y
};

/// A quantity that a joint can hold, limit or drive, and how it changes as the bodies move.
typedef struct freedom {
    tecs_cp_row row;
    double position;
} freedom;

static cpBody *native_of(tecs_solver_body *body)
{
    return &((tecs_cp_body *)body)->native;
}

static bool has_pivot(const tecs_cp_joint *joint)
{
    uint32_t kind = joint->shared.definition.kind;
    return kind == TECS_JOINT_FIXED || kind == TECS_JOINT_REVOLUTE;
}

static freedom freedom_of(
    const tecs_cp_joint *joint, cpVect axis, double arm_a, double arm_b, double position)
{
    const cpBody *a = native_of(joint->shared.a);
    const cpBody *b = native_of(joint->shared.b);
    double give = (a->m_inv + b->m_inv) * cpvlengthsq(axis) + a->i_inv * arm_a * arm_a +
        b->i_inv * arm_b * arm_b;
    tecs_cp_row row = {
        axis, arm_a, arm_b, give > 0.0 ? 1.0 / give : 0.0, 0.0, 0.0, -INFINITY, INFINITY};
    return (freedom){row, position};
}

/// Between the anchors, along `axis`. If that turns with body A, A is pushed at B's anchor.
static freedom linear_freedom(
    const tecs_cp_joint *joint, cpVect axis, const cpVect anchors[2], bool turns_with_a)
{
    cpVect arm_a = cpvsub(anchors[turns_with_a ? 1 : 0], native_of(joint->shared.a)->p);
    cpVect arm_b = cpvsub(anchors[1], native_of(joint->shared.b)->p);
    return freedom_of(joint, axis, cpvcross(arm_a, axis), cpvcross(arm_b, axis),
        cpvdot(cpvsub(anchors[1], anchors[0]), axis));
}

static tecs_cp_row hold(freedom held, double target, double dt)
{
    held.row.bias = TECS_CORRECTION_RATE * (held.position - target) / dt;
    return held.row;
}

/// Implicit, and so stable at any stiffness.
static tecs_cp_row spring(freedom held, const tecs_joint *joint, double dt)
{
    double resistance = joint->damping + dt * joint->stiffness;
    held.row.softness = 1.0 / (dt * resistance);
    held.row.bias = (held.position - joint->length) * joint->stiffness / resistance;
    held.row.mass = 1.0 / (1.0 / held.row.mass + held.row.softness);
    return held.row;
}

/// Within the limit, it lets the bodies close all that is left of the gap and no more.
static tecs_cp_row limit(freedom held, double bound, double inwards, double dt)
{
    double offset = held.position - bound;
    held.row.bias = (offset * inwards > 0.0 ? 1.0 : TECS_CORRECTION_RATE) * offset / dt;
    *(inwards > 0.0 ? &held.row.least : &held.row.most) = 0.0;
    return held.row;
}

static void limit_and_drive(tecs_cp_joint *joint, freedom loose, double force_unit, double dt)
{
    const tecs_joint *definition = &joint->shared.definition;
    if (definition->limits_enabled) {
        joint->rows[LOWER_LIMIT] = limit(loose, definition->limit_min, 1.0, dt);
        joint->rows[UPPER_LIMIT] = limit(loose, definition->limit_max, -1.0, dt);
    }
    if (definition->motor_enabled) {
        loose.row.bias = -definition->motor_target_velocity;
        loose.row.most = definition->motor_max_force * force_unit * dt;
        loose.row.least = -loose.row.most;
        joint->rows[MOTOR] = loose.row;
    }
}

static void prepare_slider(tecs_cp_joint *joint, const cpVect anchors[2], double dt)
{
    const tecs_joint *definition = &joint->shared.definition;
    cpVect local =
        tecs_to_cp(tecs_vector_unit((tecs_vector){definition->axis_x, definition->axis_y}));
    cpVect axis = cpTransformVect(native_of(joint->shared.a)->transform, local);
    joint->rows[LINE] = hold(linear_freedom(joint, cpvperp(axis), anchors, true), 0.0, dt);
    limit_and_drive(joint, linear_freedom(joint, axis, anchors, true), 1.0, dt);
}

static void prepare_distance(tecs_cp_joint *joint, const cpVect anchors[2], double dt)
{
    const tecs_joint *definition = &joint->shared.definition;
    cpVect span = cpvsub(anchors[1], anchors[0]);
    cpVect axis = cpvlengthsq(span) > 1e-18 ? cpvnormalize(span) : cpv(0.0, 1.0);
    freedom length = linear_freedom(joint, axis, anchors, false);
    if (definition->stiffness > 0.0F) {
        joint->rows[LINE] = spring(length, definition, dt);
    } else if (!definition->limits_enabled && !definition->motor_enabled) {
        joint->rows[LINE] = hold(length, definition->length, dt);
    }
    limit_and_drive(joint, length, 1.0, dt);
}

static void prepare_pivot(tecs_cp_joint *joint, cpVect on_a, cpVect on_b, double dt)
{
    cpPivotJoint *pivot = &joint->pivot;
    cpPivotJointInit(pivot, native_of(joint->shared.a), native_of(joint->shared.b), on_a, on_b);
    // Chipmunk takes the share of the error that is left after a second.
    pivot->constraint.errorBias = pow(1.0 - TECS_CORRECTION_RATE, 1.0 / fmax(dt, 1e-3));
    pivot->jAcc = cpv(joint->shared.impulses[PIVOT_X], joint->shared.impulses[PIVOT_Y]);
    pivot->constraint.klass->preStep(&pivot->constraint, dt);
}

void tecs_cp_prepare_joint(tecs_cp_joint *joint, double dt)
{
    const tecs_joint *definition = &joint->shared.definition;
    const cpBody *a = native_of(joint->shared.a);
    const cpBody *b = native_of(joint->shared.b);
    cpVect on_a = cpv(definition->anchor_a_x, definition->anchor_a_y);
    cpVect on_b = cpv(definition->anchor_b_x, definition->anchor_b_y);
    const cpVect anchors[2] = {
        cpTransformPoint(a->transform, on_a), cpTransformPoint(b->transform, on_b)};
    freedom angle = freedom_of(joint, cpvzero, 1.0, 1.0, b->a - a->a - definition->reference_angle);

    memset(joint->rows, 0, sizeof joint->rows);
    if (has_pivot(joint)) {
        prepare_pivot(joint, on_a, on_b, dt);
    }
    if (definition->kind == TECS_JOINT_REVOLUTE) {
        limit_and_drive(joint, angle, TECS_PIXELS_PER_METER * TECS_PIXELS_PER_METER, dt);
    } else if (definition->kind == TECS_JOINT_DISTANCE) {
        prepare_distance(joint, anchors, dt);
    } else {
        joint->rows[ANGLE] = hold(angle, 0.0, dt);
    }
    if (definition->kind == TECS_JOINT_PRISMATIC) {
        prepare_slider(joint, anchors, dt);
    }
}

static void push(const tecs_cp_joint *joint, const tecs_cp_row *row, double impulse)
{
    cpBody *a = native_of(joint->shared.a);
    cpBody *b = native_of(joint->shared.b);
    a->v = cpvsub(a->v, cpvmult(row->axis, impulse * a->m_inv));
    a->w -= impulse * row->arm_a * a->i_inv;
    b->v = cpvadd(b->v, cpvmult(row->axis, impulse * b->m_inv));
    b->w += impulse * row->arm_b * b->i_inv;
}

void tecs_cp_warm_joint(tecs_cp_joint *joint)
{
    for (int index = 0; index < ROW_COUNT; index++) {
        const tecs_cp_row *row = &joint->rows[index];
        double *impulse = &joint->shared.impulses[index];
        *impulse = row->mass > 0.0 ? cpfclamp(*impulse, row->least, row->most) : 0.0;
        push(joint, row, *impulse);
    }
    if (has_pivot(joint)) {
        joint->pivot.constraint.klass->applyCachedImpulse(&joint->pivot.constraint, 1.0);
    }
}

void tecs_cp_solve_joint(tecs_cp_joint *joint, double dt)
{
    const cpBody *a = native_of(joint->shared.a);
    const cpBody *b = native_of(joint->shared.b);
    for (int index = 0; index < ROW_COUNT; index++) {
        const tecs_cp_row *row = &joint->rows[index];
        if (row->mass > 0.0) {
            double before = joint->shared.impulses[index];
            double speed =
                cpvdot(cpvsub(b->v, a->v), row->axis) + b->w * row->arm_b - a->w * row->arm_a;
            double wanted = before - row->mass * (speed + row->bias + row->softness * before);
            double impulse = cpfclamp(tecs_within(wanted, TECS_MAX_IMPULSE), row->least, row->most);
            joint->shared.impulses[index] = impulse;
            push(joint, row, impulse - before);
        }
    }
    if (has_pivot(joint)) {
        joint->pivot.constraint.klass->applyImpulse(&joint->pivot.constraint, dt);
    }
}

void tecs_cp_finish_joint(tecs_cp_joint *joint)
{
    cpVect impulse = has_pivot(joint) ? joint->pivot.jAcc : cpvzero;
    joint->shared.impulses[PIVOT_X] = tecs_within(impulse.x, TECS_MAX_IMPULSE);
    joint->shared.impulses[PIVOT_Y] = tecs_within(impulse.y, TECS_MAX_IMPULSE);
}
