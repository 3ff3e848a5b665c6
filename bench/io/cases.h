/// The cases of the suite. Each function runs those of its file that were asked for.
#ifndef TECS_BENCH_IO_CASES_H
#define TECS_BENCH_IO_CASES_H

void bench_network(void);
void bench_parking(void);

#endif
