/// Allocation through the replaceable allocator.
///
/// A failure returns null with the error message already set, so callers only pass on
/// `TECS_ERR_MEMORY`.
#ifndef TECS_BASE_MEMORY_H
#define TECS_BASE_MEMORY_H

#include "tecs/allocator.h"

#define TECS_CACHE_LINE 64U

void *tecs_allocate(size_t size);
void *tecs_allocate_zeroed(size_t count, size_t size);
/// Free it with `tecs_free`; it cannot be reallocated.
void *tecs_allocate_aligned(size_t size, size_t alignment);
/// `memory` may be null. On failure it is left as it was.
void *tecs_reallocate(void *memory, size_t size);
void tecs_free(const void *memory);

void *tecs_duplicate(const void *memory, size_t size);
char *tecs_duplicate_string(const char *text);

#define TECS_NEW(Type) ((Type *)tecs_allocate_zeroed(1, sizeof(Type)))

/// `alignment` is a power of two.
static inline size_t tecs_align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif
