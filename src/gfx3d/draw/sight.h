/// What a camera or a light sees.
#ifndef TECS_GFX3D_DRAW_SIGHT_H
#define TECS_GFX3D_DRAW_SIGHT_H

#include "gfx3d/state.h"
#include "scene/space.h"

#define TECS_VOLUME_PLANES 6U

/// Its planes face inwards, and the first is the near one.
typedef struct tecs_volume {
    vec4 planes[TECS_VOLUME_PLANES];
} tecs_volume;

/// A pyramid. Its layout starts the uniforms of mesh_scene.glsl.
typedef struct tecs_frustum {
    vec3 eye;
    float near_plane;
    vec3 right;
    float half_width; ///< At a depth of 1.
    vec3 up;
    float half_height;
    vec3 forward;
    float far_plane;
} tecs_frustum;

/// The uniforms of mesh_scene.glsl.
typedef struct tecs_scene_uniforms {
    tecs_frustum camera;
    vec4 area;
    tecs_light_color ambient;
    uint32_t light_count;

    vec3 to_sun;
    float sun_strength;
    vec3 sun_color;
    float sun_softness;
    vec3 cascade_ends;
    float sun_bias;
    vec4 cascade_fades;
    vec4 cascade_texels;
    mat4 cascades[TECS_CASCADES];

    vec3 fog_color;
    float fog_start;
    float fog_rate;
    float light_bias;
    float light_softness;
    float light_face;
    vec4 probe[TECS_CUBE_FACES];
    float environment_intensity;
    float sky_intensity;
    vec2 environment_turn;
    float ssao_radius;
    float ssao_bias;
    float ssao_intensity;
    float ssao_power;
    vec2 ssao_scale;
    vec2 blur_step;
    float environment_last_level;
    vec3 padding;
} tecs_scene_uniforms;

typedef struct tecs_mesh_sight {
    tecs_scene_uniforms scene;
    mat4 clip_from_world;
    tecs_volume volume;
    tecs_volume cascade_volumes[TECS_CASCADES];
} tecs_mesh_sight;

tecs_volume tecs_frustum_volume(tecs_frustum frustum);

/// A box that reaches `reach` to each side of `center`, along the three axes.
tecs_volume tecs_box_volume(vec3 center, mat3 axes, vec3 reach);

/// Fills in all but the cascades and what SSAO takes from its targets. The camera is a good one.
void tecs_sight_fill(
    tecs_mesh_sight *sight, const tecs_meshes *meshes, const tecs_camera3d *camera, tecs_rect area);

/// Fits the cascades to the camera, for maps of this size.
void tecs_sight_fit_cascades(tecs_mesh_sight *sight, const tecs_mesh_shadow *sun, tecs_extent map);

#endif
