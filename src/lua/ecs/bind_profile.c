/// Binds what the profilers in lua/tecs/utils/profile.lua need of the engine.
#include "base/clock.h"
#include "base/file.h"
#include "lua/ecs/bindings.h"

#include <string.h>

static void push_function_address(lua_State *L, void (*function)(void))
{
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    lua_pushlightuserdata(L, address);
}

/// Returns the addresses of push and pop, for the FFI: a zone must not end a trace.
static int zone_functions(lua_State *L)
{
    push_function_address(L, (void (*)(void))tecs_zone_push);
    push_function_address(L, (void (*)(void))tecs_zone_pop);
    return 2;
}

/// Returns the names of the open zones, outermost first.
static int open_zones(lua_State *L)
{
    uint32_t depth = TECS_MIN(tecs_zone_depth(), TECS_MAX_ZONE_DEPTH + 1);
    lua_createtable(L, (int)depth, 0);
    for (uint32_t index = 0; index < depth; index++) {
        lua_pushstring(L, tecs_zone_at(index));
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

/// onEntry(function or nil) sets what runs whenever the engine calls into Lua.
static int on_entry(lua_State *L)
{
    lua_settop(L, 1);
    tecs_lua_host(L)->watches_entry = !lua_isnil(L, 1);
    if (!lua_isnil(L, 1)) {
        lua_rawseti(L, LUA_REGISTRYINDEX, TECS_LUA_ON_ENTRY);
    }
    return 0;
}

static int clock_seconds(lua_State *L)
{
    lua_pushnumber(L, tecs_clock_seconds());
    return 1;
}

/// writeFile(path, text)
static int write_file(lua_State *L)
{
    size_t size = 0;
    const char *text = lua_tolstring(L, 2, &size);
    tecs_lua_check(L, tecs_file_write_atomic(lua_tostring(L, 1), text, size));
    return 0;
}

const luaL_Reg tecs_lua_profile_functions[] = {
    {"zoneFunctions", zone_functions},
    {"openZones", open_zones},
    {"onEntry", on_entry},
    {"clockSeconds", clock_seconds},
    {"writeFile", write_file},
    {NULL, NULL},
};
