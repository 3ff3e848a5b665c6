/// Fits the directional light's cascades to a camera, so that still shadows stay still.
///
/// A cascade is a sphere around its slice of the view, so turning does not change its size, and its
/// centre moves in whole texels.
#include "base/compiler.h"
#include "gfx3d/draw/sight.h"

/// Texels at the edge for snapping, filtering and standing off surfaces.
static const float margin_texels = 4.0F;

static float split_at(const tecs_mesh_shadow *sun, float nearest, float farthest, uint32_t index)
{
    float share = (float)index / TECS_CASCADES;
    return glm_lerp(glm_lerp(nearest, farthest, share), nearest * powf(farthest / nearest, share),
        sun->split_lambda);
}

/// Returns the radius of the least sphere around the view between two depths.
static float enclose(tecs_frustum camera, float start, float end, vec3 center)
{
    float corner = glm_pow2(camera.half_width) + glm_pow2(camera.half_height);
    float depth = fminf((start + end) / 2 * (1.0F + corner), end);
    glm_vec3_copy(camera.eye, center);
    glm_vec3_muladds(camera.forward, depth, center);
    return sqrtf(glm_pow2(end - depth) + end * end * corner);
}

/// `axes` are the map's right and up, and the direction of the rays.
static void place_cascade(
    tecs_mesh_sight *sight, uint32_t index, mat3 axes, vec3 center, vec3 reach, tecs_extent map)
{
    // Depths are snapped too, so that each rounds to the same 16 bits in every frame.
    const double steps[3] = {map.width, map.height, UINT16_MAX};
    vec3 snapped = {0};
    vec4 *matrix = sight->scene.cascades[index];
    glm_mat4_identity(matrix);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double step = 2.0 * reach[axis] / steps[axis];
        double along = round(glm_vec3_dot(center, axes[axis]) / step) * step;
        glm_vec3_muladds(axes[axis], (float)along, snapped);
        double scale = axis < 2 ? 1.0 / reach[axis] : 0.5 / reach[axis];
        for (uint32_t column = 0; column < 3; column++) {
            matrix[column][axis] = (float)(axes[axis][column] * scale);
        }
        matrix[3][axis] = (float)((axis < 2 ? 0 : 0.5) - along * scale);
    }
    sight->cascade_volumes[index] = tecs_box_volume(snapped, axes, reach);
    sight->scene.cascade_texels[index] = 2 * reach[0] / (float)TECS_MIN(map.width, map.height);
}

void tecs_sight_fit_cascades(tecs_mesh_sight *sight, const tecs_mesh_shadow *sun, tecs_extent map)
{
    tecs_scene_uniforms *scene = &sight->scene;
    mat3 axes;
    tecs_quaternion facing = tecs_quaternion_facing(sun->direction);
    tecs_rotate_vector(facing, (vec3){1.0F, 0, 0}, axes[0]);
    tecs_rotate_vector(facing, (vec3){0, 1.0F, 0}, axes[1]);
    tecs_rotate_vector(facing, (vec3){0, 0, -1.0F}, axes[2]);
    glm_vec3_negate_to(axes[2], scene->to_sun);
    glm_vec3_scale((vec3){sun->r, sun->g, sun->b}, sun->intensity, scene->sun_color);
    scene->sun_strength = sun->strength;
    scene->sun_softness = sun->softness;
    scene->sun_bias = sun->bias;

    float margin = (margin_texels + 2 * sun->softness) / (float)TECS_MIN(map.width, map.height);
    float nearest = scene->camera.near_plane;
    float covered_from = nearest;
    for (uint32_t index = 0; index < TECS_CASCADES; index++) {
        float start = split_at(sun, nearest, sun->distance, index);
        float end = split_at(sun, nearest, sun->distance, index + 1);
        vec3 center;
        float radius = enclose(scene->camera, covered_from, end, center) * (1.0F + 2 * margin);
        glm_vec3_muladds(axes[2], -sun->depth_padding / 2, center);
        place_cascade(sight, index, axes, center,
            (vec3){radius, radius, radius + sun->depth_padding / 2}, map);
        covered_from = end - (end - start) * sun->split_blend;
        scene->cascade_ends[index] = end;
        scene->cascade_fades[index] = covered_from;
    }
}
