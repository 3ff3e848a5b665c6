/// Packs materials as mesh_material.glsl reads them.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"

enum {
    HEIGHT_SHIFT = 16
};

typedef struct packed_map {
    float basis[4];
    float offset[2];
    uint32_t place;
    uint32_t size;
} packed_map;

typedef struct packed_material {
    float base[4];
    float emissive[3];
    float cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    uint32_t flags;
    uint32_t padding[3];
    packed_map maps[TECS_MAP_COUNT];
} packed_material;

static const packed_material neutral = {.base = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.5F};

static packed_map pack_map(
    tecs_mesh_domain *domain, const tecs_material_record *record, uint32_t map)
{
    uint32_t use = record->uses[map] - 1;
    const tecs_texture_desc *texture = domain->meshes->texture_uses.items[use].desc;
    tecs_texture_place place = domain->surfaces.places.items[use];
    const tecs_array_shape *shape = &domain->surfaces.arrays[place.array].shape;
    domain->surfaces.features |= TECS_MESH_FIRST_MAP << map | TECS_MESH_FIRST_ARRAY << place.array;

    tecs_uv_transform uv = tecs_material_map(&record->desc, map)->transform;
    float cosine = cosf(uv.rotation);
    float sine = sinf(uv.rotation);
    return (packed_map){
        .basis = {cosine * uv.scale_u, -sine * uv.scale_u, sine * uv.scale_v, cosine * uv.scale_v},
        .offset = {uv.offset_u, uv.offset_v},
        .place = (place.array + 1) | place.layer << TECS_PLACE_LAYER_SHIFT |
            (shape->level_count - 1) << TECS_PLACE_LAST_LEVEL_SHIFT |
            (uint32_t)texture->wrap_u << TECS_PLACE_WRAP_U_SHIFT |
            (uint32_t)texture->wrap_v << TECS_PLACE_WRAP_V_SHIFT |
            (texture->filter == TECS_TEXTURE_NEAREST ? TECS_PLACE_NEAREST : 0),
        .size = shape->width | shape->height << HEIGHT_SHIFT,
    };
}

static packed_material pack(tecs_mesh_domain *domain, const tecs_material_record *record)
{
    const tecs_mesh_material_desc *desc = &record->desc;
    packed_material packed = {
        .base = {desc->base_r, desc->base_g, desc->base_b, desc->base_a},
        .emissive = {desc->emissive_r, desc->emissive_g, desc->emissive_b},
        .cutoff = desc->alpha_cutoff,
        .metallic = desc->metallic,
        .roughness = desc->roughness,
        .normal_scale = desc->normal_scale,
        .occlusion_strength = desc->occlusion_strength,
        .flags = (uint32_t)desc->model |
            (desc->alpha_mode == TECS_ALPHA_MASK ? TECS_SURFACE_MASKED : 0) |
            (desc->alpha_mode == TECS_ALPHA_BLEND ? TECS_SURFACE_BLENDED : 0) |
            (desc->double_sided ? TECS_SURFACE_DOUBLE_SIDED : 0),
    };
    domain->surfaces.features |= desc->alpha_mode == TECS_ALPHA_MASK ? TECS_MESH_MASKS : 0;
    for (uint32_t map = 0; map < TECS_MAP_COUNT; map++) {
        if (record->uses[map] != 0) {
            packed.maps[map] = pack_map(domain, record, map);
        }
    }
    return packed;
}

tecs_result tecs_mesh_send_materials(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    const tecs_meshes *meshes = domain->meshes;
    tecs_surfaces *surfaces = &domain->surfaces;
    tecs_store *store = &surfaces->materials;
    // A new material may move the textures of the others, so all are packed again.
    if (domain->must_resend || surfaces->material_count != meshes->counts.materials) {
        store->item_size = sizeof(packed_material);
        TECS_TRY(
            tecs_store_resize(store, TECS_MAX(meshes->tables[TECS_RESOURCE_MATERIAL].count, 1U)));
        surfaces->features = 0;
        for (uint32_t id = 0; id < store->count; id++) {
            const tecs_material_record *record =
                tecs_meshes_record(meshes, TECS_RESOURCE_MATERIAL, id);
            packed_material packed =
                record != NULL && record->is_registered ? pack(domain, record) : neutral;
            tecs_store_set(store, id, &packed);
        }
        surfaces->material_count = meshes->counts.materials;
    }
    return tecs_mesh_send(
        domain, frame, store, TECS_BUFFER_MATERIALS, meshes->options.material_capacity, NULL);
}
