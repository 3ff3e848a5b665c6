/// What models and their instances hold, for the files of this folder.
#ifndef TECS_GFX3D_MODELS_MODEL_H
#define TECS_GFX3D_MODELS_MODEL_H

#include "formats/gltf/gltf.h"
#include "tecs/gfx3d/model.h"
#include "tecs/path.h"

typedef struct tecs_sphere {
    vec3 center;
    float radius;
} tecs_sphere;

/// The vertices that one joint moves.
typedef struct tecs_joint_reach {
    uint32_t joint;
    tecs_sphere sphere;
} tecs_joint_reach;

/// A registered chunk, with what it takes to bound it in any pose.
typedef struct tecs_model_chunk {
    tecs_mesh mesh;
    tecs_mesh_material material;
    tecs_sphere sphere;
    uint32_t target_count, joint_count;
    float *target_reaches; ///< The furthest that each target moves a vertex.
    tecs_joint_reach *joints;
} tecs_model_chunk;

/// The pose of every node, and every morph weight.
typedef struct tecs_model_pose {
    tecs_node_pose *nodes;
    float *weights;
} tecs_model_pose;

/// An entity, and what it drew with when it was bound. An id of 0 stands for any.
typedef struct tecs_model_binding {
    tecs_entity entity;
    uint32_t mesh, skin, morph;
} tecs_model_binding;

struct tecs_model {
    tecs_arena memory;
    const char *name;
    tecs_world *world;
    tecs_meshes *meshes;
    tecs_rig *rig;

    tecs_model_chunk *chunks;
    uint32_t part_count;
    tecs_gltf_part *parts;
    vec3 box[2];
    bool *is_morphed; ///< For each node.
    bool has_warned_of_shear;

    /// Working space, which instances take turns to use.
    mat4 *matrices;  ///< For each node, in the model's space.
    mat4 **palettes; ///< For each skin; null if nothing is drawn with it.
    tecs_sphere *spheres;

    /// An instance's number is in the names of its palettes and weights, which are never freed.
    uint32_t last_number;
    TECS_ARRAY(uint32_t) free_numbers;
    TECS_ARRAY(tecs_model_instance *) instances;
};

struct tecs_model_instance {
    tecs_model *model;
    uint32_t number;
    uint32_t place; ///< In the model's list.

    bool has_transform;
    tecs_transform3d transform;

    tecs_model_playback current;
    tecs_model_playback previous; ///< With clip 0, `faded` holds still.
    double fade_time, fade_length;
    bool is_paused;
    bool is_sampled; ///< The pose is not that of `current`.

    tecs_model_pose pose;
    tecs_model_pose faded;
    tecs_model_primitive *primitives;
    tecs_model_binding *bindings; ///< For each primitive.
    tecs_mesh_skin *skins;        ///< For each of the rig's.
    tecs_mesh_morph *morphs;      ///< For each node.
};

/// "MODEL#" and the rest.
typedef struct tecs_model_name {
    char text[TECS_PATH_CAPACITY + 64];
} tecs_model_name;

tecs_model_name tecs_model_name_of(const tecs_model *model, const char *format, ...)
    TECS_PRINTF(2, 3);

/// Zeroed items that last as long as the model. Null on failure.
void *tecs_model_take(tecs_model *model, size_t count, size_t item_size);

tecs_result tecs_model_check_instance(const tecs_model_instance *instance);

/// Registers the materials that are drawn, and their textures. `materials` gets each of the data's.
tecs_result tecs_model_register_materials(
    tecs_model *model, const tecs_model_data *data, tecs_mesh_material *materials);
tecs_result tecs_model_check_materials(const tecs_model_data *data);

// Binding

/// Entity 0 unbinds.
void tecs_model_bind_entity(tecs_model_instance *instance, uint32_t primitive, tecs_entity entity);

/// After a load, a bound id may be free or another entity's. Such a primitive is left with no
/// entity, until a load brings its own back.
void tecs_model_review_bindings(tecs_model *model);

// Sampling

void tecs_model_copy_pose(const tecs_rig *rig, tecs_model_pose from, tecs_model_pose to);

static inline tecs_model_pose tecs_model_base_pose(const tecs_rig *rig)
{
    return (tecs_model_pose){rig->base_pose, rig->base_weights};
}

/// The base pose, with one clip laid over it.
void tecs_model_sample_clip(const tecs_rig *rig, uint32_t clip, float time, tecs_model_pose pose);

/// Leaves in `to` a mix that has `share` of it, and the rest of `from`.
void tecs_model_mix_poses(
    const tecs_rig *rig, tecs_model_pose from, tecs_model_pose to, float share);

// Posing

/// Fills the model's matrices and palettes.
void tecs_model_resolve(tecs_model *model, tecs_model_pose pose);

/// Carries the instance's pose to its palettes, weights, primitives and entities.
tecs_result tecs_model_publish(tecs_model_instance *instance);

void tecs_model_write_entity(const tecs_model_instance *instance, uint32_t primitive);

// Bounds

tecs_result tecs_model_measure_chunk(
    tecs_model *model, const tecs_gltf_chunk *source, tecs_model_chunk *chunk);

/// Fills the model's box. The base pose must be resolved.
tecs_result tecs_model_measure_box(tecs_model *model, const tecs_model_data *data);

/// Around a part, with these weights and the palette as it is resolved.
tecs_bounds3d tecs_model_bound_part(
    tecs_model *model, const tecs_gltf_part *part, const float *weights);

#endif
