/// The texels of a texture that is being registered.
#ifndef TECS_GFX3D_TEXELS_H
#define TECS_GFX3D_TEXELS_H

#include "formats/levels.h"
#include "tecs/gfx3d/material.h"

static inline size_t tecs_level_size(const tecs_texture_desc *desc, uint32_t level)
{
    uint32_t width = tecs_level_side(desc->width, level);
    uint32_t height = tecs_level_side(desc->height, level);
    return tecs_texels_size(width, height, desc->format == TECS_TEXTURE_BC3);
}

/// Writes the texture's first level as an RGBA8 square that is at least as large.
void tecs_texels_stretch(const tecs_texture_desc *desc, uint32_t side, uint8_t *square);

#endif
