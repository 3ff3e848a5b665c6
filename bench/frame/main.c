/// Benchmarks of extraction and of whole frames. They need a display of 1280 by 720 or more.
#include "frame/frame.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    // First, so that the process's peak memory is its own.
    bench_scale();
    bench_extraction();
    bench_scripted();
    return bench_finish();
}
