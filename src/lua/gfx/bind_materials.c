/// Converts Lua arguments for materials.
#include "lua/gfx/bindings.h"

static int id(lua_State *L)
{
    uint32_t found = tecs_material_id(tecs_lua_check_string(L, 1, "id: the name"));
    if (found == TECS_NO_MATERIAL) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, found);
    return 1;
}

static int find(lua_State *L)
{
    uint32_t found = tecs_material_find(tecs_lua_check_string(L, 1, "find: the name"));
    if (found == TECS_NO_MATERIAL) {
        lua_pushnil(L);
    } else {
        lua_pushnumber(L, found);
    }
    return 1;
}

static int name(lua_State *L)
{
    int64_t material = tecs_lua_check_integer(L, 1, "name: the id", 0, UINT32_MAX);
    lua_pushstring(L, tecs_material_name((uint32_t)material));
    return 1;
}

static int names(lua_State *L)
{
    lua_newtable(L);
    for (uint32_t material = 0; material < tecs_material_count(); material++) {
        lua_pushstring(L, tecs_material_name(material));
        lua_rawseti(L, -2, (int)material + 1);
    }
    return 1;
}

static int count(lua_State *L)
{
    lua_pushnumber(L, tecs_material_count());
    return 1;
}

static int add_root(lua_State *L)
{
    if (tecs_materials_add_root(tecs_lua_check_string(L, 1, "addRoot: the folder")) != TECS_OK) {
        tecs_lua_raise(L);
    }
    return 0;
}

static int reset(lua_State *L)
{
    if (tecs_materials_reset() != TECS_OK) {
        tecs_lua_raise(L);
    }
    return 0;
}

int tecs_lua_open_materials(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"id", id},
        {"find", find},
        {"name", name},
        {"names", names},
        {"count", count},
        {"addRoot", add_root},
        {"reset", reset},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
