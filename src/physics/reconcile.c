/// Applies the pending changes to the solver: first what goes, then what comes or is edited.
#include "physics/plugin.h"
#include "tecs/log.h"

/// Each of the three engine-owned components is one bool.
static void set_live(tecs_world *world, tecs_entity entity, tecs_component component, bool live)
{
    const bool *value = tecs_get(world, entity, component);
    if (value != NULL && *value != live) {
        *(bool *)tecs_get_mut(world, entity, component) = live;
    }
}

static bool is_granted(tecs_wish wish, tecs_entity entity)
{
    if (wish == TECS_WISH_INVALID) {
        tecs_log(tecs_logger_get("tecs.physics"), TECS_LOG_ERROR,
            "entity %llu is left out of the simulation until this is mended: %s",
            (unsigned long long)entity, tecs_last_error());
    }
    return wish == TECS_WISH_OBJECT;
}

void tecs_physics_write_motion(tecs_physics *physics, const tecs_solver_body *body)
{
    const tecs_motion *before = TECS_GET(physics->world, body->id, tecs_motion);
    if (before == NULL || body->definition.kind == TECS_BODY_STATIC) {
        return;
    }
    tecs_body_state state = body->driven ? (tecs_body_state){0} : tecs_solver_state(body);
    // Adding zero drops the sign of a zero, which the comparison cannot see and a hash can.
    tecs_motion now = {
        (float)state.velocity.x + 0.0F, (float)state.velocity.y + 0.0F, (float)state.omega + 0.0F};
    if (before->vx != now.vx || before->vy != now.vy || before->omega != now.omega) {
        *TECS_GET_MUT(physics->world, body->id, tecs_motion) = now;
    }
}

static void read_motion(tecs_physics *physics, tecs_solver_body *body)
{
    const tecs_motion *motion = TECS_GET(physics->world, body->id, tecs_motion);
    if (motion != NULL) {
        tecs_body_state state = tecs_solver_state(body);
        state.velocity = (tecs_vector){motion->vx, motion->vy};
        state.omega = motion->omega;
        tecs_solver_set_state(physics->solver, body, state);
    }
}

static void remove_unwanted_parts(tecs_physics *physics)
{
    for (uint32_t index = 0; index < physics->joints.pending.count; index++) {
        tecs_entity entity = physics->joints.pending.items[index];
        tecs_solver_joint *joint = tecs_solver_find_joint(physics->solver, entity);
        tecs_wanted_joint wanted;
        if (!is_granted(tecs_want_joint(physics->world, entity, &wanted), entity) &&
            joint != NULL) {
            tecs_solver_remove_joint(physics->solver, joint);
            set_live(physics->world, entity, TECS_ID(tecs_joint_link), false);
        }
    }
    for (uint32_t index = 0; index < physics->shapes.pending.count; index++) {
        tecs_entity entity = physics->shapes.pending.items[index];
        tecs_solver_shape *shape = tecs_solver_find_shape(physics->solver, entity);
        tecs_wanted_shape wanted;
        if (!is_granted(tecs_want_shape(physics->world, entity, &wanted), entity) &&
            shape != NULL) {
            tecs_solver_remove_shape(physics->solver, shape);
            set_live(physics->world, entity, TECS_ID(tecs_collider_shape), false);
        }
    }
}

static void remove_unwanted_bodies(tecs_physics *physics)
{
    for (uint32_t index = 0; index < physics->bodies.pending.count; index++) {
        tecs_entity entity = physics->bodies.pending.items[index];
        tecs_solver_body *body = tecs_solver_find_body(physics->solver, entity);
        tecs_wanted_body wanted;
        if (!is_granted(tecs_want_body(physics->world, entity, &wanted), entity) && body != NULL) {
            tecs_physics_write_motion(physics, body);
            tecs_solver_remove_body(physics->solver, body);
            set_live(physics->world, entity, TECS_ID(tecs_rigid_body), false);
        }
    }
}

tecs_solver_body *tecs_physics_put_body(
    tecs_physics *physics, tecs_entity entity, const tecs_wanted_body *wanted)
{
    tecs_solver_body *body = tecs_solver_put_body(physics->solver, entity, &wanted->definition);
    if (body != NULL) {
        body->paused = wanted->paused;
        set_live(physics->world, entity, TECS_ID(tecs_rigid_body), true);
    }
    return body;
}

static tecs_result update_body(tecs_physics *physics, tecs_entity entity)
{
    tecs_wanted_body wanted;
    if (tecs_want_body(physics->world, entity, &wanted) != TECS_WISH_OBJECT) {
        return TECS_OK;
    }
    tecs_solver_body *body = tecs_solver_find_body(physics->solver, entity);
    bool is_new = body == NULL;
    bool resumes = !is_new && body->paused;
    if (!is_new && wanted.paused) {
        tecs_physics_write_motion(physics, body);
    }
    body = tecs_physics_put_body(physics, entity, &wanted);
    if (body == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (is_new) {
        tecs_physics_start_pose(physics, body);
    }
    if (is_new || resumes) {
        read_motion(physics, body);
    }
    tecs_solver_disturb(physics->solver, body);
    return TECS_OK;
}

static tecs_result update_shape(tecs_physics *physics, tecs_entity entity)
{
    tecs_wanted_shape wanted;
    if (tecs_want_shape(physics->world, entity, &wanted) != TECS_WISH_OBJECT) {
        return TECS_OK;
    }
    tecs_solver_body *body = tecs_solver_find_body(physics->solver, wanted.body);
    if (body == NULL) {
        return TECS_OK;
    }
    if (tecs_solver_put_shape(physics->solver, entity, body, &wanted.definition) == NULL) {
        return TECS_ERR_MEMORY;
    }
    set_live(physics->world, entity, TECS_ID(tecs_collider_shape), true);
    return TECS_OK;
}

static tecs_result update_joint(tecs_physics *physics, tecs_entity entity)
{
    tecs_wanted_joint wanted;
    if (tecs_want_joint(physics->world, entity, &wanted) != TECS_WISH_OBJECT) {
        return TECS_OK;
    }
    tecs_solver_body *a = tecs_solver_find_body(physics->solver, wanted.a);
    tecs_solver_body *b = tecs_solver_find_body(physics->solver, wanted.b);
    if (a == NULL || b == NULL) {
        return TECS_OK;
    }
    if (tecs_solver_put_joint(physics->solver, entity, a, b, &wanted.definition) == NULL) {
        return TECS_ERR_MEMORY;
    }
    set_live(physics->world, entity, TECS_ID(tecs_joint_link), true);
    return TECS_OK;
}

static tecs_result update_each(tecs_physics *physics, const tecs_entity_list *pending,
    tecs_result (*update)(tecs_physics *, tecs_entity))
{
    for (uint32_t index = 0; index < pending->count; index++) {
        TECS_TRY(update(physics, pending->items[index]));
    }
    return TECS_OK;
}

tecs_result tecs_physics_put_parts(tecs_physics *physics)
{
    TECS_TRY(update_each(physics, &physics->shapes.pending, update_shape));
    return update_each(physics, &physics->joints.pending, update_joint);
}

tecs_result tecs_physics_reconcile(tecs_physics *physics)
{
    // After a failure the lists stay as they are, and the next step tries what is left.
    TECS_TRY(tecs_physics_gather(physics));
    tecs_physics_each_disturbed(physics, tecs_solver_disturb);
    remove_unwanted_parts(physics);
    remove_unwanted_bodies(physics);
    TECS_TRY(update_each(physics, &physics->bodies.pending, update_body));
    TECS_TRY(tecs_physics_put_parts(physics));
    physics->disturbed.count = 0;
    physics->bodies.pending.count = 0;
    physics->shapes.pending.count = 0;
    physics->joints.pending.count = 0;
    return TECS_OK;
}
