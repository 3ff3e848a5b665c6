/// Gives entities bodies, shapes and joints.
#include "base/compiler.h"
#include "physics/plugin.h"

static tecs_shape shape_of(tecs_shape_kind kind, const tecs_point *points, uint32_t count)
{
    tecs_shape shape = {*(const tecs_collider *)tecs_collider_layout.defaults, {.count = count}};
    shape.collider.shape = kind;
    for (size_t index = 0; points != NULL && index < TECS_MIN(count, TECS_MAX_POLYGON_POINTS);
         index++) {
        shape.points.xy[2 * index] = points[index].x;
        shape.points.xy[2 * index + 1] = points[index].y;
    }
    return shape;
}

tecs_shape tecs_shape_box(float half_width, float half_height)
{
    tecs_shape shape = shape_of(TECS_SHAPE_BOX, NULL, 0);
    shape.collider.half_width = half_width;
    shape.collider.half_height = half_height;
    return shape;
}

tecs_shape tecs_shape_circle(float radius)
{
    tecs_shape shape = shape_of(TECS_SHAPE_CIRCLE, NULL, 0);
    shape.collider.radius = radius;
    return shape;
}

tecs_shape tecs_shape_capsule(float radius, float length)
{
    tecs_shape shape = shape_of(TECS_SHAPE_CAPSULE, NULL, 0);
    shape.collider.radius = radius;
    shape.collider.length = length;
    return shape;
}

tecs_shape tecs_shape_segment(tecs_point from, tecs_point to)
{
    return shape_of(TECS_SHAPE_SEGMENT, (const tecs_point[]){from, to}, 2);
}

tecs_shape tecs_shape_chain_segment(
    tecs_point before, tecs_point from, tecs_point to, tecs_point after)
{
    return shape_of(TECS_SHAPE_SEGMENT, (const tecs_point[]){from, to, before, after}, 4);
}

tecs_shape tecs_shape_polygon(const tecs_point *points, uint32_t count)
{
    return shape_of(TECS_SHAPE_POLYGON, points, count);
}

tecs_joint tecs_joint_of(tecs_joint_kind kind)
{
    tecs_joint joint = *(const tecs_joint *)tecs_joint_layout.defaults;
    joint.kind = kind;
    return joint;
}

/// A staged spawn counts.
static tecs_result check_exists(const tecs_world *world, const char *call, tecs_entity entity)
{
    if (tecs_spawn_order(world, entity) == 0) {
        return tecs_fail(
            TECS_ERR_NOT_FOUND, "%s: entity %llu is dead", call, (unsigned long long)entity);
    }
    return TECS_OK;
}

static tecs_result check_call(const tecs_world *world, const char *call, tecs_entity entity)
{
    if (tecs_physics_require(world, call) == NULL) {
        return TECS_ERR_STATE;
    }
    return check_exists(world, call, entity);
}

static tecs_result set_shape(tecs_world *world, tecs_entity entity, const tecs_shape *shape)
{
    tecs_shape given = shape != NULL ? *shape : shape_of(TECS_SHAPE_BOX, NULL, 0);
    TECS_TRY(tecs_shape_check(&given));
    TECS_TRY(TECS_SET(world, entity, tecs_collider, given.collider));
    if (given.collider.shape < TECS_SHAPE_SEGMENT) {
        return TECS_REMOVE(world, entity, tecs_collider_points);
    }
    return TECS_SET(world, entity, tecs_collider_points, given.points);
}

tecs_result tecs_physics_attach(
    tecs_world *world, tecs_entity entity, const tecs_body *body, const tecs_shape *shape)
{
    TECS_TRY(check_call(world, "attach", entity));
    if (body != NULL) {
        TECS_TRY(tecs_struct_check(&tecs_body_layout, body));
    }
    TECS_TRY(set_shape(world, entity, shape));
    return tecs_set(world, entity, TECS_ID(tecs_body), body);
}

tecs_result tecs_physics_detach(tecs_world *world, tecs_entity entity)
{
    TECS_TRY(TECS_REMOVE(world, entity, tecs_body));
    return TECS_REMOVE(world, entity, tecs_rigid_body);
}

tecs_result tecs_physics_attach_collider(
    tecs_world *world, tecs_entity entity, tecs_entity body, const tecs_shape *shape)
{
    TECS_TRY(check_call(world, "attachCollider", entity));
    TECS_TRY(check_exists(world, "attachCollider: the body", body));
    if (entity == body) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "attachCollider: an extra shape needs an entity of its own");
    }
    TECS_TRY(set_shape(world, entity, shape));
    return TECS_SET(world, entity, tecs_collider_of, {body});
}

static tecs_shape link_of(const tecs_chain_desc *chain, uint32_t index)
{
    const tecs_point *points = chain->points;
    uint32_t count = chain->count;
    uint32_t next = (index + 1) % count;
    uint32_t before = index > 0 || chain->closed ? (index + count - 1) % count : index;
    uint32_t after = next + 1 < count || chain->closed ? (next + 1) % count : next;
    tecs_shape link =
        tecs_shape_chain_segment(points[before], points[index], points[next], points[after]);
    if (chain->collider != NULL) {
        link.collider = *chain->collider;
        link.collider.shape = TECS_SHAPE_SEGMENT;
    }
    return link;
}

tecs_result tecs_physics_attach_chain(
    tecs_world *world, tecs_entity body, const tecs_chain_desc *chain, tecs_entity_list *segments)
{
    TECS_TRY(check_call(world, "attachChain", body));
    if (chain == NULL || chain->points == NULL || chain->count < (chain->closed ? 3U : 2U)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "attachChain: give at least 2 points, or 3 if closed");
    }
    uint32_t count = chain->closed ? chain->count : chain->count - 1;
    for (uint32_t index = 0; index < count; index++) {
        tecs_shape link = link_of(chain, index);
        if (tecs_shape_check(&link) != TECS_OK) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "attachChain: segment %u: %s", index + 1, tecs_last_error());
        }
    }
    if (segments != NULL && !tecs_array_reserve(segments, (size_t)segments->count + count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_shape link = link_of(chain, index);
        tecs_entity segment = TECS_SPAWN(world, TECS_VALUE(tecs_collider, link.collider),
            TECS_VALUE(tecs_collider_points, link.points), TECS_VALUE(tecs_collider_of, {body}));
        if (segment == 0) {
            return tecs_last_result();
        }
        if (segments != NULL) {
            tecs_array_append(segments, segment);
        }
    }
    return TECS_OK;
}

static tecs_vector anchor_of(tecs_pose2d pose, float x, float y)
{
    tecs_vector arm = tecs_vector_turn((tecs_vector){x, y}, tecs_vector_of_angle(pose.rotation));
    return tecs_vector_add((tecs_vector){pose.x, pose.y}, arm);
}

/// The component then holds all that defines the joint, so it is the same after a load.
static void measure(tecs_pose2d a, tecs_pose2d b, tecs_joint *joint)
{
    if (joint->reference_angle == 0.0F) {
        joint->reference_angle = b.rotation - a.rotation;
    }
    if (joint->kind == TECS_JOINT_DISTANCE && joint->length == 0.0F) {
        joint->length = (float)tecs_vector_length(
            tecs_vector_subtract(anchor_of(b, joint->anchor_b_x, joint->anchor_b_y),
                anchor_of(a, joint->anchor_a_x, joint->anchor_a_y)));
    }
}

tecs_result tecs_physics_attach_joint(
    tecs_world *world, tecs_entity entity, tecs_entity a, tecs_entity b, const tecs_joint *joint)
{
    TECS_TRY(check_call(world, "attachJoint", entity));
    TECS_TRY(check_exists(world, "attachJoint: body A", a));
    TECS_TRY(check_exists(world, "attachJoint: body B", b));
    if (a == b) {
        return tecs_fail(TECS_ERR_ARGUMENT, "attachJoint: entity %llu cannot be joined to itself",
            (unsigned long long)a);
    }
    if (entity == a || entity == b) {
        return tecs_fail(TECS_ERR_ARGUMENT, "attachJoint: a joint needs an entity of its own");
    }
    tecs_joint given = joint != NULL ? *joint : tecs_joint_of(TECS_JOINT_FIXED);
    TECS_TRY(tecs_joint_check(&given));
    measure(tecs_physics_placement(world, a), tecs_physics_placement(world, b), &given);
    TECS_TRY(TECS_SET(world, entity, tecs_joint, given));
    TECS_TRY(TECS_SET(world, entity, tecs_joint_body_a, {a}));
    return TECS_SET(world, entity, tecs_joint_body_b, {b});
}
