/// Reads JPEG through libjpeg-turbo.
#include "formats/image.h"

#include <turbojpeg.h>

enum {
    FULL = 255
};

static tecs_result fail_damaged(tjhandle decoder)
{
    return tecs_fail(TECS_ERR_FORMAT, "damaged JPEG: %s", tjGetErrorStr2(decoder));
}

/// JPEG files store the four inks inverted.
static void convert_inks(tecs_bitmap *bitmap)
{
    uint8_t *end = bitmap->rgba + tecs_bitmap_size(bitmap);
    for (uint8_t *pixel = bitmap->rgba; pixel < end; pixel += TECS_BITMAP_PIXEL_SIZE) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + FULL / 2) / FULL);
        }
        pixel[3] = FULL;
    }
}

static tecs_result read_image(tjhandle decoder, const void *bytes, size_t size, tecs_bitmap *bitmap)
{
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int space = 0;
    if (tjDecompressHeader3(decoder, bytes, size, &width, &height, &subsampling, &space) != 0) {
        return fail_damaged(decoder);
    }
    // The library takes a file that ends early for one that holds only tables.
    if (width == 0 || height == 0) {
        return tecs_fail(TECS_ERR_FORMAT, "damaged JPEG: the file ends before its image");
    }
    TECS_TRY(tecs_bitmap_allocate(bitmap, (uint32_t)width, (uint32_t)height));

    bool has_inks = space == TJCS_CMYK || space == TJCS_YCCK;
    // A cut-off file is only a warning to the library, which would fill the rest with grey.
    int flags = TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS;
    if (tjDecompress2(decoder, bytes, size, bitmap->rgba, width, 0, height,
            has_inks ? TJPF_CMYK : TJPF_RGBA, flags) != 0) {
        return fail_damaged(decoder);
    }
    if (has_inks) {
        convert_inks(bitmap);
    }
    return TECS_OK;
}

tecs_result tecs_jpeg_decode(const void *bytes, size_t size, tecs_bitmap *bitmap)
{
    tjhandle decoder = tjInitDecompress();
    if (decoder == NULL) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    tecs_result result = read_image(decoder, bytes, size, bitmap);
    (void)tjDestroy(decoder);
    return result;
}
