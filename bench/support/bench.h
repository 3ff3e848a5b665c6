/// Timing two pieces of work in turn, and printing the figures.
///
/// A suite takes `--json` and the names of the cases to run; with none it runs them all.
#ifndef TECS_BENCH_SUPPORT_BENCH_H
#define TECS_BENCH_SUPPORT_BENCH_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// One side of a comparison. Only `run` is timed, and only it is required.
typedef struct bench_side {
    void (*prepare)(void *state); ///< Before each run.
    void (*run)(void *state);
    void (*check)(void *state);   ///< After each run.
    void (*destroy)(void *state); ///< After the last.
    void *state;
} bench_side;

typedef struct bench_case {
    const char *name;
    const char *against; ///< Null for a figure that stands alone.
    const char *unit;    ///< "ns", "us" or "ms" for a time.
    double items;        ///< What a run's time is divided by; 0 means 1.
    double target;       ///< The highest ratio that meets it; 0 for none.
    uint32_t rounds;     ///< 0 means 9.
} bench_case;

void bench_start(int argument_count, char **arguments);

/// Whether the command line asks for this case.
bool bench_wants(const char *name);

/// The exit status: 2 if a case was asked for that does not exist.
int bench_finish(void);

/// Warms both sides up, times them in turn, and prints their medians. `theirs.run` may be null.
void bench_compare(bench_case work, bench_side ours, bench_side theirs);

/// Prints figures that the caller measured, in `work.unit`.
void bench_print(bench_case work, double ours, double theirs);

/// Reorders `values`.
double bench_median(double *values, uint32_t count);

/// Ends the program, naming `what`, unless `holds`. A figure for wrong work is worthless.
void bench_require(bool holds, const char *what);

/// Ends the program with the last error unless the call succeeded.
void bench_ok(tecs_result result);

TECS_END_DECLARATIONS

#endif
