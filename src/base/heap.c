/// Tunes glibc's heap.
#include "base/heap.h"

#include <stdlib.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

enum {
    /// The most that glibc would come to keep by itself.
    KEPT_BYTES = 64 << 20,
    /// Setting one threshold stops glibc from raising the other, which starts very low.
    SMALLEST_MAPPED_BLOCK = 4 << 20,
};

void tecs_heap_keep_freed_memory(void)
{
#if defined(__GLIBC__)
    (void)mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    (void)mallopt(M_MMAP_THRESHOLD, SMALLEST_MAPPED_BLOCK);
#endif
}
