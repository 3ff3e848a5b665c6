/// Bakes curves and gradients, and reads colours.
#include "gfx2d/particles/effect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANNELS = 4
};

/// Keys of either kind: each is an age followed by `width` numbers.
typedef struct key_list {
    const char *kind;
    const char *bytes;
    uint32_t count;
    uint32_t width;
} key_list;

static float number_of(const key_list *keys, uint32_t key, uint32_t position)
{
    float number;
    memcpy(&number, keys->bytes + ((size_t)key * (keys->width + 1) + position) * sizeof number,
        sizeof number);
    return number;
}

static tecs_result check_keys(const key_list *keys, const void *out)
{
    if (keys->bytes == NULL || keys->count == 0 || out == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a %s needs one key or more", keys->kind);
    }
    bool is_color = keys->width == CHANNELS;
    for (uint32_t key = 0; key < keys->count; key++) {
        for (uint32_t position = 0; position <= keys->width; position++) {
            float number = number_of(keys, key, position);
            bool is_fraction = position == 0 || is_color;
            if (is_fraction ? !(number >= 0.0F && number <= 1.0F) : !isfinite(number)) {
                return tecs_fail(TECS_ERR_ARGUMENT, "%s key %u: its %s has %g; it must be %s",
                    keys->kind, key + 1, position == 0 ? "age" : "value", (double)number,
                    is_fraction ? "from 0 to 1" : "finite");
            }
        }
    }
    return TECS_OK;
}

static void sample(const key_list *keys, float age, float *out)
{
    uint32_t before = UINT32_MAX;
    uint32_t after = UINT32_MAX;
    for (uint32_t key = 0; key < keys->count; key++) {
        float at = number_of(keys, key, 0);
        if (at <= age && (before == UINT32_MAX || at >= number_of(keys, before, 0))) {
            before = key;
        } else if (at > age && (after == UINT32_MAX || at < number_of(keys, after, 0))) {
            after = key;
        }
    }
    before = before != UINT32_MAX ? before : after;
    after = after != UINT32_MAX ? after : before;
    double start = number_of(keys, before, 0);
    double weight = before != after ? (age - start) / (number_of(keys, after, 0) - start) : 0.0;
    for (uint32_t position = 1; position <= keys->width; position++) {
        double from = number_of(keys, before, position);
        out[position - 1] = (float)(from + weight * (number_of(keys, after, position) - from));
    }
}

static tecs_result bake(const key_list *keys, void *out)
{
    TECS_TRY(check_keys(keys, out));
    float samples[TECS_CURVE_SAMPLES * CHANNELS];
    for (size_t index = 0; index < TECS_CURVE_SAMPLES; index++) {
        sample(keys, (float)index / (float)(TECS_CURVE_SAMPLES - 1), samples + index * keys->width);
    }
    memcpy(out, samples, sizeof *samples * TECS_CURVE_SAMPLES * keys->width);
    return TECS_OK;
}

tecs_result tecs_curve_bake(const tecs_curve_key *keys, uint32_t count, tecs_curve *curve)
{
    return bake(&(key_list){"curve", (const char *)keys, count, 1}, curve);
}

tecs_result tecs_gradient_bake(
    const tecs_gradient_key *keys, uint32_t count, tecs_gradient *gradient)
{
    return bake(&(key_list){"gradient", (const char *)keys, count, CHANNELS}, gradient);
}

tecs_tint tecs_tint_from_rgba(uint32_t rgba)
{
    return (tecs_tint){(float)(rgba >> 24) / UINT8_MAX, (float)(rgba >> 16 & 0xFF) / UINT8_MAX,
        (float)(rgba >> 8 & 0xFF) / UINT8_MAX, (float)(rgba & 0xFF) / UINT8_MAX};
}

tecs_result tecs_tint_parse(const char *text, tecs_tint *tint)
{
    size_t digits = text != NULL && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1] != '\0' || tint == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is not a colour like #rrggbb or #rrggbbaa",
            text != NULL ? text : "");
    }
    uint32_t number = (uint32_t)strtoul(text + 1, NULL, 16);
    *tint = tecs_tint_from_rgba(digits == 6 ? number << 8 | 0xFF : number);
    return TECS_OK;
}
