/// Compresses an image and its mips to BC3.
#include "base/compiler.h"
#include "base/memory.h"
#include "formats/ktx2.h"
#include "formats/levels.h"

#include <math.h>
#include <string.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

enum {
    VALUES = 256,
};

static const uint8_t *pixel_at(const tecs_bitmap *image, uint32_t x, uint32_t y)
{
    size_t row = TECS_MIN(y, image->height - 1);
    size_t column = TECS_MIN(x, image->width - 1);
    return image->rgba + (row * image->width + column) * TECS_BITMAP_PIXEL_SIZE;
}

static void compress_level(const tecs_bitmap *image, uint8_t *blocks)
{
    for (uint32_t top = 0; top < image->height; top += TECS_BC3_BLOCK_SIDE) {
        for (uint32_t left = 0; left < image->width; left += TECS_BC3_BLOCK_SIDE) {
            uint8_t pixels[TECS_BC3_BLOCK_SIDE * TECS_BC3_BLOCK_SIDE][TECS_BITMAP_PIXEL_SIZE];
            for (uint32_t index = 0; index < TECS_COUNT_OF(pixels); index++) {
                memcpy(pixels[index],
                    pixel_at(image, left + index % TECS_BC3_BLOCK_SIDE,
                        top + index / TECS_BC3_BLOCK_SIDE),
                    TECS_BITMAP_PIXEL_SIZE);
            }
            stb_compress_dxt_block(blocks, (const uint8_t *)pixels, 1, STB_DXT_HIGHQUAL);
            blocks += TECS_BC3_BLOCK_SIZE;
        }
    }
}

/// What each stored value stands for, in whole numbers so that every machine averages alike.
typedef struct response {
    uint32_t amounts[VALUES];
} response;

static response response_of(bool is_srgb)
{
    response curve;
    for (uint32_t value = 0; value < VALUES; value++) {
        double amount = value / 255.0;
        if (is_srgb) {
            amount = amount <= 0.04045 ? amount / 12.92 : pow((amount + 0.055) / 1.055, 2.4);
        }
        curve.amounts[value] = (uint32_t)lround(amount * UINT16_MAX);
    }
    return curve;
}

static uint8_t nearest_value(const response *curve, uint32_t amount)
{
    uint32_t value = 0;
    for (uint32_t step = VALUES / 2; step > 0; step /= 2) {
        const uint32_t *next = &curve->amounts[value + step];
        value += next[-1] + next[0] <= 2 * amount ? step : 0;
    }
    return (uint8_t)value;
}

/// The last texel along an odd side takes in three.
static void average(const tecs_bitmap *from, const tecs_bitmap *to, uint32_t x, uint32_t y,
    const response *const curves[TECS_BITMAP_PIXEL_SIZE])
{
    uint32_t across = x + 1 == to->width ? from->width - 2 * x : 2;
    uint32_t down = y + 1 == to->height ? from->height - 2 * y : 2;
    uint32_t count = across * down;
    uint8_t *pixel = to->rgba + ((size_t)y * to->width + x) * TECS_BITMAP_PIXEL_SIZE;
    for (uint32_t channel = 0; channel < TECS_BITMAP_PIXEL_SIZE; channel++) {
        uint32_t sum = 0;
        for (uint32_t index = 0; index < count; index++) {
            const uint8_t *source = pixel_at(from, 2 * x + index % across, 2 * y + index / across);
            sum += curves[channel]->amounts[source[channel]];
        }
        pixel[channel] = nearest_value(curves[channel], sum / TECS_MAX(count, 1U));
    }
}

static tecs_result halve(const tecs_bitmap *from, bool is_srgb, tecs_bitmap *to)
{
    TECS_TRY(tecs_bitmap_allocate(
        to, tecs_level_side(from->width, 1), tecs_level_side(from->height, 1)));
    response color = response_of(is_srgb);
    response alpha = response_of(false);
    const response *const curves[] = {&color, &color, &color, &alpha};
    for (uint32_t y = 0; y < to->height; y++) {
        for (uint32_t x = 0; x < to->width; x++) {
            average(from, to, x, y, curves);
        }
    }
    return TECS_OK;
}

static tecs_result compress_from(
    const tecs_bitmap *image, uint32_t level, bool is_srgb, tecs_asset_texture *texture)
{
    compress_level(image, texture->pixels + tecs_ktx2_level_offset(texture, level));
    if (level + 1 == texture->level_count) {
        return TECS_OK;
    }
    tecs_bitmap half = {0};
    TECS_TRY(halve(image, is_srgb, &half));
    tecs_result result = compress_from(&half, level + 1, is_srgb, texture);
    tecs_free(half.rgba);
    return result;
}

tecs_result tecs_bc3_compress(const tecs_bitmap *image, bool is_srgb, tecs_asset_texture *texture)
{
    *texture = (tecs_asset_texture){.width = image->width,
        .height = image->height,
        .is_bc3 = true,
        .level_count = tecs_full_level_count(image->width, image->height)};
    texture->size = tecs_ktx2_level_offset(texture, texture->level_count);
    texture->pixels = tecs_allocate(texture->size);
    if (texture->pixels == NULL || compress_from(image, 0, is_srgb, texture) != TECS_OK) {
        tecs_free(texture->pixels);
        *texture = (tecs_asset_texture){0};
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}
