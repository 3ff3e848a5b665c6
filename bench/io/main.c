/// What waiting costs.
#include "cases.h"
#include "support/bench.h"
#include "tecs/io/wait.h"

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    bench_parking();
    bench_network();
    tecs_io_shutdown();
    return bench_finish();
}
