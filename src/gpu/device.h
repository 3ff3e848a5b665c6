/// Opening the GPU, and making its buffers, textures and pipelines with errors that say what
/// failed.
#ifndef TECS_GPU_DEVICE_H
#define TECS_GPU_DEVICE_H

#include "tecs/error.h"

#include <SDL3/SDL_gpu.h>

/// The largest storage buffer that every Vulkan device can bind.
#define TECS_GPU_MAX_STORAGE_SIZE (128U << 20)

/// Null on failure.
SDL_GPUDevice *tecs_gpu_open(bool debug);

/// Fails with "cannot ACTION: " and SDL's reason.
tecs_result tecs_gpu_fail(const char *action);

/// Zeroed is empty.
typedef struct tecs_gpu_buffer {
    SDL_GPUBuffer *handle;
    uint32_t size;
} tecs_gpu_buffer;

/// Makes the buffer hold at least `size` bytes. If it has to grow, its contents are lost.
tecs_result tecs_gpu_buffer_reserve(
    SDL_GPUDevice *device, tecs_gpu_buffer *buffer, SDL_GPUBufferUsageFlags usage, size_t size);
void tecs_gpu_buffer_free(SDL_GPUDevice *device, tecs_gpu_buffer *buffer);

/// Zeroed is empty.
typedef struct tecs_gpu_texture {
    SDL_GPUTexture *handle;
    uint32_t width, height;
} tecs_gpu_texture;

typedef struct tecs_gpu_texture_desc {
    SDL_GPUTextureFormat format;
    SDL_GPUTextureUsageFlags usage;
    uint32_t width, height;
    uint32_t layers; ///< Above 0 makes an array.
} tecs_gpu_texture_desc;

/// Replaces the texture with a new one. On failure the old one stays.
tecs_result tecs_gpu_texture_replace(
    SDL_GPUDevice *device, tecs_gpu_texture *texture, const tecs_gpu_texture_desc *desc);

/// As `tecs_gpu_texture_replace`, but only if the width or height differs.
tecs_result tecs_gpu_texture_resize(
    SDL_GPUDevice *device, tecs_gpu_texture *texture, const tecs_gpu_texture_desc *desc);
void tecs_gpu_texture_free(SDL_GPUDevice *device, tecs_gpu_texture *texture);

/// Null on failure, which is reported as by `tecs_gpu_fail(action)`.
SDL_GPUGraphicsPipeline *tecs_gpu_pipeline_create(
    SDL_GPUDevice *device, const SDL_GPUGraphicsPipelineCreateInfo *info, const char *action);

/// These wait for all submitted work, and then for the copy.
tecs_result tecs_gpu_read_buffer(
    SDL_GPUDevice *device, const tecs_gpu_buffer *buffer, void *bytes, uint32_t size);
/// The texture has four bytes to a pixel.
tecs_result tecs_gpu_read_texture(
    SDL_GPUDevice *device, const tecs_gpu_texture *texture, void *bytes);

#endif
