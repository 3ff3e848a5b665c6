/// Each function runs the cases of one file that the command line asks for.
#ifndef TECS_BENCH_MAPS_UI_CASES_H
#define TECS_BENCH_MAPS_UI_CASES_H

void bench_maps(void);
void bench_ui(void);

#endif
