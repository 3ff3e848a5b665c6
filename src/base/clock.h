/// Time for measuring intervals.
#ifndef TECS_BASE_CLOCK_H
#define TECS_BASE_CLOCK_H

#include <time.h>

/// Seconds since an arbitrary moment. It never goes back.
static inline double tecs_clock_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
