/// What the tests of the frame share, on top of those of graphics.
#ifndef TECS_TESTS_RENDER_SUPPORT_H
#define TECS_TESTS_RENDER_SUPPORT_H

#include "gfx/support.h"
#include "tecs/gfx/lighting.h"
#include "tecs/gfx/passes.h"
#include "tecs/gfx/view.h"

int render_tear_down(void **state);
#define RENDER_CASE(name) cmocka_unit_test_setup_teardown(name, gfx_set_up, render_tear_down)

static inline tecs_entity spawn_light(float x, float y, tecs_point_light2d light)
{
    return SPAWN(TECS_VALUE(tecs_transform2d, tecs_transform2d_at(x, y)),
        TECS_VALUE(tecs_point_light2d, light));
}

/// It fills any view, under whatever else is drawn.
static inline tecs_entity spawn_floor(uint32_t color)
{
    return spawn_box(0, -2000, 8000, 8000, color);
}

static inline uint32_t color_of(double red, double green, double blue)
{
    return (uint32_t)lround(255 * fmin(red, 1)) << 16 |
        (uint32_t)lround(255 * fmin(green, 1)) << 8 | (uint32_t)lround(255 * fmin(blue, 1));
}

static inline uint32_t grey(double level)
{
    return color_of(level, level, level);
}

/// The square of 1 - d / radius, for the ground at `x, y` from the light.
static inline double falloff_at(const tecs_point_light2d *light, double x, double y)
{
    return pow(fmax(1 - hypot(hypot(x, y), light->height) / fmax(light->radius, 1), 0), 2);
}

/// What flat ground there takes of the light's colour.
static inline double strength_at(const tecs_point_light2d *light, double x, double y)
{
    double facing = light->height / hypot(hypot(x, y), light->height);
    return light->intensity * falloff_at(light, x, y) * facing;
}

static inline tecs_graph_stats graph_stats(void)
{
    return tecs_renderer_get_stats(renderer).graph;
}

#define assert_graph(pass_count, target_count, pipeline_count)     \
    do {                                                           \
        assert_int_equal(graph_stats().passes, pass_count);        \
        assert_int_equal(graph_stats().targets, target_count);     \
        assert_int_equal(graph_stats().pipelines, pipeline_count); \
    } while (0)

#endif
