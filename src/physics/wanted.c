/// Reads what the components ask for. Nothing reaches the solver without passing the checks here,
/// because a game can write any value straight into a column.
#include "base/reflect.h"
#include "physics/plugin.h"

#include <string.h>

/// Null unless the entity is published and enabled.
static const void *member_value(const tecs_world *world, tecs_entity entity, tecs_component type)
{
    return tecs_is_alive(world, entity) && !TECS_HAS(world, entity, tecs_disabled)
        ? tecs_get(world, entity, type)
        : NULL;
}

static bool will_have_body(const tecs_world *world, tecs_entity entity)
{
    tecs_wanted_body wanted;
    return tecs_want_body(world, entity, &wanted) == TECS_WISH_OBJECT;
}

tecs_wish tecs_want_body(const tecs_world *world, tecs_entity entity, tecs_wanted_body *wanted)
{
    const tecs_body *body = member_value(world, entity, TECS_ID(tecs_body));
    if (body == NULL || !TECS_HAS(world, entity, tecs_transform2d)) {
        return TECS_WISH_NOTHING;
    }
    if (tecs_struct_check(&tecs_body_layout, body) != TECS_OK) {
        return TECS_WISH_INVALID;
    }
    *wanted = (tecs_wanted_body){*body, TECS_HAS(world, entity, tecs_paused)};
    if (wanted->paused) {
        wanted->definition.kind = TECS_BODY_STATIC;
    }
    return TECS_WISH_OBJECT;
}

tecs_wish tecs_want_shape(const tecs_world *world, tecs_entity entity, tecs_wanted_shape *wanted)
{
    const tecs_collider *collider = member_value(world, entity, TECS_ID(tecs_collider));
    if (collider == NULL) {
        return TECS_WISH_NOTHING;
    }
    const tecs_collider_of *owner = TECS_GET(world, entity, tecs_collider_of);
    const tecs_collider_points *points = TECS_GET(world, entity, tecs_collider_points);
    *wanted = (tecs_wanted_shape){{.collider = *collider}, owner != NULL ? owner->target : entity};
    if (points != NULL && collider->shape >= TECS_SHAPE_SEGMENT) {
        wanted->definition.points = *points;
    }
    if (!will_have_body(world, wanted->body)) {
        return TECS_WISH_NOTHING;
    }
    return tecs_shape_check(&wanted->definition) == TECS_OK ? TECS_WISH_OBJECT : TECS_WISH_INVALID;
}

tecs_wish tecs_want_joint(const tecs_world *world, tecs_entity entity, tecs_wanted_joint *wanted)
{
    const tecs_joint *joint = member_value(world, entity, TECS_ID(tecs_joint));
    const tecs_joint_body_a *a = TECS_GET(world, entity, tecs_joint_body_a);
    const tecs_joint_body_b *b = TECS_GET(world, entity, tecs_joint_body_b);
    if (joint == NULL || a == NULL || b == NULL || !will_have_body(world, a->target) ||
        !will_have_body(world, b->target)) {
        return TECS_WISH_NOTHING;
    }
    *wanted = (tecs_wanted_joint){*joint, a->target, b->target};
    if (wanted->a == wanted->b) {
        tecs_fail(TECS_ERR_ARGUMENT, "Joint: a body cannot be joined to itself");
        return TECS_WISH_INVALID;
    }
    return tecs_joint_check(joint) == TECS_OK ? TECS_WISH_OBJECT : TECS_WISH_INVALID;
}

/// By bits and field by field, since padding may differ.
static bool same_fields(const tecs_struct *layout, const void *first, const void *second)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        size_t size = (size_t)tecs_field_element_size(field) * tecs_field_length(field);
        if (memcmp((const char *)first + field->offset, (const char *)second + field->offset,
                size) != 0) {
            return false;
        }
    }
    return true;
}

bool tecs_body_is_as_wanted(const tecs_solver_body *body, const tecs_wanted_body *wanted)
{
    return body->paused == wanted->paused &&
        same_fields(&tecs_body_layout, &body->definition, &wanted->definition);
}

bool tecs_shape_is_as_wanted(const tecs_solver_shape *shape, const tecs_wanted_shape *wanted)
{
    const tecs_struct *points = &tecs_component_describe(TECS_ID(tecs_collider_points))->layout;
    return shape->body->id == wanted->body &&
        same_fields(
            &tecs_collider_layout, &shape->definition.collider, &wanted->definition.collider) &&
        same_fields(points, &shape->definition.points, &wanted->definition.points);
}

bool tecs_joint_is_as_wanted(const tecs_solver_joint *joint, const tecs_wanted_joint *wanted)
{
    return joint->a->id == wanted->a && joint->b->id == wanted->b &&
        same_fields(&tecs_joint_layout, &joint->definition, &wanted->definition);
}
