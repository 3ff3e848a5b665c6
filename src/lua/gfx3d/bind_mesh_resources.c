/// Converts Lua arguments for geometry, textures, materials, skins and morphs.
#include "lua/gfx/bindings.h"
#include "lua/gfx3d/bindings.h"

enum {
    VERTEX_FLOATS = sizeof(tecs_vertex) / sizeof(float),
    MATRIX_FLOATS = 16,
    LABEL_CAPACITY = 64,
};

static int return_id(lua_State *L, uint32_t id)
{
    if (id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, id);
    return 1;
}

static int return_parts(lua_State *L, tecs_mesh_parts parts)
{
    int results = return_id(L, parts.mesh.id);
    tecs_lua_push_struct(
        L, &tecs_component_describe(TECS_ID(tecs_bounds3d))->layout, &parts.bounds);
    return results + 1;
}

/// A field of the table at `index`. If `*count` is above 0 it must have that many groups.
static const void *stream_of(
    lua_State *L, int index, const char *key, bool is_whole, uint32_t group, uint32_t *count)
{
    char what[LABEL_CAPACITY];
    (void)snprintf(what, sizeof what, "newMesh: %s", key);
    uint32_t found = 0;
    lua_getfield(L, index, key);
    const void *stream = tecs_lua_check_stream(L, -1, what, is_whole, group, &found);
    if (stream != NULL && *count > 0 && found != *count) {
        tecs_lua_error(L, "%s has %u numbers; it needs %u", what, found * group, *count * group);
    }
    if (stream != NULL) {
        *count = found;
        // The table at index 2 keeps it alive.
        lua_rawseti(L, 2, (int)lua_objlen(L, 2) + 1);
    }
    lua_pop(L, 1);
    return stream;
}

static void *anchored(lua_State *L, size_t size)
{
    void *memory = lua_newuserdata(L, size);
    lua_rawseti(L, 2, (int)lua_objlen(L, 2) + 1);
    return memory;
}

static void decode_targets(lua_State *L, tecs_mesh_desc *desc)
{
    lua_getfield(L, 1, "morphTargets");
    desc->morph_target_count = lua_istable(L, -1) ? (uint32_t)lua_objlen(L, -1) : 0;
    tecs_morph_target *targets = anchored(L, desc->morph_target_count * sizeof *targets);
    for (uint32_t index = 0; index < desc->morph_target_count; index++) {
        lua_rawgeti(L, -1, (int)index + 1);
        int target = lua_gettop(L);
        targets[index].positions = stream_of(L, target, "positions", false, 3, &desc->vertex_count);
        targets[index].normals = stream_of(L, target, "normals", false, 3, &desc->vertex_count);
        targets[index].tangents = stream_of(L, target, "tangents", false, 3, &desc->vertex_count);
        lua_pop(L, 1);
    }
    desc->morph_targets = targets;
    uint32_t weight_count = desc->morph_target_count;
    desc->morph_weights = stream_of(L, 1, "morphWeights", false, 1, &weight_count);
    if (weight_count != desc->morph_target_count) {
        tecs_lua_error(L, "newMesh: there are morphWeights but no morphTargets");
    }
}

/// It stands for a description. Its field `_streams` holds all that the description points to.
static const tecs_lua_class data_class = {"mesh from newMesh", NULL};

static int new_mesh(lua_State *L)
{
    lua_settop(L, 1);
    lua_newtable(L);
    tecs_mesh_desc *desc = anchored(L, sizeof *desc);
    *desc = (tecs_mesh_desc){0};
    lua_getfield(L, 1, "name");
    desc->name = tecs_lua_check_string(L, -1, "newMesh: name");
    lua_setfield(L, 2, "name");
    desc->vertices = stream_of(L, 1, "vertices", false, VERTEX_FLOATS, &desc->vertex_count);
    desc->indices = stream_of(L, 1, "indices", true, 1, &desc->index_count);
    if (desc->vertex_count > 0) {
        desc->colors = stream_of(L, 1, "colors", false, 4, &desc->vertex_count);
        desc->joints = stream_of(L, 1, "joints", true, 4, &desc->vertex_count);
        desc->weights = stream_of(L, 1, "weights", false, 4, &desc->vertex_count);
        decode_targets(L, desc);
    }
    tecs_lua_check(L, tecs_mesh_check(desc));
    tecs_lua_new_object(L, &data_class, 0)->native = desc;
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "_streams");
    return 1;
}

static int register_mesh(lua_State *L)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    tecs_lua_handle *data = tecs_lua_to_handle(L, 2, &data_class);
    if (data == NULL) {
        tecs_lua_refuse(L, 2, "registerMesh: the mesh", "a value from tecs.assets.newMesh");
    }
    if (data->native == NULL) {
        tecs_lua_error(L, "registerMesh: this mesh was consumed when it was registered");
    }
    int results = return_parts(L, tecs_meshes_register_mesh(meshes, data->native));
    tecs_lua_close_object(data);
    lua_pushnil(L);
    lua_setfield(L, 2, "_streams");
    return results;
}

static int find_mesh(lua_State *L)
{
    const tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    return return_parts(
        L, tecs_meshes_find_mesh(meshes, tecs_lua_check_string(L, 2, "mesh: the name")));
}

static int shape(lua_State *L)
{
    static const char *const shapes[] = {
        "cube", "sphere", "plane", "cylinder", "cone", "torus", NULL};
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    return return_parts(
        L, tecs_meshes_shape(meshes, tecs_lua_check_choice(L, 2, "shape: the name", shapes)));
}

/// The table keeps the pixels alive.
static tecs_texture_desc check_texture(lua_State *L, int index, const char *function)
{
    static const char *const required[] = {"width", "height", "pixels", NULL};
    static const char *const others[] = {"pixels", NULL};
    tecs_texture_desc desc;
    tecs_lua_check_required(L, index, function, required);
    tecs_lua_check_struct(L, index, &tecs_texture_desc_layout, &desc, others);
    lua_getfield(L, index, "pixels");
    if (lua_type(L, -1) != LUA_TSTRING) {
        tecs_lua_refuse(L, -1, "texture: pixels", "a string or an FFI array");
    }
    desc.pixels = lua_tolstring(L, -1, &desc.size);
    lua_pop(L, 1);
    return desc;
}

static int register_texture(lua_State *L)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    tecs_texture_desc desc = check_texture(L, 2, "registerTexture");
    return return_id(L, tecs_meshes_register_texture(meshes, &desc).id);
}

static int register_environment(lua_State *L)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    tecs_texture_desc faces[TECS_CUBE_FACES];
    for (uint32_t face = 0; face < TECS_CUBE_FACES; face++) {
        faces[face] = check_texture(L, 2 + (int)face, "registerEnvironment");
    }
    tecs_lua_check(L, tecs_meshes_register_environment(meshes, faces));
    return 0;
}

static int register_material(lua_State *L)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    tecs_mesh_material_desc desc;
    tecs_lua_check_struct(L, 2, &tecs_mesh_material_desc_layout, &desc, NULL);
    return return_id(L, tecs_meshes_register_material(meshes, &desc).id);
}

static int find_material(lua_State *L)
{
    const tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "material: the name");
    return return_id(L, tecs_meshes_find_material(meshes, name).id);
}

/// Takes a name to register it, or an id to update it.
static int set_deformer(lua_State *L, bool is_skin)
{
    tecs_meshes *meshes = tecs_lua_check_meshes(L, 1);
    uint32_t count = 0;
    lua_settop(L, 3);
    const float *values = tecs_lua_check_stream(L, 3, is_skin ? "skin: matrices" : "morph: weights",
        false, is_skin ? MATRIX_FLOATS : 1, &count);
    if (lua_type(L, 2) == LUA_TNUMBER) {
        uint32_t id = tecs_lua_check_uint32(L, 2, "the id");
        tecs_lua_check(L,
            is_skin ? tecs_meshes_update_skin(meshes, (tecs_mesh_skin){id}, values, count)
                    : tecs_meshes_update_morph(meshes, (tecs_mesh_morph){id}, values, count));
        return 0;
    }
    const char *name = tecs_lua_check_string(L, 2, "the name");
    return return_id(L,
        is_skin ? tecs_meshes_register_skin(meshes, name, values, count).id
                : tecs_meshes_register_morph(meshes, name, values, count).id);
}

static int set_skin(lua_State *L)
{
    return set_deformer(L, true);
}

static int set_morph(lua_State *L)
{
    return set_deformer(L, false);
}

int tecs_lua_open_mesh_resources(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"newMesh", new_mesh},
        {"registerMesh", register_mesh},
        {"mesh", find_mesh},
        {"shape", shape},
        {"registerTexture", register_texture},
        {"registerEnvironment", register_environment},
        {"registerMaterial", register_material},
        {"material", find_material},
        {"setSkin", set_skin},
        {"setMorph", set_morph},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
