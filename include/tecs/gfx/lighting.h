/// 2D lights, shadows and bloom. The settings belong to the process, like the layers'.
#ifndef TECS_GFX_LIGHTING_H
#define TECS_GFX_LIGHTING_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// Lights in one view. Those out of view are not counted.
#define TECS_MAX_LIGHTS 4096U

/// "PointLight2D": a light above the entity's position in the world. It brings a `Transform2D`.
typedef struct tecs_point_light2d {
    float height; ///< Above the ground, in world units; 64.
    float radius; ///< Where it has faded to nothing; 256. Below 1 acts as 1.
    float r, g, b;
    float intensity;
} tecs_point_light2d;

/// "Occluder2D": the entity's outline blocks point lights.
typedef struct tecs_occluder2d {
    float height; ///< From 0 to 1, as a fraction of the shadows' `height`; 1.
} tecs_occluder2d;

/// "DropShadow2D": the entity stands upright, and lays its outline on the ground away from lights.
typedef struct tecs_drop_shadow2d {
    float height; ///< How tall it stands, as a multiple of its drawn height; 1.
} tecs_drop_shadow2d;

TECS_ENGINE_COMPONENT_(tecs_point_light2d);
TECS_ENGINE_COMPONENT_(tecs_occluder2d);
TECS_ENGINE_COMPONENT_(tecs_drop_shadow2d);

typedef struct tecs_light_color {
    float r, g, b; ///< Each 0 or more.
} tecs_light_color;

/// The light that reaches everything; at first white.
TECS_API tecs_result tecs_lighting_set_ambient(float r, float g, float b);
TECS_API tecs_light_color tecs_lighting_ambient(void);

/// Zeroes are not the default: start from `tecs_shadows_default`. Lengths are in world units.
typedef struct tecs_shadows {
    uint32_t steps;     ///< The most samples between a pixel and a light, from 4 to 256.
    float margin;       ///< How far outside the view a caster still counts.
    float height;       ///< Of an occluder whose own height is 1.
    float drop_opacity; ///< From 0 to 1.
    float drop_length;  ///< The longest that a drop shadow gets.
} tecs_shadows;

TECS_API tecs_shadows tecs_shadows_default(void);

/// Null turns shadows off, as they are at first.
TECS_API tecs_result tecs_lighting_set_shadows(const tecs_shadows *shadows);

/// Whether shadows are on. If so, and `shadows` is not null, it gets the settings.
TECS_API bool tecs_lighting_shadows(tecs_shadows *shadows);

/// Zeroes are not the default: start from `tecs_bloom_default`.
typedef struct tecs_bloom {
    float scale;     ///< Of the blurred targets against the frame. Smaller spreads further.
    float threshold; ///< What a pixel's brightest channel must pass.
    float knee;      ///< The glow fades in from this far below the threshold to as far above.
    float intensity;
} tecs_bloom;

TECS_API tecs_bloom tecs_bloom_default(void);

/// Null turns bloom off, as it is at first.
TECS_API tecs_result tecs_lighting_set_bloom(const tecs_bloom *bloom);

/// Whether bloom is on. If so, and `bloom` is not null, it gets the settings.
TECS_API bool tecs_lighting_bloom(tecs_bloom *bloom);

/// White ambient light, no shadows and no bloom.
TECS_API void tecs_lighting_reset(void);

TECS_API extern const tecs_struct tecs_light_color_layout;
TECS_API extern const tecs_struct tecs_shadows_layout;
TECS_API extern const tecs_struct tecs_bloom_layout;

TECS_END_DECLARATIONS

#endif
