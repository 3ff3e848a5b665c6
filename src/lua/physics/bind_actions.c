/// Converts Lua arguments for the calls that push a body or read it.
#include "lua/physics/bindings.h"

typedef tecs_result (*scalar_call)(tecs_world *, tecs_entity, float);
typedef tecs_result (*vector_call)(tecs_world *, tecs_entity, float, float);
typedef tecs_result (*point_call)(tecs_world *, tecs_entity, float, float, tecs_point);

static tecs_entity check_body(lua_State *L)
{
    return tecs_lua_check_entity(L, 2, "the entity");
}

static int with_scalar(lua_State *L, const char *what, scalar_call call)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = check_body(L);
    tecs_lua_check(L, call(world, entity, tecs_lua_check_physics_number(L, 3, what)));
    return 0;
}

static int with_vector(lua_State *L, const char *what, vector_call call)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = check_body(L);
    tecs_point vector = tecs_lua_check_physics_point(L, 3, what);
    tecs_lua_check(L, call(world, entity, vector.x, vector.y));
    return 0;
}

static int with_point(lua_State *L, const char *what, point_call call)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = check_body(L);
    tecs_point vector = tecs_lua_check_physics_point(L, 3, what);
    tecs_point point = tecs_lua_check_physics_point(L, 5, what);
    tecs_lua_check(L, call(world, entity, vector.x, vector.y, point));
    return 0;
}

static int apply_impulse(lua_State *L)
{
    return with_vector(L, "applyImpulse: each of x and y", tecs_physics_apply_impulse);
}

static int apply_impulse_at(lua_State *L)
{
    return with_point(L, "applyImpulseAt: each of x, y, px and py", tecs_physics_apply_impulse_at);
}

static int apply_force(lua_State *L)
{
    return with_vector(L, "applyForce: each of x and y", tecs_physics_apply_force);
}

static int apply_force_at(lua_State *L)
{
    return with_point(L, "applyForceAt: each of x, y, px and py", tecs_physics_apply_force_at);
}

static int apply_torque(lua_State *L)
{
    return with_scalar(L, "applyTorque: the torque", tecs_physics_apply_torque);
}

static int set_velocity(lua_State *L)
{
    return with_vector(L, "setVelocity: each of vx and vy", tecs_physics_set_velocity);
}

static int set_angular_velocity(lua_State *L)
{
    return with_scalar(L, "setAngularVelocity: the velocity", tecs_physics_set_angular_velocity);
}

static int set_awake(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = check_body(L);
    bool awake = tecs_lua_check_boolean(L, 3, "setAwake: awake");
    tecs_lua_check(L, tecs_physics_set_awake(world, entity, awake));
    return 0;
}

static int teleport(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = check_body(L);
    tecs_point place = tecs_lua_check_physics_point(L, 3, "teleport: each of x and y");
    bool turns = !lua_isnoneornil(L, 5);
    float angle = turns ? tecs_lua_check_physics_number(L, 5, "teleport: the angle") : 0.0F;
    tecs_lua_check(
        L, tecs_physics_teleport(world, entity, place.x, place.y, turns ? &angle : NULL));
    return 0;
}

static int velocity(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_motion motion = tecs_physics_velocity(world, check_body(L));
    return tecs_lua_return_pair(L, motion.vx, motion.vy);
}

static int angular_velocity(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushnumber(L, tecs_physics_velocity(world, check_body(L)).omega);
    return 1;
}

static int mass(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushnumber(L, tecs_physics_mass(world, check_body(L)));
    return 1;
}

static int is_awake(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushboolean(L, tecs_physics_is_awake(world, check_body(L)));
    return 1;
}

static int has_body(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    lua_pushboolean(L, tecs_physics_has_body(world, check_body(L)));
    return 1;
}

int tecs_lua_open_physics_actions(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"applyImpulse", apply_impulse},
        {"applyImpulseAt", apply_impulse_at},
        {"applyForce", apply_force},
        {"applyForceAt", apply_force_at},
        {"applyTorque", apply_torque},
        {"setVelocity", set_velocity},
        {"setAngularVelocity", set_angular_velocity},
        {"setAwake", set_awake},
        {"teleport", teleport},
        {"velocity", velocity},
        {"angularVelocity", angular_velocity},
        {"mass", mass},
        {"isAwake", is_awake},
        {"hasBody", has_body},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
