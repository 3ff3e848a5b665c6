/// A fast 64-bit digest of bytes (XXH3), which is the same on every machine and in every release.
#ifndef TECS_BASE_CHECKSUM_H
#define TECS_BASE_CHECKSUM_H

#include "tecs/api.h"

uint64_t tecs_checksum(const void *bytes, size_t size);

/// The checksum of bytes that arrive in pieces.
typedef struct tecs_running_checksum {
    _Alignas(64) unsigned char state[640];
} tecs_running_checksum;

void tecs_checksum_start(tecs_running_checksum *checksum);
void tecs_checksum_add(tecs_running_checksum *checksum, const void *bytes, size_t size);
uint64_t tecs_checksum_result(const tecs_running_checksum *checksum);

/// `tecs_checksum_add` built with AVX2, which that call uses where the processor has it.
void tecs_checksum_add_avx2(tecs_running_checksum *checksum, const void *bytes, size_t size);

#endif
