/// Benchmarks of what the debugging aids cost a game.
#include "debug.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    bench_server();
#ifdef HAS_RECORDING
    bench_recording();
#endif
    return bench_finish();
}
