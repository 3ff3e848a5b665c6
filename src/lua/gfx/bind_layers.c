/// Converts Lua arguments for layers.
#include "lua/gfx/bindings.h"

static const float default_max_z = 1000.0F;
static const float default_half = 10000.0F;
static const float default_virtual_width = 1920.0F;
static const float default_virtual_height = 1080.0F;

static int32_t check_layer(lua_State *L, const char *what, int32_t highest)
{
    return (int32_t)tecs_lua_check_integer(L, 1, what, 1, highest);
}

static float optional_float(
    lua_State *L, int index, const char *function, const char *name, float fallback)
{
    return lua_isnoneornil(L, index) ? fallback : tecs_lua_check_float(L, index, function, name);
}

static int configure(lua_State *L)
{
    static const char *const required[] = {"sort", NULL};
    int32_t layer = check_layer(L, "configure: the layer", TECS_MAX_LAYERS);
    tecs_lua_check_required(L, 2, "configure", required);
    tecs_layer_desc desc;
    tecs_lua_check_struct(L, 2, &tecs_layer_desc_layout, &desc, NULL);
    tecs_lua_check(L, tecs_layer_configure(layer, &desc));
    return 0;
}

static int describe(lua_State *L)
{
    int32_t layer = check_layer(L, "describe: the layer", TECS_MAX_LAYERS);
    tecs_layer_desc desc;
    tecs_lua_check(L, tecs_layer_describe(layer, &desc));
    tecs_lua_push_struct(L, &tecs_layer_desc_layout, &desc);
    return 1;
}

static int set_extents(lua_State *L)
{
    float max_z = optional_float(L, 1, "setExtents", "maxZ", default_max_z);
    float half = optional_float(L, 2, "setExtents", "half", default_half);
    tecs_lua_check(L, tecs_layers_set_extents(max_z, half));
    return 0;
}

static int set_virtual_size(lua_State *L)
{
    static const char *const names[] = {"stretch", "letterbox", NULL};
    static const tecs_fit fits[] = {TECS_FIT_STRETCH, TECS_FIT_LETTERBOX};
    float width = optional_float(L, 1, "setVirtualSize", "width", default_virtual_width);
    float height = optional_float(L, 2, "setVirtualSize", "height", default_virtual_height);
    uint32_t fit =
        lua_isnoneornil(L, 3) ? 0 : tecs_lua_check_choice(L, 3, "setVirtualSize: fit", names);
    tecs_lua_check(L, tecs_layers_set_virtual_size(width, height, fits[fit]));
    return 0;
}

static int reset(lua_State *L)
{
    (void)L;
    tecs_layers_reset();
    return 0;
}

static int depth_of(lua_State *L)
{
    int32_t layer = check_layer(L, "depthOf: the layer", INT32_MAX);
    float z = tecs_lua_check_float(L, 2, "depthOf", "z");
    tecs_point point = tecs_lua_check_point(L, 3, "depthOf");
    lua_pushnumber(L, tecs_layer_depth_of(layer, z, point.x, point.y));
    return 1;
}

static int place(lua_State *L)
{
    int32_t layer = check_layer(L, "place: the layer", INT32_MAX);
    tecs_point point = tecs_lua_check_point(L, 2, "place");
    tecs_camera2d camera = tecs_lua_check_camera(L, 4, "place");
    tecs_point size = tecs_lua_check_size(L, 8, "place");
    point = tecs_layer_place(layer, point, &camera, size.x, size.y);
    return tecs_lua_return_pair(L, point.x, point.y);
}

int tecs_lua_open_layers(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"configure", configure},
        {"describe", describe},
        {"setExtents", set_extents},
        {"setVirtualSize", set_virtual_size},
        {"reset", reset},
        {"depthOf", depth_of},
        {"place", place},
        {NULL, NULL},
    };
    int results = tecs_lua_return_module(L, functions);
    lua_pushinteger(L, TECS_MAX_LAYERS);
    lua_setfield(L, -2, "MAX");
    return results;
}
