#include "base/arena.h"

#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 1024,
    LARGEST_USUAL_BLOCK_SIZE = 4 * 1024 * 1024,
    HEADER_SIZE = TECS_CACHE_LINE,
};

struct tecs_arena_block {
    tecs_arena_block *next;
    size_t size; ///< Header included.
};

/// Sizes are powers of two, so that requests which vary a little keep fitting the same block.
static tecs_arena_block *create_block(const tecs_arena_block *previous, size_t needed)
{
    size_t size = FIRST_BLOCK_SIZE;
    if (previous != NULL) {
        size = TECS_MIN(previous->size * 2, (size_t)LARGEST_USUAL_BLOCK_SIZE);
    }
    while (size < needed) {
        size *= 2;
    }
    tecs_arena_block *block = tecs_allocate_aligned(size, TECS_CACHE_LINE);
    if (block != NULL) {
        block->size = size;
    }
    return block;
}

/// Unlinks and returns the first block from `link` on that is large enough.
static tecs_arena_block *take_spare_block(tecs_arena_block **link, size_t needed)
{
    for (; *link != NULL; link = &(*link)->next) {
        tecs_arena_block *block = *link;
        if (block->size >= needed) {
            *link = block->next;
            return block;
        }
    }
    return NULL;
}

void *tecs_arena_take_from_next_block(tecs_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 4) {
        tecs_fail(TECS_ERR_MEMORY, "out of memory: could not allocate %zu bytes", size);
        return NULL;
    }
    tecs_arena_block **link = arena->current != NULL ? &arena->current->next : &arena->first;
    tecs_arena_block *block = take_spare_block(link, HEADER_SIZE + size);
    if (block == NULL) {
        block = create_block(arena->current, HEADER_SIZE + size);
    }
    if (block == NULL) {
        return NULL;
    }
    block->next = *link;
    *link = block;
    arena->current = block;
    arena->memory = (char *)block + HEADER_SIZE;
    arena->size = block->size - HEADER_SIZE;
    arena->used = size;
    return arena->memory;
}

char *tecs_arena_copy_string(tecs_arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = tecs_arena_take(arena, size, 1);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

const char *const *tecs_arena_copy_strings(tecs_arena *arena, const char *const *texts)
{
    size_t count = 0;
    while (texts != NULL && texts[count] != NULL) {
        count++;
    }
    const char **copy = TECS_ARENA_NEW(arena, const char *, count + 1);
    if (copy == NULL) {
        return NULL;
    }
    for (size_t index = 0; index < count; index++) {
        copy[index] = tecs_arena_copy_string(arena, texts[index]);
        if (copy[index] == NULL) {
            return NULL;
        }
    }
    copy[count] = NULL;
    return copy;
}

void tecs_arena_reset(tecs_arena *arena)
{
    *arena = (tecs_arena){.first = arena->first};
}

void tecs_arena_free(tecs_arena *arena)
{
    while (arena->first != NULL) {
        tecs_arena_block *next = arena->first->next;
        tecs_free(arena->first);
        arena->first = next;
    }
    *arena = (tecs_arena){0};
}
