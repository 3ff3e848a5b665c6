/// The conversions that the engine's Lua modules share.
#include "lua/engine.h"

uint32_t tecs_lua_check_named(
    lua_State *L, int index, const char *what, const tecs_name_table *names, uint32_t highest)
{
    if (lua_type(L, index) == LUA_TNUMBER) {
        return (uint32_t)tecs_lua_check_integer(L, index, what, 1, highest);
    }
    if (lua_type(L, index) != LUA_TSTRING) {
        tecs_lua_refuse(L, index, what, "a name or a number");
    }
    uint32_t id = 0;
    tecs_lua_check(L, names->id_of(tecs_lua_check_string(L, index, what), &id));
    return id;
}

int tecs_lua_return_outcome(lua_State *L, tecs_result result)
{
    if (result == TECS_ERR_ARGUMENT) {
        tecs_lua_raise(L);
    }
    lua_pushboolean(L, result == TECS_OK);
    if (result == TECS_OK) {
        return 1;
    }
    lua_pushstring(L, tecs_last_error());
    return 2;
}

int tecs_lua_return_pair(lua_State *L, double first, double second)
{
    lua_pushnumber(L, first);
    lua_pushnumber(L, second);
    return 2;
}

int tecs_lua_return_module(lua_State *L, const luaL_Reg *functions)
{
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
