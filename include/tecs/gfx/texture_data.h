/// A KTX2 texture as it was read. It is the value of the asset kind "texture".
#ifndef TECS_GFX_TEXTURE_DATA_H
#define TECS_GFX_TEXTURE_DATA_H

#include "tecs/api.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_asset_texture {
    uint32_t width, height;
    bool is_bc3;          ///< Otherwise RGBA8, of which only the largest level is kept.
    uint32_t level_count; ///< They lie one after another, the largest first.
    uint8_t *pixels;
    size_t size;
} tecs_asset_texture;

TECS_END_DECLARATIONS

#endif
