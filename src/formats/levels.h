/// The sizes of a texture's mip levels, as BC3 or RGBA8.
#ifndef TECS_FORMATS_LEVELS_H
#define TECS_FORMATS_LEVELS_H

#include "formats/image.h"

#define TECS_BC3_BLOCK_SIDE 4U
#define TECS_BC3_BLOCK_SIZE 16U

static inline uint32_t tecs_level_side(uint32_t side, uint32_t level)
{
    return side >> level > 0 ? side >> level : 1;
}

/// Of a chain that goes down to one texel.
static inline uint32_t tecs_full_level_count(uint32_t width, uint32_t height)
{
    uint32_t count = 1;
    while ((width | height) >> count != 0) {
        count++;
    }
    return count;
}

static inline size_t tecs_bc3_blocks_along(uint32_t side)
{
    return (side + TECS_BC3_BLOCK_SIDE - 1) / TECS_BC3_BLOCK_SIDE;
}

static inline size_t tecs_texels_size(uint32_t width, uint32_t height, bool is_bc3)
{
    return is_bc3
        ? tecs_bc3_blocks_along(width) * tecs_bc3_blocks_along(height) * TECS_BC3_BLOCK_SIZE
        : (size_t)width * height * TECS_BITMAP_PIXEL_SIZE;
}

#endif
