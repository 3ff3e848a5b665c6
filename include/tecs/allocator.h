/// The one allocator behind every Tecs allocation.
#ifndef TECS_ALLOCATOR_H
#define TECS_ALLOCATOR_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// The functions may be called from any thread, and report failure by returning null.
typedef struct tecs_allocator {
    /// `size` is above 0. `alignment` is a power of two.
    void *(*allocate)(size_t size, size_t alignment, void *user);
    /// As `realloc`. Only given live blocks whose alignment was at most that of `max_align_t`.
    void *(*reallocate)(void *memory, size_t size, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} tecs_allocator;

/// Replaces the allocator; null restores the default. Blocks that exist are later freed by the
/// new one, so call this first, or wrap the allocator that `tecs_allocator_get` returns.
TECS_API tecs_result tecs_allocator_set(const tecs_allocator *allocator);

TECS_API tecs_allocator tecs_allocator_get(void);

TECS_END_DECLARATIONS

#endif
