/// Whole frames of a lit floor, under many small lights and under few.
#include "gfx2d/gfx2d.h"
#include "tecs/gfx/lighting.h"

#include <math.h>

enum {
    MANY_LIGHTS = 1024,
    FEW_LIGHTS = 16,
    FRAMES = 3,
};

/// The many light about two and a half windows' worth of pixels between them.
static const tecs_point_light2d lamp = {12.0F, 30.0F, 1.0F, 0.8F, 0.5F, 2.0F};

typedef struct lit_stage {
    tecs_app *app;
    tecs_entity lights[MANY_LIGHTS];
} lit_stage;

typedef struct side {
    lit_stage *stage;
    uint32_t count;
} side;

/// Steps by two irrational fractions of the window, which covers it evenly in no regular order.
static tecs_transform2d place_of(uint32_t index)
{
    double step = index + 1;
    return (tecs_transform2d){(float)(STAGE_WIDTH * fmod(step * 0.7548776662466927, 1)),
        (float)(STAGE_HEIGHT * fmod(step * 0.5698402909980532, 1)), 0, 1, 0, 1, 1};
}

static void place_lights(void *state)
{
    const side *work = state;
    tecs_world *world = tecs_app_world(work->stage->app);
    tecs_entity *lights = work->stage->lights;
    for (uint32_t index = 0; index < MANY_LIGHTS; index++) {
        if (index < work->count && lights[index] == 0) {
            lights[index] = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, place_of(index)),
                TECS_VALUE(tecs_point_light2d, lamp));
        } else if (index >= work->count && lights[index] != 0) {
            bench_ok(tecs_despawn(world, lights[index]));
            lights[index] = 0;
        }
    }
    (void)bench_stage_frame(work->stage->app);
}

static void draw_frames(void *state)
{
    const side *work = state;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        (void)bench_stage_frame(work->stage->app);
    }
}

static void check_lights(void *state)
{
    const side *work = state;
    tecs_renderer *renderer = tecs_app_renderer(work->stage->app);
    tecs_light_stats stats = tecs_renderer_get_stats(renderer).lights;
    bench_require(stats.count == work->count && stats.tile_overflows == 0, "every light counts");
    tecs_pixels picture;
    bench_ok(tecs_renderer_read_pixels(renderer, &picture));
    for (uint32_t index = 0; index < work->count; index++) {
        tecs_transform2d at = place_of(index);
        size_t pixel = (size_t)at.y * picture.width + (size_t)at.x;
        bench_require(picture.rgba[4 * pixel] > 128, "the floor is bright under every light");
    }
    tecs_pixels_free(&picture);
}

void bench_lights(void)
{
    if (!bench_wants("tiled_lights")) {
        return;
    }
    // The stage's first quad is centred on the window's corner.
    const tecs_value floor = TECS_VALUE(tecs_size2d, {2 * STAGE_WIDTH, 2 * STAGE_HEIGHT});
    static lit_stage stage;
    stage.app = bench_stage_open(1, &floor, 1);
    bench_ok(tecs_lighting_set_ambient(0.1F, 0.1F, 0.1F));
    side many = {&stage, MANY_LIGHTS};
    side few = {&stage, FEW_LIGHTS};
    bench_compare((bench_case){"tiled_lights", "16 lights", "ms", FRAMES, 2, 0},
        (bench_side){place_lights, draw_frames, check_lights, NULL, &many},
        (bench_side){place_lights, draw_frames, check_lights, NULL, &few});
    tecs_lighting_reset();
    tecs_app_destroy(stage.app);
}
