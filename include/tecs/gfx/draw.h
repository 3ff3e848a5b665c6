/// The components of a drawn quad.
///
/// An entity draws when it has `Transform2D`, `Tint` and the tag `Renderable2D`. `Sprite`,
/// `Material` and `Size2D` each bring those three along. The quad's size is the transform's scale
/// times `Size2D`, or without that the sprite's region in pixels, or else 1 by 1.
///
///     TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(64, 64)),
///         TECS_VALUE(tecs_sprite, tecs_sprite_of(tecs_image_load("ship.png", NULL))));
#ifndef TECS_GFX_DRAW_H
#define TECS_GFX_DRAW_H

#include "tecs/gfx/image.h"
#include "tecs/gfx/material.h"

TECS_BEGIN_DECLARATIONS

/// "Sprite": a region of an image, in fractions of it, that multiplies the tint. An image that is
/// not resident is opaque white. Zeroes are not the default: start from `tecs_sprite_of`.
typedef struct tecs_sprite {
    tecs_image image;
    float u0, v0, u1, v1;
} tecs_sprite;

/// "Material": the shape of the quad. `param` is from 0 to 1, by default 0.25.
typedef struct tecs_material {
    uint32_t id; ///< From `tecs_material_id`. 0 is "textured".
    float param;
} tecs_material;

/// "Size2D": world units before scaling, by default 1 by 1.
typedef struct tecs_size2d {
    float width, height;
} tecs_size2d;

/// "Pivot": the point that sits at the position and about which the quad turns, in fractions from
/// its top left. The default is the centre.
typedef struct tecs_pivot {
    float x, y;
    uint32_t slice; ///< From `tecs_sheet_pivot_of`: under an `Animation`, it follows this slice.
} tecs_pivot;

/// "Flash": mixes the drawn colour towards this one, by default white.
typedef struct tecs_flash {
    float r, g, b;
    float amount;
} tecs_flash;

/// "Clip": the region from `tecs_clip_set_region` outside which nothing is drawn. 0 is unclipped.
typedef struct tecs_clip {
    uint32_t index;
} tecs_clip;

typedef enum tecs_blend_mode {
    TECS_BLEND_ALPHA,
    TECS_BLEND_ADD,
    TECS_BLEND_MULTIPLY,
} tecs_blend_mode;

/// "Blend": blends the quad whatever its alpha, which gives images and shapes soft edges.
typedef struct tecs_blend {
    tecs_blend_mode mode;
} tecs_blend;

/// "Parallax": multiplies the camera's position for this entity, on top of its layer's factor.
/// The default is 1, 1.
typedef struct tecs_parallax {
    float x, y;
} tecs_parallax;

/// The whole image.
static inline tecs_sprite tecs_sprite_of(tecs_image image)
{
    tecs_sprite sprite = {image, 0.0F, 0.0F, 1.0F, 1.0F};
    return sprite;
}

TECS_ENGINE_COMPONENT_(tecs_renderable2d); ///< Tag "Renderable2D".
TECS_ENGINE_COMPONENT_(tecs_sprite);
TECS_ENGINE_COMPONENT_(tecs_material);
TECS_ENGINE_COMPONENT_(tecs_size2d);
TECS_ENGINE_COMPONENT_(tecs_pivot);
TECS_ENGINE_COMPONENT_(tecs_flash);
TECS_ENGINE_COMPONENT_(tecs_clip);
TECS_ENGINE_COMPONENT_(tecs_blend);
TECS_ENGINE_COMPONENT_(tecs_parallax);
/// Tag "RoundCorners": the corners of the material "rounded" stay circular however the quad is
/// stretched. Their radius is the parameter times the shorter side.
TECS_ENGINE_COMPONENT_(tecs_round_corners);

/// Registers every graphics component, so that each can be found by name, and adds the system that
/// keeps `PreviousTransform2D`. It needs no GPU. An application does this for its world.
TECS_API tecs_result tecs_gfx_install(tecs_world *world);

TECS_END_DECLARATIONS

#endif
