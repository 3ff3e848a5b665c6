/// Converts the values that several graphics bindings take or return.
#include "lua/gfx/bindings.h"

#include <float.h>

static float check_positive(lua_State *L, int index, const char *function, const char *name)
{
    float value = tecs_lua_check_float(L, index, function, name);
    if (value < FLT_MIN) {
        tecs_lua_refuse_in(L, index, function, name, "above 0");
    }
    return value;
}

tecs_point tecs_lua_check_point(lua_State *L, int index, const char *function)
{
    tecs_point point;
    point.x = tecs_lua_check_float(L, index, function, "x");
    point.y = tecs_lua_check_float(L, index + 1, function, "y");
    return point;
}

tecs_point tecs_lua_check_size(lua_State *L, int index, const char *function)
{
    tecs_point size;
    size.x = check_positive(L, index, function, "width");
    size.y = check_positive(L, index + 1, function, "height");
    return size;
}

tecs_camera2d tecs_lua_check_camera(lua_State *L, int index, const char *function)
{
    tecs_camera2d camera;
    camera.x = tecs_lua_check_float(L, index, function, "the camera's x");
    camera.y = tecs_lua_check_float(L, index + 1, function, "the camera's y");
    camera.zoom = check_positive(L, index + 2, function, "the camera's zoom");
    camera.rotation = tecs_lua_check_float(L, index + 3, function, "the camera's rotation");
    return camera;
}

int tecs_lua_return_bounds(lua_State *L, tecs_bounds bounds)
{
    int count = tecs_lua_return_pair(L, bounds.left, bounds.top);
    return count + tecs_lua_return_pair(L, bounds.right, bounds.bottom);
}
