/// Bodies and their state. Chipmunk's setters abort on a value they dislike, so none is used.
#include "physics/chipmunk/space.h"

void tecs_cp_set_pose(tecs_cp_body *body, tecs_vector origin, double angle)
{
    origin.x = tecs_within(origin.x, TECS_PHYSICS_MAX_POSITION);
    origin.y = tecs_within(origin.y, TECS_PHYSICS_MAX_POSITION);
    cpBody *native = &body->native;
    native->a = tecs_within(angle, TECS_MAX_ANGLE);
    cpVect turn = cpvforangle(native->a);
    native->transform = cpTransformNew(turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y);
    native->p = cpTransformPoint(native->transform, native->cog);
    body->origin = origin;
}

void tecs_cp_limit_speed(cpBody *body)
{
    body->v.x = tecs_within(body->v.x, TECS_PHYSICS_MAX_SPEED);
    body->v.y = tecs_within(body->v.y, TECS_PHYSICS_MAX_SPEED);
    body->w = tecs_within(body->w, TECS_PHYSICS_MAX_SPEED);
}

/// Takes away whatever velocity the body cannot have.
static void restrain(tecs_cp_body *body)
{
    tecs_cp_limit_speed(&body->native);
    if (!tecs_cp_is_moving(body)) {
        body->native.v = cpvzero;
    }
    if (!tecs_cp_is_moving(body) || body->shared.definition.fixed_rotation) {
        body->native.w = 0.0;
    }
}

void tecs_cp_set_asleep(tecs_solver *solver, tecs_cp_body *body, bool asleep)
{
    if (body->asleep != asleep) {
        body->asleep = asleep;
        restrain(body);
        tecs_cp_unplace_all(solver, body);
    }
}

void tecs_cp_wake(tecs_solver *solver, tecs_cp_body *body)
{
    body->idle_time = 0.0;
    tecs_cp_set_asleep(solver, body, false);
}

static void leave_movers(tecs_solver *solver, const tecs_cp_body *body)
{
    if (body->shared.definition.kind != TECS_BODY_STATIC) {
        tecs_cp_body *last = solver->movers.items[--solver->movers.count];
        solver->movers.items[body->mover_index] = last;
        last->mover_index = body->mover_index;
    }
}

tecs_solver_body *tecs_solver_put_body(tecs_solver *solver, tecs_entity id, const tecs_body *body)
{
    if (!tecs_array_make_room(&solver->movers)) {
        return NULL;
    }
    tecs_cp_body *own = tecs_cp_find(&solver->bodies, id);
    if (own == NULL) {
        own = tecs_cp_add(&solver->bodies, id, sizeof *own);
    }
    if (own == NULL) {
        return NULL;
    }
    if (own->shared.definition.kind != body->kind) {
        leave_movers(solver, own);
        if (body->kind != TECS_BODY_STATIC) {
            own->mover_index = solver->movers.count;
            tecs_array_append(&solver->movers, own);
        }
        own->asleep = false;
        tecs_cp_unplace_all(solver, own);
    }
    own->shared.definition = *body;
    tecs_cp_weigh(own);
    restrain(own);
    return &own->shared;
}

void tecs_solver_remove_body(tecs_solver *solver, tecs_solver_body *body)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    leave_movers(solver, own);
    // A static body is not weighed again as each shape goes.
    body->definition.kind = TECS_BODY_STATIC;
    while (own->joints != NULL) {
        tecs_solver_remove_joint(solver, &own->joints->shared);
    }
    while (own->first_shape != NULL) {
        tecs_solver_remove_shape(solver, &own->first_shape->shared);
    }
    tecs_cp_delete(&solver->bodies, own);
}

tecs_body_state tecs_solver_state(const tecs_solver_body *body)
{
    const tecs_cp_body *own = (const tecs_cp_body *)body;
    return (tecs_body_state){
        .origin = own->origin,
        .angle = own->native.a,
        .velocity = tecs_from_cp(own->native.v),
        .omega = own->native.w,
        .idle_time = own->idle_time,
        .asleep = own->asleep,
    };
}

void tecs_solver_set_state(tecs_solver *solver, tecs_solver_body *body, tecs_body_state state)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    if (state.origin.x != own->origin.x || state.origin.y != own->origin.y ||
        state.angle != own->native.a) {
        tecs_cp_set_pose(own, state.origin, state.angle);
        tecs_cp_unplace_all(solver, own);
    }
    tecs_cp_set_asleep(solver, own, state.asleep && tecs_cp_is_dynamic(own));
    own->native.v = tecs_to_cp(state.velocity);
    own->native.w = state.omega;
    own->idle_time = state.idle_time;
    restrain(own);
}

void tecs_solver_disturb(tecs_solver *solver, tecs_solver_body *body)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    own->disturbed_in = solver->pass;
    solver->changed = true;
    solver->static_disturbed |= body->definition.kind == TECS_BODY_STATIC;
    tecs_cp_wake(solver, own);
}

void tecs_solver_set_awake(tecs_solver *solver, tecs_solver_body *body, bool awake)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    if (awake) {
        tecs_cp_wake(solver, own);
    } else if (tecs_cp_is_dynamic(own)) {
        own->idle_time = TECS_TIME_TO_SLEEP;
    }
}

static double moment_of(const cpBody *body, tecs_vector push, const tecs_vector *point)
{
    return point != NULL ? cpvcross(cpvsub(tecs_to_cp(*point), body->p), tecs_to_cp(push)) : 0.0;
}

void tecs_solver_apply_impulse(
    tecs_solver *solver, tecs_solver_body *body, tecs_vector impulse, const tecs_vector *point)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    cpBody *native = &own->native;
    tecs_cp_wake(solver, own);
    native->v = cpvadd(native->v, cpvmult(tecs_to_cp(impulse), native->m_inv));
    native->w += moment_of(native, impulse, point) * native->i_inv;
    restrain(own);
}

void tecs_solver_apply_force(tecs_solver *solver, tecs_solver_body *body, tecs_vector force,
    const tecs_vector *point, double torque)
{
    tecs_cp_body *own = (tecs_cp_body *)body;
    cpBody *native = &own->native;
    if (tecs_cp_is_dynamic(own) && (force.x != 0.0 || force.y != 0.0 || torque != 0.0)) {
        tecs_cp_wake(solver, own);
        native->f = cpvadd(native->f, tecs_to_cp(force));
        native->t += torque + moment_of(native, force, point);
    }
}
