/// What a world's 3D content holds, for the files of this folder.
#ifndef TECS_GFX3D_STATE_H
#define TECS_GFX3D_STATE_H

#include "base/map.h"
#include "gfx3d/layout.h"
#include "gfx3d/names.h"
#include "gfx3d/store.h"
#include "tecs/gfx/texture_data.h"
#include "tecs/gfx3d.h"

typedef enum tecs_store_kind {
    TECS_STORE_VERTICES,
    TECS_STORE_INDICES, ///< With the mesh's first vertex added.
    TECS_STORE_RANGES,  ///< A `tecs_span` of indices for each mesh id.
    TECS_STORE_COLORS,  ///< This and the next have an item for each vertex.
    TECS_STORE_INFLUENCES,
    TECS_STORE_JOINTS,
    TECS_STORE_DELTAS,
    TECS_STORE_WEIGHTS,
    TECS_STORE_KINDS,
} tecs_store_kind;

typedef struct tecs_span {
    uint32_t first, count;
} tecs_span;

typedef struct tecs_influence {
    uint32_t joints[4];
    float weights[4];
} tecs_influence;

typedef struct tecs_morph_delta {
    float position[3], normal[3], tangent[3];
} tecs_morph_delta;

typedef struct tecs_mesh_record {
    tecs_span vertices; ///< Empty unless it is registered.
    tecs_bounds3d bounds;
    uint32_t joint_count; ///< That a skin needs.
    uint32_t first_delta;
    tecs_span weights; ///< Its own, one for each target.
} tecs_mesh_record;

typedef struct tecs_texture_record {
    tecs_texture_desc desc; ///< It owns the name and the pixels.
    uint32_t id;
    uint32_t uses[2]; ///< As data and as colour: its place among the uses, from 1.
} tecs_texture_record;

/// The GPU decodes sRGB by a texture's format, so one that serves as both is uploaded twice.
typedef struct tecs_texture_use {
    const tecs_texture_desc *desc;
    bool is_color;
} tecs_texture_use;

typedef struct tecs_material_record {
    bool is_registered;
    tecs_mesh_material_desc desc; ///< Without its name.
    uint32_t uses[TECS_MAP_COUNT];
} tecs_material_record;

/// Tables that go by id have zeroed items for the names that only other worlds registered.
struct tecs_meshes {
    tecs_world *world;
    tecs_meshes_options options; ///< It points at the settings below.
    tecs_camera3d camera;
    tecs_mesh_shadow shadow;
    tecs_local_shadows light_shadows;
    tecs_mesh_fog fog;
    tecs_mesh_probe probe;
    tecs_mesh_environment environment;
    tecs_mesh_ssao ssao;
    uint32_t environment_size; ///< The game can write the setting, which must not count.

    tecs_store stores[TECS_STORE_KINDS];
    tecs_store tables[TECS_RESOURCE_KINDS]; ///< Records, and a `tecs_span` for a skin or morph.
    TECS_ARRAY(tecs_texture_record *) textures;
    tecs_map textures_by_name;
    TECS_ARRAY(tecs_texture_use) texture_uses;
    uint8_t *environment_pixels; ///< Null until it is registered.

    tecs_meshes_counts counts;
    uint32_t registrations; ///< Of anything that a component can name.
    uint32_t environment_revision;
};

/// Null if the id lies beyond the table.
static inline const void *tecs_meshes_record(
    const tecs_meshes *meshes, tecs_resource_kind kind, uint32_t id)
{
    return id < meshes->tables[kind].count ? tecs_store_at(&meshes->tables[kind], id) : NULL;
}

static inline const tecs_material_texture *tecs_material_map(
    const tecs_mesh_material_desc *desc, uint32_t map)
{
    const tecs_material_texture *maps[TECS_MAP_COUNT] = {&desc->base_color, &desc->normal,
        &desc->metallic_roughness, &desc->occlusion, &desc->emissive};
    return maps[map];
}

/// Finds the name's id, and makes the table reach it.
tecs_result tecs_meshes_claim(
    tecs_meshes *meshes, tecs_resource_kind kind, const char *name, uint32_t *id);

/// Makes room for `added` more items, or says that the GPU could not hold them.
tecs_result tecs_meshes_make_room(
    tecs_meshes *meshes, tecs_store_kind kind, uint64_t added, const char *name);

/// Adds zeroed items, for which there is room, and returns the first.
void *tecs_meshes_append(tecs_meshes *meshes, tecs_store_kind kind, uint32_t count);

/// Refuses a null `meshes`.
tecs_result tecs_meshes_check(const tecs_meshes *meshes);

/// Fails with a message that names the option.
tecs_result tecs_meshes_need_lane(
    bool is_on, const char *what, const char *name, const char *option);

/// Checks the lanes' settings, as the game has left them.
tecs_result tecs_meshes_check_lanes(const tecs_meshes_options *options);

/// Fails, naming the first that is not.
tecs_result tecs_check_finite(
    const void *floats, size_t count, const char *what, const char *name, const char *stream);

/// Registers the components, and adds the system that composes children.
tecs_result tecs_gfx3d_install(tecs_world *world);
tecs_result tecs_hierarchy3d_install(tecs_world *world);

/// With no name, and sampled in the default way. It borrows the pixels.
tecs_texture_desc tecs_texture_describe_asset(const tecs_asset_texture *texture);

/// Gives a texture the size, format and pixels of `fresh`, and keeps how it is sampled.
tecs_result tecs_meshes_replace_pixels(
    const tecs_meshes *meshes, tecs_texture_record *record, const tecs_texture_desc *fresh);

void tecs_meshes_free_textures(tecs_meshes *meshes);

/// Has each load of the world register the ready-made meshes that its snapshot names.
tecs_result tecs_shapes_follow_loads(tecs_world *world);

#endif
