/// Calls that push a body: kept until the next step, and then run in order.
#include "physics/plugin.h"

#include <float.h>

tecs_result tecs_physics_queue(tecs_physics *physics, const tecs_action *action)
{
    if (physics->actions.count == TECS_MAX_ACTIONS) {
        return tecs_fail(TECS_ERR_LIMIT, "%u physics calls already wait for the next fixed step",
            TECS_MAX_ACTIONS);
    }
    return tecs_array_push(&physics->actions, *action) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result ask(tecs_world *world, const char *call, tecs_action action)
{
    const double numbers[] = {action.value.x, action.value.y, action.other.x, action.other.y};
    TECS_TRY(tecs_physics_check_numbers(call, numbers, TECS_COUNT_OF(numbers), FLT_MAX));
    tecs_physics *physics = tecs_physics_find(world);
    return physics != NULL ? tecs_physics_queue(physics, &action) : TECS_OK;
}

static tecs_action action_of(tecs_action_kind kind, tecs_entity entity, float x, float y)
{
    return (tecs_action){.kind = kind, .entity = entity, .value = {x, y}};
}

tecs_result tecs_physics_apply_impulse(tecs_world *world, tecs_entity entity, float x, float y)
{
    return ask(world, "applyImpulse", action_of(TECS_ACTION_IMPULSE, entity, x, y));
}

tecs_result tecs_physics_apply_impulse_at(
    tecs_world *world, tecs_entity entity, float x, float y, tecs_point point)
{
    return ask(world, "applyImpulseAt",
        (tecs_action){TECS_ACTION_IMPULSE_AT, entity, 0, {x, y}, {point.x, point.y}});
}

tecs_result tecs_physics_apply_force(tecs_world *world, tecs_entity entity, float x, float y)
{
    return ask(world, "applyForce", action_of(TECS_ACTION_FORCE, entity, x, y));
}

tecs_result tecs_physics_apply_force_at(
    tecs_world *world, tecs_entity entity, float x, float y, tecs_point point)
{
    return ask(world, "applyForceAt",
        (tecs_action){TECS_ACTION_FORCE_AT, entity, 0, {x, y}, {point.x, point.y}});
}

tecs_result tecs_physics_apply_torque(tecs_world *world, tecs_entity entity, float torque)
{
    return ask(world, "applyTorque", action_of(TECS_ACTION_TORQUE, entity, torque, 0.0F));
}

tecs_result tecs_physics_set_velocity(tecs_world *world, tecs_entity entity, float vx, float vy)
{
    return ask(world, "setVelocity", action_of(TECS_ACTION_VELOCITY, entity, vx, vy));
}

tecs_result tecs_physics_set_angular_velocity(tecs_world *world, tecs_entity entity, float omega)
{
    return ask(
        world, "setAngularVelocity", action_of(TECS_ACTION_ANGULAR_VELOCITY, entity, omega, 0.0F));
}

tecs_result tecs_physics_set_awake(tecs_world *world, tecs_entity entity, bool awake)
{
    return ask(world, "setAwake", action_of(TECS_ACTION_AWAKE, entity, awake ? 1.0F : 0.0F, 0.0F));
}

tecs_result tecs_physics_teleport(
    tecs_world *world, tecs_entity entity, float x, float y, const float *angle)
{
    tecs_action action = action_of(TECS_ACTION_TELEPORT, entity, x, y);
    if (angle != NULL) {
        action.other = (tecs_vector){*angle, 1.0};
    }
    const double place[] = {x, y};
    TECS_TRY(tecs_physics_check_numbers("teleport", place, 2, TECS_PHYSICS_MAX_POSITION));
    TECS_TRY(tecs_physics_check_numbers("teleport", &action.other.x, 1, TECS_MAX_ANGLE));
    TECS_TRY(ask(world, "teleport", action));
    const tecs_transform2d *transform = TECS_GET(world, entity, tecs_transform2d);
    if (transform != NULL && TECS_HAS(world, entity, tecs_body)) {
        tecs_physics_show_pose(
            world, entity, (tecs_pose2d){x, y, angle != NULL ? *angle : transform->rotation});
    }
    return TECS_OK;
}

tecs_motion tecs_physics_velocity(const tecs_world *world, tecs_entity entity)
{
    const tecs_solver_body *body = tecs_physics_find_body(world, entity);
    tecs_body_state state = body != NULL ? tecs_solver_state(body) : (tecs_body_state){0};
    return (tecs_motion){(float)state.velocity.x, (float)state.velocity.y, (float)state.omega};
}

float tecs_physics_mass(const tecs_world *world, tecs_entity entity)
{
    const tecs_solver_body *body = tecs_physics_find_body(world, entity);
    return body != NULL ? (float)body->mass : 0.0F;
}

bool tecs_physics_is_awake(const tecs_world *world, tecs_entity entity)
{
    const tecs_solver_body *body = tecs_physics_find_body(world, entity);
    return body != NULL && body->definition.kind != TECS_BODY_STATIC &&
        !tecs_solver_state(body).asleep;
}

bool tecs_physics_has_body(const tecs_world *world, tecs_entity entity)
{
    return tecs_physics_find_body(world, entity) != NULL;
}

void tecs_physics_expect_teleports(tecs_physics *physics)
{
    for (uint32_t index = 0; index < physics->actions.count; index++) {
        const tecs_action *action = &physics->actions.items[index];
        tecs_solver_body *body = action->kind == TECS_ACTION_TELEPORT
            ? tecs_solver_find_body(physics->solver, action->entity)
            : NULL;
        if (body != NULL) {
            body->written.x = (float)action->value.x;
            body->written.y = (float)action->value.y;
        }
        if (body != NULL && action->other.y != 0.0) {
            body->written.rotation = (float)action->other.x;
        }
    }
}

/// A velocity that was only for getting somewhere does not outlive a later order.
static tecs_body_state own_state(tecs_solver_body *body)
{
    tecs_body_state state = tecs_solver_state(body);
    if (body->driven) {
        state.velocity = (tecs_vector){0.0, 0.0};
        state.omega = 0.0;
        body->driven = false;
    }
    return state;
}

static void set_speed(tecs_physics *physics, tecs_solver_body *body, const tecs_action *action)
{
    tecs_solver_set_awake(physics->solver, body, true);
    tecs_body_state state = own_state(body);
    if (action->kind == TECS_ACTION_VELOCITY) {
        state.velocity = action->value;
    } else {
        state.omega = action->value.x;
    }
    tecs_solver_set_state(physics->solver, body, state);
}

static void teleport(tecs_physics *physics, tecs_solver_body *body, const tecs_action *action)
{
    tecs_body_state state = own_state(body);
    state.origin = action->value;
    state.angle = action->other.y != 0.0 ? action->other.x : state.angle;
    tecs_solver_set_state(physics->solver, body, state);
    tecs_solver_disturb(physics->solver, body);
    state = tecs_solver_state(body);
    body->written = tecs_pose_of_state(&state);
    tecs_physics_show_pose(physics->world, body->id, body->written);
}

static void slide(
    tecs_physics *physics, tecs_solver_body *body, const tecs_action *action, double dt)
{
    if (body->definition.kind != TECS_BODY_KINEMATIC) {
        return;
    }
    tecs_body_state state = tecs_solver_state(body);
    double angle = state.angle + state.omega * dt;
    state.origin = action->other;
    tecs_solver_set_state(physics->solver, body, state);
    tecs_physics_drive(physics, body, action->value, angle, dt);
}

static void run(tecs_physics *physics, tecs_solver_body *body, const tecs_action *action, double dt)
{
    const double newton_meter = TECS_PIXELS_PER_METER * TECS_PIXELS_PER_METER;
    tecs_solver *solver = physics->solver;
    bool has_point = action->kind == TECS_ACTION_IMPULSE_AT || action->kind == TECS_ACTION_FORCE_AT;
    const tecs_vector *point = has_point ? &action->other : NULL;
    switch (action->kind) {
    case TECS_ACTION_IMPULSE:
    case TECS_ACTION_IMPULSE_AT:
        tecs_solver_apply_impulse(solver, body, action->value, point);
        break;
    case TECS_ACTION_FORCE:
    case TECS_ACTION_FORCE_AT:
        tecs_solver_apply_force(solver, body, action->value, point, 0.0);
        break;
    case TECS_ACTION_TORQUE:
        tecs_solver_apply_force(
            solver, body, (tecs_vector){0.0, 0.0}, NULL, action->value.x * newton_meter);
        break;
    case TECS_ACTION_AWAKE:
        tecs_solver_set_awake(solver, body, action->value.x != 0.0);
        break;
    case TECS_ACTION_TELEPORT:
        teleport(physics, body, action);
        break;
    case TECS_ACTION_SLIDE:
        slide(physics, body, action, dt);
        break;
    default:
        set_speed(physics, body, action);
        break;
    }
}

tecs_result tecs_physics_run_actions(tecs_physics *physics, double dt)
{
    uint32_t count = physics->actions.count;
    const tecs_action *actions = physics->actions.items;
    physics->actions.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        tecs_solver_body *body = tecs_solver_find_body(physics->solver, actions[index].entity);
        if (body != NULL) {
            run(physics, body, &actions[index], dt);
        }
    }
    // Only now is it known how every platform moves in this step.
    for (uint32_t index = 0; index < count; index++) {
        if (actions[index].kind == TECS_ACTION_SLIDE) {
            TECS_TRY(tecs_physics_carry(physics, &actions[index], dt));
        }
    }
    return TECS_OK;
}
