/// A window full of quads.
#include "frame/frame.h"

#include <math.h>

/// Steps by two irrational fractions of the window, which covers it evenly in no regular order.
static tecs_result spread(tecs_rows *rows)
{
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t i = 0; i < rows->count; i++) {
        double index = rows->first + i;
        at[i].x = (float)(STAGE_WIDTH * fmod(index * 0.7548776662466927, 1));
        at[i].y = (float)(STAGE_HEIGHT * fmod(index * 0.5698402909980532, 1));
    }
    return TECS_OK;
}

tecs_app *bench_stage_open(uint32_t count, const tecs_value *values, uint32_t value_count)
{
    tecs_app *app = tecs_app_create(&(tecs_app_desc){
        .window = {.width = STAGE_WIDTH, .height = STAGE_HEIGHT},
        .world.max_entities = count < TECS_DEFAULT_MAX_ENTITIES ? 0 : TECS_MAX_ENTITIES,
        .present_mode = TECS_PRESENT_IMMEDIATE,
        // A software GPU is too slow for the fixed clock, which would warn.
        .log_level = TECS_LOG_ERROR,
    });
    bench_ok(app != NULL ? tecs_app_start(app) : tecs_last_result());
    tecs_batch_spawn_desc desc = {
        .count = count, .values = values, .value_count = value_count, .fill.run = spread};
    bench_ok(tecs_batch_spawn(tecs_app_world(app), &desc, NULL));
    bench_ok(tecs_commit(tecs_app_world(app)));
    return app;
}

tecs_domain_stats bench_stage_frame(tecs_app *app)
{
    tecs_renderer *renderer = tecs_app_renderer(app);
    uint64_t frames = tecs_renderer_get_stats(renderer).frames;
    bench_require(tecs_app_step(app), "the application keeps running");
    bench_ok(tecs_renderer_wait(renderer));
    tecs_renderer_stats stats = tecs_renderer_get_stats(renderer);
    bench_require(stats.frames == frames + 1, "each turn draws a frame");
    return stats.sprites;
}

uint32_t bench_stage_drawn(tecs_app *app)
{
    tecs_drawn_counts counts;
    bench_ok(tecs_renderer_count_drawn(tecs_app_renderer(app), &counts));
    return counts.opaque + counts.blended;
}
