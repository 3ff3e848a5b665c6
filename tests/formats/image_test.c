/// Decoding PNG and JPEG files that the tests write with the libraries' own encoders.
#include "base/memory.h"
#include "ecs/support.h"
#include "formats/image.h"

#include <png.h>
#include <stdlib.h>
#include <turbojpeg.h>

enum {
    WIDE = 9,
    HIGH = 5,
    FILE_CAPACITY = 1 << 16,
    TRANSPARENT_LEVEL = 1,
};

static uint8_t file[FILE_CAPACITY];
static size_t file_size;

static void append_bytes(png_structp png UNUSED, png_bytep bytes, size_t size)
{
    assert_true(file_size + size <= sizeof file);
    memcpy(file + file_size, bytes, size);
    file_size += size;
}

typedef struct png_kind {
    int type, depth, channels;
} png_kind;

/// Sixteen-bit samples repeat their byte, so that they scale to it exactly.
static int top_level(png_kind kind)
{
    return kind.depth >= 8 ? 255 : (1 << kind.depth) - 1;
}

static int level_at(png_kind kind, int x, int y, int channel)
{
    return (x * 37 + y * 11 + channel * 71) % (top_level(kind) + 1);
}

static void write_png(png_kind kind, int interlace, int width)
{
    file_size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, NULL, append_bytes, NULL);
    png_set_IHDR(png, info, (png_uint_32)width, HIGH, kind.depth, kind.type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_color palette[256];
        for (int index = 0; index < 256; index++) {
            palette[index] = (png_color){(png_byte)index, (png_byte)(255 - index), 7};
        }
        png_set_PLTE(png, info, palette, top_level(kind) + 1);
        png_set_tRNS(png, info, (png_byte[]){255, 0}, TRANSPARENT_LEVEL + 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    static png_byte row[(TECS_BITMAP_MAX_SIDE + 1) * 8];
    int sample_size = kind.depth == 16 ? 2 : 1;
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (int y = 0; y < HIGH; y++) {
            for (int byte = 0; byte < width * kind.channels * sample_size; byte++) {
                int sample = byte / sample_size;
                row[byte] =
                    (png_byte)level_at(kind, sample / kind.channels, y, sample % kind.channels);
            }
            png_write_row(png, row);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static int expected_channel(png_kind kind, int x, int y, int channel)
{
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        int index = level_at(kind, x, y, 0);
        return (int[]){index, 255 - index, 7, index == TRANSPARENT_LEVEL ? 0 : 255}[channel];
    }
    if (channel == 3) {
        return kind.channels % 2 == 0 ? level_at(kind, x, y, kind.channels - 1) : 255;
    }
    return level_at(kind, x, y, kind.channels >= 3 ? channel : 0) * 255 / top_level(kind);
}

static const png_kind rgba_kind = {PNG_COLOR_TYPE_RGBA, 8, 4};

TEST(every_kind_of_png_decodes_to_its_stored_values)
{
    const png_kind kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, 1}, {PNG_COLOR_TYPE_GRAY, 2, 1},
        {PNG_COLOR_TYPE_GRAY, 4, 1}, {PNG_COLOR_TYPE_GRAY, 8, 1}, {PNG_COLOR_TYPE_GRAY, 16, 1},
        {PNG_COLOR_TYPE_PALETTE, 1, 1}, {PNG_COLOR_TYPE_PALETTE, 2, 1},
        {PNG_COLOR_TYPE_PALETTE, 4, 1}, {PNG_COLOR_TYPE_PALETTE, 8, 1}, {PNG_COLOR_TYPE_GA, 8, 2},
        {PNG_COLOR_TYPE_GA, 16, 2}, {PNG_COLOR_TYPE_RGB, 8, 3}, {PNG_COLOR_TYPE_RGB, 16, 3},
        rgba_kind, {PNG_COLOR_TYPE_RGBA, 16, 4}};
    for (size_t index = 0; index < 2 * TECS_COUNT_OF(kinds); index++) {
        png_kind kind = kinds[index / 2];
        write_png(kind, index % 2 == 0 ? PNG_INTERLACE_NONE : PNG_INTERLACE_ADAM7, WIDE);
        tecs_bitmap bitmap;
        assert_ok(tecs_bitmap_decode("a.png", file, file_size, &bitmap));
        assert_true(bitmap.width == WIDE && bitmap.height == HIGH);
        for (int byte = 0; byte < WIDE * HIGH * 4; byte++) {
            assert_int_equal(bitmap.rgba[byte],
                expected_channel(kind, byte / 4 % WIDE, byte / 4 / WIDE, byte % 4));
        }
        tecs_free(bitmap.rgba);
    }
}

static void write_jpeg(const uint8_t color[4], int format, int subsampling, int flags, int width)
{
    static uint8_t pixels[(TECS_BITMAP_MAX_SIDE + 1) * HIGH * 4];
    for (int byte = 0; byte < width * HIGH * 4; byte++) {
        pixels[byte] = color[byte % 4];
    }
    tjhandle encoder = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    assert_int_equal(
        tjCompress2(encoder, pixels, width, 0, HIGH, format, &bytes, &size, subsampling, 95, flags),
        0);
    file_size = 0;
    append_bytes(NULL, bytes, size);
    tjFree(bytes);
    tjDestroy(encoder);
}

static void check_jpeg(const uint8_t expected[4])
{
    tecs_bitmap bitmap;
    assert_ok(tecs_bitmap_decode("a.jpg", file, file_size, &bitmap));
    assert_true(bitmap.width == WIDE && bitmap.height == HIGH);
    for (int byte = 0; byte < WIDE * HIGH * 4; byte++) {
        assert_in_range(abs(bitmap.rgba[byte] - expected[byte % 4]), 0, 2);
    }
    tecs_free(bitmap.rgba);
}

static const uint8_t orange[] = {240, 120, 20, 255};

TEST(colour_grey_progressive_and_cmyk_jpegs_decode)
{
    const uint8_t grey[] = {90, 90, 90, 255};
    write_jpeg(orange, TJPF_RGBA, TJSAMP_420, 0, WIDE);
    check_jpeg(orange);
    write_jpeg(orange, TJPF_RGBA, TJSAMP_444, TJFLAG_PROGRESSIVE, WIDE);
    check_jpeg(orange);
    write_jpeg(grey, TJPF_RGBA, TJSAMP_GRAY, 0, WIDE);
    check_jpeg(grey);
    write_jpeg((uint8_t[]){240, 120, 20, 128}, TJPF_CMYK, TJSAMP_444, 0, WIDE);
    check_jpeg((uint8_t[]){120, 60, 10, 255});
}

static void check_refused(size_t size, tecs_result result, const char *cause)
{
    tecs_bitmap bitmap;
    int64_t live = live_allocations();
    assert_fails(tecs_bitmap_decode("art/hero", file, size, &bitmap), result, cause);
    assert_contains(tecs_last_error(), "'art/hero'");
    assert_null(bitmap.rgba);
    assert_int_equal(live_allocations(), live);
}

TEST(every_truncation_is_refused)
{
    check_refused(0, TECS_ERR_FORMAT, "empty");
    write_png(rgba_kind, PNG_INTERLACE_NONE, WIDE);
    check_refused(3, TECS_ERR_FORMAT, "neither PNG nor JPEG");
    for (size_t size = 4; size < file_size; size++) {
        check_refused(size, TECS_ERR_FORMAT, "cut short");
    }
    write_jpeg(orange, TJPF_RGBA, TJSAMP_420, 0, WIDE);
    for (size_t size = 3; size < file_size; size++) {
        check_refused(size, TECS_ERR_FORMAT, "damaged JPEG");
    }
}

TEST(damaged_pixels_are_refused)
{
    write_png(rgba_kind, PNG_INTERLACE_NONE, WIDE);
    file[file_size - 30] ^= 0x10;
    check_refused(file_size, TECS_ERR_FORMAT, "damaged PNG");
}

TEST(oversized_images_are_refused)
{
    write_png((png_kind){PNG_COLOR_TYPE_GRAY, 1, 1}, PNG_INTERLACE_NONE, TECS_BITMAP_MAX_SIDE + 1);
    check_refused(file_size, TECS_ERR_LIMIT, "8193 by 5 pixels; the limit is 8192");
    write_jpeg(orange, TJPF_RGBA, TJSAMP_420, 0, TECS_BITMAP_MAX_SIDE + 1);
    check_refused(file_size, TECS_ERR_LIMIT, "8193 by 5 pixels; the limit is 8192");
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    write_png(rgba_kind, PNG_INTERLACE_NONE, WIDE);
    int64_t live = live_allocations();
    tecs_result result = TECS_ERR_MEMORY;
    for (int64_t successes = 0; result == TECS_ERR_MEMORY; successes++) {
        fail_allocation_after(successes);
        tecs_bitmap bitmap;
        void *bytes = NULL;
        size_t size = 0;
        result = tecs_bitmap_decode("a.png", file, file_size, &bitmap);
        result = result == TECS_OK ? tecs_png_encode(&bitmap, &bytes, &size) : result;
        tecs_free(bitmap.rgba);
        tecs_free(bytes);
        assert_int_equal(live_allocations(), live);
    }
    assert_ok(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(every_kind_of_png_decodes_to_its_stored_values),
        CASE(colour_grey_progressive_and_cmyk_jpegs_decode), CASE(every_truncation_is_refused),
        CASE(damaged_pixels_are_refused), CASE(oversized_images_are_refused),
        CASE(each_failed_allocation_is_reported_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
