/// The cases of the debug suite.
#ifndef TECS_BENCH_DEBUG_CASES_H
#define TECS_BENCH_DEBUG_CASES_H

#include "support/bench.h"

void bench_server(void);
void bench_recording(void);

#endif
