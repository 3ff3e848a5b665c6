#include "workload.h"

#include "base/memory.h"
#include "tecs/ecs/random.h"

#include <string.h>

void *allocate_array(size_t count, size_t size)
{
    void *array = tecs_allocate_aligned(count * size, TECS_CACHE_LINE);
    bench_require(array != NULL, "there is enough memory");
    return array != NULL ? memset(array, 0, count * size) : NULL;
}

static void shuffle(uint32_t *picks, uint32_t count)
{
    tecs_random random = tecs_random_seeded(1);
    for (uint32_t left = count; left > 1; left--) {
        uint32_t other = (uint32_t)(tecs_random_next(&random) * left);
        uint32_t held = picks[left - 1];
        picks[left - 1] = picks[other];
        picks[other] = held;
    }
}

workload workload_create(uint32_t entity_count, selection which)
{
    uint32_t stride = which == EVERY_OTHER ? 2 : 1;
    uint32_t count = entity_count / stride;
    uint32_t *picks = allocate_array(count, sizeof *picks);
    for (uint32_t index = 0; index < count; index++) {
        picks[index] = index * stride;
    }
    if (which == SHUFFLED || which == RANDOM_PERCENT) {
        shuffle(picks, count);
    }
    return (workload){entity_count, 1, picks, which == RANDOM_PERCENT ? count / 100 : count};
}

void workload_destroy(workload work)
{
    tecs_free(work.picks);
}

double workload_sum(const workload *work)
{
    double sum = 0;
    for (uint32_t index = 0; index < work->pick_count; index++) {
        sum += start_of(work->picks[index]);
    }
    return sum;
}
