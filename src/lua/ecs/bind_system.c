/// Binds phases and systems. Lua passes a phase as its number.
#include "lua/ecs/bindings.h"

static tecs_phase to_phase(lua_State *L, int index)
{
    return (tecs_phase)lua_tointeger(L, index);
}

/// builtinPhase(phase) returns its name, then its children.
static int builtin_phase(lua_State *L)
{
    tecs_phase phase = to_phase(L, 1);
    lua_pushstring(L, tecs_phase_name(NULL, phase));
    lua_newtable(L);
    for (uint32_t index = 0; tecs_phase_child(NULL, phase, index) != TECS_PHASE_NONE; index++) {
        lua_pushinteger(L, tecs_phase_child(NULL, phase, index));
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 2;
}

/// registerPhase(world, name, children)
static int register_phase(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "registerPhase: name");
    uint32_t count = (uint32_t)lua_objlen(L, 3);
    tecs_phase *children = lua_newuserdata(L, count * sizeof *children);
    for (uint32_t index = 0; index < count; index++) {
        lua_rawgeti(L, 3, (int)index + 1);
        children[index] = to_phase(L, -1);
        lua_pop(L, 1);
    }
    tecs_phase phase = tecs_phase_register(world, name, children, count);
    if (phase == TECS_PHASE_NONE) {
        tecs_lua_raise(L);
    }
    lua_pushinteger(L, phase);
    return 1;
}

/// setPhaseEnabled(world, phase, enabled)
static int set_phase_enabled(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_phase_set_enabled(world, to_phase(L, 2), lua_toboolean(L, 3)));
    return 0;
}

static int is_phase_enabled(lua_State *L)
{
    lua_pushboolean(L, tecs_phase_is_enabled(tecs_lua_check_world(L, 1), to_phase(L, 2)));
    return 1;
}

typedef struct turn {
    double dt;
    const char *system;
    bool pass;
} turn;

static void call_body(lua_State *L, void *data)
{
    lua_getfield(L, 1, "run");
    lua_pushnumber(L, ((const turn *)data)->dt);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 0);
}

static tecs_result tick(tecs_world *world, double dt, void *user)
{
    (void)world;
    return tecs_lua_invoke(user, call_body, &(turn){.dt = dt});
}

static void call_predicate(lua_State *L, void *data)
{
    turn *call = data;
    lua_getfield(L, 1, "runIf");
    lua_pushnumber(L, call->dt);
    lua_pushvalue(L, 2);
    lua_pushstring(L, call->system);
    lua_call(L, 3, 1);
    call->pass = lua_toboolean(L, -1);
}

static tecs_result test(tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    (void)world;
    turn call = {.dt = dt, .system = system};
    TECS_TRY(tecs_lua_invoke(user, call_predicate, &call));
    *pass = call.pass;
    return TECS_OK;
}

/// Leaves the list on the stack, which keeps it in memory.
static const char *const *read_names(lua_State *L, const char *option)
{
    lua_getfield(L, 2, option);
    size_t count = lua_objlen(L, -1);
    const char **names = (const char **)lua_newuserdata(L, (count + 1) * sizeof *names);
    for (size_t index = 0; index < count; index++) {
        lua_rawgeti(L, -2, (int)index + 1);
        names[index] = tecs_lua_check_string(L, -1, "addSystem: each name in before and after");
        lua_pop(L, 1);
    }
    names[count] = NULL;
    return names;
}

/// addSystem(world, options, phase, callbacks) returns the name.
static int add_system(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    lua_getfield(L, 2, "name");
    tecs_system_desc desc = {
        .name = lua_tostring(L, -1),
        .phase = to_phase(L, 3),
        .tick = tick,
        .commit_before = tecs_lua_has_field(L, 2, "commitBefore"),
        .commit_after = tecs_lua_has_field(L, 2, "commitAfter"),
        .release = tecs_lua_release,
    };
    desc.before = read_names(L, "before");
    desc.after = read_names(L, "after");
    desc.user = tecs_lua_keep(L, 1, 4);
    if (tecs_lua_has_field(L, 4, "runIf")) {
        desc.run_if = (tecs_predicate){.test = test, .user = desc.user};
    }
    tecs_lua_check_taken(L, tecs_system_add(world, &desc), desc.user);
    lua_pushstring(L, tecs_system_newest(world));
    return 1;
}

static int remove_system(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "removeSystem: the name");
    lua_pushboolean(L, tecs_system_remove(world, name));
    tecs_lua_check_world(L, 1);
    return 1;
}

static int set_system_enabled(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "setSystemEnabled: the name");
    bool enabled = tecs_lua_check_boolean(L, 3, "setSystemEnabled: the flag");
    if (tecs_system_set_enabled(world, name, enabled) == TECS_OK) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushboolean(L, false);
    lua_pushstring(L, tecs_last_error());
    return 2;
}

static int list_systems(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    uint32_t count = tecs_world_get_stats(world).systems;
    tecs_system_info *systems = lua_newuserdata(L, count * sizeof *systems);
    uint32_t total = 0;
    tecs_lua_check(L, tecs_system_list(world, systems, count, &total));
    lua_createtable(L, (int)count, 0);
    for (uint32_t index = 0; index < TECS_MIN(count, total); index++) {
        lua_newtable(L);
        tecs_lua_set_string(L, "name", systems[index].name);
        tecs_lua_set_string(L, "phase", tecs_phase_name(world, systems[index].phase));
        tecs_lua_set_number(L, "position", systems[index].position);
        tecs_lua_set_boolean(L, "enabled", systems[index].enabled);
        tecs_lua_set_boolean(L, "hasRunIf", systems[index].has_run_if);
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

const luaL_Reg tecs_lua_system_functions[] = {
    {"builtinPhase", builtin_phase},
    {"registerPhase", register_phase},
    {"setPhaseEnabled", set_phase_enabled},
    {"isPhaseEnabled", is_phase_enabled},
    {"addSystem", add_system},
    {"removeSystem", remove_system},
    {"setSystemEnabled", set_system_enabled},
    {"listSystems", list_systems},
    {NULL, NULL},
};
