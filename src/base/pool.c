#include "base/pool.h"

// Lets AddressSanitizer see overruns and stale pointers inside a slab.
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define FORBID(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define PERMIT(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define FORBID(memory, size) ((void)0)
#define PERMIT(memory, size) ((void)0)
#endif

static size_t class_size(uint32_t size_class)
{
    return (size_t)TECS_CACHE_LINE << size_class;
}

/// `TECS_POOL_SIZE_CLASSES` for a large block.
static uint32_t class_of(size_t size)
{
    uint32_t size_class = 0;
    while (size_class < TECS_POOL_SIZE_CLASSES && class_size(size_class) < size) {
        size_class++;
    }
    return size_class;
}

void *tecs_pool_take(tecs_pool *pool, size_t size)
{
    uint32_t size_class = class_of(size);
    if (size_class == TECS_POOL_SIZE_CLASSES) {
        return tecs_allocate_aligned(size, TECS_CACHE_LINE);
    }
    void **block = pool->free_blocks[size_class];
    if (block != NULL) {
        PERMIT(block, sizeof *block);
        pool->free_blocks[size_class] = *block;
    } else {
        block = tecs_arena_take(&pool->slabs, class_size(size_class), TECS_CACHE_LINE);
    }
    if (block != NULL) {
        FORBID(block, class_size(size_class));
        PERMIT(block, size);
    }
    return block;
}

void tecs_pool_give_back(tecs_pool *pool, void *block, size_t size)
{
    uint32_t size_class = class_of(size);
    if (block == NULL || size_class == TECS_POOL_SIZE_CLASSES) {
        tecs_free(block);
        return;
    }
    PERMIT(block, sizeof(void *));
    *(void **)block = pool->free_blocks[size_class];
    pool->free_blocks[size_class] = block;
    FORBID(block, class_size(size_class));
}

void tecs_pool_free(tecs_pool *pool)
{
    tecs_arena_free(&pool->slabs);
    *pool = (tecs_pool){0};
}
