/// Lists the engine's Lua modules, and holds the conversions that they share.
#include "lua/engine.h"

#include "lua/io.h"
#include "lua/net/bindings.h"

#include "lua/gfx/bindings.h"

const luaL_Reg tecs_lua_engine_modules[] = {
    {"tecs.internal.app", tecs_lua_open_app},
    {"tecs.internal.assets", tecs_lua_open_assets},
    {"tecs.internal.buffers", tecs_lua_open_buffers},
    {"tecs.internal.camera", tecs_lua_open_camera},
    {"tecs.internal.clips", tecs_lua_open_clips},
    {"tecs.internal.dialogs", tecs_lua_open_dialogs},
    {"tecs.internal.files", tecs_lua_open_files},
    {"tecs.internal.gfx", tecs_lua_open_gfx},
    {"tecs.internal.http", tecs_lua_open_http},
    {"tecs.internal.images", tecs_lua_open_images},
    {"tecs.internal.input", tecs_lua_open_input},
    {"tecs.internal.json", tecs_lua_open_json},
    {"tecs.internal.layers", tecs_lua_open_layers},
    {"tecs.internal.log", tecs_lua_open_log},
    {"tecs.internal.materials", tecs_lua_open_materials},
    {"tecs.internal.platform", tecs_lua_open_platform},
    {"tecs.internal.process", tecs_lua_open_process},
    {"tecs.internal.renderer", tecs_lua_open_renderer},
    {"tecs.internal.sockets", tecs_lua_open_sockets},
    {"tecs.internal.streams", tecs_lua_open_streams},
    {"tecs.internal.text", tecs_lua_open_text},
    {"tecs.internal.waits", tecs_lua_open_waits},
    {"tecs.internal.watcher", tecs_lua_open_watcher},
    {"tecs.internal.window", tecs_lua_open_window},
    {"tecs.internal.workers", tecs_lua_open_workers},
    {NULL, NULL},
};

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
