/// Benchmarks of extraction and of whole frames. They need a display of 1280 by 720 or more.
#include "frame/frame.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    bench_scripted();
    // Before the other cases that run in this process, so that its peak memory is this one's.
    bench_scale();
    bench_extraction();
    return bench_finish();
}
