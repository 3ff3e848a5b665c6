/// Converts the options of 3D graphics, and lists of numbers.
#include "lua/gfx3d/bindings.h"
#include "scene/describe.h"

#include <string.h>

/// Has room for all that the options point to.
typedef struct whole_options {
    tecs_meshes_options options;
    tecs_local_shadows light_shadows;
    tecs_mesh_shadow shadows;
    tecs_mesh_fog fog;
    tecs_mesh_probe probe;
    tecs_mesh_environment environment;
    tecs_mesh_ssao ssao;
} whole_options;

#define CAPACITY(member, name) TECS_RANGE_FIELD(member, name, 1, UINT32_MAX)

typedef tecs_meshes_options tecs_described;
static const tecs_field plain_fields[] = {
    CAPACITY(capacity, "capacity"),
    CAPACITY(max_instances, "maxInstances"),
    CAPACITY(vertex_capacity, "vertexCapacity"),
    CAPACITY(index_capacity, "indexCapacity"),
    CAPACITY(material_capacity, "materialCapacity"),
    TECS_FIELD(mipmaps),
    TECS_RANGE_FIELD(texture_format, "textureFormat", TECS_TEXTURE_RGBA8, TECS_TEXTURE_BC3),
    TECS_FIELD(transparency),
    TECS_FIELD_AS(double_sided, "doubleSided"),
    TECS_FIELD_AS(vertex_colors, "vertexColors"),
};
static const tecs_field skin_fields[] = {CAPACITY(joint_capacity, "jointCapacity")};
static const tecs_field morph_fields[] = {CAPACITY(morph_vertex_capacity, "vertexCapacity"),
    CAPACITY(morph_weight_capacity, "weightCapacity")};
static const tecs_field light_fields[] = {CAPACITY(light_capacity, "capacity")};

static const tecs_struct plain = TECS_LAYOUT(tecs_described, "meshes", plain_fields, NULL);
static const tecs_struct skins = TECS_LAYOUT(tecs_described, "meshes.skinning", skin_fields, NULL);
static const tecs_struct morphs =
    TECS_LAYOUT(tecs_described, "meshes.morphing", morph_fields, NULL);
static const tecs_struct lights = TECS_LAYOUT(tecs_described, "meshes.lights", light_fields, NULL);

/// A table or true turns it on. Returns `value`, or null if it is off.
static void *decode(
    lua_State *L, int index, const tecs_struct *layout, void *value, const char *const *others)
{
    if (layout->defaults != NULL) {
        memcpy(value, layout->defaults, layout->size);
    }
    if (!lua_isboolean(L, index)) {
        tecs_lua_update_struct(L, index, layout, value, others);
    }
    return lua_toboolean(L, index) ? value : NULL;
}

static void *decode_lane(
    lua_State *L, int table, const char *key, const tecs_struct *layout, void *value)
{
    static const char *const of_lights[] = {"shadows", NULL};
    if (!lua_istable(L, table)) {
        return NULL;
    }
    lua_getfield(L, table, key);
    return decode(L, lua_gettop(L), layout, value, layout == &lights ? of_lights : NULL);
}

const tecs_meshes_options *tecs_lua_check_meshes_options(lua_State *L, int index)
{
    static const char *const lanes[] = {
        "skinning", "morphing", "lights", "shadows", "fog", "probe", "environment", "ssao", NULL};
    if (!lua_toboolean(L, index)) {
        return NULL;
    }
    int table = tecs_lua_absolute(L, index);
    luaL_checkstack(L, LUA_MINSTACK, "meshes");
    whole_options *all = memset(lua_newuserdata(L, sizeof *all), 0, sizeof *all);
    int top = lua_gettop(L);
    tecs_meshes_options *options = &all->options;
    (void)decode(L, table, &plain, options, lanes);
    options->skinning = decode_lane(L, table, "skinning", &skins, options) != NULL;
    options->morphing = decode_lane(L, table, "morphing", &morphs, options) != NULL;
    options->lights = decode_lane(L, table, "lights", &lights, options) != NULL;
    options->light_shadows =
        decode_lane(L, lua_gettop(L), "shadows", &tecs_local_shadows_layout, &all->light_shadows);
    options->shadows = decode_lane(L, table, "shadows", &tecs_mesh_shadow_layout, &all->shadows);
    options->fog = decode_lane(L, table, "fog", &tecs_mesh_fog_layout, &all->fog);
    options->probe = decode_lane(L, table, "probe", &tecs_mesh_probe_layout, &all->probe);
    options->environment =
        decode_lane(L, table, "environment", &tecs_mesh_environment_layout, &all->environment);
    options->ssao = decode_lane(L, table, "ssao", &tecs_mesh_ssao_layout, &all->ssao);
    lua_settop(L, top);
    return options;
}

static void convert_list(
    lua_State *L, int index, const char *what, bool is_whole, size_t count, void *stream)
{
    for (size_t place = 0; place < count; place++) {
        lua_rawgeti(L, index, (int)place + 1);
        if (lua_type(L, -1) != LUA_TNUMBER) {
            tecs_lua_error(
                L, "%s: item %zu is a %s, not a number", what, place + 1, luaL_typename(L, -1));
        }
        if (is_whole) {
            ((uint32_t *)stream)[place] = tecs_lua_check_uint32(L, -1, what);
        } else {
            ((float *)stream)[place] = (float)lua_tonumber(L, -1);
        }
        lua_pop(L, 1);
    }
}

const void *tecs_lua_check_stream(
    lua_State *L, int index, const char *what, bool is_whole, uint32_t group, uint32_t *groups)
{
    *groups = 0;
    index = tecs_lua_absolute(L, index);
    if (lua_isnoneornil(L, index)) {
        return NULL;
    }
    bool is_list = lua_istable(L, index);
    if (!is_list && lua_type(L, index) != LUA_TSTRING) {
        tecs_lua_refuse(L, index, what, "a list of numbers or an FFI array");
    }
    size_t size = lua_objlen(L, index) * (is_list ? sizeof(float) : 1);
    if (size % (group * sizeof(float)) != 0) {
        tecs_lua_error(L, "%s has %zu numbers, which is not a multiple of %u", what,
            size / sizeof(float), group);
    }
    *groups = (uint32_t)(size / sizeof(float) / group);
    luaL_checkstack(L, LUA_MINSTACK, what);
    void *stream = lua_newuserdata(L, size);
    if (is_list) {
        convert_list(L, index, what, is_whole, size / sizeof(float), stream);
    } else {
        memcpy(stream, lua_tostring(L, index), size);
    }
    return stream;
}

int tecs_lua_return_floats(lua_State *L, const float *values, int count)
{
    lua_createtable(L, count, 0);
    for (int index = 0; index < count; index++) {
        lua_pushnumber(L, values[index]);
        lua_rawseti(L, -2, index + 1);
    }
    return 1;
}
