/// Describes and checks the 3D camera, and works out its matrices.
#include "tecs/gfx/camera3d.h"

#include "scene/describe3d.h"
#include "scene/space.h"

#include <string.h>

#define tecs_described tecs_camera3d
static const tecs_field fields[] = {
    TECS_POSE3D_FIELDS,
    TECS_FINITE_FIELD(vertical_fov, "verticalFov"),
    TECS_FINITE_FIELD(near_plane, "near"),
    TECS_FINITE_FIELD(far_plane, "far"),
};
#undef tecs_described

static const tecs_camera3d defaults = {
    .rotation.w = 1.0F, .vertical_fov = GLM_PIf / 3.0F, .near_plane = 0.1F, .far_plane = 1000.0F};

const tecs_struct tecs_camera3d_layout = TECS_LAYOUT(tecs_camera3d, "Camera3D", fields, &defaults);
const tecs_struct tecs_optional_camera3d_layout =
    TECS_LAYOUT(tecs_camera3d, "ViewCamera3D", fields, NULL);

tecs_camera3d tecs_camera3d_at(float x, float y, float z)
{
    tecs_camera3d camera = defaults;
    camera.x = x;
    camera.y = y;
    camera.z = z;
    return camera;
}

tecs_result tecs_camera3d_check(const tecs_camera3d *camera)
{
    if (camera == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Camera3D: the camera is null");
    }
    TECS_TRY(tecs_struct_check(&tecs_camera3d_layout, camera));
    if (!(camera->vertical_fov > 0 && camera->vertical_fov < GLM_PIf)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "Camera3D: verticalFov is %g; use radians between 0 and pi", camera->vertical_fov);
    }
    if (!(camera->near_plane > 0 && camera->near_plane < camera->far_plane)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "Camera3D: near is %g and far is %g; they need 0 < near < far", camera->near_plane,
            camera->far_plane);
    }
    const tecs_quaternion *turn = &camera->rotation;
    if (turn->x == 0 && turn->y == 0 && turn->z == 0 && turn->w == 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "Camera3D: the rotation is all zeroes; rotationW = 1 is no turn");
    }
    return TECS_OK;
}

void tecs_camera3d_look_at(tecs_camera3d *camera, tecs_vector3 point)
{
    if (camera == NULL) {
        return;
    }
    camera->rotation = tecs_quaternion_facing(
        (tecs_vector3){point.x - camera->x, point.y - camera->y, point.z - camera->z});
}

/// `pose` takes the camera's space to the world.
static tecs_result split(
    const tecs_camera3d *camera, float width, float height, mat4 pose, mat4 projection)
{
    TECS_TRY(tecs_camera3d_check(camera));
    if (!(width > 0 && height > 0 && isfinite(width) && isfinite(height))) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "Camera3D: the view is %g by %g; use a size above 0", width, height);
    }
    tecs_transform3d transform = tecs_transform3d_at(camera->x, camera->y, camera->z);
    transform.rotation = camera->rotation;
    tecs_transform3d_matrix(&transform, (float *)pose);
    glm_perspective_rh_zo(
        camera->vertical_fov, width / height, camera->near_plane, camera->far_plane, projection);
    return TECS_OK;
}

static tecs_result give_matrix(float *matrix, mat4 result)
{
    if (matrix == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Camera3D: there is no place for the matrix");
    }
    memcpy(matrix, result, sizeof(mat4));
    return TECS_OK;
}

tecs_result tecs_camera3d_matrix(
    const tecs_camera3d *camera, float width, float height, float matrix[16])
{
    mat4 view = GLM_MAT4_ZERO_INIT;
    mat4 projection = GLM_MAT4_ZERO_INIT;
    mat4 result;
    TECS_TRY(split(camera, width, height, view, projection));
    glm_inv_tr(view);
    glm_mat4_mul(projection, view, result);
    return give_matrix(matrix, result);
}

tecs_result tecs_camera3d_inverse_matrix(
    const tecs_camera3d *camera, float width, float height, float matrix[16])
{
    mat4 pose = GLM_MAT4_ZERO_INIT;
    mat4 projection = GLM_MAT4_ZERO_INIT;
    mat4 inverse;
    mat4 result;
    TECS_TRY(split(camera, width, height, pose, projection));
    // Inverting the product would lose precision far from the origin.
    glm_mat4_inv(projection, inverse);
    glm_mat4_mul(pose, inverse, result);
    return give_matrix(matrix, result);
}
