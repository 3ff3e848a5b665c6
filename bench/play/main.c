/// What a playable game needs besides pictures: physics, tweens and sound.
#include "cases.h"
#include "support/bench.h"

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    bench_physics();
    bench_tweens();
    bench_voices();
    return bench_finish();
}
