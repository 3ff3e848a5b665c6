/// Writes the simulation's state. It only reads the solver, so saving changes no later step.
#include "physics/saved.h"

#include <string.h>

tecs_result tecs_physics_before_save(tecs_world *world, const void *payload, void *user)
{
    (void)world;
    (void)payload;
    tecs_physics *physics = user;
    uint32_t cursor = 0;
    for (tecs_solver_body *body;
         (body = tecs_solver_next_body(physics->solver, &cursor)) != NULL;) {
        tecs_physics_write_motion(physics, body);
    }
    return TECS_OK;
}

static void flag_disturbed(tecs_solver *solver, tecs_solver_body *body)
{
    (void)solver;
    body->disturbed = true;
}

static tecs_saved_body record_of(const tecs_solver_body *body)
{
    tecs_body_state state = tecs_solver_state(body);
    uint32_t flags = body->definition.kind << TECS_SAVED_KIND_SHIFT;
    flags |= state.asleep ? TECS_SAVED_ASLEEP : 0;
    flags |= body->paused ? TECS_SAVED_PAUSED : 0;
    flags |= body->driven ? TECS_SAVED_DRIVEN : 0;
    flags |= body->disturbed ? TECS_SAVED_DISTURBED : 0;
    return (tecs_saved_body){body->id, state.origin.x, state.origin.y, state.angle,
        state.velocity.x, state.velocity.y, state.omega, state.idle_time, body->written, flags};
}

/// Here and below, what the next step removes is left out, as a load could not bring it back.
static void write_bodies(tecs_physics *physics, tecs_buffer *out, uint32_t *count)
{
    tecs_physics_each_disturbed(physics, flag_disturbed);
    uint32_t cursor = 0;
    for (tecs_solver_body *body;
         (body = tecs_solver_next_body(physics->solver, &cursor)) != NULL;) {
        tecs_wanted_body wanted;
        if (!body->disturbed ||
            tecs_want_body(physics->world, body->id, &wanted) == TECS_WISH_OBJECT) {
            tecs_saved_body record = record_of(body);
            (void)tecs_buffer_append(out, &record, sizeof record);
            (*count)++;
        }
        body->disturbed = false;
    }
}

static bool has_impulses(const tecs_solver_joint *joint)
{
    for (int index = 0; index < TECS_JOINT_IMPULSES; index++) {
        if (joint->impulses[index] != 0.0) {
            return true;
        }
    }
    return false;
}

static void write_joints(const tecs_physics *physics, tecs_buffer *out, uint32_t *count)
{
    uint32_t cursor = 0;
    for (tecs_solver_joint *joint;
         (joint = tecs_solver_next_joint(physics->solver, &cursor)) != NULL;) {
        tecs_wanted_joint wanted;
        if (has_impulses(joint) &&
            tecs_want_joint(physics->world, joint->id, &wanted) == TECS_WISH_OBJECT) {
            tecs_saved_joint record = {.id = joint->id};
            memcpy(record.impulses, joint->impulses, sizeof record.impulses);
            (void)tecs_buffer_append(out, &record, sizeof record);
            (*count)++;
        }
    }
}

static void write_actions(const tecs_physics *physics, tecs_buffer *out)
{
    for (uint32_t index = 0; index < physics->actions.count; index++) {
        const tecs_action *action = &physics->actions.items[index];
        tecs_saved_action record = {action->kind, action->entity, action->floor,
            {action->value.x, action->value.y, action->other.x, action->other.y}};
        (void)tecs_buffer_append(out, &record, sizeof record);
    }
}

tecs_result tecs_physics_save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    tecs_physics *physics = user;
    TECS_TRY(tecs_physics_gather(physics));
    tecs_saved_header header = {
        .version = TECS_PHYSICS_SAVE_VERSION, .actions = physics->actions.count};
    const tecs_solver_contact *contacts = tecs_solver_contacts(physics->solver, &header.contacts);
    tecs_physics_info info = tecs_solver_info(physics->solver);

    // With this much room no append can fail.
    TECS_TRY(tecs_buffer_reserve(out,
        sizeof header + info.bodies * sizeof(tecs_saved_body) +
            info.joints * sizeof(tecs_saved_joint) + header.contacts * sizeof(tecs_saved_contact) +
            header.actions * sizeof(tecs_saved_action)));
    size_t start = out->size;
    out->size += sizeof header;
    write_bodies(physics, out, &header.bodies);
    write_joints(physics, out, &header.joints);
    if (header.contacts > 0) {
        (void)tecs_buffer_append(out, contacts, header.contacts * sizeof *contacts);
    }
    write_actions(physics, out);
    memcpy(out->bytes + start, &header, sizeof header);
    return TECS_OK;
}
