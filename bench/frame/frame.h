/// The cases of the frame suite, and the scene that those in C share.
#ifndef TECS_BENCH_FRAME_FRAME_H
#define TECS_BENCH_FRAME_FRAME_H

#include "support/bench.h"
#include "tecs/tecs.h"

/// Each runs those of its cases that the command line asks for.
void bench_scale(void);
void bench_extraction(void);
void bench_scripted(void);

enum {
    STAGE_WIDTH = 1280,
    STAGE_HEIGHT = 720,
    MILLISECONDS = 1000,
};

/// Opens a window that shows `count` quads with these values, evenly spread and all in view.
tecs_app *bench_stage_open(uint32_t count, const tecs_value *values, uint32_t value_count);

/// One turn of the loop, until the GPU has finished it.
tecs_domain_stats bench_stage_frame(tecs_app *app);

/// The GPU's own count of the quads that it drew.
uint32_t bench_stage_drawn(tecs_app *app);

#endif
