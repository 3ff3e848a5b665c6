// The same checksum with wider vectors. Only this file is compiled for AVX2.
#include "base/checksum.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

void tecs_checksum_add_avx2(tecs_running_checksum *checksum, const void *bytes, size_t size)
{
    (void)XXH3_64bits_update((XXH3_state_t *)checksum, bytes, size);
}
