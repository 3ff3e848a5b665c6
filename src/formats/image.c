/// Picks the decoder for an image file.
#include "formats/image.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/memory.h"

#include <string.h>

/// The largest image as a PNG of 16-bit channels that did not compress, and as much again.
#define LARGEST_FILE ((size_t)1 << 30)

tecs_result tecs_bitmap_allocate(tecs_bitmap *bitmap, uint32_t width, uint32_t height)
{
    if (width > TECS_BITMAP_MAX_SIDE || height > TECS_BITMAP_MAX_SIDE) {
        return tecs_fail(TECS_ERR_LIMIT, "it is %u by %u pixels; the limit is %u a side", width,
            height, TECS_BITMAP_MAX_SIDE);
    }
    bitmap->width = width;
    bitmap->height = height;
    bitmap->rgba = tecs_allocate(tecs_bitmap_size(bitmap));
    return bitmap->rgba != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result decode(const void *bytes, size_t size, tecs_bitmap *bitmap)
{
    if (tecs_bytes_start_with(bytes, size, "\x89PNG")) {
        return tecs_png_decode(bytes, size, bitmap);
    }
    if (tecs_bytes_start_with(bytes, size, "\xFF\xD8\xFF")) {
        return tecs_jpeg_decode(bytes, size, bitmap);
    }
    return tecs_fail(TECS_ERR_FORMAT, size == 0 ? "it is empty" : "it is neither PNG nor JPEG");
}

tecs_result tecs_bitmap_decode(
    const char *name, const void *bytes, size_t size, tecs_bitmap *bitmap)
{
    *bitmap = (tecs_bitmap){0};
    tecs_result result = decode(bytes, size, bitmap);
    if (result == TECS_OK) {
        return TECS_OK;
    }
    tecs_free(bitmap->rgba);
    *bitmap = (tecs_bitmap){0};
    return tecs_fail(result, "cannot decode image '%s': %s", name, tecs_last_error());
}

tecs_result tecs_bitmap_load(const char *path, tecs_bitmap *bitmap)
{
    *bitmap = (tecs_bitmap){0};
    tecs_file_contents file;
    TECS_TRY(tecs_file_read(path, LARGEST_FILE, &file));
    tecs_result result = tecs_bitmap_decode(path, file.bytes, file.size, bitmap);
    tecs_free(file.bytes);
    return result;
}
