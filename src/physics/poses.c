/// Keeps bodies and their transforms together, whichever of the two was moved.
#include "physics/plugin.h"
#include "scene/scene.h"
#include "tecs/log.h"

static bool shows(const tecs_transform2d *transform, tecs_pose2d pose)
{
    return transform->x == pose.x && transform->y == pose.y && transform->rotation == pose.rotation;
}

static void write_transform(tecs_world *world, tecs_entity entity, tecs_pose2d pose)
{
    const tecs_transform2d *before = TECS_GET(world, entity, tecs_transform2d);
    if (before != NULL && !shows(before, pose)) {
        tecs_transform2d *transform = TECS_GET_MUT(world, entity, tecs_transform2d);
        transform->x = pose.x;
        transform->y = pose.y;
        transform->rotation = pose.rotation;
    }
}

void tecs_physics_show_pose(tecs_world *world, tecs_entity entity, tecs_pose2d pose)
{
    write_transform(world, entity, pose);
    tecs_pose2d *previous = TECS_GET_MUT(world, entity, tecs_previous_transform2d);
    if (previous != NULL) {
        *previous = pose;
    }
}

static double edited(double exact, float written, float now, double limit)
{
    return now != written && isfinite(now) ? tecs_within(now, limit) : exact;
}

tecs_body_state tecs_physics_edited_state(const tecs_physics *physics, const tecs_solver_body *body)
{
    tecs_body_state state = tecs_solver_state(body);
    const tecs_transform2d *now = TECS_GET(physics->world, body->id, tecs_transform2d);
    if (now != NULL) {
        tecs_pose2d written = body->written;
        state.origin.x = edited(state.origin.x, written.x, now->x, TECS_PHYSICS_MAX_POSITION);
        state.origin.y = edited(state.origin.y, written.y, now->y, TECS_PHYSICS_MAX_POSITION);
        state.angle = edited(state.angle, written.rotation, now->rotation, TECS_MAX_ANGLE);
    }
    return state;
}

/// The pose that the transform asks for, with any value that cannot be used put right.
static tecs_body_state take_edit(tecs_physics *physics, tecs_solver_body *body)
{
    const tecs_transform2d *now = TECS_GET(physics->world, body->id, tecs_transform2d);
    if (!(fabsf(now->x) <= TECS_PHYSICS_MAX_POSITION &&
            fabsf(now->y) <= TECS_PHYSICS_MAX_POSITION && fabsf(now->rotation) <= TECS_MAX_ANGLE)) {
        tecs_log(tecs_logger_get("tecs.physics"), TECS_LOG_ERROR,
            "entity %llu: a body cannot take the Transform2D %g, %g with rotation %g",
            (unsigned long long)body->id, now->x, now->y, now->rotation);
    }
    tecs_body_state state = tecs_physics_edited_state(physics, body);
    body->written = tecs_pose_of_state(&state);
    write_transform(physics->world, body->id, body->written);
    return state;
}

static void jump(tecs_physics *physics, tecs_solver_body *body, tecs_body_state state)
{
    tecs_solver_set_state(physics->solver, body, state);
    tecs_solver_disturb(physics->solver, body);
    tecs_physics_show_pose(physics->world, body->id, body->written);
}

tecs_pose2d tecs_physics_placement(const tecs_world *world, tecs_entity entity)
{
    const tecs_transform2d *stored = TECS_GET(world, entity, tecs_transform2d);
    return stored != NULL ? tecs_pose_in_hierarchy(world, entity, stored) : (tecs_pose2d){0};
}

void tecs_physics_start_pose(tecs_physics *physics, tecs_solver_body *body)
{
    write_transform(physics->world, body->id, tecs_physics_placement(physics->world, body->id));
    jump(physics, body, take_edit(physics, body));
}

void tecs_physics_drive(
    tecs_physics *physics, tecs_solver_body *body, tecs_vector origin, double angle, double dt)
{
    const double full_turn = 6.283185307179586;
    tecs_body_state state = tecs_solver_state(body);
    double turn = remainder(angle - state.angle, full_turn);
    state.velocity = tecs_vector_scale(tecs_vector_subtract(origin, state.origin), 1.0 / dt);
    state.omega = turn / dt;
    // It goes the short way round, and still ends at the very number that was asked for.
    if (body->definition.fixed_rotation) {
        state.angle = angle;
    } else if (fabs(angle - state.angle) > full_turn / 2.0) {
        state.angle = angle - turn;
    }
    tecs_solver_set_state(physics->solver, body, state);
    body->driven = true;
}

static void stop_driven_bodies(tecs_physics *physics)
{
    uint32_t cursor = 0;
    for (tecs_solver_body *body;
         (body = tecs_solver_next_moving(physics->solver, &cursor)) != NULL;) {
        if (body->driven && body->definition.kind == TECS_BODY_KINEMATIC) {
            tecs_body_state state = tecs_solver_state(body);
            state.velocity = (tecs_vector){0.0, 0.0};
            state.omega = 0.0;
            tecs_solver_set_state(physics->solver, body, state);
        }
        body->driven = false;
    }
}

static void follow(tecs_physics *physics, tecs_solver_body *body, double dt)
{
    tecs_body_state state = take_edit(physics, body);
    bool still = state.velocity.x == 0.0 && state.velocity.y == 0.0 && state.omega == 0.0;
    if (body->definition.kind == TECS_BODY_KINEMATIC && still) {
        tecs_physics_drive(physics, body, state.origin, state.angle, dt);
    } else {
        jump(physics, body, state);
    }
}

void tecs_physics_follow_transforms(tecs_physics *physics, double dt)
{
    stop_driven_bodies(physics);
    tecs_component type = TECS_ID(tecs_transform2d);
    tecs_rows rows = tecs_query_rows(physics->bodies.members);
    while (tecs_rows_next(&rows)) {
        const tecs_transform2d *transforms = tecs_archetype_read(rows.archetype, type);
        const tecs_entity *entities = tecs_archetype_entities(rows.archetype);
        tecs_row_range range = {0};
        while (tecs_archetype_next_change(rows.archetype, type, physics->seen_poses, &range)) {
            for (uint32_t row = range.first; row < range.first + range.count; row++) {
                tecs_solver_body *body = tecs_solver_find_body(physics->solver, entities[row]);
                if (body != NULL && !shows(&transforms[row], body->written)) {
                    follow(physics, body, dt);
                }
            }
        }
    }
    physics->seen_poses = tecs_world_write_counter(physics->world);
}

void tecs_physics_write_poses(tecs_physics *physics)
{
    uint32_t cursor = 0;
    for (tecs_solver_body *body;
         (body = tecs_solver_next_moving(physics->solver, &cursor)) != NULL;) {
        const tecs_transform2d *transform = TECS_GET(physics->world, body->id, tecs_transform2d);
        // What the game has written since the step began is kept for the next one.
        if (transform != NULL && shows(transform, body->written)) {
            tecs_body_state state = tecs_solver_state(body);
            body->written = tecs_pose_of_state(&state);
            write_transform(physics->world, body->id, body->written);
        }
    }
}
