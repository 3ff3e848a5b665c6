/// Shows Lua the models and textures that were loaded.
#include "lua/models/bindings.h"

#define DESCRIBE(name, fields)                                                                 \
    {                                                                                          \
        name, sizeof(tecs_described), _Alignof(tecs_described), fields, TECS_COUNT_OF(fields), \
            NULL                                                                               \
    }

static void release_data(void *data)
{
    tecs_model_data_release(data);
}

static const tecs_lua_class data_class = {"model's data", release_data};

static const tecs_struct *material_layout(void)
{
    typedef tecs_model_material tecs_described;
    static const tecs_field fields[] = {TECS_RANGE_FIELD(model, "model", 0, TECS_MATERIAL_LAMBERT),
        TECS_RANGE_FIELD(metallic, "metallic", 0, 1),
        TECS_RANGE_FIELD(roughness, "roughness", 0, 1)};
    static const tecs_struct layout = DESCRIBE("a model's material", fields);
    return &layout;
}

static void push_needs(lua_State *L, const tecs_model_needs *needs)
{
    typedef tecs_model_needs tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(transparency),
        TECS_FIELD_AS(double_sided, "doubleSided"), TECS_FIELD_AS(vertex_colors, "vertexColors"),
        TECS_FIELD(skinning), TECS_FIELD(morphing), TECS_FIELD(bc3)};
    static const tecs_struct layout = DESCRIBE("needs", fields);
    tecs_lua_push_struct(L, &layout, needs);
}

static void push_materials(lua_State *L, tecs_model_data *data, uint32_t count)
{
    lua_createtable(L, (int)count, 0);
    for (uint32_t index = 0; index < count; index++) {
        const tecs_model_material *material = tecs_model_data_material(data, index);
        tecs_lua_push_struct(L, material_layout(), material);
        lua_pushstring(L, material->name);
        lua_setfield(L, -2, "name");
        lua_rawseti(L, -2, (int)index + 1);
    }
}

void tecs_lua_push_model_data(lua_State *L, const void *value)
{
    tecs_lua_handle *handle = tecs_lua_new_object(L, &data_class, 0);
    handle->native = tecs_model_data_retain(value);
    tecs_model_summary summary = tecs_model_data_describe(value);
    tecs_lua_set_string(L, "name", summary.name);
    tecs_lua_set_number(L, "primitiveCount", summary.primitive_count);
    tecs_lua_set_number(L, "vertexCount", summary.vertex_count);
    tecs_lua_set_number(L, "triangleCount", summary.triangle_count);
    push_needs(L, &summary.needs);
    lua_setfield(L, -2, "needs");
    push_materials(L, handle->native, summary.material_count);
    lua_setfield(L, -2, "materials");
    lua_newtable(L);
    for (uint32_t index = 0; index < summary.warning_count; index++) {
        lua_pushstring(L, summary.warnings[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    lua_setfield(L, -2, "warnings");
}

const tecs_model_data *tecs_lua_check_model_data(lua_State *L, int index)
{
    static const char *const others[] = {"name", NULL};
    if (tecs_lua_to_handle(L, index, &data_class) == NULL) {
        tecs_lua_refuse(L, index, "registerModel: the data", "what tecs.assets.loadGLTF gives");
    }
    tecs_model_data *data = tecs_lua_check_object(L, index, &data_class);
    lua_getfield(L, index, "materials");
    if (!lua_istable(L, -1)) {
        tecs_lua_refuse(L, -1, "registerModel: materials", "a list");
    }
    tecs_model_material *material;
    for (uint32_t place = 0; (material = tecs_model_data_material(data, place)) != NULL; place++) {
        lua_rawgeti(L, -1, (int)place + 1);
        tecs_lua_update_struct(L, lua_gettop(L), material_layout(), material, others);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return data;
}

void tecs_lua_push_texture(lua_State *L, const void *value)
{
    const tecs_asset_texture *texture = value;
    lua_newtable(L);
    tecs_lua_set_number(L, "width", texture->width);
    tecs_lua_set_number(L, "height", texture->height);
    tecs_lua_set_number(L, "format", texture->is_bc3 ? TECS_TEXTURE_BC3 : TECS_TEXTURE_RGBA8);
    tecs_lua_set_number(L, "levelCount", texture->level_count);
    lua_pushlstring(L, (const char *)texture->pixels, texture->size);
    lua_setfield(L, -2, "pixels");
}
