#ifndef TECS_BENCH_GFX3D_POSING_H
#define TECS_BENCH_GFX3D_POSING_H

void bench_posing(void);

#endif
