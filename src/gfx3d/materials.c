/// Describes, checks and keeps the materials of meshes.
#include "gfx3d/state.h"
#include "scene/describe.h"

#define tecs_described tecs_uv_transform
static const tecs_field transform_fields[] = {
    TECS_FINITE_FIELD(offset_u, "offsetU"),
    TECS_FINITE_FIELD(offset_v, "offsetV"),
    TECS_FINITE_FIELD(rotation, "rotation"),
    TECS_FINITE_FIELD(scale_u, "scaleU"),
    TECS_FINITE_FIELD(scale_v, "scaleV"),
};
#undef tecs_described
static const tecs_struct transform_layout =
    TECS_LAYOUT(tecs_uv_transform, "UV transform", transform_fields, NULL);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a member and a string literal.
#define MAP_FIELDS(member, name)                      \
    TECS_FIELD_AS(member.texture.id, name "Texture"), \
        TECS_STRUCT_FIELD(member.transform, name "Transform", &transform_layout)
// NOLINTEND(bugprone-macro-parentheses)

#define tecs_described tecs_mesh_material_desc
static const tecs_field fields[] = {
    TECS_FIELD(name),
    TECS_RANGE_FIELD(model, "model", 0, TECS_MATERIAL_LAMBERT),
    TECS_RANGE_FIELD(alpha_mode, "alphaMode", 0, TECS_ALPHA_BLEND),
    TECS_RANGE_FIELD(alpha_cutoff, "alphaCutoff", 0, FLT_MAX),
    TECS_FIELD_AS(double_sided, "doubleSided"),
    TECS_RANGE_FIELD(base_r, "baseR", 0, 1),
    TECS_RANGE_FIELD(base_g, "baseG", 0, 1),
    TECS_RANGE_FIELD(base_b, "baseB", 0, 1),
    TECS_RANGE_FIELD(base_a, "baseA", 0, 1),
    TECS_RANGE_FIELD(emissive_r, "emissiveR", 0, FLT_MAX),
    TECS_RANGE_FIELD(emissive_g, "emissiveG", 0, FLT_MAX),
    TECS_RANGE_FIELD(emissive_b, "emissiveB", 0, FLT_MAX),
    TECS_UNIT_FIELD(metallic),
    TECS_UNIT_FIELD(roughness),
    TECS_FINITE_FIELD(normal_scale, "normalScale"),
    TECS_RANGE_FIELD(occlusion_strength, "occlusionStrength", 0, 1),
    MAP_FIELDS(base_color, "baseColor"),
    MAP_FIELDS(normal, "normal"),
    MAP_FIELDS(metallic_roughness, "metallicRoughness"),
    MAP_FIELDS(occlusion, "occlusion"),
    MAP_FIELDS(emissive, "emissive"),
};
#undef tecs_described

static const tecs_mesh_material_desc usual = {
    .alpha_cutoff = 0.5F,
    .base_r = 1.0F,
    .base_g = 1.0F,
    .base_b = 1.0F,
    .base_a = 1.0F,
    .metallic = 1.0F,
    .roughness = 1.0F,
    .normal_scale = 1.0F,
    .occlusion_strength = 1.0F,
    .base_color.transform = {.scale_u = 1.0F, .scale_v = 1.0F},
    .normal.transform = {.scale_u = 1.0F, .scale_v = 1.0F},
    .metallic_roughness.transform = {.scale_u = 1.0F, .scale_v = 1.0F},
    .occlusion.transform = {.scale_u = 1.0F, .scale_v = 1.0F},
    .emissive.transform = {.scale_u = 1.0F, .scale_v = 1.0F},
};

const tecs_struct tecs_mesh_material_desc_layout =
    TECS_LAYOUT(tecs_mesh_material_desc, "mesh material", fields, &usual);

tecs_mesh_material_desc tecs_mesh_material_named(const char *name)
{
    tecs_mesh_material_desc desc = usual;
    desc.name = name;
    return desc;
}

static tecs_result check_material(const tecs_meshes *meshes, const tecs_mesh_material_desc *desc)
{
    if (desc == NULL || desc->name == NULL || desc->name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a mesh material needs a name");
    }
    TECS_TRY(tecs_struct_check(&tecs_mesh_material_desc_layout, desc));
    for (uint32_t map = 0; map < TECS_MAP_COUNT; map++) {
        uint32_t texture = tecs_material_map(desc, map)->texture.id;
        if (texture > meshes->textures.count) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "mesh material '%s' has texture %u, but only %u are registered", desc->name,
                texture, meshes->textures.count);
        }
    }
    const tecs_meshes_options *options = &meshes->options;
    TECS_TRY(tecs_meshes_need_lane(desc->alpha_mode != TECS_ALPHA_BLEND || options->transparency,
        "blended material", desc->name, "transparency"));
    return tecs_meshes_need_lane(!desc->double_sided || options->double_sided,
        "double-sided material", desc->name, "doubleSided");
}

/// There is room for another use.
static uint32_t use_texture(tecs_meshes *meshes, tecs_texture texture, bool is_color)
{
    if (texture.id == 0) {
        return 0;
    }
    tecs_texture_record *record = meshes->textures.items[texture.id - 1];
    if (record->uses[is_color] == 0) {
        tecs_array_append(&meshes->texture_uses, (tecs_texture_use){&record->desc, is_color});
        record->uses[is_color] = meshes->texture_uses.count;
    }
    return record->uses[is_color];
}

static bool is_registered(const tecs_meshes *meshes, uint32_t id)
{
    const tecs_material_record *record = tecs_meshes_record(meshes, TECS_RESOURCE_MATERIAL, id);
    return record != NULL && record->is_registered;
}

static tecs_result register_material(
    tecs_meshes *meshes, const tecs_mesh_material_desc *desc, uint32_t *id)
{
    TECS_TRY(tecs_meshes_check(meshes));
    TECS_TRY(check_material(meshes, desc));
    TECS_TRY(tecs_meshes_claim(meshes, TECS_RESOURCE_MATERIAL, desc->name, id));
    if (is_registered(meshes, *id)) {
        return TECS_OK;
    }
    if (!tecs_array_reserve(&meshes->texture_uses, meshes->texture_uses.count + TECS_MAP_COUNT)) {
        return TECS_ERR_MEMORY;
    }
    tecs_material_record *record = tecs_store_edit(&meshes->tables[TECS_RESOURCE_MATERIAL], *id, 1);
    *record = (tecs_material_record){.is_registered = true, .desc = *desc};
    record->desc.name = NULL;
    for (uint32_t map = 0; map < TECS_MAP_COUNT; map++) {
        record->uses[map] = use_texture(meshes, tecs_material_map(desc, map)->texture,
            map == TECS_MAP_BASE_COLOR || map == TECS_MAP_EMISSIVE);
    }
    meshes->counts.materials++;
    meshes->registrations++;
    return TECS_OK;
}

tecs_mesh_material tecs_meshes_register_material(
    tecs_meshes *meshes, const tecs_mesh_material_desc *desc)
{
    uint32_t id = 0;
    return (tecs_mesh_material){register_material(meshes, desc, &id) == TECS_OK ? id : 0};
}

tecs_mesh_material tecs_meshes_find_material(const tecs_meshes *meshes, const char *name)
{
    if (tecs_meshes_check(meshes) != TECS_OK) {
        return (tecs_mesh_material){0};
    }
    uint32_t id = tecs_resource_find_name(TECS_RESOURCE_MATERIAL, name);
    if (!is_registered(meshes, id)) {
        (void)tecs_fail(
            TECS_ERR_NOT_FOUND, "no mesh material '%s' is registered", name != NULL ? name : "");
        return (tecs_mesh_material){0};
    }
    return (tecs_mesh_material){id};
}
