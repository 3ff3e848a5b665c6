/// The GPU's copy of every resident image, in one texture array.
///
/// An image is cut into tiles that are stored one after another, so images of any size pack with
/// no waste and one draw can show them all. The shader finds the tile of each texel it reads.
#ifndef TECS_GFX2D_ATLAS_H
#define TECS_GFX2D_ATLAS_H

#include "gpu/staging.h"

typedef struct tecs_atlas_space {
    uint32_t first_tile;
    uint32_t tile_count;
} tecs_atlas_space;

/// Zeroed is empty.
typedef struct tecs_atlas {
    tecs_gpu_texture pages;
    tecs_gpu_buffer table; ///< The place and shape of each image, by id.
    uint32_t image_count;  ///< In the table, id 0 included.
    uint32_t features;     ///< What the images need of the shaders.
    TECS_ARRAY(tecs_atlas_space) spaces;
    uint32_t tile_capacity;
    uint32_t tiles_used;
    uint64_t version; ///< Of the image store, when last copied.
    bool is_filled;   ///< False makes the next update send everything.
} tecs_atlas;

/// Stages the images that changed.
tecs_result tecs_atlas_update(tecs_atlas *atlas, tecs_staging *staging);

void tecs_atlas_free(SDL_GPUDevice *device, tecs_atlas *atlas);

#endif
