#include "formats/gltf/rig.h"

/// The cosine between two axes above which they count as sheared.
#define SHEAR_TOLERANCE 1e-3F

void tecs_rig_release(tecs_rig *rig)
{
    if (rig != NULL && atomic_fetch_sub(&rig->holds, 1) == 1) {
        tecs_arena_free(&rig->memory);
        tecs_free(rig);
    }
}

void tecs_rotation_normalize(float rotation[4])
{
    float length = glm_vec4_norm(rotation);
    if (length > FLT_MIN && isfinite(length)) {
        glm_vec4_scale(rotation, 1.0F / length, rotation);
    } else {
        glm_quat_identity(rotation);
    }
}

bool tecs_node_pose_of_matrix(mat4 matrix, tecs_node_pose *pose)
{
    *pose = (tecs_node_pose){.rotation = {0, 0, 0, 1}};
    glm_vec3_copy(matrix[3], pose->translation);
    mat3 axes;
    vec3 scale;
    for (int axis = 0; axis < 3; axis++) {
        scale[axis] = glm_vec3_norm(matrix[axis]);
        if (!(scale[axis] > FLT_MIN && isfinite(scale[axis]))) {
            return true;
        }
        glm_vec3_divs(matrix[axis], scale[axis], axes[axis]);
    }
    if (glm_mat3_det(axes) < 0) {
        scale[0] = -scale[0];
        glm_vec3_negate(axes[0]);
    }
    glm_vec3_copy(scale, pose->scale);
    glm_mat3_quat(axes, pose->rotation);
    tecs_rotation_normalize(pose->rotation);
    return fabsf(glm_vec3_dot(axes[0], axes[1])) < SHEAR_TOLERANCE &&
        fabsf(glm_vec3_dot(axes[1], axes[2])) < SHEAR_TOLERANCE &&
        fabsf(glm_vec3_dot(axes[2], axes[0])) < SHEAR_TOLERANCE;
}
