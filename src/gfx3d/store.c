/// Grows a store, and marks what changes in it.
#include "gfx3d/store.h"

#include "base/compiler.h"

#include <string.h>

tecs_result tecs_store_reserve(tecs_store *store, uint32_t count)
{
    bool has_room = count <= store->capacity ||
        tecs_array_grow((void *)&store->bytes, &store->capacity, count, store->item_size);
    return has_room && tecs_array_reserve(&store->marks.blocks, tecs_blocks_for(count))
        ? TECS_OK
        : TECS_ERR_MEMORY;
}

tecs_result tecs_store_resize(tecs_store *store, uint32_t count)
{
    TECS_TRY(tecs_store_reserve(store, count));
    (void)tecs_marks_resize(&store->marks, count);
    uint32_t before = store->count;
    store->count = count;
    if (count > before) {
        memset(tecs_store_edit(store, before, count - before), 0,
            (size_t)(count - before) * store->item_size);
    }
    return TECS_OK;
}

void *tecs_store_edit(tecs_store *store, uint32_t first, uint32_t count)
{
    tecs_marks_add(&store->marks, TECS_STORE_MARK, first, count);
    store->has_changes = true;
    return store->bytes + (size_t)first * store->item_size;
}

void tecs_store_set(tecs_store *store, uint32_t index, const void *item)
{
    if (memcmp(tecs_store_at(store, index), item, store->item_size) != 0) {
        memcpy(tecs_store_edit(store, index, 1), item, store->item_size);
    }
}

void tecs_store_free(tecs_store *store)
{
    tecs_free(store->bytes);
    tecs_array_free(&store->marks.blocks);
    *store = (tecs_store){.item_size = store->item_size};
}
