/// The cases of the 2D suite. They draw on the stage of frame/frame.h.
#ifndef TECS_BENCH_GFX2D_GFX2D_H
#define TECS_BENCH_GFX2D_GFX2D_H

#include "frame/frame.h"

/// Each runs those of its cases that the command line asks for.
void bench_lights(void);
void bench_animation(void);
void bench_particles(void);

/// An empty stage with no window, since a software driver presents on the calling thread.
tecs_app *bench_offscreen_open(void);

/// In milliseconds. Neither counts the GPU's work, which a software driver does on other threads.
typedef struct bench_cpu_time {
    double engine; ///< The update and extraction, as in the frame suite.
    double thread; ///< Those, and recording and submitting commands through the driver.
} bench_cpu_time;

/// Takes one fixed step, draws, and waits for the GPU.
bench_cpu_time bench_frame_cpu_time(tecs_app *app);

#endif
