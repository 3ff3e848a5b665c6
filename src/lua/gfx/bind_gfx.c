/// Gives Lua the graphics components, and the calls that take a world.
#include "lua/gfx/bindings.h"

static int install(lua_State *L)
{
    tecs_lua_check(L, tecs_gfx_install(tecs_lua_check_world(L, 1)));
    return 0;
}

static int drawn_pose(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity entity = tecs_lua_check_entity(L, 2, "drawnPose: the entity");
    tecs_pose2d pose;
    tecs_lua_check(L, tecs_drawn_pose(world, entity, &pose));
    lua_pushnumber(L, pose.x);
    lua_pushnumber(L, pose.y);
    lua_pushnumber(L, pose.rotation);
    return 3;
}

int tecs_lua_open_gfx(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"drawnPose", drawn_pose},
        {NULL, NULL},
    };
    const tecs_component components[] = {
        TECS_ID(tecs_active_camera),
        TECS_ID(tecs_blend),
        TECS_ID(tecs_camera2d),
        TECS_ID(tecs_clip),
        TECS_ID(tecs_flash),
        TECS_ID(tecs_material),
        TECS_ID(tecs_parallax),
        TECS_ID(tecs_pivot),
        TECS_ID(tecs_previous_transform2d),
        TECS_ID(tecs_renderable2d),
        TECS_ID(tecs_round_corners),
        TECS_ID(tecs_size2d),
        TECS_ID(tecs_sprite),
        TECS_ID(tecs_tint),
    };
    tecs_lua_add_names(L, &tecs_image_names, tecs_lua_resolve_image);
    tecs_lua_add_names(L, &tecs_material_names, NULL);

    int results = tecs_lua_return_module(L, functions);
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name);
    }
    return results;
}
