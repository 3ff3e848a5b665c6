/// Times the CPU's part of a frame.
#include "gfx2d/gfx2d.h"
#include "render/renderer.h"

#include <time.h>

static double thread_milliseconds(void)
{
    struct timespec now;
    bench_require(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0, "the thread has a clock");
    return (double)now.tv_sec * MILLISECONDS + (double)now.tv_nsec / 1e6;
}

tecs_app *bench_offscreen_open(void)
{
    tecs_app *app = tecs_app_create(&(tecs_app_desc){
        .offscreen = true, .window = {.width = STAGE_WIDTH, .height = STAGE_HEIGHT}});
    bench_ok(app != NULL ? tecs_app_start(app) : tecs_last_result());
    return app;
}

bench_cpu_time bench_frame_cpu_time(tecs_app *app)
{
    tecs_world *world = tecs_app_world(app);
    tecs_renderer *renderer = tecs_app_renderer(app);
    double start = thread_milliseconds();
    bench_ok(tecs_world_update(world, tecs_world_fixed_timing(world).timestep));
    double updating = thread_milliseconds() - start;
    bench_ok(tecs_renderer_render(renderer));
    double spent = thread_milliseconds() - start;
    bench_ok(tecs_renderer_wait(renderer));
    double extracting = tecs_renderer_get_stats(renderer).sprites.extract_seconds * MILLISECONDS;
    return (bench_cpu_time){updating + extracting, spent};
}
