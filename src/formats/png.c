/// Reads and writes PNG through libpng.
#include "formats/image.h"

#include "base/array.h"

#include <png.h>
#include <string.h>

enum {
    OPAQUE_ALPHA = 0xFF,
    BITS_PER_CHANNEL = 8,
    /// Screenshots are taken while a game runs, so speed counts for more than size.
    COMPRESSION_LEVEL = 3,
};

/// What libpng's callbacks share. It lives outside the functions that call `setjmp`.
typedef struct codec {
    const uint8_t *input;
    size_t input_left;
    TECS_ARRAY(uint8_t) output;
    bool out_of_memory;
} codec;

static void on_error(png_structp png, png_const_charp message)
{
    const codec *state = png_get_error_ptr(png);
    if (state->out_of_memory) {
        (void)tecs_fail(TECS_ERR_MEMORY, "out of memory");
    } else {
        (void)tecs_fail(TECS_ERR_FORMAT, "damaged PNG: %s", message);
    }
    png_longjmp(png, 1);
}

/// Warnings are about chunks that do not affect the pixels.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    codec *state = png_get_mem_ptr(png);
    void *memory = tecs_allocate(size);
    state->out_of_memory |= memory == NULL;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    tecs_free(memory);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    codec *state = png_get_io_ptr(png);
    if (size > state->input_left) {
        png_error(png, "the file is cut short");
    }
    memcpy(bytes, state->input, size);
    state->input += size;
    state->input_left -= size;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size)
{
    codec *state = png_get_io_ptr(png);
    if (!tecs_array_reserve(&state->output, state->output.count + size)) {
        state->out_of_memory = true;
        png_error(png, "out of memory");
    }
    memcpy(state->output.items + state->output.count, bytes, size);
    state->output.count += (uint32_t)size;
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static png_bytep row_of(const tecs_bitmap *bitmap, uint32_t row)
{
    return bitmap->rgba + (size_t)row * bitmap->width * TECS_BITMAP_PIXEL_SIZE;
}

static tecs_result read_image(png_structp png, png_infop info, tecs_bitmap *bitmap)
{
    // Our own limit is lower, and its message is clearer.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips text and profiles unread, so that a compressed one cannot exhaust memory.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    TECS_TRY(tecs_bitmap_allocate(
        bitmap, png_get_image_width(png, info), png_get_image_height(png, info)));

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, OPAQUE_ALPHA, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t row = 0; row < bitmap->height; row++) {
            png_read_row(png, row_of(bitmap, row), NULL);
        }
    }
    png_read_end(png, NULL);
    return TECS_OK;
}

static tecs_result read_guarded(png_structp png, png_infop info, tecs_bitmap *bitmap)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return tecs_last_result();
    }
    return read_image(png, info, bitmap);
}

tecs_result tecs_png_decode(const void *bytes, size_t size, tecs_bitmap *bitmap)
{
    codec state = {.input = bytes, .input_left = size};
    png_structp png = png_create_read_struct_2(
        PNG_LIBPNG_VER_STRING, &state, on_error, on_warning, &state, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &state, read_bytes);
    tecs_result result = info != NULL ? read_guarded(png, info, bitmap) : TECS_ERR_MEMORY;
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}

static void write_image(png_structp png, png_infop info, const tecs_bitmap *bitmap)
{
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, info, bitmap->width, bitmap->height, BITS_PER_CHANNEL, PNG_COLOR_TYPE_RGBA,
        PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (uint32_t row = 0; row < bitmap->height; row++) {
        png_write_row(png, row_of(bitmap, row));
    }
    png_write_end(png, NULL);
}

static tecs_result write_guarded(png_structp png, png_infop info, const tecs_bitmap *bitmap)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return tecs_last_result();
    }
    write_image(png, info, bitmap);
    return TECS_OK;
}

tecs_result tecs_png_encode(const tecs_bitmap *bitmap, void **bytes, size_t *size)
{
    codec state = {0};
    png_structp png = png_create_write_struct_2(
        PNG_LIBPNG_VER_STRING, &state, on_error, on_warning, &state, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &state, write_bytes, flush_nothing);
    tecs_result result = info != NULL ? write_guarded(png, info, bitmap) : TECS_ERR_MEMORY;
    png_destroy_write_struct(&png, &info);
    if (result != TECS_OK) {
        tecs_array_free(&state.output);
    }
    *bytes = state.output.items;
    *size = state.output.count;
    return result;
}
