/// The groups of cases. Each asks `bench_wants` which of its own to run.
#ifndef TECS_BENCH_PLAY_CASES_H
#define TECS_BENCH_PLAY_CASES_H

void bench_physics(void);
void bench_tweens(void);
void bench_voices(void);

#endif
