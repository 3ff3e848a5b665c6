/// The cases of the 2D suite. They draw on the stage of frame/frame.h.
#ifndef TECS_BENCH_GFX2D_GFX2D_H
#define TECS_BENCH_GFX2D_GFX2D_H

#include "frame/frame.h"

/// Each runs those of its cases that the command line asks for.
void bench_lights(void);
void bench_animation(void);
void bench_particles(void);

/// Takes one fixed step and draws, and gives the milliseconds of CPU time that this thread spent.
/// The GPU's work, which a software driver does on other threads, is waited for but not counted.
double bench_frame_cpu_time(tecs_app *app);

#endif
