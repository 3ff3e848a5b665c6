/// Benchmarks of the 2D renderer's features. They need a display of 1280 by 720 or more.
#include "gfx2d/gfx2d.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    bench_lights();
    bench_animation();
    bench_particles();
    return bench_finish();
}
