/// Hands out transfer memory and records the copies from it.
#include "gpu/staging.h"

#include "base/compiler.h"

#include <string.h>

enum {
    SMALLEST_CHUNK = 1 << 20,
    /// A small upload leaves alone a chunk this many times too large, so that the chunk can expire.
    OVERSIZE_FACTOR = 8,
    IDLE_FLUSHES_BEFORE_RELEASE = 60,
    BYTES_PER_PIXEL = 4,
};

struct tecs_staging_chunk {
    SDL_GPUTransferBuffer *handle;
    char *mapped; ///< Null until the frame uses it.
    size_t size;
    size_t used;
    uint32_t idle_flushes;
};

struct tecs_staging_copy {
    SDL_GPUTransferBufferLocation from;
    SDL_GPUBufferRegion buffer; ///< Zeroed for a texture.
    SDL_GPUTextureRegion texture;
};

static tecs_staging_chunk *find_chunk(tecs_staging *staging, size_t size)
{
    size_t largest = OVERSIZE_FACTOR * TECS_MAX(size, SMALLEST_CHUNK);
    tecs_staging_chunk *best = NULL;
    for (uint32_t index = 0; index < staging->chunks.count; index++) {
        tecs_staging_chunk *chunk = &staging->chunks.items[index];
        bool fits = size <= chunk->size - chunk->used && chunk->size <= largest;
        if (fits && (best == NULL || chunk->size < best->size)) {
            best = chunk;
        }
    }
    return best;
}

static tecs_staging_chunk *add_chunk(tecs_staging *staging, size_t size)
{
    if (!tecs_array_make_room(&staging->chunks)) {
        return NULL;
    }
    // The spare room lets a growing scene keep its chunk for a while.
    tecs_staging_chunk chunk = {.size = tecs_align_up(size + size / 4, SMALLEST_CHUNK)};
    SDL_GPUTransferBufferCreateInfo info = {
        .usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, .size = (uint32_t)chunk.size};
    chunk.handle = SDL_CreateGPUTransferBuffer(staging->device, &info);
    if (chunk.handle == NULL) {
        (void)tecs_gpu_fail("make a transfer buffer");
        return NULL;
    }
    tecs_array_append(&staging->chunks, chunk);
    return &staging->chunks.items[staging->chunks.count - 1];
}

static char *take(tecs_staging *staging, tecs_staging_copy copy, size_t size)
{
    size = tecs_align_up(size, TECS_CACHE_LINE);
    tecs_staging_chunk *chunk = find_chunk(staging, size);
    if (chunk == NULL) {
        chunk = add_chunk(staging, size);
    }
    if (chunk == NULL || !tecs_array_make_room(&staging->copies)) {
        return NULL;
    }
    if (chunk->mapped == NULL) {
        chunk->mapped = SDL_MapGPUTransferBuffer(staging->device, chunk->handle, false);
    }
    if (chunk->mapped == NULL) {
        (void)tecs_gpu_fail("map a transfer buffer");
        return NULL;
    }
    copy.from = (SDL_GPUTransferBufferLocation){chunk->handle, (uint32_t)chunk->used};
    tecs_array_append(&staging->copies, copy);
    chunk->used += size;
    return chunk->mapped + copy.from.offset;
}

void *tecs_staging_for_buffer(
    tecs_staging *staging, const tecs_gpu_buffer *buffer, size_t offset, size_t size)
{
    tecs_staging_copy copy = {.buffer = {buffer->handle, (uint32_t)offset, (uint32_t)size}};
    return take(staging, copy, size);
}

void *tecs_staging_for_texture(
    tecs_staging *staging, const SDL_GPUTextureRegion *region, size_t size)
{
    return take(staging, (tecs_staging_copy){.texture = *region}, size);
}

tecs_result tecs_staging_write_texture(
    tecs_staging *staging, const SDL_GPUTextureRegion *region, const void *pixels, size_t pitch)
{
    size_t row_size = (size_t)region->w * BYTES_PER_PIXEL;
    char *staged = tecs_staging_for_texture(staging, region, row_size * region->h);
    if (staged == NULL) {
        return tecs_last_result();
    }
    for (uint32_t row = 0; row < region->h; row++) {
        memcpy(staged + row * row_size, (const char *)pixels + row * pitch, row_size);
    }
    return TECS_OK;
}

static void unmap_chunks(tecs_staging *staging)
{
    for (uint32_t index = staging->chunks.count; index-- > 0;) {
        tecs_staging_chunk *chunk = &staging->chunks.items[index];
        if (chunk->mapped != NULL) {
            SDL_UnmapGPUTransferBuffer(staging->device, chunk->handle);
            *chunk = (tecs_staging_chunk){.handle = chunk->handle, .size = chunk->size};
        } else if (++chunk->idle_flushes > IDLE_FLUSHES_BEFORE_RELEASE) {
            SDL_ReleaseGPUTransferBuffer(staging->device, chunk->handle);
            tecs_array_remove(&staging->chunks, index);
        }
    }
}

static void record_copies(const tecs_staging *staging, SDL_GPUCommandBuffer *commands)
{
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    for (uint32_t index = 0; index < staging->copies.count; index++) {
        const tecs_staging_copy *copy = &staging->copies.items[index];
        if (copy->buffer.buffer != NULL) {
            SDL_UploadToGPUBuffer(pass, &copy->from, &copy->buffer, false);
        } else {
            SDL_GPUTextureTransferInfo from = {
                .transfer_buffer = copy->from.transfer_buffer, .offset = copy->from.offset};
            SDL_UploadToGPUTexture(pass, &from, &copy->texture, false);
        }
    }
    SDL_EndGPUCopyPass(pass);
}

void tecs_staging_flush(tecs_staging *staging, SDL_GPUCommandBuffer *commands)
{
    unmap_chunks(staging);
    if (commands != NULL && staging->copies.count > 0) {
        record_copies(staging, commands);
    }
    staging->copies.count = 0;
}

void tecs_staging_free(tecs_staging *staging)
{
    unmap_chunks(staging);
    for (uint32_t index = 0; index < staging->chunks.count; index++) {
        SDL_ReleaseGPUTransferBuffer(staging->device, staging->chunks.items[index].handle);
    }
    tecs_array_free(&staging->chunks);
    tecs_array_free(&staging->copies);
}
