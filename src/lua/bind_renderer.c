/// Converts Lua arguments for an application's renderer.
#include "lua/engine.h"

const tecs_lua_class tecs_lua_renderer_class = {"renderer", NULL};

tecs_renderer *tecs_lua_check_renderer(lua_State *L, int index)
{
    tecs_renderer *renderer =
        tecs_app_renderer(tecs_lua_check_object(L, index, &tecs_lua_renderer_class));
    if (renderer == NULL) {
        tecs_lua_error(L, "the renderer is closed, since its application has stopped");
    }
    return renderer;
}

static int stats(lua_State *L)
{
    tecs_renderer_stats values = tecs_renderer_get_stats(tecs_lua_check_renderer(L, 1));
    lua_newtable(L);
    tecs_lua_push_struct(L, &tecs_domain_stats_layout, &values.sprites);
    lua_setfield(L, -2, "sprites");
    lua_pushnumber(L, (double)values.frames);
    lua_setfield(L, -2, "frames");
    return 1;
}

static int get_size(lua_State *L)
{
    tecs_extent size = tecs_renderer_size(tecs_lua_check_renderer(L, 1));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int set_background(lua_State *L)
{
    tecs_renderer *renderer = tecs_lua_check_renderer(L, 1);
    float red = (float)tecs_lua_check_number(L, 2, "setBackground: r");
    float green = (float)tecs_lua_check_number(L, 3, "setBackground: g");
    float blue = (float)tecs_lua_check_number(L, 4, "setBackground: b");
    tecs_lua_check(L, tecs_renderer_set_background(renderer, red, green, blue));
    return 0;
}

static int screenshot(lua_State *L)
{
    tecs_renderer *renderer = tecs_lua_check_renderer(L, 1);
    const char *path = tecs_lua_check_string(L, 2, "screenshot: the path");
    return tecs_lua_return_outcome(L, tecs_renderer_screenshot(renderer, path));
}

static int wait_for_gpu(lua_State *L)
{
    return tecs_lua_return_outcome(L, tecs_renderer_wait(tecs_lua_check_renderer(L, 1)));
}

static int count_drawn(lua_State *L)
{
    tecs_drawn_counts counts;
    tecs_lua_check(L, tecs_renderer_count_drawn(tecs_lua_check_renderer(L, 1), &counts));
    return tecs_lua_return_pair(L, counts.opaque, counts.blended);
}

int tecs_lua_open_renderer(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"stats", stats},
        {"getSize", get_size},
        {"setBackground", set_background},
        {"screenshot", screenshot},
        {"wait", wait_for_gpu},
        {"countDrawn", count_drawn},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
