/// Converts Lua arguments for clip regions.
#include "lua/gfx/bindings.h"

static uint32_t check_index(lua_State *L, const char *what)
{
    return (uint32_t)tecs_lua_check_integer(L, 1, what, 1, TECS_MAX_CLIPS);
}

static int set_region(lua_State *L)
{
    // As a nested struct the rectangle may be given by name or in order.
    static const tecs_field field = {
        .name = "region", .type = TECS_TYPE_STRUCT, .nested = &tecs_rect_layout};
    static const tecs_struct wrapper = {
        "setRegion", sizeof(tecs_rect), TECS_ALIGNOF(tecs_rect), &field, 1, NULL};

    uint32_t index = check_index(L, "setRegion: the index");
    if (!lua_istable(L, 2)) {
        tecs_lua_refuse(L, 2, "setRegion: the region", "a table");
    }
    lua_newtable(L);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, field.name);
    tecs_rect region = {.width = -1, .height = -1};
    tecs_lua_update_struct(L, -1, &wrapper, &region, NULL);
    if (region.width < 0 || region.height < 0) {
        tecs_lua_error(L, "setRegion: the region needs a width and a height");
    }
    tecs_lua_check(L, tecs_clip_set_region(index, region));
    return 0;
}

static int clear_region(lua_State *L)
{
    tecs_lua_check(L, tecs_clip_clear_region(check_index(L, "clearRegion: the index")));
    return 0;
}

static int region_of(lua_State *L)
{
    tecs_bounds bounds;
    tecs_lua_check(L, tecs_clip_region_of(check_index(L, "regionOf: the index"), &bounds));
    return tecs_lua_return_bounds(L, bounds);
}

int tecs_lua_open_clips(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"setRegion", set_region},
        {"clearRegion", clear_region},
        {"regionOf", region_of},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
