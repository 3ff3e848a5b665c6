/// Describes the components, and says which values make sense.
#include "physics/plugin.h"
#include "scene/describe.h"

#define SIZE_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, TECS_PHYSICS_MAX_SIZE)
#define PLACE_FIELD(member, name) \
    TECS_RANGE_FIELD(member, name, -TECS_PHYSICS_MAX_SIZE, TECS_PHYSICS_MAX_SIZE)
#define AMOUNT_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, FLT_MAX)

/// A layout that the checks here and the Lua bindings use too.
#define DEFINE_WITH_LAYOUT(Type, name, defaults, configure)                             \
    const tecs_struct Type##_layout = TECS_LAYOUT(Type, name, Type##_fields, defaults); \
    tecs_component tecs_id_of_##Type(void)                                              \
    {                                                                                   \
        static uint32_t cache;                                                          \
        return tecs_engine_component(&cache, &Type##_layout, configure);                \
    }                                                                                   \
    struct tecs_takes_a_semicolon_

#define DEFINE_OWNER_EDGE(Type, edge_name)                     \
    tecs_component tecs_id_of_##Type(void)                     \
    {                                                          \
        static const tecs_struct layout = {.name = edge_name}; \
        static uint32_t cache;                                 \
        return tecs_engine_component(&cache, &layout, owned);  \
    }                                                          \
    struct tecs_takes_a_semicolon_

static void unsaved(tecs_component_desc *desc)
{
    desc->transient = true;
}

static void owned(tecs_component_desc *desc)
{
    desc->relationship = true;
    desc->edges = (tecs_relationship_options){true, true, true, true};
}

TECS_DEFINE_COMPONENT(tecs_rigid_body, "RigidBody", NULL, unsaved, TECS_FIELD(live));
TECS_DEFINE_COMPONENT(tecs_collider_shape, "ColliderShape", NULL, unsaved, TECS_FIELD(live));
TECS_DEFINE_COMPONENT(tecs_joint_link, "JointLink", NULL, unsaved, TECS_FIELD(live));
DEFINE_OWNER_EDGE(tecs_collider_of, "ColliderOf");
DEFINE_OWNER_EDGE(tecs_joint_body_a, "JointBodyA");
DEFINE_OWNER_EDGE(tecs_joint_body_b, "JointBodyB");

TECS_DEFINE_COMPONENT(tecs_motion, "Motion", NULL, NULL, TECS_FINITE_FIELD(vx, "vx"),
    TECS_FINITE_FIELD(vy, "vy"), TECS_FINITE_FIELD(omega, "omega"));

TECS_DEFINE_COMPONENT(tecs_collider_points, "ColliderPoints", NULL, NULL,
    TECS_RANGE_FIELD(count, "count", 0, TECS_MAX_POLYGON_POINTS),
    {.name = "xy",
        .type = TECS_TYPE_FLOAT,
        .offset = offsetof(tecs_collider_points, xy),
        .count = 2 * TECS_MAX_POLYGON_POINTS,
        .minimum = -TECS_PHYSICS_MAX_SIZE,
        .maximum = TECS_PHYSICS_MAX_SIZE});

// Body

#define tecs_described tecs_body
static const tecs_field tecs_body_fields[] = {
    TECS_RANGE_FIELD(kind, "kind", TECS_BODY_STATIC, TECS_BODY_DYNAMIC),
    TECS_FIELD_AS(fixed_rotation, "fixedRotation"),
    TECS_FIELD_AS(is_bullet, "isBullet"),
    TECS_FIELD_AS(sleep_enabled, "sleepEnabled"),
    TECS_FINITE_FIELD(gravity_scale, "gravityScale"),
    AMOUNT_FIELD(linear_damping, "linearDamping"),
    AMOUNT_FIELD(angular_damping, "angularDamping"),
};
#undef tecs_described

static const tecs_body default_body = {TECS_BODY_DYNAMIC, false, false, true, 1.0F, 0.0F, 0.0F};

static void configure_body(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d), TECS_DEFAULT(tecs_previous_transform2d),
        TECS_DEFAULT(tecs_motion), TECS_DEFAULT(tecs_rigid_body));
}

DEFINE_WITH_LAYOUT(tecs_body, "Body", &default_body, configure_body);

// Collider

#define tecs_described tecs_collider
static const tecs_field tecs_collider_fields[] = {
    TECS_RANGE_FIELD(shape, "shape", TECS_SHAPE_BOX, TECS_SHAPE_POLYGON),
    SIZE_FIELD(half_width, "halfWidth"),
    SIZE_FIELD(half_height, "halfHeight"),
    SIZE_FIELD(radius, "radius"),
    SIZE_FIELD(length, "length"),
    PLACE_FIELD(offset_x, "offsetX"),
    PLACE_FIELD(offset_y, "offsetY"),
    TECS_RANGE_FIELD(density, "density", 0, 1e9),
    TECS_RANGE_FIELD(friction, "friction", 0, 1e6),
    TECS_RANGE_FIELD(restitution, "restitution", 0, 10),
    TECS_FIELD_AS(category_bits, "categoryBits"),
    TECS_FIELD_AS(mask_bits, "maskBits"),
    TECS_FIELD_AS(is_sensor, "isSensor"),
    TECS_FIELD_AS(one_way, "oneWay"),
};
#undef tecs_described

static const tecs_collider default_collider = {.half_width = 8.0F,
    .half_height = 8.0F,
    .density = 1.0F,
    .friction = 0.6F,
    .category_bits = 1,
    .mask_bits = UINT32_MAX};

static tecs_result check_size(const char *name, double size)
{
    if (size < (float)TECS_PHYSICS_MIN_SIZE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Collider: %s is %g; this shape needs at least %g",
            name, size, TECS_PHYSICS_MIN_SIZE);
    }
    return TECS_OK;
}

static tecs_result check_sizes(const void *value, void *user)
{
    (void)user;
    const tecs_collider *collider = value;
    if (collider->shape == TECS_SHAPE_BOX) {
        TECS_TRY(check_size("halfWidth", collider->half_width));
        return check_size("halfHeight", collider->half_height);
    }
    bool round = collider->shape == TECS_SHAPE_CIRCLE || collider->shape == TECS_SHAPE_CAPSULE;
    return round ? check_size("radius", collider->radius) : TECS_OK;
}

static void configure_collider(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_collider_shape));
    desc->hooks.validate = check_sizes;
}

DEFINE_WITH_LAYOUT(tecs_collider, "Collider", &default_collider, configure_collider);

static tecs_result check_segment(const tecs_shape *shape)
{
    if (shape->points.count != 2 && shape->points.count != 4) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "Collider: a segment needs 2 ColliderPoints, or 4 in a chain, and has %u",
            shape->points.count);
    }
    const float *xy = shape->points.xy;
    if (hypotf(xy[2] - xy[0], xy[3] - xy[1]) < (float)TECS_PHYSICS_MIN_SIZE) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "Collider: the ends of a segment must differ, and both are at %g, %g", xy[0], xy[1]);
    }
    return TECS_OK;
}

static tecs_result check_polygon(const tecs_shape *shape)
{
    uint32_t count = shape->points.count;
    if (count < 3 || count > TECS_MAX_POLYGON_POINTS) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Collider: a polygon needs 3 to %d points, and has %u",
            TECS_MAX_POLYGON_POINTS, count);
    }
    tecs_hull hull = tecs_hull_of(shape);
    if (hull.count < 3 || !(tecs_hull_inner_circle(&hull).radius >= TECS_PHYSICS_MIN_SIZE)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Collider: the polygon is flat; it needs some area");
    }
    return TECS_OK;
}

tecs_result tecs_shape_check(const tecs_shape *shape)
{
    TECS_TRY(tecs_struct_check(&tecs_collider_layout, &shape->collider));
    uint32_t kind = shape->collider.shape;
    if (kind != TECS_SHAPE_SEGMENT && kind != TECS_SHAPE_POLYGON) {
        return check_sizes(&shape->collider, NULL);
    }
    for (size_t index = 0; index < TECS_COUNT_OF(shape->points.xy); index++) {
        double coordinate = shape->points.xy[index];
        TECS_TRY(
            tecs_physics_check_numbers("ColliderPoints", &coordinate, 1, TECS_PHYSICS_MAX_SIZE));
    }
    return kind == TECS_SHAPE_SEGMENT ? check_segment(shape) : check_polygon(shape);
}

// Joint

#define tecs_described tecs_joint
static const tecs_field tecs_joint_fields[] = {
    TECS_RANGE_FIELD(kind, "kind", TECS_JOINT_FIXED, TECS_JOINT_DISTANCE),
    PLACE_FIELD(anchor_a_x, "anchorAX"),
    PLACE_FIELD(anchor_a_y, "anchorAY"),
    PLACE_FIELD(anchor_b_x, "anchorBX"),
    PLACE_FIELD(anchor_b_y, "anchorBY"),
    TECS_FINITE_FIELD(axis_x, "axisX"),
    TECS_FINITE_FIELD(axis_y, "axisY"),
    TECS_FINITE_FIELD(reference_angle, "referenceAngle"),
    AMOUNT_FIELD(length, "length"),
    AMOUNT_FIELD(stiffness, "stiffness"),
    AMOUNT_FIELD(damping, "damping"),
    TECS_FINITE_FIELD(limit_min, "limitMin"),
    TECS_FINITE_FIELD(limit_max, "limitMax"),
    TECS_FINITE_FIELD(motor_target_velocity, "motorTargetVelocity"),
    AMOUNT_FIELD(motor_max_force, "motorMaxForce"),
    TECS_FIELD_AS(limits_enabled, "limitsEnabled"),
    TECS_FIELD_AS(motor_enabled, "motorEnabled"),
    TECS_FIELD_AS(contacts_enabled, "contactsEnabled"),
};
#undef tecs_described

static const tecs_joint default_joint = {
    .axis_x = 1.0F, .limit_min = -FLT_MAX, .limit_max = FLT_MAX, .motor_max_force = FLT_MAX};

static tecs_result check_joint_sense(const void *value, void *user)
{
    (void)user;
    const tecs_joint *joint = value;
    if (joint->kind == TECS_JOINT_PRISMATIC && joint->axis_x == 0.0F && joint->axis_y == 0.0F) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "Joint: axisX and axisY are both 0; a slider needs one");
    }
    if (joint->limits_enabled && joint->limit_min > joint->limit_max) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Joint: limitMin is %g, which is above limitMax, %g",
            joint->limit_min, joint->limit_max);
    }
    return TECS_OK;
}

static void configure_joint(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_joint_link));
    desc->hooks.validate = check_joint_sense;
}

DEFINE_WITH_LAYOUT(tecs_joint, "Joint", &default_joint, configure_joint);

tecs_result tecs_joint_check(const tecs_joint *joint)
{
    TECS_TRY(tecs_struct_check(&tecs_joint_layout, joint));
    return check_joint_sense(joint, NULL);
}

tecs_result tecs_physics_register_components(void)
{
    const tecs_component components[] = {TECS_ID(tecs_body), TECS_ID(tecs_collider),
        TECS_ID(tecs_collider_points), TECS_ID(tecs_collider_of), TECS_ID(tecs_joint),
        TECS_ID(tecs_joint_body_a), TECS_ID(tecs_joint_body_b)};
    return tecs_check_registered(components, TECS_COUNT_OF(components));
}
