/// Converts Lua arguments for the window.
#include "lua/engine.h"

#include "platform/window.h"

const tecs_lua_class tecs_lua_window_class = {"window", NULL};

tecs_window_options tecs_lua_default_window_options(void)
{
    return *(const tecs_window_options *)tecs_window_options_layout.defaults;
}

/// For an option that is on by default, and so has the opposite sense in C.
static void read_opposite(lua_State *L, int table, const char *name, bool *option)
{
    const char *what = lua_pushfstring(L, "window: %s", name);
    lua_getfield(L, table, name);
    if (!lua_isnil(L, -1)) {
        *option = !tecs_lua_check_boolean(L, -1, what);
    }
    lua_pop(L, 2);
}

void tecs_lua_update_window_options(lua_State *L, int index, tecs_window_options *options)
{
    static const char *const others[] = {"resizable", "highPixelDensity", NULL};

    int table = tecs_lua_absolute(L, index);
    tecs_lua_update_struct(L, table, &tecs_window_options_layout, options, others);
    if (lua_istable(L, table)) {
        read_opposite(L, table, "resizable", &options->fixed_size);
        read_opposite(L, table, "highPixelDensity", &options->low_pixel_density);
    }
}

static tecs_window *check_window(lua_State *L)
{
    return tecs_app_window(tecs_lua_check_object(L, 1, &tecs_lua_window_class));
}

static int id(lua_State *L)
{
    lua_pushnumber(L, tecs_window_id(check_window(L)));
    return 1;
}

static int get_title(lua_State *L)
{
    lua_pushstring(L, tecs_window_get_title(check_window(L)));
    return 1;
}

static int get_size(lua_State *L)
{
    tecs_window_size size = tecs_window_get_size(check_window(L));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int get_pixel_size(lua_State *L)
{
    tecs_window_size size = tecs_window_get_pixel_size(check_window(L));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int position(lua_State *L)
{
    tecs_window_position at = tecs_window_get_position(check_window(L));
    return tecs_lua_return_pair(L, at.x, at.y);
}

static int pixel_density(lua_State *L)
{
    lua_pushnumber(L, tecs_window_pixel_density(check_window(L)));
    return 1;
}

static int display_scale(lua_State *L)
{
    lua_pushnumber(L, tecs_window_display_scale(check_window(L)));
    return 1;
}

static int safe_area(lua_State *L)
{
    tecs_window_area area = tecs_window_safe_area(check_window(L));
    int count = tecs_lua_return_pair(L, area.x, area.y);
    return count + tecs_lua_return_pair(L, area.width, area.height);
}

static int set_title(lua_State *L)
{
    tecs_window *window = check_window(L);
    const char *title = tecs_lua_check_string(L, 2, "setTitle: the title");
    return tecs_lua_return_outcome(L, tecs_window_set_title(window, title));
}

static int set_size(lua_State *L)
{
    tecs_window *window = check_window(L);
    int32_t width = tecs_lua_check_int32(L, 2, "setSize: width");
    int32_t height = tecs_lua_check_int32(L, 3, "setSize: height");
    return tecs_lua_return_outcome(L, tecs_window_set_size(window, width, height));
}

static int set_position(lua_State *L)
{
    tecs_window *window = check_window(L);
    int32_t x = tecs_lua_check_int32(L, 2, "setPosition: x");
    int32_t y = tecs_lua_check_int32(L, 3, "setPosition: y");
    return tecs_lua_return_outcome(L, tecs_window_set_position(window, x, y));
}

static int set_fullscreen(lua_State *L)
{
    tecs_window *window = check_window(L);
    bool fullscreen = tecs_lua_check_boolean(L, 2, "setFullscreen: the argument");
    return tecs_lua_return_outcome(L, tecs_window_set_fullscreen(window, fullscreen));
}

static int center(lua_State *L)
{
    tecs_window *window = check_window(L);
    int64_t display =
        lua_isnoneornil(L, 2) ? 0 : tecs_lua_check_integer(L, 2, "center: display", 1, INT32_MAX);
    return tecs_lua_return_outcome(L, tecs_window_center(window, (uint32_t)display));
}

static int show(lua_State *L)
{
    return tecs_lua_return_outcome(L, tecs_window_show(check_window(L)));
}

static int sync_window(lua_State *L)
{
    return tecs_lua_return_outcome(L, tecs_window_sync(check_window(L)));
}

int tecs_lua_open_window(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"id", id},
        {"getTitle", get_title},
        {"getSize", get_size},
        {"getPixelSize", get_pixel_size},
        {"position", position},
        {"pixelDensity", pixel_density},
        {"displayScale", display_scale},
        {"safeArea", safe_area},
        {"setTitle", set_title},
        {"setSize", set_size},
        {"setPosition", set_position},
        {"setFullscreen", set_fullscreen},
        {"center", center},
        {"show", show},
        {"sync", sync_window},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
