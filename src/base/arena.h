/// Memory that is handed out in pieces and taken back all at once. Zeroed is empty.
///
/// A piece never moves. After a reset the same requests need no new memory.
#ifndef TECS_BASE_ARENA_H
#define TECS_BASE_ARENA_H

#include "base/compiler.h"
#include "base/memory.h"

typedef struct tecs_arena_block tecs_arena_block;

typedef struct tecs_arena {
    tecs_arena_block *first;
    tecs_arena_block *current;
    char *memory; ///< Of the current block.
    size_t used;
    size_t size;
} tecs_arena;

void *tecs_arena_take_from_next_block(tecs_arena *arena, size_t size);

/// Uninitialised memory, or null with the error set. `alignment` is at most a cache line.
static inline void *tecs_arena_take(tecs_arena *arena, size_t size, size_t alignment)
{
    size_t start = tecs_align_up(arena->used, alignment);
    if (TECS_UNLIKELY(start + size >= arena->size)) {
        return tecs_arena_take_from_next_block(arena, size);
    }
    arena->used = start + size;
    return arena->memory + start;
}

#define TECS_ARENA_NEW(arena, Type, count) \
    ((Type *)tecs_arena_take(arena, sizeof(Type) * (size_t)(count), _Alignof(Type)))

char *tecs_arena_copy_string(tecs_arena *arena, const char *text);

/// Copies a list that ends with null. No list becomes an empty one. Null if memory ran out.
const char *const *tecs_arena_copy_strings(tecs_arena *arena, const char *const *texts);

void tecs_arena_reset(tecs_arena *arena);
void tecs_arena_free(tecs_arena *arena);

#endif
