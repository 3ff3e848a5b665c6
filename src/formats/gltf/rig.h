/// The parts of a model that move: its nodes, skins and clips.
#ifndef TECS_FORMATS_GLTF_RIG_H
#define TECS_FORMATS_GLTF_RIG_H

#include "base/arena.h"

#include <stdatomic.h>

#define CGLM_ALL_UNALIGNED
#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>

/// In place of an index.
#define TECS_GLTF_NONE UINT32_MAX

/// Laid out as `tecs_transform3d`.
typedef struct tecs_node_pose {
    vec3 translation;
    float rotation[4];
    vec3 scale;
} tecs_node_pose;

typedef struct tecs_rig_node {
    const char *name; ///< Null if it has none.
    uint32_t parent;
    uint32_t first_weight, weight_count; ///< Of its mesh's morph targets.
} tecs_rig_node;

typedef struct tecs_rig_skin {
    uint32_t joint_count;
    uint32_t *joints;     ///< Nodes.
    float *inverse_binds; ///< Null stands for identities.
} tecs_rig_skin;

typedef enum tecs_channel_path {
    TECS_CHANNEL_TRANSLATION,
    TECS_CHANNEL_ROTATION,
    TECS_CHANNEL_SCALE,
    TECS_CHANNEL_WEIGHTS,
} tecs_channel_path;

typedef enum tecs_interpolation {
    TECS_INTERPOLATION_LINEAR,
    TECS_INTERPOLATION_STEP,
    TECS_INTERPOLATION_CUBIC,
} tecs_interpolation;

typedef struct tecs_rig_channel {
    uint32_t node;
    tecs_channel_path path;
    tecs_interpolation interpolation;
    uint32_t width; ///< The floats in one value.
    uint32_t key_count;
    const float *times;  ///< They never fall. Channels with the same times share the array.
    const float *values; ///< A cubic key has three: tangent in, value, tangent out.
} tecs_rig_channel;

typedef struct tecs_rig_clip {
    const char *name; ///< Null if it has none.
    float duration;
    uint32_t channel_count;
    tecs_rig_channel *channels;
} tecs_rig_clip;

/// Shared by the data that was read and each model made from it, which outlive one another.
typedef struct tecs_rig {
    atomic_uint holds;
    tecs_arena memory;

    uint32_t node_count;
    tecs_rig_node *nodes;
    uint32_t *order; ///< Each node after its parent.
    tecs_node_pose *base_pose;
    bool is_sheared; ///< Some node's matrix was more than its pose can say.

    uint32_t weight_count;
    float *base_weights;

    uint32_t skin_count;
    tecs_rig_skin *skins;
    uint32_t clip_count;
    tecs_rig_clip *clips;
} tecs_rig;

void tecs_rig_release(tecs_rig *rig);

/// The rotation must have unit length.
static inline void tecs_node_pose_matrix(tecs_node_pose *pose, mat4 matrix)
{
    glm_quat_mat4(pose->rotation, matrix);
    glm_scale(matrix, pose->scale);
    glm_vec3_copy(pose->translation, matrix[3]);
}

/// The nearest pose to an affine matrix. One that flattens space gets no scale at all.
/// False if it has shear, which is lost.
bool tecs_node_pose_of_matrix(mat4 matrix, tecs_node_pose *pose);

/// Scales it to unit length. With no length it becomes no rotation.
void tecs_rotation_normalize(float rotation[4]);

#endif
