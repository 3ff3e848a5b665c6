/// Converts Lua arguments for the 2D camera. Each function takes the camera's four fields first.
#include "lua/gfx/bindings.h"

enum {
    AFTER_CAMERA = 5,
    MATRIX_ELEMENTS = 16,
};

typedef tecs_point (*conversion)(const tecs_camera2d *, tecs_point, float, float);

static int convert(lua_State *L, const char *function, conversion apply)
{
    tecs_camera2d camera = tecs_lua_check_camera(L, 1, function);
    tecs_point point = tecs_lua_check_point(L, AFTER_CAMERA, function);
    tecs_point size = tecs_lua_check_size(L, AFTER_CAMERA + 2, function);
    point = apply(&camera, point, size.x, size.y);
    return tecs_lua_return_pair(L, point.x, point.y);
}

static int to_screen(lua_State *L)
{
    return convert(L, "toScreen", tecs_camera2d_to_screen);
}

static int to_world(lua_State *L)
{
    return convert(L, "toWorld", tecs_camera2d_to_world);
}

static int view_bounds(lua_State *L)
{
    tecs_camera2d camera = tecs_lua_check_camera(L, 1, "viewBounds");
    tecs_point size = tecs_lua_check_size(L, AFTER_CAMERA, "viewBounds");
    return tecs_lua_return_bounds(L, tecs_camera2d_view_bounds(&camera, size.x, size.y));
}

static int matrix(lua_State *L)
{
    tecs_camera2d camera = tecs_lua_check_camera(L, 1, "matrix");
    tecs_point size = tecs_lua_check_size(L, AFTER_CAMERA, "matrix");
    float elements[MATRIX_ELEMENTS];
    tecs_camera2d_matrix(&camera, size.x, size.y, elements);
    lua_createtable(L, MATRIX_ELEMENTS, 0);
    for (int index = 0; index < MATRIX_ELEMENTS; index++) {
        lua_pushnumber(L, elements[index]);
        lua_rawseti(L, -2, index + 1);
    }
    return 1;
}

int tecs_lua_open_camera(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"toScreen", to_screen},
        {"toWorld", to_world},
        {"viewBounds", view_bounds},
        {"matrix", matrix},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
