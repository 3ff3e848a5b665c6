/// KTX2 files that hold one flat texture, as BC3 or RGBA8.
#ifndef TECS_FORMATS_KTX2_H
#define TECS_FORMATS_KTX2_H

#include "formats/image.h"
#include "tecs/buffer.h"
#include "tecs/gfx/texture_data.h"

bool tecs_is_ktx2(const void *bytes, size_t size);

/// `name` is for messages. Free `pixels` with `tecs_free`. On failure `texture` is zeroed.
tecs_result tecs_ktx2_decode(
    const char *name, const void *bytes, size_t size, tecs_asset_texture *texture);

/// Appends a file of a BC3 texture to `output`.
tecs_result tecs_ktx2_encode(const tecs_asset_texture *texture, bool is_srgb, tecs_buffer *output);

/// Compresses the image and each of its mips. Those of sRGB colour are averaged as light.
tecs_result tecs_bc3_compress(const tecs_bitmap *image, bool is_srgb, tecs_asset_texture *texture);

/// The size of the levels before `level`.
size_t tecs_ktx2_level_offset(const tecs_asset_texture *texture, uint32_t level);

#endif
