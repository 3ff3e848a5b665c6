/// Layers: what covers what, and how positions reach the screen. A higher layer always covers a
/// lower one. The settings belong to the process.
#ifndef TECS_GFX_LAYER_H
#define TECS_GFX_LAYER_H

#include "tecs/gfx/camera.h"

TECS_BEGIN_DECLARATIONS

/// Layers are numbered from 1 to this. A transform's layer above it acts as it.
#define TECS_MAX_LAYERS 16

/// What is nearer within a layer. Among equals, the entity spawned later is on top.
typedef enum tecs_layer_sort {
    TECS_SORT_TOPDOWN,   ///< 0.7 of z and 0.3 of y, each as a fraction of its extent.
    TECS_SORT_Z,         ///< Higher z.
    TECS_SORT_ISOMETRIC, ///< x, y and z alike.
} tecs_layer_sort;

/// Zeroes are not the default: start from `tecs_layer_sorted`.
typedef struct tecs_layer_desc {
    tecs_layer_sort sort;
    bool screen_space;   ///< Positions are target pixels.
    bool virtual_coords; ///< Positions are within the virtual size. Not with `screen_space`.
    bool ignore_zoom;
    float parallax; ///< Multiplies the camera's position: 1 follows it and 0 stays put.
    bool unlit;
    bool overlay;       ///< Always blended, and so drawn last.
    bool behind_meshes; ///< Meshes cover it, and so every layer under it.
} tecs_layer_desc;

static inline tecs_layer_desc tecs_layer_sorted(tecs_layer_sort sort)
{
    tecs_layer_desc desc = {sort, false, false, false, 1.0F, false, false, false};
    return desc;
}

TECS_API tecs_result tecs_layer_configure(int32_t layer, const tecs_layer_desc *desc);
TECS_API tecs_result tecs_layer_describe(int32_t layer, tecs_layer_desc *desc);

/// Sorting tells z apart from 0 to `max_z`, and x and y within `half` of the origin. Both are above
/// 0; at first 1000 and 10000.
TECS_API tecs_result tecs_layers_set_extents(float max_z, float half);

/// The space of `virtual_coords` layers; at first 1920 by 1080, stretched. `fit` is
/// `TECS_FIT_STRETCH` or `TECS_FIT_LETTERBOX`.
TECS_API tecs_result tecs_layers_set_virtual_size(float width, float height, tecs_fit fit);

/// Puts every layer, the extents and the virtual size back as they were at first.
TECS_API void tecs_layers_reset(void);

/// From 0 to 1; smaller is nearer. Here and below, a layer out of range acts as the closest one.
TECS_API double tecs_layer_depth_of(int32_t layer, float z, float x, float y);

/// The pixel that `point` on `layer` is drawn to, in a target of this size.
TECS_API tecs_point tecs_layer_place(
    int32_t layer, tecs_point point, const tecs_camera2d *camera, float width, float height);

TECS_API extern const tecs_struct tecs_layer_desc_layout;

TECS_END_DECLARATIONS

#endif
