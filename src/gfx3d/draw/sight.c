/// Works out a view's volume, and gathers the settings that its shading needs.
#include "gfx3d/draw/sight.h"

#include "gfx3d/texels.h"

static void set_plane(vec4 plane, vec3 normal, vec3 point, float ahead)
{
    glm_vec3_normalize_to(normal, plane);
    plane[3] = -glm_vec3_dot(plane, point) - ahead;
}

tecs_volume tecs_frustum_volume(tecs_frustum frustum)
{
    tecs_volume volume;
    vec3 normal;
    set_plane(volume.planes[0], frustum.forward, frustum.eye, frustum.near_plane);
    glm_vec3_negate_to(frustum.forward, normal);
    set_plane(volume.planes[1], normal, frustum.eye, -frustum.far_plane);
    for (uint32_t side = 0; side < 4; side++) {
        glm_vec3_scale(
            frustum.forward, side < 2 ? frustum.half_width : frustum.half_height, normal);
        glm_vec3_muladds(side < 2 ? frustum.right : frustum.up, side % 2 ? 1.0F : -1.0F, normal);
        set_plane(volume.planes[2 + side], normal, frustum.eye, 0);
    }
    return volume;
}

tecs_volume tecs_box_volume(vec3 center, mat3 axes, vec3 reach)
{
    tecs_volume volume;
    for (uint32_t side = 0; side < TECS_VOLUME_PLANES; side++) {
        vec3 normal;
        glm_vec3_scale(axes[side / 2], side % 2 ? -1.0F : 1.0F, normal);
        set_plane(volume.planes[side], normal, center, -reach[side / 2]);
    }
    return volume;
}

static tecs_frustum frustum_of(const tecs_camera3d *camera, float aspect)
{
    float half_height = tanf(camera->vertical_fov / 2);
    tecs_frustum frustum = {.eye = {camera->x, camera->y, camera->z},
        .near_plane = camera->near_plane,
        .half_width = half_height * aspect,
        .half_height = half_height,
        .far_plane = camera->far_plane};
    tecs_rotate_vector(camera->rotation, (vec3){1.0F, 0, 0}, frustum.right);
    tecs_rotate_vector(camera->rotation, (vec3){0, 1.0F, 0}, frustum.up);
    tecs_rotate_vector(camera->rotation, (vec3){0, 0, -1.0F}, frustum.forward);
    return frustum;
}

static void fill_probe(tecs_scene_uniforms *scene, const tecs_mesh_probe *probe)
{
    const tecs_light_color faces[TECS_CUBE_FACES] = {probe->positive_x, probe->negative_x,
        probe->positive_y, probe->negative_y, probe->positive_z, probe->negative_z};
    for (uint32_t index = 0; index < TECS_CUBE_FACES; index++) {
        tecs_light_color face = faces[index];
        glm_vec3_scale((vec3){face.r, face.g, face.b}, probe->intensity, scene->probe[index]);
    }
}

void tecs_sight_fill(
    tecs_mesh_sight *sight, const tecs_meshes *meshes, const tecs_camera3d *camera, tecs_rect area)
{
    // A lane that is off has zeroes for its settings, which no shader reads.
    const tecs_mesh_fog *fog = &meshes->fog;
    const tecs_mesh_environment *environment = &meshes->environment;
    uint32_t environment_levels = tecs_full_level_count(meshes->environment_size, 1);
    sight->scene = (tecs_scene_uniforms){
        .camera = frustum_of(camera, area.width / area.height),
        .area = {area.x, area.y, area.width, area.height},
        .fog_color = {fog->r, fog->g, fog->b},
        .fog_start = fog->start,
        .fog_rate = 1.0F / fmaxf(fog->finish - fog->start, FLT_EPSILON),
        .light_bias = meshes->light_shadows.bias,
        .light_softness = meshes->light_shadows.softness,
        .light_face = (float)meshes->light_shadows.size,
        .environment_intensity = environment->intensity,
        .sky_intensity = environment->skybox_intensity,
        .environment_turn = {cosf(environment->rotation), sinf(environment->rotation)},
        .ssao_radius = meshes->ssao.radius,
        .ssao_bias = meshes->ssao.bias,
        .ssao_intensity = meshes->ssao.intensity,
        .ssao_power = meshes->ssao.power,
        .environment_last_level = (float)(environment_levels - 1),
    };
    fill_probe(&sight->scene, &meshes->probe);
    sight->volume = tecs_frustum_volume(sight->scene.camera);
    (void)tecs_camera3d_matrix(camera, area.width, area.height, (float *)sight->clip_from_world);
}
