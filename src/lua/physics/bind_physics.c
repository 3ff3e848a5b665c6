/// Gives Lua the physics components and events, and converts the option tables of the attach calls.
#include "lua/physics/bindings.h"
#include "tecs/gfx/pose.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CHAIN_POINTS = 1 << 20
};

#define SHAPE_KEYS "polygon", "segment", "capsuleLength"
#define BODY_KEYS                                                                         \
    "kind", "fixedRotation", "isBullet", "sleepEnabled", "gravityScale", "linearDamping", \
        "angularDamping"

float tecs_lua_check_physics_number(lua_State *L, int index, const char *what)
{
    double number = tecs_lua_check_number(L, index, what);
    if (fabs(number) > FLT_MAX) {
        tecs_lua_refuse(L, index, what, "a number that fits a float");
    }
    return (float)number;
}

tecs_point tecs_lua_check_physics_point(lua_State *L, int index, const char *what)
{
    float x = tecs_lua_check_physics_number(L, index, what);
    return (tecs_point){x, tecs_lua_check_physics_number(L, index + 1, what)};
}

/// If the options have that key, its value is left on the stack.
static bool push_option(lua_State *L, int options, const char *key)
{
    if (!lua_istable(L, options)) {
        return false;
    }
    lua_getfield(L, options, key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

static bool has_option(lua_State *L, int options, const char *key)
{
    bool found = push_option(L, options, key);
    lua_pop(L, found ? 1 : 0);
    return found;
}

/// Reads the options that are fields of `layout`, and allows those of `others` beside them.
/// "kind" may be a name from `kinds`; in both structs that have one it is the first member.
static void read_with_kind(lua_State *L, int options, const tecs_struct *layout, void *value,
    const char *const *kinds, const char *const *others)
{
    tecs_struct rest = *layout;
    rest.fields++;
    rest.field_count--;
    tecs_lua_check_struct(L, options, &rest, value, others);
    if (push_option(L, options, "kind")) {
        uint32_t kind = lua_type(L, -1) == LUA_TNUMBER
            ? (uint32_t)tecs_lua_check_integer(L, -1, "kind", 0, (int64_t)layout->fields->maximum)
            : tecs_lua_check_choice(L, -1, "kind", kinds);
        memcpy(value, &kind, sizeof kind);
        lua_pop(L, 1);
    }
}

static uint32_t count_points(
    lua_State *L, int list, const char *what, uint32_t fewest, uint32_t most)
{
    if (!lua_istable(L, list)) {
        tecs_lua_refuse(L, list, what, "a list such as {x1, y1, x2, y2, ...}");
    }
    size_t length = lua_objlen(L, list);
    if (length % 2 != 0 || length / 2 < fewest || length / 2 > most) {
        tecs_lua_error(L, "%s has %zu numbers; it needs an x and a y for each of %u to %u points",
            what, length, fewest, most);
    }
    return (uint32_t)(length / 2);
}

static void read_points(
    lua_State *L, int list, const char *what, tecs_point *points, uint32_t count)
{
    list = tecs_lua_absolute(L, list);
    for (int index = 0; index < (int)count; index++) {
        lua_rawgeti(L, list, 2 * index + 1);
        lua_rawgeti(L, list, 2 * index + 2);
        points[index] = tecs_lua_check_physics_point(L, lua_gettop(L) - 1, what);
        lua_pop(L, 2);
    }
}

/// The first of the keys that is present picks the shape.
static tecs_shape read_shape(lua_State *L, int options, const char *const *others)
{
    tecs_collider collider;
    tecs_lua_check_struct(L, options, &tecs_collider_layout, &collider, others);
    tecs_shape shape = {.collider = collider};
    tecs_point points[TECS_MAX_POLYGON_POINTS] = {{0}};
    int top = lua_gettop(L);
    if (push_option(L, options, "polygon")) {
        uint32_t count = count_points(L, -1, "polygon", 3, TECS_MAX_POLYGON_POINTS);
        read_points(L, -1, "polygon", points, count);
        shape.points = tecs_shape_polygon(points, count).points;
        shape.collider.shape = TECS_SHAPE_POLYGON;
    } else if (push_option(L, options, "segment")) {
        read_points(L, -1, "segment", points, count_points(L, -1, "segment", 2, 2));
        shape.points = tecs_shape_segment(points[0], points[1]).points;
        shape.collider.shape = TECS_SHAPE_SEGMENT;
    } else if (push_option(L, options, "capsuleLength")) {
        shape.collider.length = tecs_lua_check_physics_number(L, -1, "capsuleLength");
        shape.collider.shape = TECS_SHAPE_CAPSULE;
    } else if (has_option(L, options, "radius") && !has_option(L, options, "shape")) {
        shape.collider.shape = TECS_SHAPE_CIRCLE;
    }
    lua_settop(L, top);
    return shape;
}

static int install(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    bool given = !lua_isnoneornil(L, 2);
    tecs_physics_desc desc;
    lua_settop(L, 2);
    tecs_lua_check_struct(L, 2, &tecs_physics_desc_layout, &desc, NULL);
    tecs_lua_check(L, tecs_physics_install(world, given ? &desc : NULL));
    return 0;
}

static int attach(lua_State *L)
{
    static const char *const kinds[] = {"static", "kinematic", "dynamic", NULL};
    static const char *const beside_collider[] = {SHAPE_KEYS, BODY_KEYS, NULL};
    static const char *const beside_body[] = {SHAPE_KEYS, "kind", "shape", "halfWidth",
        "halfHeight", "radius", "length", "offsetX", "offsetY", "density", "friction",
        "restitution", "categoryBits", "maskBits", "isSensor", "oneWay", NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "attach: the entity");
    lua_settop(L, 3);
    tecs_shape shape = read_shape(L, 3, beside_collider);
    tecs_body body;
    read_with_kind(L, 3, &tecs_body_layout, &body, kinds, beside_body);
    tecs_lua_check(L, tecs_physics_attach(world, entity, &body, &shape));
    return 0;
}

static int detach(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(
        L, tecs_physics_detach(world, tecs_lua_check_entity(L, 2, "detach: the entity")));
    return 0;
}

static int attach_collider(lua_State *L)
{
    static const char *const others[] = {SHAPE_KEYS, NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "attachCollider: the entity");
    tecs_entity body = tecs_lua_check_entity(L, 3, "attachCollider: the body");
    lua_settop(L, 4);
    tecs_shape shape = read_shape(L, 4, others);
    tecs_lua_check(L, tecs_physics_attach_collider(world, entity, body, &shape));
    return 0;
}

static int attach_chain(lua_State *L)
{
    static const char *const others[] = {"closed", NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity body = tecs_lua_check_entity(L, 2, "attachChain: the body");
    lua_settop(L, 4);
    uint32_t count = count_points(L, 3, "attachChain: the outline", 2, MOST_CHAIN_POINTS);
    tecs_point *points = lua_newuserdata(L, count * sizeof *points);
    read_points(L, 3, "attachChain: the outline", points, count);
    tecs_collider collider;
    tecs_lua_check_struct(L, 4, &tecs_collider_layout, &collider, others);
    bool closed = push_option(L, 4, "closed") && tecs_lua_check_boolean(L, -1, "closed");

    // Lua owns the list's memory, which is large enough never to grow, so an error leaks nothing.
    tecs_entity_list segments = {lua_newuserdata(L, count * sizeof(tecs_entity)), 0, count};
    tecs_chain_desc chain = {points, count, closed, &collider};
    tecs_lua_check(L, tecs_physics_attach_chain(world, body, &chain, &segments));
    tecs_lua_push_entities(L, segments.items, segments.count);
    return 1;
}

static int attach_joint(lua_State *L)
{
    static const char *const kinds[] = {"fixed", "revolute", "prismatic", "distance", NULL};
    static const char *const others[] = {"kind", NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "attachJoint: the entity");
    tecs_entity a = tecs_lua_check_entity(L, 3, "attachJoint: body A");
    tecs_entity b = tecs_lua_check_entity(L, 4, "attachJoint: body B");
    lua_settop(L, 5);
    tecs_joint joint;
    read_with_kind(L, 5, &tecs_joint_layout, &joint, kinds, others);
    if (!has_option(L, 5, "limitsEnabled")) {
        joint.limits_enabled = has_option(L, 5, "limitMin") || has_option(L, 5, "limitMax");
    }
    if (!has_option(L, 5, "motorEnabled")) {
        joint.motor_enabled =
            has_option(L, 5, "motorTargetVelocity") || has_option(L, 5, "motorMaxForce");
    }
    tecs_lua_check(L, tecs_physics_attach_joint(world, entity, a, b, &joint));
    return 0;
}

static void add_types(lua_State *L)
{
    const tecs_component components[] = {TECS_ID(tecs_body), TECS_ID(tecs_collider),
        TECS_ID(tecs_collider_of), TECS_ID(tecs_collider_points), TECS_ID(tecs_collider_shape),
        TECS_ID(tecs_joint), TECS_ID(tecs_joint_body_a), TECS_ID(tecs_joint_body_b),
        TECS_ID(tecs_joint_link), TECS_ID(tecs_motion), TECS_ID(tecs_previous_transform2d),
        TECS_ID(tecs_rigid_body)};
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name);
    }
    const tecs_event events[] = {tecs_contact_begin_event(), tecs_contact_end_event(),
        tecs_sensor_begin_event(), tecs_sensor_end_event()};
    for (size_t index = 0; index < TECS_COUNT_OF(events); index++) {
        tecs_lua_push_event(L, events[index], NULL);
        lua_setfield(L, -2, tecs_event_describe(events[index])->name);
    }
}

int tecs_lua_open_physics(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"attach", attach},
        {"detach", detach},
        {"attachCollider", attach_collider},
        {"attachChain", attach_chain},
        {"attachJoint", attach_joint},
        {NULL, NULL},
    };
    int results = tecs_lua_return_module(L, functions);
    add_types(L);
    return results;
}
