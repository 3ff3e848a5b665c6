/// Benchmarks of what the debugging aids cost a game.
#include "cases.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    bench_server();
    bench_recording();
    return bench_finish();
}
