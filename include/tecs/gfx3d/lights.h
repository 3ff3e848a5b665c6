/// Point and spot lights, which `Transform3D` poses. They shine only with the option `lights`.
///
/// Light falls with the square of distance and fades to nothing at `radius`, as in glTF.
#ifndef TECS_GFX3D_LIGHTS_H
#define TECS_GFX3D_LIGHTS_H

#include "tecs/gfx/transform3d.h"

TECS_BEGIN_DECLARATIONS

/// Beyond this many, those with the highest entity ids are ignored.
#define TECS_MAX_LIGHTS_3D 4096U

/// A flag. The flagged lights with the lowest entity ids get the rows of the shadow atlas.
#define TECS_LIGHT_CASTS_SHADOWS 1U

/// "PointLight3D".
typedef struct tecs_point_light3d {
    float radius; ///< Above 0; by default 10.
    float r, g, b;
    float intensity;
    uint32_t flags;
} tecs_point_light3d;

/// "SpotLight3D": it shines down its own -Z.
typedef struct tecs_spot_light3d {
    float radius;
    float inner_angle, outer_angle; ///< From the axis: 0 <= inner <= outer < pi / 2.
    float r, g, b;
    float intensity;
    uint32_t flags;
} tecs_spot_light3d;

TECS_ENGINE_COMPONENT_(tecs_point_light3d);
TECS_ENGINE_COMPONENT_(tecs_spot_light3d);

TECS_END_DECLARATIONS

#endif
