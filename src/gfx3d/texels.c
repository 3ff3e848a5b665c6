/// Stretches a texture, for when there are more sizes than texture arrays.
#include "gfx3d/texels.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

enum {
    BYTE_BITS = 8,
    OPAQUE = 255,
    ALPHA_CODE_BITS = 3,
    ALPHA_CODE_MASK = 7,
    COLOR_ENDS_AT = 8,
    COLOR_CODES_AT = 12,
};

static uint32_t little_endian_16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << BYTE_BITS;
}

static float bc3_alpha(const uint8_t *block, uint32_t texel)
{
    uint32_t bit = texel * ALPHA_CODE_BITS;
    uint32_t code =
        little_endian_16(block + 2 + bit / BYTE_BITS) >> bit % BYTE_BITS & ALPHA_CODE_MASK;
    // When the ends ascend, the last two codes stand for clear and opaque.
    uint32_t steps = block[0] > block[1] ? ALPHA_CODE_MASK : ALPHA_CODE_MASK - 2;
    if (code < 2) {
        return block[code];
    }
    if (code > steps) {
        return code == ALPHA_CODE_MASK ? OPAQUE : 0;
    }
    return (float)block[0] + (float)(block[1] - block[0]) * (float)(code - 1) / (float)steps;
}

static void bc3_texel(const tecs_texture_desc *desc, uint32_t x, uint32_t y, float rgba[4])
{
    static const float shares[] = {0, 1.0F, 1.0F / 3.0F, 2.0F / 3.0F};
    static const uint32_t shifts[] = {11, 5, 0};
    static const uint32_t masks[] = {31, 63, 31};
    size_t place = y / 4 * tecs_bc3_blocks_along(desc->width) + x / 4;
    const uint8_t *block = (const uint8_t *)desc->pixels + place * TECS_BC3_BLOCK_SIZE;
    float share = shares[block[COLOR_CODES_AT + y % 4] >> x % 4 * 2 & 3U];
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t first = little_endian_16(block + COLOR_ENDS_AT) >> shifts[channel];
        uint32_t second = little_endian_16(block + COLOR_ENDS_AT + 2) >> shifts[channel];
        float mixed = (float)(first & masks[channel]) * (1.0F - share) +
            (float)(second & masks[channel]) * share;
        rgba[channel] = mixed * OPAQUE / (float)masks[channel];
    }
    rgba[3] = bc3_alpha(block, y % 4 * 4 + x % 4);
}

static void read_texel(const tecs_texture_desc *desc, uint32_t x, uint32_t y, float rgba[4])
{
    if (desc->format == TECS_TEXTURE_BC3) {
        bc3_texel(desc, x, y, rgba);
        return;
    }
    const uint8_t *texel = (const uint8_t *)desc->pixels + ((size_t)y * desc->width + x) * 4;
    for (uint32_t channel = 0; channel < 4; channel++) {
        rgba[channel] = texel[channel];
    }
}

/// The two texels along one axis that a stretched one lies between.
typedef struct taps {
    uint32_t places[2];
    float weights[2];
} taps;

static taps taps_at(const tecs_texture_desc *desc, bool is_across, uint32_t place, uint32_t side)
{
    uint32_t length = is_across ? desc->width : desc->height;
    float center = ((float)place + 0.5F) * (float)length / (float)side;
    // One more than the position, which keeps it above 0.
    float shifted = desc->filter == TECS_TEXTURE_NEAREST ? floorf(center) + 1.0F : center + 0.5F;
    uint32_t after = (uint32_t)shifted;
    float share = shifted - (float)after;
    if ((is_across ? desc->wrap_u : desc->wrap_v) == TECS_WRAP_REPEAT) {
        return (taps){{(after + length - 1) % length, after % length}, {1.0F - share, share}};
    }
    return (taps){{TECS_MAX(after, 1U) - 1, TECS_MIN(after, length - 1)}, {1.0F - share, share}};
}

void tecs_texels_stretch(const tecs_texture_desc *desc, uint32_t side, uint8_t *square)
{
    for (uint32_t y = 0; y < side; y++) {
        taps down = taps_at(desc, false, y, side);
        for (uint32_t x = 0; x < side; x++) {
            taps across = taps_at(desc, true, x, side);
            float total[4] = {0};
            for (uint32_t tap = 0; tap < 4; tap++) {
                float texel[4];
                read_texel(desc, across.places[tap % 2], down.places[tap / 2], texel);
                for (uint32_t channel = 0; channel < 4; channel++) {
                    total[channel] +=
                        texel[channel] * across.weights[tap % 2] * down.weights[tap / 2];
                }
            }
            for (uint32_t channel = 0; channel < 4; channel++) {
                *square++ = (uint8_t)lrintf(total[channel]);
            }
        }
    }
}
