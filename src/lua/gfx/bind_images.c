/// Converts Lua arguments for images.
#include "lua/gfx/bindings.h"

#include "gfx2d/image.h"

static tecs_image check_image(lua_State *L, const char *what)
{
    return (tecs_image){tecs_lua_check_uint32(L, 1, what)};
}

static int return_image(lua_State *L, tecs_image image)
{
    if (image.id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, image.id);
    return 1;
}

int tecs_lua_resolve_image(lua_State *L)
{
    if (lua_type(L, 1) != LUA_TSTRING) {
        tecs_lua_refuse(L, 1, "an image", "a path or an id");
    }
    const char *path = tecs_lua_check_string(L, 1, "an image's path");
    return return_image(L, tecs_image_need(path));
}

/// Takes the options, and then their pixels as a string.
static int upload(lua_State *L)
{
    static const char *const required[] = {"name", "width", "height", "pixels", NULL};
    static const char *const others[] = {"pixels", NULL};
    tecs_lua_check_required(L, 1, "upload", required);
    tecs_image_desc desc;
    tecs_lua_check_struct(L, 1, &tecs_image_desc_layout, &desc, others);
    if (lua_type(L, 2) != LUA_TSTRING) {
        tecs_lua_refuse(L, 2, "upload: pixels", "a string or an FFI array");
    }
    desc.pixels = lua_tolstring(L, 2, &desc.size);
    return return_image(L, tecs_image_upload(&desc));
}

static int load_with(lua_State *L, tecs_image (*loader)(const char *, const tecs_image_options *))
{
    const char *path = tecs_lua_check_string(L, 1, "load: the path");
    tecs_image_options options;
    tecs_lua_check_struct(L, 3, &tecs_image_options_layout, &options, NULL);
    if (!lua_isnoneornil(L, 2)) {
        options.name = tecs_lua_check_string(L, 2, "load: the name");
    }
    return return_image(L, loader(path, &options));
}

static int load(lua_State *L)
{
    return load_with(L, tecs_image_load);
}

static int start_load(lua_State *L)
{
    return load_with(L, tecs_image_start_load);
}

static int id(lua_State *L)
{
    return return_image(L, tecs_image_id(tecs_lua_check_string(L, 1, "id: the name")));
}

static int release(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "release: the name");
    return tecs_lua_return_outcome(L, tecs_image_release(name));
}

static int state_of(lua_State *L)
{
    static const char *const names[] = {
        [TECS_IMAGE_UNKNOWN] = "unknown",
        [TECS_IMAGE_PENDING] = "pending",
        [TECS_IMAGE_RESIDENT] = "resident",
        [TECS_IMAGE_FAILED] = "failed",
        [TECS_IMAGE_RELEASED] = "released",
    };
    lua_pushstring(L, names[tecs_image_state_of(check_image(L, "stateOf: the id"))]);
    return 1;
}

static int failure_of(lua_State *L)
{
    lua_pushstring(L, tecs_image_failure_of(check_image(L, "failureOf: the id")));
    return 1;
}

static int size_of(lua_State *L)
{
    tecs_extent size = tecs_image_size_of(check_image(L, "sizeOf: the id"));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int name_of(lua_State *L)
{
    lua_pushstring(L, tecs_image_name_of(check_image(L, "nameOf: the id")));
    return 1;
}

static int set_material_maps(lua_State *L)
{
    if (lua_type(L, 2) != LUA_TTABLE) {
        tecs_lua_refuse(L, 2, "setMaterialMaps: the maps", "a table");
    }
    tecs_image image = check_image(L, "setMaterialMaps: the id");
    tecs_material_maps maps;
    tecs_lua_check_struct(L, 2, &tecs_material_maps_layout, &maps, NULL);
    if (tecs_image_set_material_maps(image, &maps) != TECS_OK) {
        tecs_lua_raise(L);
    }
    return 0;
}

static int material_maps(lua_State *L)
{
    tecs_material_maps maps = tecs_image_material_maps(check_image(L, "materialMaps: the id"));
    lua_pushnumber(L, maps.normal_map.id);
    lua_pushnumber(L, maps.emission_map.id);
    lua_pushnumber(L, maps.orm_map.id);
    return 3;
}

int tecs_lua_open_images(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"upload", upload},
        {"load", load},
        {"startLoad", start_load},
        {"id", id},
        {"release", release},
        {"stateOf", state_of},
        {"failureOf", failure_of},
        {"sizeOf", size_of},
        {"nameOf", name_of},
        {"setMaterialMaps", set_material_maps},
        {"materialMaps", material_maps},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
