/// Converts Lua arguments for the physics view.
#include "lua/physics/bindings.h"
#include "tecs/debug/physics_view.h"

static int set_debug_view(lua_State *L)
{
    tecs_renderer *renderer = tecs_app_renderer(tecs_lua_check_app(L, 1));
    bool shown = tecs_lua_check_boolean(L, 2, "setDebugView: shown");
    tecs_lua_check(L, tecs_physics_set_debug_view(renderer, shown));
    return 0;
}

int tecs_lua_open_physics_view(lua_State *L)
{
    static const luaL_Reg functions[] = {{"setDebugView", set_debug_view}, {NULL, NULL}};
    return tecs_lua_return_module(L, functions);
}
