/// Checks saved physics, and rebuilds the simulation from it and from the components.
#include "physics/saved.h"

#include <float.h>
#include <string.h>

/// The runs of records, which may lie at any alignment.
typedef struct runs {
    tecs_saved_header header;
    const char *bodies, *joints, *contacts, *actions;
} runs;

#define READ_RECORD(record, run, index) \
    memcpy(&(record), (run) + (size_t)(index) * sizeof(record), sizeof(record))

static tecs_result damaged(const char *part, uint32_t index)
{
    return tecs_fail(
        TECS_ERR_FORMAT, "the snapshot's tecs.physics data is damaged at %s %u", part, index + 1);
}

static tecs_result find_runs(const tecs_snapshot_data *data, runs *saved)
{
    tecs_saved_header *header = &saved->header;
    if (data->size < sizeof *header) {
        return tecs_fail(TECS_ERR_FORMAT, "the snapshot's tecs.physics data ends too soon");
    }
    memcpy(header, data->bytes, sizeof *header);
    if (header->version != TECS_PHYSICS_SAVE_VERSION) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot's tecs.physics data has version %u; this release reads version %u",
            header->version, TECS_PHYSICS_SAVE_VERSION);
    }
    uint64_t joints = sizeof *header + (uint64_t)header->bodies * sizeof(tecs_saved_body);
    uint64_t contacts = joints + (uint64_t)header->joints * sizeof(tecs_saved_joint);
    uint64_t actions = contacts + (uint64_t)header->contacts * sizeof(tecs_saved_contact);
    uint64_t size = actions + (uint64_t)header->actions * sizeof(tecs_saved_action);
    if (size != data->size || header->actions > TECS_MAX_ACTIONS || header->reserved != 0) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot's tecs.physics data has %zu bytes, which its header does not account for",
            data->size);
    }
    const char *bytes = data->bytes;
    *saved =
        (runs){*header, bytes + sizeof *header, bytes + joints, bytes + contacts, bytes + actions};
    return TECS_OK;
}

static bool all_within(const double *numbers, size_t count, double limit)
{
    return tecs_physics_check_numbers("tecs.physics", numbers, count, limit) == TECS_OK;
}

static bool is_sound_body(const tecs_saved_body *body)
{
    const double places[] = {body->x, body->y, body->written.x, body->written.y};
    const double angles[] = {body->angle, body->written.rotation};
    const double speeds[] = {body->vx, body->vy, body->omega, body->idle_time};
    return all_within(places, 4, TECS_PHYSICS_MAX_POSITION) &&
        all_within(angles, 2, TECS_MAX_ANGLE) && all_within(speeds, 4, TECS_PHYSICS_MAX_SPEED) &&
        body->idle_time >= 0.0 && body->flags < TECS_SAVED_FLAG_LIMIT;
}

static bool is_sound_contact(const tecs_saved_contact *contact)
{
    const tecs_contact_point *points = contact->points;
    const double impulses[] = {points[0].normal_impulse, points[0].tangent_impulse,
        points[1].normal_impulse, points[1].tangent_impulse};
    return tecs_entity_slot(contact->a) < tecs_entity_slot(contact->b) &&
        contact->touch != TECS_TOUCH_NONE && contact->touch <= TECS_TOUCH_PASSING &&
        contact->point_count <= 2 && all_within(impulses, 4, TECS_MAX_IMPULSE);
}

static tecs_result check_objects(const runs *saved)
{
    uint32_t last_slot = 0;
    for (uint32_t index = 0; index < saved->header.bodies; index++) {
        tecs_saved_body body;
        READ_RECORD(body, saved->bodies, index);
        if (tecs_entity_slot(body.id) <= last_slot || !is_sound_body(&body)) {
            return damaged("body", index);
        }
        last_slot = tecs_entity_slot(body.id);
    }
    for (uint32_t index = 0; index < saved->header.joints; index++) {
        tecs_saved_joint joint;
        READ_RECORD(joint, saved->joints, index);
        if (!all_within(joint.impulses, TECS_JOINT_IMPULSES, TECS_MAX_IMPULSE)) {
            return damaged("joint", index);
        }
    }
    return TECS_OK;
}

tecs_result tecs_physics_validate(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    (void)user;
    runs saved = {0};
    TECS_TRY(find_runs(data, &saved));
    TECS_TRY(check_objects(&saved));
    uint64_t last_key = 0;
    for (uint32_t index = 0; index < saved.header.contacts; index++) {
        tecs_saved_contact contact;
        READ_RECORD(contact, saved.contacts, index);
        if (tecs_pair_key(contact.a, contact.b) <= last_key || !is_sound_contact(&contact)) {
            return damaged("contact", index);
        }
        last_key = tecs_pair_key(contact.a, contact.b);
    }
    for (uint32_t index = 0; index < saved.header.actions; index++) {
        tecs_saved_action action;
        READ_RECORD(action, saved.actions, index);
        if (action.kind >= TECS_ACTION_KIND_COUNT || !all_within(action.values, 4, FLT_MAX)) {
            return damaged("waiting call", index);
        }
    }
    return TECS_OK;
}

tecs_result tecs_physics_before_load(tecs_world *world, const void *payload, void *user)
{
    (void)world;
    (void)payload;
    tecs_physics *physics = user;
    tecs_solver_clear(physics->solver);
    physics->actions.count = 0;
    physics->disturbed.count = 0;
    physics->seen_writes = 0;
    physics->seen_poses = 0;
    return TECS_OK;
}

static tecs_result restore_body(tecs_physics *physics, const tecs_saved_body *saved)
{
    tecs_wanted_body wanted;
    if (tecs_want_body(physics->world, saved->id, &wanted) != TECS_WISH_OBJECT) {
        return TECS_OK;
    }
    wanted.definition.kind = saved->flags >> TECS_SAVED_KIND_SHIFT;
    wanted.paused = (saved->flags & TECS_SAVED_PAUSED) != 0;
    tecs_solver_body *body = tecs_physics_put_body(physics, saved->id, &wanted);
    if (body == NULL ||
        ((saved->flags & TECS_SAVED_DISTURBED) != 0 &&
            !tecs_array_push(&physics->disturbed, saved->id))) {
        return TECS_ERR_MEMORY;
    }
    body->written = saved->written;
    body->driven = (saved->flags & TECS_SAVED_DRIVEN) != 0;
    tecs_solver_set_state(physics->solver, body,
        (tecs_body_state){{saved->x, saved->y}, saved->angle, {saved->vx, saved->vy}, saved->omega,
            saved->idle_time, (saved->flags & TECS_SAVED_ASLEEP) != 0});
    return TECS_OK;
}

static void restore_joints(const tecs_physics *physics, const runs *saved)
{
    for (uint32_t index = 0; index < saved->header.joints; index++) {
        tecs_saved_joint record;
        READ_RECORD(record, saved->joints, index);
        tecs_solver_joint *joint = tecs_solver_find_joint(physics->solver, record.id);
        if (joint != NULL) {
            memcpy(joint->impulses, record.impulses, sizeof record.impulses);
        }
    }
}

static tecs_result restore_lists(tecs_physics *physics, const runs *saved)
{
    for (uint32_t index = 0; index < saved->header.contacts; index++) {
        tecs_saved_contact contact;
        READ_RECORD(contact, saved->contacts, index);
        TECS_TRY(tecs_solver_append_contact(physics->solver, &contact));
    }
    for (uint32_t index = 0; index < saved->header.actions; index++) {
        tecs_saved_action action;
        READ_RECORD(action, saved->actions, index);
        TECS_TRY(tecs_physics_queue(physics,
            &(tecs_action){(tecs_action_kind)action.kind, action.entity, action.floor,
                {action.values[0], action.values[1]}, {action.values[2], action.values[3]}}));
    }
    return TECS_OK;
}

tecs_result tecs_physics_load(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    tecs_physics *physics = user;
    runs saved = {0};
    TECS_TRY(find_runs(data, &saved));
    for (uint32_t index = 0; index < saved.header.bodies; index++) {
        tecs_saved_body body;
        READ_RECORD(body, saved.bodies, index);
        TECS_TRY(restore_body(physics, &body));
    }
    // A body that was not live yet stays pending, and with it its shapes and joints.
    TECS_TRY(tecs_physics_gather(physics));
    TECS_TRY(tecs_physics_put_parts(physics));
    restore_joints(physics, &saved);
    return restore_lists(physics, &saved);
}
