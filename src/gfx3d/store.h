/// An array that the GPU has a copy of, and which of its blocks that copy lacks.
#ifndef TECS_GFX3D_STORE_H
#define TECS_GFX3D_STORE_H

#include "gpu/marks.h"

/// Zero it and set `item_size`.
typedef struct tecs_store {
    uint32_t item_size;
    uint32_t count;
    uint32_t capacity;
    char *bytes;
    tecs_marks marks;
    bool has_changes;
} tecs_store;

#define TECS_STORE_MARK 1U

/// After this, resizing to `count` or less cannot fail.
tecs_result tecs_store_reserve(tecs_store *store, uint32_t count);

/// New items are zeroed, and marked.
tecs_result tecs_store_resize(tecs_store *store, uint32_t count);

/// Marks the items, and returns the first.
void *tecs_store_edit(tecs_store *store, uint32_t first, uint32_t count);

/// Marks the item only if this changes it.
void tecs_store_set(tecs_store *store, uint32_t index, const void *item);

static inline const void *tecs_store_at(const tecs_store *store, uint32_t index)
{
    return store->bytes + (size_t)index * store->item_size;
}

void tecs_store_free(tecs_store *store);

#endif
