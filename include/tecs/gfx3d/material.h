/// The surfaces of meshes: textures, materials and the environment that they reflect.
#ifndef TECS_GFX3D_MATERIAL_H
#define TECS_GFX3D_MATERIAL_H

#include "tecs/gfx3d/meshes.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_TEXTURE_SIDE 8192U
#define TECS_MAX_TEXTURES 2048U

/// Id 0 is none. It means something only to the `tecs_meshes` that gave it.
typedef struct tecs_texture {
    uint32_t id;
} tecs_texture;

typedef enum tecs_texture_wrap {
    TECS_WRAP_REPEAT,
    TECS_WRAP_CLAMP,
    TECS_WRAP_MIRROR,
} tecs_texture_wrap;

/// How a texture is magnified.
typedef enum tecs_texture_filter {
    TECS_TEXTURE_LINEAR,
    TECS_TEXTURE_NEAREST,
} tecs_texture_filter;

/// Whether it holds sRGB colour or linear data follows from what a material uses it for.
typedef struct tecs_texture_desc {
    const char *name; ///< Optional. A repeated name gives the first.
    uint32_t width, height;
    /// Copied. RGBA8 has straight alpha, top row first. BC3 has its levels one after another, the
    /// largest first, each of whole 16-byte blocks.
    const void *pixels;
    size_t size;
    tecs_texture_format format; ///< BC3 needs that `texture_format` option.
    uint32_t level_count;       ///< Of BC3. Zero means 1.
    tecs_texture_wrap wrap_u, wrap_v;
    tecs_texture_filter filter;
} tecs_texture_desc;

/// Id 0 on failure.
TECS_API tecs_texture tecs_meshes_register_texture(
    tecs_meshes *meshes, const tecs_texture_desc *desc);

/// "MeshMaterial": saved by name. Id 0, or a name that is not registered yet, is neutral: white,
/// not metallic, and half rough.
typedef struct tecs_mesh_material {
    uint32_t id;
} tecs_mesh_material;

TECS_ENGINE_COMPONENT_(tecs_mesh_material);

typedef enum tecs_material_model {
    TECS_MATERIAL_METALLIC_ROUGHNESS,
    TECS_MATERIAL_UNLIT,
    TECS_MATERIAL_LAMBERT,
} tecs_material_model;

typedef enum tecs_alpha_mode {
    TECS_ALPHA_OPAQUE,
    TECS_ALPHA_MASK,  ///< Discards what is under the cutoff.
    TECS_ALPHA_BLEND, ///< Needs the option `transparency`.
} tecs_alpha_mode;

/// Scales UVs, then rotates them, then moves them, as glTF's `KHR_texture_transform` does.
typedef struct tecs_uv_transform {
    float offset_u, offset_v;
    float rotation;
    float scale_u, scale_v;
} tecs_uv_transform;

typedef struct tecs_material_texture {
    tecs_texture texture;
    tecs_uv_transform transform;
} tecs_material_texture;

/// Factors are linear, and textures have glTF's channels.
/// Zeroes are not the default: start from `tecs_mesh_material_named`.
typedef struct tecs_mesh_material_desc {
    const char *name;
    tecs_material_model model;
    tecs_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided; ///< Needs the option of that name.
    float base_r, base_g, base_b, base_a;
    float emissive_r, emissive_g, emissive_b; ///< These may be above 1.
    float metallic, roughness;
    float normal_scale;
    float occlusion_strength;
    tecs_material_texture base_color;
    tecs_material_texture normal;
    tecs_material_texture metallic_roughness; ///< Roughness is green, and metallic blue.
    tecs_material_texture occlusion;          ///< Red.
    tecs_material_texture emissive;
} tecs_mesh_material_desc;

/// glTF's default material: white, metallic and rough.
TECS_API tecs_mesh_material_desc tecs_mesh_material_named(const char *name);

/// A repeated name gives the first. Id 0 on failure.
TECS_API tecs_mesh_material tecs_meshes_register_material(
    tecs_meshes *meshes, const tecs_mesh_material_desc *desc);
TECS_API tecs_mesh_material tecs_meshes_find_material(const tecs_meshes *meshes, const char *name);

#define TECS_CUBE_FACES 6U

/// Replaces the environment with six sRGB RGBA8 squares of its `size`, for +X, -X, +Y, -Y, +Z and
/// -Z. Each is what an upright camera sees along that axis; the two along Y are what one that faced
/// -Z sees on tilting. Nothing changes unless all six are good.
TECS_API tecs_result tecs_meshes_register_environment(
    tecs_meshes *meshes, const tecs_texture_desc faces[TECS_CUBE_FACES]);

/// Every field but `pixels` and `size`.
TECS_API extern const tecs_struct tecs_texture_desc_layout;
TECS_API extern const tecs_struct tecs_mesh_material_desc_layout;

TECS_END_DECLARATIONS

#endif
