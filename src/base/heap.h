/// Tuning of the C library's heap, which the whole process shares.
#ifndef TECS_BASE_HEAP_H
#define TECS_BASE_HEAP_H

/// Lets the heap keep up to 64 MiB of freed memory rather than hand it back to the system at once.
///
/// A graphics driver allocates for each frame and frees it all afterwards. Left alone, glibc
/// unmaps those pages and the next frame faults them in again. Other C libraries are not touched.
void tecs_heap_keep_freed_memory(void);

#endif
