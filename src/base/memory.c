#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_SIZE = 2 * 1024 * 1024
};

/// Large aligned blocks are columns. Huge pages halve the time it takes to fill one at first.
static void *allocate_huge(size_t size)
{
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE_SIZE, size) != 0) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    (void)madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

static void *default_allocate(size_t size, size_t alignment, void *user)
{
    (void)user;
    if (alignment <= _Alignof(max_align_t)) {
        return malloc(size);
    }
    if (size >= HUGE_PAGE_SIZE) {
        return allocate_huge(size);
    }
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

static void *default_reallocate(void *memory, size_t size, void *user)
{
    (void)user;
    return realloc(memory, size);
}

static void default_release(void *memory, void *user)
{
    (void)user;
    free(memory);
}

static tecs_allocator current = {default_allocate, default_reallocate, default_release, NULL};

tecs_result tecs_allocator_set(const tecs_allocator *allocator)
{
    if (allocator == NULL) {
        current = (tecs_allocator){default_allocate, default_reallocate, default_release, NULL};
        return TECS_OK;
    }
    if (allocator->allocate == NULL || allocator->reallocate == NULL ||
        allocator->release == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "an allocator needs allocate, reallocate and release");
    }
    current = *allocator;
    return TECS_OK;
}

tecs_allocator tecs_allocator_get(void)
{
    return current;
}

static void *report_if_null(void *memory, size_t size)
{
    if (memory == NULL) {
        tecs_fail(TECS_ERR_MEMORY, "out of memory: could not allocate %zu bytes", size);
    }
    return memory;
}

void *tecs_allocate_aligned(size_t size, size_t alignment)
{
    return report_if_null(current.allocate(size > 0 ? size : 1, alignment, current.user), size);
}

void *tecs_allocate(size_t size)
{
    return tecs_allocate_aligned(size, _Alignof(max_align_t));
}

void *tecs_allocate_zeroed(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size) {
        return report_if_null(NULL, SIZE_MAX);
    }
    void *memory = tecs_allocate(count * size);
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

void *tecs_reallocate(void *memory, size_t size)
{
    if (memory == NULL) {
        return tecs_allocate(size);
    }
    return report_if_null(current.reallocate(memory, size > 0 ? size : 1, current.user), size);
}

void tecs_free(const void *memory)
{
    if (memory != NULL) {
        current.release((void *)memory, current.user);
    }
}

void *tecs_duplicate(const void *memory, size_t size)
{
    void *copy = tecs_allocate(size);
    return copy != NULL && size > 0 ? memcpy(copy, memory, size) : copy;
}

char *tecs_duplicate_string(const char *text)
{
    return tecs_duplicate(text, strlen(text) + 1);
}
