/// Converts the values that several graphics bindings take or return.
#include "lua/gfx/bindings.h"

#include <math.h>

_Noreturn static void refuse(
    lua_State *L, int index, const char *function, const char *name, const char *expected)
{
    // A missing argument must not come to name the label.
    lua_settop(L, index);
    tecs_lua_refuse(L, index, lua_pushfstring(L, "%s: %s", function, name), expected);
}

float tecs_lua_check_float(lua_State *L, int index, const char *function, const char *name)
{
    if (lua_type(L, index) != LUA_TNUMBER || !(fabs(lua_tonumber(L, index)) <= FLT_MAX)) {
        refuse(L, index, function, name, "a finite number");
    }
    return (float)lua_tonumber(L, index);
}

static float check_positive(lua_State *L, int index, const char *function, const char *name)
{
    float value = tecs_lua_check_float(L, index, function, name);
    if (value < FLT_MIN) {
        refuse(L, index, function, name, "above 0");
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

void tecs_lua_check_required(lua_State *L, int index, const char *function, const char *const *keys)
{
    if (!lua_istable(L, index)) {
        refuse(L, index, function, "the options", "a table");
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

int tecs_lua_return_bounds(lua_State *L, tecs_bounds bounds)
{
    return tecs_lua_return_pair(L, bounds.left, bounds.top) +
        tecs_lua_return_pair(L, bounds.right, bounds.bottom);
}
