/// Defines the 3D transform, and its arithmetic.
#include "scene/describe3d.h"
#include "scene/space.h"

#include <string.h>

#define TRANSFORM_FIELDS                                      \
    TECS_POSE3D_FIELDS, TECS_FINITE_FIELD(scale_x, "scaleX"), \
        TECS_FINITE_FIELD(scale_y, "scaleY"), TECS_FINITE_FIELD(scale_z, "scaleZ")

static void require_transform(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform3d));
}

static const tecs_transform3d identity = {0, 0, 0, {0, 0, 0, 1.0F}, 1.0F, 1.0F, 1.0F};
TECS_DEFINE_COMPONENT(tecs_transform3d, "Transform3D", &identity, NULL, TRANSFORM_FIELDS);
TECS_DEFINE_COMPONENT(tecs_relative_transform3d, "RelativeTransform3D", &identity,
    require_transform, TRANSFORM_FIELDS);

tecs_transform3d tecs_transform3d_compose(
    const tecs_transform3d *parent, const tecs_transform3d *child)
{
    parent = parent != NULL ? parent : &identity;
    child = child != NULL ? child : &identity;
    versor outer;
    versor inner;
    tecs_unit_quaternion(parent->rotation, outer);
    tecs_unit_quaternion(child->rotation, inner);
    // A mirror reverses the turns about the two axes that lie in it.
    vec3 mirror = {copysignf(1.0F, parent->scale_x), copysignf(1.0F, parent->scale_y),
        copysignf(1.0F, parent->scale_z)};
    glm_vec3_mul(
        inner, (vec3){mirror[1] * mirror[2], mirror[0] * mirror[2], mirror[0] * mirror[1]}, inner);
    versor turn;
    glm_quat_mul(outer, inner, turn);
    vec3 offset = {
        child->x * parent->scale_x, child->y * parent->scale_y, child->z * parent->scale_z};
    glm_quat_rotatev(outer, offset, offset);
    return (tecs_transform3d){parent->x + offset[0], parent->y + offset[1], parent->z + offset[2],
        {turn[0], turn[1], turn[2], turn[3]}, parent->scale_x * child->scale_x,
        parent->scale_y * child->scale_y, parent->scale_z * child->scale_z};
}

void tecs_transform3d_matrix(const tecs_transform3d *transform, float matrix[16])
{
    if (matrix == NULL) {
        return;
    }
    transform = transform != NULL ? transform : &identity;
    versor turn;
    mat4 result;
    tecs_unit_quaternion(transform->rotation, turn);
    glm_quat_mat4(turn, result);
    glm_scale(result, (vec3){transform->scale_x, transform->scale_y, transform->scale_z});
    glm_vec3_copy((vec3){transform->x, transform->y, transform->z}, result[3]);
    memcpy(matrix, result, sizeof result);
}

tecs_quaternion tecs_quaternion_from_angles(float yaw, float pitch, float roll)
{
    versor about_y;
    versor about_x;
    versor about_z;
    glm_quat(about_y, yaw, 0, 1.0F, 0);
    glm_quat(about_x, pitch, 1.0F, 0, 0);
    glm_quat(about_z, roll, 0, 0, 1.0F);
    versor aim;
    versor turn;
    glm_quat_mul(about_y, about_x, aim);
    glm_quat_mul(aim, about_z, turn);
    return (tecs_quaternion){turn[0], turn[1], turn[2], turn[3]};
}

tecs_quaternion tecs_quaternion_facing(tecs_vector3 direction)
{
    float level = hypotf(direction.x, direction.z);
    float yaw = level > 0 ? atan2f(-direction.x, -direction.z) : 0;
    return tecs_quaternion_from_angles(yaw, atan2f(direction.y, level), 0);
}
