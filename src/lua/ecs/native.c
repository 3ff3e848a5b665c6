/// Assembles the module through which lua/ reaches C.
#include "lua/ecs/bindings.h"

/// fail(message)
static int fail(lua_State *L)
{
    tecs_lua_error(L, "%s", luaL_checkstring(L, 1));
}

/// raise(), after a function that reports failure by its result.
static int raise_last_error(lua_State *L)
{
    tecs_lua_raise(L);
}

/// refuse(value, what, expected)
static int refuse(lua_State *L)
{
    tecs_lua_refuse(L, 1, luaL_checkstring(L, 2), luaL_checkstring(L, 3));
}

static const luaL_Reg error_functions[] = {
    {"fail", fail},
    {"raise", raise_last_error},
    {"refuse", refuse},
    {NULL, NULL},
};

static void expose_registry_table(lua_State *L, const char *name, int index)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, index);
    lua_setfield(L, -2, name);
}

int tecs_lua_open_native(lua_State *L)
{
    static const luaL_Reg *const lists[] = {
        error_functions,
        tecs_lua_archetype_functions,
        tecs_lua_component_functions,
        tecs_lua_entity_functions,
        tecs_lua_event_functions,
        tecs_lua_bus_functions,
        tecs_lua_layout_functions,
        tecs_lua_profile_functions,
        tecs_lua_query_functions,
        tecs_lua_random_functions,
        tecs_lua_snapshot_data_functions,
        tecs_lua_snapshot_functions,
        tecs_lua_state_functions,
        tecs_lua_system_functions,
        tecs_lua_table_functions,
        tecs_lua_world_functions,
    };
    lua_newtable(L);
    for (size_t index = 0; index < TECS_COUNT_OF(lists); index++) {
        luaL_setfuncs(L, lists[index], 0);
    }
    tecs_lua_push_leaves(L);
    lua_setfield(L, -2, "leaves");
    expose_registry_table(L, "sharedValues", TECS_LUA_SHARED);
    expose_registry_table(L, "nameTables", TECS_LUA_NAMES);
    expose_registry_table(L, "eventMetatables", TECS_LUA_EVENT_METATABLES);
    tecs_lua_set_string(L, "VERSION", TECS_VERSION);
    tecs_lua_set_number(L, "MAX_ENTITIES", TECS_MAX_ENTITIES);
    tecs_lua_set_number(L, "DEFAULT_MAX_ENTITIES", TECS_DEFAULT_MAX_ENTITIES);
    tecs_lua_set_number(L, "QUERY_TERMS", TECS_QUERY_TERMS);
    return 1;
}
