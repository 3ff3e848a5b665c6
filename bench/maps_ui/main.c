/// What large maps and large interfaces cost.
#include "cases.h"
#include "support/bench.h"

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    bench_maps();
    bench_ui();
    return bench_finish();
}
