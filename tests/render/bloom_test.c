/// Bloom, against the blur worked out by hand.
#include "render/support.h"

/// The share of a wide band that the blur carries to the pixel this far beyond its edge, from 1.
static double spill_at(int distance)
{
    static const double weights[] = {0.2270270, 0.1945946, 0.1216216, 0.0540541, 0.0162162};
    double sum = 0;
    for (int tap = distance; tap < (int)TECS_COUNT_OF(weights); tap++) {
        sum += weights[tap];
    }
    return sum;
}

/// The targets keep six bits of each value, and each of four writes may round it down.
static void assert_red(int x, double level)
{
    assert_in_range(
        pixel_at(x, 48) >> 16, lround(255 * level * 0.95 - 0.49), lround(255 * level + 1));
}

TEST(light_beyond_white_passes_the_threshold_and_is_blurred_and_added)
{
    tecs_entity band = spawn_box(32, 48, 64, 200, RED);
    open_renderer((tecs_renderer_desc){.options.bloom = {1, 2, 0.5F, 0.25F}});
    assert_ok(tecs_lighting_set_ambient(4, 4, 4));
    draw();
    for (int distance = 1; distance <= 6; distance++) {
        assert_red(63 + distance, 0.25 * 4 * spill_at(distance));
    }
    assert_int_equal(pixel_at(64, 48) & 0xFFFF, 0);

    assert_ok(tecs_lighting_set_ambient(2, 2, 2));
    draw();
    assert_red(64, 0.25 * 2 * 0.5 * spill_at(1));

    assert_ok(tecs_lighting_set_ambient(1.5F, 1.5F, 1.5F));
    draw();
    assert_box(RED, 0, 0, 64, HEIGHT);
    assert_pixel(64, 48, BLACK);

    assert_ok(tecs_lighting_set_ambient(1, 1, 1));
    tecs_bloom bloom = tecs_bloom_default();
    assert_ok(tecs_lighting_set_bloom(&bloom));
    draw();
    assert_red(66, 0.7 * (0.25 * spill_at(1) + 0.75 * spill_at(2)));
    assert_pixel(74, 48, BLACK);

    bloom.scale = 0.25F;
    assert_ok(tecs_lighting_set_bloom(&bloom));
    draw();
    assert_red(74, 0.7 * (0.875 * spill_at(3) + 0.125 * spill_at(4)));

    SET(band, tecs_blend, {TECS_BLEND_ALPHA});
    draw();
    assert_box(RED, 0, 0, 64, HEIGHT);
    assert_pixel(64, 48, BLACK);
}

SUITE(bloom, RENDER_CASE(light_beyond_white_passes_the_threshold_and_is_blurred_and_added));
