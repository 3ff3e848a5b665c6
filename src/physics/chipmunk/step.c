/// One step: find contacts, settle who sleeps, solve velocities, and move.
#include "base/sort.h"
#include "physics/chipmunk/space.h"

#include <float.h>

/// The overlap that is left alone, which keeps a resting contact from coming and going. Pixels.
static const double slop = 0.1;
/// A body idles while no point of it moves faster than this, in pixels a second.
static const double idle_speed = 2.0;

static bool joint_precedes(const void *first, const void *second)
{
    return (*(tecs_cp_joint *const *)first)->shared.id <
        (*(tecs_cp_joint *const *)second)->shared.id;
}

static void prepare_joints(tecs_solver *solver, double dt)
{
    if (!solver->joints_sorted && solver->joint_order.count > 1) {
        tecs_sort((void *)solver->joint_order.items, solver->joint_order.count,
            sizeof(tecs_cp_joint *), joint_precedes);
    }
    solver->joints_sorted = true;
    for (uint32_t index = 0; index < solver->joint_order.count; index++) {
        tecs_cp_joint *joint = solver->joint_order.items[index];
        joint->index = index;
        joint->active = tecs_cp_is_simulated((tecs_cp_body *)joint->shared.a) ||
            tecs_cp_is_simulated((tecs_cp_body *)joint->shared.b);
        if (joint->active) {
            tecs_cp_prepare_joint(joint, dt);
        }
    }
}

static bool is_simulated(const cpBody *native)
{
    return tecs_cp_is_simulated(
        (const tecs_cp_body *)((const char *)native - offsetof(tecs_cp_body, native)));
}

static void prepare_contacts(tecs_solver *solver, double dt)
{
    for (uint32_t index = 0; index < solver->manifolds.count; index++) {
        cpArbiter *arbiter = &solver->manifolds.items[index].arbiter;
        if (!is_simulated(arbiter->body_a) && !is_simulated(arbiter->body_b)) {
            arbiter->count = 0;
        }
        // The header names the last two the other way round from the definition.
        // NOLINTNEXTLINE(readability-suspicious-call-argument)
        cpArbiterPreStep(arbiter, dt, slop, TECS_CORRECTION_RATE);
    }
}

static void accelerate(tecs_solver *solver, double dt)
{
    cpVect gravity = cpv(solver->options.gravity[0], solver->options.gravity[1]);
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        tecs_cp_body *body = solver->movers.items[index];
        if (!tecs_cp_is_simulated(body)) {
            continue;
        }
        const tecs_body *definition = &body->shared.definition;
        cpBody *native = &body->native;
        cpVect acceleration =
            cpvadd(cpvmult(gravity, definition->gravity_scale), cpvmult(native->f, native->m_inv));
        native->v = cpvmult(cpvadd(native->v, cpvmult(acceleration, dt)),
            1.0 / (1.0 + dt * definition->linear_damping));
        native->w =
            (native->w + native->t * native->i_inv * dt) / (1.0 + dt * definition->angular_damping);
        tecs_cp_limit_speed(native);
    }
}

static void solve(tecs_solver *solver, double dt)
{
    tecs_cp_manifold *manifolds = solver->manifolds.items;
    tecs_cp_joint **joints = solver->joint_order.items;
    for (uint32_t index = 0; index < solver->manifolds.count; index++) {
        cpArbiterApplyCachedImpulse(&manifolds[index].arbiter, 1.0);
    }
    for (uint32_t index = 0; index < solver->joint_order.count; index++) {
        if (joints[index]->active) {
            tecs_cp_warm_joint(joints[index]);
        }
    }
    for (uint32_t iteration = 0; iteration < solver->options.iterations; iteration++) {
        for (uint32_t index = 0; index < solver->joint_order.count; index++) {
            if (joints[index]->active) {
                tecs_cp_solve_joint(joints[index], dt);
            }
        }
        for (uint32_t index = 0; index < solver->manifolds.count; index++) {
            cpArbiterApplyImpulse(&manifolds[index].arbiter);
        }
    }
}

static void keep_impulses(tecs_solver *solver)
{
    for (uint32_t index = 0; index < solver->manifolds.count; index++) {
        const tecs_cp_manifold *manifold = &solver->manifolds.items[index];
        if (manifold->arbiter.count == 0) {
            continue;
        }
        tecs_solver_contact *contact = &solver->contacts.items[manifold->contact];
        contact->point_count = (uint32_t)manifold->arbiter.count;
        double total = 0.0;
        for (uint32_t point = 0; point < contact->point_count; point++) {
            const struct cpContact *solved = &manifold->points[point];
            contact->points[point] =
                (tecs_contact_point){solved->hash, tecs_within(solved->jnAcc, TECS_MAX_IMPULSE),
                    tecs_within(solved->jtAcc, TECS_MAX_IMPULSE)};
            total += solved->jnAcc;
        }
        if (manifold->event != 0) {
            solver->events.items[manifold->event - 1].contact.impulse =
                (float)tecs_within(total, FLT_MAX);
        }
    }
    for (uint32_t index = 0; index < solver->joint_order.count; index++) {
        if (solver->joint_order.items[index]->active) {
            tecs_cp_finish_joint(solver->joint_order.items[index]);
        }
    }
}

/// No body moves until all are swept, so their order does not matter.
static void plan_motion(tecs_solver *solver, tecs_cp_body *body, double dt)
{
    const cpBody *native = &body->native;
    double speed = cpvlength(cpvadd(native->v, native->v_bias)) +
        fabs(native->w + native->w_bias) * body->reach;
    bool idle = speed < idle_speed && tecs_cp_is_dynamic(body);
    body->idle_time = idle ? cpfmin(body->idle_time + dt, TECS_TIME_TO_SLEEP) : 0.0;
    body->travel = speed * dt > body->inner_radius / 2.0 ? tecs_cp_sweep(solver, body, dt) : 1.0;
}

static void move(tecs_cp_body *body, double dt)
{
    cpBody *native = &body->native;
    double time = dt * body->travel;
    double angle = native->a + (native->w + native->w_bias) * time;
    cpVect origin = cpvadd(native->p, cpvmult(cpvadd(native->v, native->v_bias), time));
    if (!cpveql(native->cog, cpvzero)) {
        origin = cpvsub(origin, cpvrotate(native->cog, cpvforangle(angle)));
    }
    tecs_cp_set_pose(body, tecs_from_cp(origin), angle);
    native->v_bias = cpvzero;
    native->w_bias = 0.0;
}

static void move_bodies(tecs_solver *solver, double dt)
{
    tecs_cp_body **movers = solver->movers.items;
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        cpBody *native = &movers[index]->native;
        tecs_cp_limit_speed(native);
        native->v_bias.x = tecs_within(native->v_bias.x, TECS_PHYSICS_MAX_SPEED);
        native->v_bias.y = tecs_within(native->v_bias.y, TECS_PHYSICS_MAX_SPEED);
        native->w_bias = tecs_within(native->w_bias, TECS_PHYSICS_MAX_SPEED);
    }
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        if (!movers[index]->asleep) {
            plan_motion(solver, movers[index], dt);
        }
    }
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        if (!movers[index]->asleep) {
            move(movers[index], dt);
        }
    }
    solver->shapes_stale = true;
    solver->tree_stale = true;
}

static tecs_result run_pass(tecs_solver *solver, double dt)
{
    uint32_t cursor = 0;
    if (!solver->changed && tecs_solver_next_moving(solver, &cursor) == NULL) {
        return TECS_OK;
    }
    TECS_TRY(tecs_cp_update_contacts(solver, dt));
    tecs_cp_update_islands(solver);
    tecs_cp_rouse_contacts(solver, dt);
    prepare_contacts(solver, dt);
    prepare_joints(solver, dt);
    accelerate(solver, dt);
    solve(solver, dt);
    keep_impulses(solver);
    move_bodies(solver, dt);
    solver->changed = false;
    solver->pass++;
    return TECS_OK;
}

tecs_result tecs_solver_step(tecs_solver *solver, double dt)
{
    solver->events.count = 0;
    uint32_t passes = solver->options.sub_step_count;
    tecs_result result = TECS_OK;
    for (uint32_t pass = 0; pass < passes && result == TECS_OK; pass++) {
        result = run_pass(solver, dt / passes);
    }
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        solver->movers.items[index]->native.f = cpvzero;
        solver->movers.items[index]->native.t = 0.0;
    }
    return result;
}
