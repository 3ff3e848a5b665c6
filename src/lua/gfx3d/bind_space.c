/// Converts Lua arguments for 3D cameras and rotations. A camera is an FFI struct, by reference.
#include "lua/gfx/bindings.h"
#include "lua/gfx3d/bindings.h"

enum {
    MATRIX_FLOATS = 16
};

/// lua/tecs/gfx/space.lua has made sure of its type, and passes its address as a number.
static tecs_camera3d *camera_at(lua_State *L, int index)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (tecs_camera3d *)(uintptr_t)lua_tonumber(L, index);
}

static tecs_vector3 check_vector(lua_State *L, int index, const char *function)
{
    float x = tecs_lua_check_float(L, index, function, "x");
    float y = tecs_lua_check_float(L, index + 1, function, "y");
    return (tecs_vector3){x, y, tecs_lua_check_float(L, index + 2, function, "z")};
}

static int return_quaternion(lua_State *L, tecs_quaternion turn)
{
    int count = tecs_lua_return_pair(L, turn.x, turn.y);
    return count + tecs_lua_return_pair(L, turn.z, turn.w);
}

static int fill_camera(lua_State *L)
{
    tecs_camera3d camera;
    tecs_lua_check_struct(L, 2, &tecs_camera3d_layout, &camera, NULL);
    tecs_lua_check(L, tecs_camera3d_check(&camera));
    *camera_at(L, 1) = camera;
    return 0;
}

static int matrix(lua_State *L)
{
    float elements[MATRIX_FLOATS];
    tecs_point size = tecs_lua_check_size(L, 3, "matrix");
    tecs_lua_check(L,
        (lua_toboolean(L, 2) ? tecs_camera3d_inverse_matrix : tecs_camera3d_matrix)(
            camera_at(L, 1), size.x, size.y, elements));
    return tecs_lua_return_floats(L, elements, MATRIX_FLOATS);
}

static int look_at(lua_State *L)
{
    tecs_camera3d_look_at(camera_at(L, 1), check_vector(L, 2, "lookAt"));
    return 0;
}

static int from_angles(lua_State *L)
{
    float yaw = tecs_lua_check_float(L, 1, "fromAngles", "yaw");
    float pitch = lua_isnoneornil(L, 2) ? 0 : tecs_lua_check_float(L, 2, "fromAngles", "pitch");
    float roll = lua_isnoneornil(L, 3) ? 0 : tecs_lua_check_float(L, 3, "fromAngles", "roll");
    return return_quaternion(L, tecs_quaternion_from_angles(yaw, pitch, roll));
}

static int facing(lua_State *L)
{
    return return_quaternion(L, tecs_quaternion_facing(check_vector(L, 1, "facing")));
}

static int fly_options(lua_State *L)
{
    tecs_fly_camera3d options;
    (void)tecs_lua_check_object(L, 1, &tecs_lua_input_class);
    tecs_lua_check_struct(L, 2, &tecs_fly_camera3d_layout, &options, NULL);
    tecs_lua_push_struct(L, &tecs_fly_camera3d_layout, &options);
    return 1;
}

/// Takes the controller, its input, the camera and dt. Returns whether it has the mouse.
static int fly(lua_State *L)
{
    static const char *const others[] = {"input", "camera", NULL};
    tecs_fly_camera3d options;
    tecs_lua_check_struct(L, 1, &tecs_fly_camera3d_layout, &options, others);
    tecs_input *input = tecs_app_input(tecs_lua_check_object(L, 2, &tecs_lua_input_class));
    double dt = tecs_lua_check_number(L, 4, "update: dt");
    tecs_lua_check(L, tecs_fly_camera3d_update(&options, input, camera_at(L, 3), dt));
    lua_pushboolean(L, options.has_mouse);
    return 1;
}

int tecs_lua_open_space(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"fillCamera", fill_camera},
        {"matrix", matrix},
        {"lookAt", look_at},
        {"fromAngles", from_angles},
        {"facing", facing},
        {"flyOptions", fly_options},
        {"fly", fly},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
