/// Finds the entities whose components differ from what the solver holds.
#include "base/sort.h"
#include "physics/plugin.h"

typedef bool (*is_settled_fn)(const tecs_physics *physics, tecs_entity entity);

static tecs_result append_ids(tecs_entity_list *list, const tecs_entity *ids, uint32_t count)
{
    if (!tecs_array_reserve(list, (size_t)list->count + count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_array_append(list, ids[index]);
    }
    return TECS_OK;
}

/// Arrivals need no callback: they show as changed rows.
static tecs_result note_leavers(tecs_rows *rows)
{
    const tecs_physics *physics = tecs_physics_find(rows->world);
    for (uint32_t row = 0; physics != NULL && row < rows->count; row++) {
        tecs_entity entity = rows->entities[row];
        if (tecs_solver_find_body(physics->solver, entity) != NULL ||
            tecs_solver_find_shape(physics->solver, entity) != NULL ||
            tecs_solver_find_joint(physics->solver, entity) != NULL) {
            TECS_TRY(append_ids(&((tecs_roster *)rows->user)->pending, &entity, 1));
        }
    }
    return TECS_OK;
}

static tecs_result watch(
    tecs_world *world, tecs_roster *roster, tecs_component first, tecs_component second)
{
    roster->members = tecs_query_create(world,
        &(tecs_query_desc){.read = {first, second}, .on_removed = note_leavers, .user = roster});
    return roster->members != NULL ? TECS_OK : tecs_last_result();
}

tecs_result tecs_physics_watch(tecs_physics *physics)
{
    const tecs_component none = {0};
    TECS_TRY(
        watch(physics->world, &physics->bodies, TECS_ID(tecs_body), TECS_ID(tecs_transform2d)));
    TECS_TRY(watch(physics->world, &physics->shapes, TECS_ID(tecs_collider), none));
    return watch(physics->world, &physics->joints, TECS_ID(tecs_joint), none);
}

static tecs_result note_writes(tecs_roster *roster, tecs_component component, uint64_t since)
{
    tecs_rows rows = tecs_query_rows(roster->members);
    while (tecs_rows_next(&rows)) {
        tecs_row_range range = {0};
        while (tecs_archetype_next_change(rows.archetype, component, since, &range)) {
            const tecs_entity *ids = tecs_archetype_entities(rows.archetype) + range.first;
            TECS_TRY(append_ids(&roster->pending, ids, range.count));
        }
    }
    return TECS_OK;
}

static bool body_is_settled(const tecs_physics *physics, tecs_entity entity)
{
    const tecs_solver_body *body = tecs_solver_find_body(physics->solver, entity);
    tecs_wanted_body wanted;
    tecs_wish wish = tecs_want_body(physics->world, entity, &wanted);
    return body != NULL ? wish == TECS_WISH_OBJECT && tecs_body_is_as_wanted(body, &wanted)
                        : wish == TECS_WISH_NOTHING;
}

static bool shape_is_settled(const tecs_physics *physics, tecs_entity entity)
{
    const tecs_solver_shape *shape = tecs_solver_find_shape(physics->solver, entity);
    tecs_wanted_shape wanted;
    tecs_wish wish = tecs_want_shape(physics->world, entity, &wanted);
    return shape != NULL ? wish == TECS_WISH_OBJECT && tecs_shape_is_as_wanted(shape, &wanted)
                         : wish == TECS_WISH_NOTHING;
}

static bool joint_is_settled(const tecs_physics *physics, tecs_entity entity)
{
    const tecs_solver_joint *joint = tecs_solver_find_joint(physics->solver, entity);
    tecs_wanted_joint wanted;
    tecs_wish wish = tecs_want_joint(physics->world, entity, &wanted);
    return joint != NULL ? wish == TECS_WISH_OBJECT && tecs_joint_is_as_wanted(joint, &wanted)
                         : wish == TECS_WISH_NOTHING;
}

static tecs_result sift(tecs_physics *physics, tecs_entity_list *pending, is_settled_fn is_settled)
{
    if (pending->count == 0) {
        return TECS_OK;
    }
    if (!tecs_array_reserve(&physics->scratch, pending->count)) {
        return TECS_ERR_MEMORY;
    }
    tecs_sort_numbers(pending->items, physics->scratch.items, pending->count);
    uint32_t kept = 0;
    tecs_entity previous = 0;
    for (uint32_t index = 0; index < pending->count; index++) {
        tecs_entity entity = pending->items[index];
        if (entity != previous && !is_settled(physics, entity)) {
            pending->items[kept++] = entity;
        }
        previous = entity;
    }
    pending->count = kept;
    return TECS_OK;
}

static tecs_result note_sources(
    tecs_physics *physics, tecs_roster *roster, tecs_component relationship, tecs_entity body)
{
    TECS_TRY(tecs_sources(physics->world, relationship, body, &physics->scratch));
    return append_ids(&roster->pending, physics->scratch.items, physics->scratch.count);
}

/// When a body comes or goes, so may its shapes and joints.
static tecs_result note_parts(tecs_physics *physics)
{
    for (uint32_t index = 0; index < physics->bodies.pending.count; index++) {
        tecs_entity body = physics->bodies.pending.items[index];
        if (!tecs_is_alive(physics->world, body)) {
            continue;
        }
        TECS_TRY(append_ids(&physics->shapes.pending, &body, 1));
        TECS_TRY(note_sources(physics, &physics->shapes, TECS_ID(tecs_collider_of), body));
        TECS_TRY(note_sources(physics, &physics->joints, TECS_ID(tecs_joint_body_a), body));
        TECS_TRY(note_sources(physics, &physics->joints, TECS_ID(tecs_joint_body_b), body));
    }
    return TECS_OK;
}

tecs_result tecs_physics_gather(tecs_physics *physics)
{
    const struct {
        tecs_roster *roster;
        tecs_component component;
    } columns[] = {
        {&physics->bodies, TECS_ID(tecs_body)},
        {&physics->shapes, TECS_ID(tecs_collider)},
        {&physics->shapes, TECS_ID(tecs_collider_points)},
        {&physics->shapes, TECS_ID(tecs_collider_of)},
        {&physics->joints, TECS_ID(tecs_joint)},
        {&physics->joints, TECS_ID(tecs_joint_body_a)},
        {&physics->joints, TECS_ID(tecs_joint_body_b)},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(columns); index++) {
        TECS_TRY(
            note_writes(columns[index].roster, columns[index].component, physics->seen_writes));
    }
    physics->seen_writes = tecs_world_write_counter(physics->world);
    TECS_TRY(sift(physics, &physics->bodies.pending, body_is_settled));
    TECS_TRY(note_parts(physics));
    TECS_TRY(sift(physics, &physics->shapes.pending, shape_is_settled));
    return sift(physics, &physics->joints.pending, joint_is_settled);
}

static void mark(const tecs_physics *physics, tecs_entity entity, tecs_body_fn visit)
{
    tecs_solver_body *body = tecs_solver_find_body(physics->solver, entity);
    if (body != NULL) {
        visit(physics->solver, body);
    }
}

static void mark_for_shape(const tecs_physics *physics, tecs_entity entity, tecs_body_fn visit)
{
    const tecs_solver_shape *shape = tecs_solver_find_shape(physics->solver, entity);
    if (shape != NULL) {
        visit(physics->solver, shape->body);
    }
    tecs_wanted_shape wanted;
    if (tecs_want_shape(physics->world, entity, &wanted) == TECS_WISH_OBJECT) {
        mark(physics, wanted.body, visit);
    }
}

/// A static body stays calm, or one motor's change would wake all that rests on the ground.
static void mark_for_joint(const tecs_physics *physics, tecs_entity entity, tecs_body_fn visit)
{
    tecs_entity ends[4] = {0};
    const tecs_solver_joint *joint = tecs_solver_find_joint(physics->solver, entity);
    if (joint != NULL) {
        ends[0] = joint->a->id;
        ends[1] = joint->b->id;
    }
    tecs_wanted_joint wanted;
    if (tecs_want_joint(physics->world, entity, &wanted) == TECS_WISH_OBJECT) {
        ends[2] = wanted.a;
        ends[3] = wanted.b;
    }
    for (size_t index = 0; index < TECS_COUNT_OF(ends); index++) {
        tecs_solver_body *body = tecs_solver_find_body(physics->solver, ends[index]);
        if (body != NULL && body->definition.kind != TECS_BODY_STATIC) {
            visit(physics->solver, body);
        }
    }
}

void tecs_physics_each_disturbed(const tecs_physics *physics, tecs_body_fn visit)
{
    for (uint32_t index = 0; index < physics->disturbed.count; index++) {
        mark(physics, physics->disturbed.items[index], visit);
    }
    for (uint32_t index = 0; index < physics->bodies.pending.count; index++) {
        mark(physics, physics->bodies.pending.items[index], visit);
    }
    for (uint32_t index = 0; index < physics->shapes.pending.count; index++) {
        mark_for_shape(physics, physics->shapes.pending.items[index], visit);
    }
    for (uint32_t index = 0; index < physics->joints.pending.count; index++) {
        mark_for_joint(physics, physics->joints.pending.items[index], visit);
    }
}
