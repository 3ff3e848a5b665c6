/// Registers a model's materials and textures.
#include "gfx3d/models/model.h"
#include "gfx3d/state.h"

static tecs_result register_map(const tecs_model *model, const tecs_model_data *data,
    const tecs_gltf_map *map, tecs_material_texture *slot)
{
    if (map->image == TECS_GLTF_NONE) {
        return TECS_OK;
    }
    tecs_model_name name = tecs_model_name_of(
        model, "image%u.%d%d%d", map->image, map->wrap_u, map->wrap_v, map->is_nearest);
    tecs_texture_desc desc = tecs_texture_describe_asset(&data->images[map->image].texture);
    desc.name = name.text;
    desc.wrap_u = (tecs_texture_wrap)map->wrap_u;
    desc.wrap_v = (tecs_texture_wrap)map->wrap_v;
    desc.filter = map->is_nearest ? TECS_TEXTURE_NEAREST : TECS_TEXTURE_LINEAR;
    slot->texture = tecs_meshes_register_texture(model->meshes, &desc);
    slot->transform = (tecs_uv_transform){
        map->offset[0], map->offset[1], map->rotation, map->scale[0], map->scale[1]};
    return slot->texture.id != 0 ? TECS_OK : tecs_last_result();
}

/// All but its textures.
static tecs_mesh_material_desc describe(const tecs_gltf_material *material, const char *name)
{
    tecs_mesh_material_desc desc = tecs_mesh_material_named(name);
    desc.model = (tecs_material_model)material->editable.model;
    desc.metallic = material->editable.metallic;
    desc.roughness = material->editable.roughness;
    desc.alpha_mode = (tecs_alpha_mode)material->alpha_mode;
    desc.alpha_cutoff = material->alpha_cutoff;
    desc.double_sided = material->double_sided;
    desc.base_r = material->base[0];
    desc.base_g = material->base[1];
    desc.base_b = material->base[2];
    desc.base_a = material->base[3];
    desc.emissive_r = material->emissive[0];
    desc.emissive_g = material->emissive[1];
    desc.emissive_b = material->emissive[2];
    desc.normal_scale = material->normal_scale;
    desc.occlusion_strength = material->occlusion_strength;
    return desc;
}

tecs_result tecs_model_check_materials(const tecs_model_data *data)
{
    for (uint32_t index = 0; index < data->material_count; index++) {
        tecs_mesh_material_desc desc = describe(&data->materials[index], "");
        if (tecs_struct_check(&tecs_mesh_material_desc_layout, &desc) != TECS_OK) {
            return tecs_fail(TECS_ERR_ARGUMENT, "materials[%u]: %s", index, tecs_last_error());
        }
    }
    return TECS_OK;
}

static tecs_result register_material(const tecs_model *model, const tecs_model_data *data,
    uint32_t index, tecs_mesh_material *material)
{
    const tecs_gltf_material *source = &data->materials[index];
    tecs_model_name name = tecs_model_name_of(model, "material%u", index);
    tecs_mesh_material_desc desc = describe(source, name.text);
    tecs_material_texture *const slots[TECS_GLTF_MAP_COUNT] = {
        [TECS_GLTF_BASE_COLOR] = &desc.base_color,
        [TECS_GLTF_EMISSIVE] = &desc.emissive,
        [TECS_GLTF_NORMAL] = &desc.normal,
        [TECS_GLTF_METALLIC_ROUGHNESS] = &desc.metallic_roughness,
        [TECS_GLTF_OCCLUSION] = &desc.occlusion,
    };
    for (size_t slot = 0; slot < TECS_GLTF_MAP_COUNT; slot++) {
        TECS_TRY(register_map(model, data, &source->maps[slot], slots[slot]));
    }
    *material = tecs_meshes_register_material(model->meshes, &desc);
    return material->id != 0 ? TECS_OK : tecs_last_result();
}

tecs_result tecs_model_register_materials(
    tecs_model *model, const tecs_model_data *data, tecs_mesh_material *materials)
{
    for (uint32_t chunk = 0; chunk < data->chunks.count; chunk++) {
        uint32_t index = data->chunks.items[chunk].material;
        if (materials[index].id == 0) {
            TECS_TRY(register_material(model, data, index, &materials[index]));
        }
    }
    return TECS_OK;
}
