/// Reads glTF 2.0 and GLB into what is ready to register.
#ifndef TECS_FORMATS_GLTF_GLTF_H
#define TECS_FORMATS_GLTF_GLTF_H

#include "base/array.h"
#include "base/file.h"
#include "formats/gltf/rig.h"
#include "tecs/buffer.h"
#include "tecs/gfx/model_data.h"
#include "tecs/gfx/texture_data.h"

#define TECS_GLTF_CHUNK_TRIANGLES 65536U

/// Laid out as `tecs_vertex`.
typedef struct tecs_gltf_vertex {
    vec3 position;
    vec3 normal;
    float tangent[4];
    float uv[2];
} tecs_gltf_vertex;

/// Three floats for each vertex. Any may be null.
typedef struct tecs_gltf_target {
    float *deltas[3]; ///< Of positions, normals and tangents.
} tecs_gltf_target;

/// A primitive, or a piece of a large one.
typedef struct tecs_gltf_chunk {
    uint32_t mesh, primitive, piece; ///< Where it came from.
    uint32_t material;
    uint32_t vertex_count, index_count;
    tecs_gltf_vertex *vertices;
    uint32_t *indices;
    float *colors;
    uint32_t *joints;
    float *weights;       ///< They add up to 1.
    uint32_t joint_limit; ///< Above every joint.
    uint32_t target_count;
    tecs_gltf_target *targets;
    bool is_skinned; ///< Some node draws it with a skin.
} tecs_gltf_chunk;

/// A chunk, as one node draws it.
typedef struct tecs_gltf_part {
    uint32_t node, chunk, skin;
} tecs_gltf_part;

/// In the order of `tecs_texture_wrap`.
typedef enum tecs_gltf_wrap {
    TECS_GLTF_REPEAT,
    TECS_GLTF_CLAMP,
    TECS_GLTF_MIRROR,
} tecs_gltf_wrap;

typedef struct tecs_gltf_image {
    tecs_asset_texture texture; ///< Zeroed unless a material uses it.
    bool is_color;
} tecs_gltf_image;

/// A material's use of an image.
typedef struct tecs_gltf_map {
    uint32_t image;
    tecs_gltf_wrap wrap_u, wrap_v;
    bool is_nearest;
    float offset[2], rotation, scale[2];
} tecs_gltf_map;

enum {
    TECS_GLTF_BASE_COLOR,
    TECS_GLTF_EMISSIVE,
    TECS_GLTF_NORMAL,
    TECS_GLTF_METALLIC_ROUGHNESS,
    TECS_GLTF_OCCLUSION,
    TECS_GLTF_MAP_COUNT,
};

/// In the order of `tecs_alpha_mode`.
typedef enum tecs_gltf_alpha {
    TECS_GLTF_OPAQUE,
    TECS_GLTF_MASK,
    TECS_GLTF_BLEND,
} tecs_gltf_alpha;

typedef struct tecs_gltf_material {
    tecs_model_material editable;
    tecs_gltf_alpha alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    float base[4], emissive[3];
    float normal_scale, occlusion_strength;
    tecs_gltf_map maps[TECS_GLTF_MAP_COUNT];
} tecs_gltf_material;

struct tecs_model_data {
    atomic_uint holds;
    tecs_arena memory;
    const char *name;
    tecs_rig *rig;

    TECS_ARRAY(tecs_gltf_chunk) chunks;
    TECS_ARRAY(tecs_gltf_part) parts;
    uint32_t material_count; ///< The file's, then the default one if a primitive needs it.
    tecs_gltf_material *materials;
    uint32_t image_count;
    tecs_gltf_image *images;
    TECS_ARRAY(const char *) warnings;
};

typedef struct tecs_gltf_source {
    const char *name; ///< For messages, and the model's own.
    const void *bytes;
    size_t size;
    /// Reads a file that the model names, by its path from the model's folder.
    tecs_result (*read)(const void *user, const char *path, tecs_file_contents *contents);
    const void *user;
} tecs_gltf_source;

/// A `read` for a model on disk, whose own path is `user`.
tecs_result tecs_gltf_read_beside(const void *user, const char *path, tecs_file_contents *contents);

/// Null on failure.
tecs_model_data *tecs_gltf_read(const tecs_gltf_source *source);

/// Makes a copy of the model whose textures are BC3, and whose data is all in `binary`. With a null
/// `binary_name`, `document` is a GLB that holds that too. The caller frees both, however it ends.
tecs_result tecs_gltf_import(const tecs_gltf_source *source, const char *binary_name,
    tecs_buffer *document, tecs_buffer *binary);

#endif
