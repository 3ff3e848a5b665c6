/// A fast 64-bit digest of bytes (XXH3), which is the same on every machine and in every release.
#ifndef TECS_BASE_CHECKSUM_H
#define TECS_BASE_CHECKSUM_H

#include "tecs/api.h"

uint64_t tecs_checksum(const void *bytes, size_t size);

#endif
