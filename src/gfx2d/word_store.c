/// Finds room for the data of groups, and sends it in few copies.
#include "gfx2d/word_store.h"

#include <string.h>

enum {
    /// Each costs a copy command, whereas any number of moves to the end share one.
    MOST_REWRITES = 256,
    LONGEST_TAIL = 1 << 18,
};

tecs_result tecs_send(const tecs_sender *sender, const tecs_gpu_buffer *buffer, size_t offset,
    const void *bytes, size_t size)
{
    if (size == 0) {
        return TECS_OK;
    }
    void *out = tecs_staging_for_buffer(sender->staging, buffer, offset, size);
    if (out == NULL) {
        return tecs_last_result();
    }
    memcpy(out, bytes, size);
    sender->stats->uploads++;
    sender->stats->uploaded_bytes += size;
    return TECS_OK;
}

void tecs_word_store_clear(tecs_word_store *store)
{
    store->generation++;
    store->used = 0;
    store->tail.count = 0;
}

tecs_result tecs_word_store_reset(tecs_word_store *store, SDL_GPUDevice *device, size_t count)
{
    tecs_word_store_clear(store);
    return tecs_gpu_buffer_reserve(
        device, &store->buffer, TECS_SPARE_INPUT_USAGE, count * sizeof(uint32_t));
}

static tecs_result send_tail(tecs_word_store *store, const tecs_sender *sender)
{
    size_t count = store->tail.count;
    store->tail.count = 0;
    return tecs_send(sender, &store->buffer, (store->used - count) * sizeof(uint32_t),
        store->tail.items, count * sizeof(uint32_t));
}

tecs_result tecs_word_store_put(tecs_word_store *store, const tecs_sender *sender,
    tecs_word_room *room, const void *words, uint32_t count)
{
    size_t size = count * sizeof(uint32_t);
    if (tecs_word_store_holds(store, *room) && count <= room->capacity &&
        room->first < store->used - store->tail.count && store->rewrites < MOST_REWRITES) {
        store->rewrites++;
        return tecs_send(sender, &store->buffer, room->first * sizeof(uint32_t), words, size);
    }
    *room = (tecs_word_room){0};
    if (store->generation == 0 || count > store->buffer.size / sizeof(uint32_t) - store->used) {
        return TECS_OK;
    }
    if (!tecs_array_reserve(&store->tail, (size_t)store->tail.count + count)) {
        return TECS_ERR_MEMORY;
    }
    memcpy(store->tail.items + store->tail.count, words, size);
    *room = (tecs_word_room){store->used, count, store->generation};
    store->tail.count += count;
    store->used += count;
    return store->tail.count >= LONGEST_TAIL ? send_tail(store, sender) : TECS_OK;
}

tecs_result tecs_word_store_flush(tecs_word_store *store, const tecs_sender *sender)
{
    store->rewrites = 0;
    return send_tail(store, sender);
}

void tecs_word_store_free(SDL_GPUDevice *device, tecs_word_store *store)
{
    tecs_gpu_buffer_free(device, &store->buffer);
    tecs_array_free(&store->tail);
}
