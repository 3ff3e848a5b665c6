/// Converts Lua arguments for an application's renderer.
#include "lua/engine.h"

const tecs_lua_class tecs_lua_renderer_class = {"renderer", NULL};

/// Raises once the application has stopped.
static tecs_renderer *check_renderer(lua_State *L, int index)
{
    tecs_renderer *renderer =
        tecs_app_renderer(tecs_lua_check_object(L, index, &tecs_lua_renderer_class));
    if (renderer == NULL) {
        tecs_lua_error(L, "the renderer is closed, since its application has stopped");
    }
    return renderer;
}

static int first_upvalue(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

static void push_domain_stats(lua_State *L, const tecs_domain_stats *values)
{
    tecs_lua_push_struct(L, &tecs_domain_stats_layout, values);
    lua_pushnumber(L, values->extract_seconds);
    lua_pushcclosure(L, first_upvalue, 1);
    lua_setfield(L, -2, "extractSeconds");
}

static int stats(lua_State *L)
{
    tecs_renderer_stats values = tecs_renderer_get_stats(check_renderer(L, 1));
    lua_newtable(L);
    push_domain_stats(L, &values.sprites);
    lua_setfield(L, -2, "sprites");
    push_domain_stats(L, &values.meshes);
    lua_setfield(L, -2, "meshes");
    tecs_lua_push_struct(L, &tecs_light_stats_layout, &values.lights);
    lua_setfield(L, -2, "lights");
    tecs_lua_push_struct(L, &tecs_graph_stats_layout, &values.graph);
    lua_setfield(L, -2, "graph");
    lua_pushnumber(L, (double)values.frames);
    lua_setfield(L, -2, "frames");
    return 1;
}

static int get_size(lua_State *L)
{
    tecs_extent size = tecs_renderer_size(check_renderer(L, 1));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int set_background(lua_State *L)
{
    tecs_renderer *renderer = check_renderer(L, 1);
    float red = (float)tecs_lua_check_number(L, 2, "setBackground: r");
    float green = (float)tecs_lua_check_number(L, 3, "setBackground: g");
    float blue = (float)tecs_lua_check_number(L, 4, "setBackground: b");
    tecs_lua_check(L, tecs_renderer_set_background(renderer, red, green, blue));
    return 0;
}

static int set_transparent(lua_State *L)
{
    tecs_renderer *renderer = check_renderer(L, 1);
    bool is_transparent = tecs_lua_check_boolean(L, 2, "setTransparent: the value");
    tecs_lua_check(L, tecs_renderer_set_transparent(renderer, is_transparent));
    return 0;
}

static int screenshot(lua_State *L)
{
    tecs_renderer *renderer = check_renderer(L, 1);
    const char *path = tecs_lua_check_string(L, 2, "screenshot: the path");
    return tecs_lua_return_outcome(L, tecs_renderer_screenshot(renderer, path));
}

static int push_bytes(lua_State *L)
{
    const tecs_pixels *pixels = lua_touserdata(L, 1);
    lua_pushlstring(L, (const char *)pixels->rgba, (size_t)pixels->width * pixels->height * 4);
    return 1;
}

static int read_pixels(lua_State *L)
{
    tecs_renderer *renderer = check_renderer(L, 1);
    tecs_pixels pixels;
    // The copy is protected, so that running out of memory in it leaks nothing.
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, &pixels);
    tecs_lua_check(L, tecs_renderer_read_pixels(renderer, &pixels));
    tecs_extent size = {pixels.width, pixels.height};
    int status = lua_pcall(L, 1, 1, 0);
    tecs_pixels_free(&pixels);
    return status == 0 ? 1 + tecs_lua_return_pair(L, size.width, size.height) : lua_error(L);
}

static int wait_for_gpu(lua_State *L)
{
    return tecs_lua_return_outcome(L, tecs_renderer_wait(check_renderer(L, 1)));
}

static int count_drawn(lua_State *L)
{
    tecs_drawn_counts counts;
    tecs_lua_check(L, tecs_renderer_count_drawn(check_renderer(L, 1), &counts));
    return tecs_lua_return_pair(L, counts.opaque, counts.blended);
}

int tecs_lua_open_renderer(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"stats", stats},
        {"getSize", get_size},
        {"setBackground", set_background},
        {"setTransparent", set_transparent},
        {"screenshot", screenshot},
        {"readPixels", read_pixels},
        {"wait", wait_for_gpu},
        {"countDrawn", count_drawn},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
