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

double bench_frame_cpu_time(tecs_app *app)
{
    tecs_world *world = tecs_app_world(app);
    double start = thread_milliseconds();
    bench_ok(tecs_world_update(world, tecs_world_fixed_timing(world).timestep));
    bench_ok(tecs_renderer_render(tecs_app_renderer(app)));
    double spent = thread_milliseconds() - start;
    bench_ok(tecs_renderer_wait(tecs_app_renderer(app)));
    return spent;
}
