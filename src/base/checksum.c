#include "base/checksum.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(sizeof(XXH3_state_t) <= sizeof(tecs_running_checksum), "the state must fit");

void tecs_checksum_start(tecs_running_checksum *checksum)
{
    XXH3_state_t *state = (XXH3_state_t *)checksum;
    XXH3_INITSTATE(state);
    (void)XXH3_64bits_reset(state);
}

void tecs_checksum_add(tecs_running_checksum *checksum, const void *bytes, size_t size)
{
#ifdef TECS_HAS_AVX2_CHECKSUM
    if (__builtin_cpu_supports("avx2")) {
        tecs_checksum_add_avx2(checksum, bytes, size);
        return;
    }
#endif
    (void)XXH3_64bits_update((XXH3_state_t *)checksum, bytes, size);
}

uint64_t tecs_checksum_result(const tecs_running_checksum *checksum)
{
    return XXH3_64bits_digest((const XXH3_state_t *)checksum);
}

uint64_t tecs_checksum(const void *bytes, size_t size)
{
    tecs_running_checksum checksum;
    tecs_checksum_start(&checksum);
    tecs_checksum_add(&checksum, bytes, size);
    return tecs_checksum_result(&checksum);
}
