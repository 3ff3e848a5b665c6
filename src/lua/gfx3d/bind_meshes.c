/// Gives Lua a world's 3D content, its settings and its components.
#include "gfx3d/names.h"
#include "lua/gfx3d/bindings.h"
#include "scene/describe.h"

#include <string.h>

static const tecs_lua_class meshes_class = {"set of meshes", NULL};

tecs_meshes *tecs_lua_check_meshes(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &meshes_class);
}

/// Also returns the address of the default camera.
static int of(lua_State *L)
{
    tecs_meshes *meshes = tecs_meshes_of(tecs_lua_check_world(L, 1));
    if (meshes == NULL) {
        return 0;
    }
    tecs_lua_new_object(L, &meshes_class, 1)->native = meshes;
    lua_pushlightuserdata(L, tecs_meshes_edit(meshes).camera);
    return 2;
}

static int counts(lua_State *L)
{
    typedef tecs_meshes_counts tecs_described;
    static const tecs_field fields[] = {
        TECS_FIELD_AS(meshes, "meshCount"),
        TECS_FIELD_AS(vertices, "vertexCount"),
        TECS_FIELD_AS(indices, "indexCount"),
        TECS_FIELD_AS(materials, "materialCount"),
        TECS_FIELD_AS(textures, "textureCount"),
        TECS_FIELD_AS(joints, "jointCount"),
        TECS_FIELD_AS(lights, "lightCount"),
    };
    static const tecs_struct layout = TECS_LAYOUT(tecs_meshes_counts, "counts", fields, NULL);
    tecs_meshes_counts values = tecs_meshes_count(tecs_lua_check_meshes(L, 1));
    tecs_lua_push_struct(L, &layout, &values);
    return 1;
}

/// Lays a table, which may be nil, over a lane's settings, and returns them, or nil if it is off.
static int settings(lua_State *L)
{
    static const char *const names[] = {"shadow", "fog", "probe", "environment", "ssao", NULL};
    const tecs_struct *layouts[] = {&tecs_mesh_shadow_layout, &tecs_mesh_fog_layout,
        &tecs_mesh_probe_layout, &tecs_mesh_environment_layout, &tecs_mesh_ssao_layout};
    tecs_meshes_settings all = tecs_meshes_edit(tecs_lua_check_meshes(L, 1));
    void *values[] = {all.shadow, all.fog, all.probe, all.environment, all.ssao};
    uint32_t lane = tecs_lua_check_choice(L, 2, "the lane", names);
    if (values[lane] == NULL) {
        return 0;
    }
    // A refused value must change nothing, so the edit is made to a copy.
    union {
        tecs_mesh_shadow shadow;
        tecs_mesh_fog fog;
        tecs_mesh_probe probe;
        tecs_mesh_environment environment;
        tecs_mesh_ssao ssao;
    } copy;
    memcpy(&copy, values[lane], layouts[lane]->size);
    tecs_lua_update_struct(L, 3, layouts[lane], &copy, NULL);
    memcpy(values[lane], &copy, layouts[lane]->size);
    tecs_lua_push_struct(L, layouts[lane], &copy);
    return 1;
}

int tecs_lua_open_meshes(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"of", of},
        {"counts", counts},
        {"settings", settings},
        {NULL, NULL},
    };
    for (uint32_t kind = 0; kind < TECS_RESOURCE_KINDS; kind++) {
        tecs_lua_add_names(L, &tecs_resource_names[kind], NULL);
    }
    const tecs_component components[] = {TECS_ID(tecs_mesh), TECS_ID(tecs_bounds3d),
        TECS_ID(tecs_mesh_material), TECS_ID(tecs_mesh_skin), TECS_ID(tecs_mesh_morph),
        TECS_ID(tecs_renderable3d), TECS_ID(tecs_point_light3d), TECS_ID(tecs_spot_light3d),
        TECS_ID(tecs_transform3d), TECS_ID(tecs_relative_transform3d)};
    (void)tecs_lua_return_module(L, functions);
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name);
    }
    return 1;
}
