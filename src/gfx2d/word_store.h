/// A GPU buffer that holds the data of groups, one after another.
///
/// Data that outgrows its room moves to the end. Nothing is freed until the store is reset.
#ifndef TECS_GFX2D_WORD_STORE_H
#define TECS_GFX2D_WORD_STORE_H

#include "render/domain.h"

/// Where one group's data is. Zeroed is nowhere.
typedef struct tecs_word_room {
    uint32_t first, capacity;
    uint32_t generation; ///< The store's, when the room was given.
} tecs_word_room;

/// What sends data to the GPU and counts it.
typedef struct tecs_sender {
    tecs_staging *staging;
    tecs_domain_stats *stats;
} tecs_sender;

tecs_result tecs_send(const tecs_sender *sender, const tecs_gpu_buffer *buffer, size_t offset,
    const void *bytes, size_t size);

/// The usage of a buffer that culling binds among its outputs, only to read it.
#define TECS_SPARE_INPUT_USAGE \
    (SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE)

/// Zeroed is empty, with no room.
typedef struct tecs_word_store {
    tecs_gpu_buffer buffer;
    uint32_t used;
    uint32_t generation;
    TECS_ARRAY(uint32_t) tail; ///< The last words in use, which are yet to be staged in one copy.
    uint32_t rewrites;         ///< In place, since the last flush.
} tecs_word_store;

static inline bool tecs_word_store_holds(const tecs_word_store *store, tecs_word_room room)
{
    return room.generation != 0 && room.generation == store->generation;
}

/// Takes back every room.
void tecs_word_store_clear(tecs_word_store *store);

/// Clears the store, and makes it hold at least `count` words.
tecs_result tecs_word_store_reset(tecs_word_store *store, SDL_GPUDevice *device, size_t count);

/// Zeroes `room` if the store is full, which is no failure.
tecs_result tecs_word_store_put(tecs_word_store *store, const tecs_sender *sender,
    tecs_word_room *room, const void *words, uint32_t count);

tecs_result tecs_word_store_flush(tecs_word_store *store, const tecs_sender *sender);

void tecs_word_store_free(SDL_GPUDevice *device, tecs_word_store *store);

#endif
