/// The settings of the 3D lanes that light a scene.
///
/// Zero is a real value here, so start each from its `_defaults` function.
#ifndef TECS_GFX3D_LANES_H
#define TECS_GFX3D_LANES_H

#include "tecs/gfx/lighting.h"
#include "tecs/gfx/transform3d.h"

TECS_BEGIN_DECLARATIONS

/// A directional light, with three cascades of shadow.
typedef struct tecs_mesh_shadow {
    float scale;            ///< Of the frame's size, for each cascade; up to 4. Fixed at creation.
    float distance;         ///< From the camera, at which shadows end.
    float split_lambda;     ///< From even spacing, at 0, to logarithmic, at 1.
    float split_blend;      ///< The share of a cascade that fades into the next; up to 0.5.
    float depth_padding;    ///< How far towards the light a caster may be from a cascade.
    tecs_vector3 direction; ///< Of the rays.
    float r, g, b;
    float intensity;
    float strength; ///< How much of the light a shadow takes away.
    float bias;     ///< As a share of a cascade's depth.
    float softness; ///< Texels between the nine taps; 0 takes one.
} tecs_mesh_shadow;

/// The shadow atlas of point and spot lights. All of it is fixed at creation.
typedef struct tecs_local_shadows {
    uint32_t capacity; ///< The lights that can cast at once.
    uint32_t size;     ///< Of one face, in texels.
    float bias;        ///< As a share of the light's radius.
    float softness;
} tecs_local_shadows;

/// Its colour is as the screen shows it, like the background's.
typedef struct tecs_mesh_fog {
    float start, finish; ///< Distances from the camera.
    float r, g, b;
} tecs_mesh_fog;

/// Diffuse light on surfaces that face along each axis.
typedef struct tecs_mesh_probe {
    tecs_light_color positive_x, negative_x, positive_y, negative_y, positive_z, negative_z;
    float intensity;
} tecs_mesh_probe;

/// What shiny surfaces reflect, and the sky.
typedef struct tecs_mesh_environment {
    uint32_t size; ///< Of a face, in texels. Fixed at creation.
    float intensity;
    float skybox_intensity; ///< 0 hides the sky.
    float rotation;         ///< About Y.
} tecs_mesh_environment;

/// Ambient occlusion, worked out from the frame's depths.
typedef struct tecs_mesh_ssao {
    float scale;  ///< Of the frame's size; up to 1. Fixed at creation.
    float radius; ///< In world units, like `bias`.
    float bias;
    float intensity;
    float power;
} tecs_mesh_ssao;

TECS_API tecs_mesh_shadow tecs_mesh_shadow_defaults(void);
TECS_API tecs_local_shadows tecs_local_shadows_defaults(void);
TECS_API tecs_mesh_fog tecs_mesh_fog_defaults(void);
TECS_API tecs_mesh_probe tecs_mesh_probe_defaults(void);
TECS_API tecs_mesh_environment tecs_mesh_environment_defaults(void);
TECS_API tecs_mesh_ssao tecs_mesh_ssao_defaults(void);

TECS_API extern const tecs_struct tecs_mesh_shadow_layout;
TECS_API extern const tecs_struct tecs_local_shadows_layout;
TECS_API extern const tecs_struct tecs_mesh_fog_layout;
TECS_API extern const tecs_struct tecs_mesh_probe_layout;
TECS_API extern const tecs_struct tecs_mesh_environment_layout;
TECS_API extern const tecs_struct tecs_mesh_ssao_layout;

TECS_END_DECLARATIONS

#endif
