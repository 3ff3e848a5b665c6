/// The layers and clips as the shaders take them.
#ifndef TECS_GFX2D_VIEW_H
#define TECS_GFX2D_VIEW_H

#include "tecs/gfx/clip.h"
#include "tecs/gfx/layer.h"

/// A position is drawn at `offset + axes * (position - camera)`.
typedef struct tecs_placement {
    tecs_point right, down; ///< The axes.
    tecs_point offset;
    tecs_point camera;
} tecs_placement;

typedef struct tecs_layers_view {
    tecs_placement placements[TECS_MAX_LAYERS];
    uint32_t sorts;    ///< Two bits for each layer.
    uint16_t overlays; ///< One bit for each.
    uint16_t unlit;
    float max_z;
    float half;
} tecs_layers_view;

/// With a null `camera`, positions on camera layers are pixels.
void tecs_layers_fill_view(tecs_layers_view *view, const tecs_camera2d *camera, tecs_extent target);

/// A bit for each layer whose content is in the world, and so may cast shadows.
uint32_t tecs_layers_in_world(void);

/// The pixels from `left, top` up to but not including `right, bottom`.
typedef struct tecs_clip_pixels {
    uint16_t left, top, right, bottom;
} tecs_clip_pixels;

/// Element 0, which is no region, is unbounded.
void tecs_clips_fill_view(tecs_clip_pixels clips[TECS_MAX_CLIPS + 1]);

#endif
