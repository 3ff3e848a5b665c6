/// Cache-aligned blocks that are freed one by one. Zeroed is empty.
///
/// Small blocks come from contiguous slabs and are reused by size, which keeps the columns of many
/// small archetypes close together. Large ones go straight to the allocator.
#ifndef TECS_BASE_POOL_H
#define TECS_BASE_POOL_H

#include "base/arena.h"

#define TECS_POOL_SIZE_CLASSES 10U

typedef struct tecs_pool {
    tecs_arena slabs;
    void *free_blocks[TECS_POOL_SIZE_CLASSES];
} tecs_pool;

/// Uninitialised memory, or null with the error set.
void *tecs_pool_take(tecs_pool *pool, size_t size);

/// `size` is what was asked for. `block` may be null.
void tecs_pool_give_back(tecs_pool *pool, void *block, size_t size);

/// Frees the slabs. Large blocks must have been given back.
void tecs_pool_free(tecs_pool *pool);

#endif
