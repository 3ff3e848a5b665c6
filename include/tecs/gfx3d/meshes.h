/// A world's 3D content: its geometry, materials, camera and lanes.
///
/// It needs no GPU, so a headless game registers and poses the same things. Use it from the thread
/// that runs its world. What is registered stays until the world ends.
#ifndef TECS_GFX3D_MESHES_H
#define TECS_GFX3D_MESHES_H

#include "tecs/gfx/camera3d.h"
#include "tecs/gfx3d/lanes.h"

TECS_BEGIN_DECLARATIONS

/// As many as the 128 MiB that every GPU can bind will hold.
#define TECS_MAX_MESH_INSTANCES 2097152U

typedef struct tecs_meshes tecs_meshes;

typedef enum tecs_texture_format {
    TECS_TEXTURE_RGBA8,
    TECS_TEXTURE_BC3,
} tecs_texture_format;

/// Zero means the default, and for a lane that it is off. Lanes are fixed at creation.
/// Each capacity is only a starting size.
typedef struct tecs_meshes_options {
    uint32_t capacity;          ///< Instances; 65,536.
    uint32_t max_instances;     ///< Any more are dropped; `TECS_MAX_MESH_INSTANCES`.
    uint32_t vertex_capacity;   ///< 1,048,576.
    uint32_t index_capacity;    ///< 3,145,728.
    uint32_t material_capacity; ///< 1,024.

    bool mipmaps;                       ///< Builds mip chains for RGBA8 textures.
    tecs_texture_format texture_format; ///< BC3 allows such textures, beside RGBA8 ones.

    bool transparency;
    bool double_sided;
    bool vertex_colors;
    bool skinning;
    uint32_t joint_capacity; ///< 4,096.
    bool morphing;
    uint32_t morph_vertex_capacity; ///< Vertices times targets; 1,048,576.
    uint32_t morph_weight_capacity; ///< 65,536.
    bool lights;                    ///< Point and spot lights.
    uint32_t light_capacity;        ///< 256.

    /// These are copied.
    const tecs_local_shadows *light_shadows; ///< Needs `lights`.
    const tecs_mesh_shadow *shadows;
    const tecs_mesh_fog *fog;
    const tecs_mesh_probe *probe;
    const tecs_mesh_environment *environment;
    const tecs_mesh_ssao *ssao;
} tecs_meshes_options;

/// Gives the world its 3D content, which the world then owns. An application does this for its
/// option `meshes`. `options` may be null. Returns null on failure, or if the world has one.
TECS_API tecs_meshes *tecs_meshes_install(tecs_world *world, const tecs_meshes_options *options);

/// Null unless it is installed.
TECS_API tecs_meshes *tecs_meshes_of(const tecs_world *world);

TECS_API tecs_world *tecs_meshes_world(const tecs_meshes *meshes);

/// The options in force, with defaults filled in.
TECS_API const tecs_meshes_options *tecs_meshes_get_options(const tecs_meshes *meshes);

/// What may be written between frames. A frame fails, naming the field, if a value is out of range.
typedef struct tecs_meshes_settings {
    tecs_camera3d *camera; ///< Of the default view.
    /// Each is null without its lane.
    tecs_mesh_shadow *shadow;
    tecs_mesh_fog *fog;
    tecs_mesh_probe *probe;
    tecs_mesh_environment *environment;
    tecs_mesh_ssao *ssao;
} tecs_meshes_settings;

/// The pointers last as long as the world.
TECS_API tecs_meshes_settings tecs_meshes_edit(tecs_meshes *meshes);

typedef struct tecs_meshes_counts {
    uint32_t meshes, vertices, indices;
    uint32_t materials; ///< Without the neutral one.
    uint32_t textures;
    uint32_t joints;
    /// The rest are as of the latest frame.
    uint32_t lights;
    uint32_t gpu_buffers, gpu_textures, gpu_pipelines;
} tecs_meshes_counts;

TECS_API tecs_meshes_counts tecs_meshes_count(const tecs_meshes *meshes);

TECS_END_DECLARATIONS

#endif
