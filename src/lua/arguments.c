/// Checks the plain arguments of Lua calls.
#include "lua/state.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/// The largest whole number above which a double has gaps.
#define LARGEST_EXACT ((INT64_C(1) << 53) - 1)

void tecs_lua_refuse(lua_State *L, int index, const char *what, const char *expected)
{
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        tecs_lua_error(L, "%s must be %s, got nil", what, expected);
    case LUA_TBOOLEAN:
        tecs_lua_error(
            L, "%s must be %s, got %s", what, expected, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER:
        tecs_lua_error(L, "%s must be %s, got %s", what, expected, lua_tostring(L, index));
    case LUA_TSTRING:
        tecs_lua_error(L, "%s must be %s, got \"%.60s\"", what, expected, lua_tostring(L, index));
    default:
        tecs_lua_error(L, "%s must be %s, got a %s", what, expected, luaL_typename(L, index));
    }
}

/// NaN for anything but a number.
static double to_number(lua_State *L, int index)
{
    return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
}

static bool is_whole(double number, int64_t lowest, int64_t highest)
{
    return number >= (double)TECS_MAX(lowest, -LARGEST_EXACT) &&
        number <= (double)TECS_MIN(highest, LARGEST_EXACT) && number == floor(number);
}

double tecs_lua_check_number(lua_State *L, int index, const char *what)
{
    double number = to_number(L, index);
    if (!isfinite(number)) {
        tecs_lua_refuse(L, index, what, "a finite number");
    }
    return number;
}

int64_t tecs_lua_check_integer(
    lua_State *L, int index, const char *what, int64_t lowest, int64_t highest)
{
    double number = to_number(L, index);
    if (!is_whole(number, lowest, highest)) {
        char expected[80];
        (void)snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64,
            TECS_MAX(lowest, -LARGEST_EXACT), TECS_MIN(highest, LARGEST_EXACT));
        tecs_lua_refuse(L, index, what, expected);
    }
    return (int64_t)number;
}

int32_t tecs_lua_check_int32(lua_State *L, int index, const char *what)
{
    return (int32_t)tecs_lua_check_integer(L, index, what, INT32_MIN, INT32_MAX);
}

uint32_t tecs_lua_check_uint32(lua_State *L, int index, const char *what)
{
    return (uint32_t)tecs_lua_check_integer(L, index, what, 0, UINT32_MAX);
}

bool tecs_lua_check_boolean(lua_State *L, int index, const char *what)
{
    if (!lua_isboolean(L, index)) {
        tecs_lua_refuse(L, index, what, "true or false");
    }
    return lua_toboolean(L, index);
}

const char *tecs_lua_check_string(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) != LUA_TSTRING) {
        tecs_lua_refuse(L, index, what, "a string");
    }
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length) {
        tecs_lua_error(L, "%s must not contain a zero byte", what);
    }
    return text;
}

const char *tecs_lua_optional_string(lua_State *L, int index, const char *what)
{
    return lua_isnoneornil(L, index) ? NULL : tecs_lua_check_string(L, index, what);
}

uint32_t tecs_lua_check_choice(
    lua_State *L, int index, const char *what, const char *const *choices)
{
    index = tecs_lua_absolute(L, index);
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *name = tecs_lua_check_string(L, index, what);
        for (uint32_t choice = 0; choices[choice] != NULL; choice++) {
            if (strcmp(choices[choice], name) == 0) {
                return choice;
            }
        }
    }
    lua_settop(L, TECS_MAX(index, lua_gettop(L)));
    lua_pushliteral(L, "one of");
    for (uint32_t choice = 0; choices[choice] != NULL; choice++) {
        lua_pushfstring(L, "%s \"%s\"", choice > 0 ? "," : "", choices[choice]);
        lua_concat(L, 2);
    }
    tecs_lua_refuse(L, index, what, lua_tostring(L, -1));
}

void tecs_lua_check_function(lua_State *L, int index, const char *what)
{
    if (lua_isfunction(L, index)) {
        return;
    }
    if (!lua_istable(L, index) || !luaL_getmetafield(L, index, "__call")) {
        tecs_lua_refuse(L, index, what, "a function");
    }
    lua_pop(L, 1);
}

tecs_entity tecs_lua_check_entity(lua_State *L, int index, const char *what)
{
    double number = to_number(L, index);
    if (!is_whole(number, 0, LARGEST_EXACT)) {
        tecs_lua_refuse(L, index, what, "an entity id");
    }
    return (tecs_entity)number;
}

void tecs_lua_push_entity(lua_State *L, tecs_entity entity)
{
    if (entity == 0) {
        lua_pushnil(L);
    } else {
        lua_pushnumber(L, (double)entity);
    }
}

void tecs_lua_push_entities(lua_State *L, const tecs_entity *entities, uint32_t count)
{
    lua_createtable(L, (int)count, 0);
    for (uint32_t index = 0; index < count; index++) {
        tecs_lua_push_entity(L, entities[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
}
