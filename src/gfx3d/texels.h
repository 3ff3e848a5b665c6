/// The sizes of a texture's levels.
#ifndef TECS_GFX3D_TEXELS_H
#define TECS_GFX3D_TEXELS_H

#include "tecs/gfx3d/material.h"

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

static inline size_t tecs_level_size(const tecs_texture_desc *desc, uint32_t level)
{
    uint32_t width = tecs_level_side(desc->width, level);
    uint32_t height = tecs_level_side(desc->height, level);
    return desc->format == TECS_TEXTURE_BC3
        ? tecs_bc3_blocks_along(width) * tecs_bc3_blocks_along(height) * TECS_BC3_BLOCK_SIZE
        : (size_t)width * height * 4;
}

/// Writes the texture's first level as an RGBA8 square that is at least as large.
void tecs_texels_stretch(const tecs_texture_desc *desc, uint32_t side, uint8_t *square);

#endif
