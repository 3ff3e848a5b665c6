/// Whole frames of as many still shapes as a world can hold.
#include "base/clock.h"
#include "frame/frame.h"

#include <sys/resource.h>

enum {
    ROUNDS = 5,
    MOST_MEBIBYTES = 2048,
};

static double peak_mebibytes(void)
{
    struct rusage usage;
    bench_require(getrusage(RUSAGE_SELF, &usage) == 0, "the peak of memory can be read");
    return (double)usage.ru_maxrss / 1024;
}

void bench_scale(void)
{
    bench_case frame = {.name = "whole_frame_4194303", .unit = "ms"};
    bench_case count = {.name = "drawn_4194303", .unit = "quads"};
    bench_case memory = {.name = "peak_memory_4194303", .unit = "MiB"};
    if (bench_wants(frame.name) + bench_wants(count.name) + bench_wants(memory.name) == 0) {
        return;
    }
    tecs_app *app = bench_stage_open(TECS_MAX_ENTITIES,
        TECS_VALUES(TECS_VALUE(tecs_transform2d, {.layer = 1, .scale_x = 2, .scale_y = 2}),
            TECS_VALUE(tecs_material, {tecs_material_id("circle"), 0})));
    bench_stage_frame(app);

    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = tecs_clock_seconds();
        tecs_domain_stats stats = bench_stage_frame(app);
        times[round] = tecs_clock_seconds() - start;
        bench_require(stats.uploaded_bytes == 0, "a still scene sends nothing");
    }
    uint32_t drawn = bench_stage_drawn(app);
    bench_ok(tecs_app_destroy(app));

    bench_print(frame, MILLISECONDS * bench_median(times, ROUNDS), 0);
    bench_print(count, drawn, 0);
    bench_print(memory, peak_mebibytes(), 0);
    bench_require(drawn == TECS_MAX_ENTITIES, "the GPU drew every shape");
    bench_require(peak_mebibytes() < MOST_MEBIBYTES, "memory peaks under 2 GiB");
}
