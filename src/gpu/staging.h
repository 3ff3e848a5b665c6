/// Memory on its way to the GPU, for one frame in flight.
///
/// Callers write straight into mapped transfer buffers, which later frames reuse. The owner must
/// let the GPU finish one flush before taking from the same staging again.
#ifndef TECS_GPU_STAGING_H
#define TECS_GPU_STAGING_H

#include "base/array.h"
#include "gpu/device.h"

typedef struct tecs_staging_chunk tecs_staging_chunk;
typedef struct tecs_staging_copy tecs_staging_copy;

/// Zero it and set `device`.
typedef struct tecs_staging {
    SDL_GPUDevice *device;
    TECS_ARRAY(tecs_staging_chunk) chunks;
    TECS_ARRAY(tecs_staging_copy) copies;
} tecs_staging;

/// Where to write `size` bytes for `buffer` at `offset`, or null on failure. Do not read them:
/// the memory may be write-combined.
void *tecs_staging_for_buffer(
    tecs_staging *staging, const tecs_gpu_buffer *buffer, size_t offset, size_t size);

/// The same for a region of a texture, whose rows follow one another.
void *tecs_staging_for_texture(
    tecs_staging *staging, const SDL_GPUTextureRegion *region, size_t size);

/// Stages RGBA8 pixels, whose rows are `pitch` bytes apart, for a region of a texture.
tecs_result tecs_staging_write_texture(
    tecs_staging *staging, const SDL_GPUTextureRegion *region, const void *pixels, size_t pitch);

/// Records the copies in the order they were staged. With null `commands` it drops them.
void tecs_staging_flush(tecs_staging *staging, SDL_GPUCommandBuffer *commands);

void tecs_staging_free(tecs_staging *staging);

#endif
