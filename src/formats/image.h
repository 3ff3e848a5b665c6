/// Image files in and out of RGBA8. Values are kept as stored: gamma and profiles are ignored.
#ifndef TECS_FORMATS_IMAGE_H
#define TECS_FORMATS_IMAGE_H

#include "tecs/error.h"

#define TECS_BITMAP_MAX_SIDE 8192U
#define TECS_BITMAP_PIXEL_SIZE 4U

/// Straight alpha, top row first. Free `rgba` with `tecs_free`.
typedef struct tecs_bitmap {
    uint32_t width, height;
    uint8_t *rgba;
} tecs_bitmap;

static inline size_t tecs_bitmap_size(const tecs_bitmap *bitmap)
{
    return (size_t)bitmap->width * bitmap->height * TECS_BITMAP_PIXEL_SIZE;
}

/// Tells PNG from JPEG by content. `name` is for messages. On failure `bitmap` is zeroed.
tecs_result tecs_bitmap_decode(
    const char *name, const void *bytes, size_t size, tecs_bitmap *bitmap);

/// Reads the file and decodes it.
tecs_result tecs_bitmap_load(const char *path, tecs_bitmap *bitmap);

/// Free `*bytes` with `tecs_free`.
tecs_result tecs_png_encode(const tecs_bitmap *bitmap, void **bytes, size_t *size);

/// For the decoders, which leave the name out of messages and any pixels for the caller to free.
tecs_result tecs_bitmap_allocate(tecs_bitmap *bitmap, uint32_t width, uint32_t height);
tecs_result tecs_png_decode(const void *bytes, size_t size, tecs_bitmap *bitmap);
tecs_result tecs_jpeg_decode(const void *bytes, size_t size, tecs_bitmap *bitmap);

#endif
