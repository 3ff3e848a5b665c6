/// The conversions that the engine's Lua modules share.
#include "lua/engine.h"

#include <float.h>
#include <math.h>

void tecs_lua_refuse_in(
    lua_State *L, int index, const char *function, const char *name, const char *expected)
{
    // Neither a missing argument nor an index from the top must come to name the label.
    index = tecs_lua_absolute(L, index);
    lua_settop(L, index);
    tecs_lua_refuse(L, index, lua_pushfstring(L, "%s: %s", function, name), expected);
}

float tecs_lua_check_float(lua_State *L, int index, const char *function, const char *name)
{
    if (lua_type(L, index) != LUA_TNUMBER || !(fabs(lua_tonumber(L, index)) <= FLT_MAX)) {
        tecs_lua_refuse_in(L, index, function, name, "a finite number");
    }
    return (float)lua_tonumber(L, index);
}

void tecs_lua_check_required(lua_State *L, int index, const char *function, const char *const *keys)
{
    if (!lua_istable(L, index)) {
        tecs_lua_refuse_in(L, index, function, "the options", "a table");
    }
    for (; *keys != NULL; keys++) {
        lua_pushstring(L, *keys);
        lua_rawget(L, index);
        if (lua_isnil(L, -1)) {
            tecs_lua_error(L, "%s: the option '%s' is required", function, *keys);
        }
        lua_pop(L, 1);
    }
}

size_t tecs_lua_check_list(lua_State *L, int index, const char *what)
{
    if (lua_isnoneornil(L, index)) {
        return 0;
    }
    size_t keys = 0;
    if (lua_istable(L, index)) {
        for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1)) {
            keys++;
        }
    }
    if (!lua_istable(L, index) || keys != lua_objlen(L, index)) {
        tecs_lua_refuse(L, index, what, "a list");
    }
    return keys;
}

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
