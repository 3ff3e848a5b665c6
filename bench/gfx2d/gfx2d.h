/// The cases of the 2D suite. They draw on the stage of frame/frame.h.
#ifndef TECS_BENCH_GFX2D_GFX2D_H
#define TECS_BENCH_GFX2D_GFX2D_H

#include "frame/frame.h"

/// Each runs those of its cases that the command line asks for.
void bench_lights(void);

#endif
