/// Opens the GPU, makes its resources and reads them back.
#include "gpu/device.h"

#include "base/compiler.h"
#include "base/heap.h"
#include "gpu/shader.h"

#include <SDL3/SDL_error.h>
#include <string.h>

enum {
    BYTES_PER_PIXEL = 4
};

SDL_GPUDevice *tecs_gpu_open(bool debug)
{
    tecs_heap_keep_freed_memory();
    SDL_GPUDevice *device = SDL_CreateGPUDevice(tecs_shader_pack_formats(), debug, NULL);
    if (device == NULL) {
        (void)tecs_fail(TECS_ERR_DEVICE,
            "cannot open a GPU: %s. Install a Vulkan driver (on Debian, mesa-vulkan-drivers has "
            "one that needs no graphics card), or run headless",
            SDL_GetError());
    }
    return device;
}

tecs_result tecs_gpu_fail(const char *action)
{
    return tecs_fail(TECS_ERR_DEVICE, "cannot %s: %s", action, SDL_GetError());
}

tecs_result tecs_gpu_buffer_reserve(
    SDL_GPUDevice *device, tecs_gpu_buffer *buffer, SDL_GPUBufferUsageFlags usage, size_t size)
{
    if (size <= buffer->size) {
        return TECS_OK;
    }
    bool is_storage = usage & ~(SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_INDEX);
    uint32_t limit = is_storage ? TECS_GPU_MAX_STORAGE_SIZE : UINT32_MAX;
    if (size > limit) {
        return tecs_fail(
            TECS_ERR_LIMIT, "a GPU buffer of %zu bytes is over the limit of %u", size, limit);
    }
    SDL_GPUBufferCreateInfo info = {.usage = usage, .size = (uint32_t)size};
    SDL_GPUBuffer *handle = SDL_CreateGPUBuffer(device, &info);
    if (handle == NULL) {
        return tecs_gpu_fail("make a GPU buffer");
    }
    tecs_gpu_buffer_free(device, buffer);
    *buffer = (tecs_gpu_buffer){handle, info.size};
    return TECS_OK;
}

void tecs_gpu_buffer_free(SDL_GPUDevice *device, tecs_gpu_buffer *buffer)
{
    if (buffer->handle != NULL) {
        SDL_ReleaseGPUBuffer(device, buffer->handle);
    }
    *buffer = (tecs_gpu_buffer){0};
}

tecs_result tecs_gpu_texture_replace(
    SDL_GPUDevice *device, tecs_gpu_texture *texture, const tecs_gpu_texture_desc *desc)
{
    SDL_GPUTextureCreateInfo info = {
        .type = desc->layers > 0 ? SDL_GPU_TEXTURETYPE_2D_ARRAY : SDL_GPU_TEXTURETYPE_2D,
        .format = desc->format,
        .usage = desc->usage,
        .width = desc->width,
        .height = desc->height,
        .layer_count_or_depth = TECS_MAX(desc->layers, 1),
        .num_levels = 1,
    };
    SDL_GPUTexture *handle = SDL_CreateGPUTexture(device, &info);
    if (handle == NULL) {
        return tecs_gpu_fail("make a texture");
    }
    tecs_gpu_texture_free(device, texture);
    *texture = (tecs_gpu_texture){handle, desc->width, desc->height};
    return TECS_OK;
}

tecs_result tecs_gpu_texture_resize(
    SDL_GPUDevice *device, tecs_gpu_texture *texture, const tecs_gpu_texture_desc *desc)
{
    if (texture->width == desc->width && texture->height == desc->height) {
        return TECS_OK;
    }
    return tecs_gpu_texture_replace(device, texture, desc);
}

void tecs_gpu_texture_free(SDL_GPUDevice *device, tecs_gpu_texture *texture)
{
    if (texture->handle != NULL) {
        SDL_ReleaseGPUTexture(device, texture->handle);
    }
    *texture = (tecs_gpu_texture){0};
}

SDL_GPUGraphicsPipeline *tecs_gpu_pipeline_create(
    SDL_GPUDevice *device, const SDL_GPUGraphicsPipelineCreateInfo *info, const char *action)
{
    SDL_GPUGraphicsPipeline *pipeline = SDL_CreateGPUGraphicsPipeline(device, info);
    if (pipeline == NULL) {
        (void)tecs_gpu_fail(action);
    }
    return pipeline;
}

/// Either `buffer` or `texture` is given.
static bool download(SDL_GPUDevice *device, SDL_GPUBuffer *buffer, const tecs_gpu_texture *texture,
    SDL_GPUTransferBuffer *transfer, uint32_t size)
{
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    if (commands == NULL) {
        return false;
    }
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    if (texture == NULL) {
        SDL_GPUBufferRegion from = {buffer, 0, size};
        SDL_DownloadFromGPUBuffer(pass, &from, &(SDL_GPUTransferBufferLocation){transfer, 0});
    } else {
        SDL_GPUTextureRegion from = {
            .texture = texture->handle, .w = texture->width, .h = texture->height, .d = 1};
        SDL_GPUTextureTransferInfo to = {.transfer_buffer = transfer};
        SDL_DownloadFromGPUTexture(pass, &from, &to);
    }
    SDL_EndGPUCopyPass(pass);
    return SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device);
}

static tecs_result read_back(SDL_GPUDevice *device, SDL_GPUBuffer *buffer,
    const tecs_gpu_texture *texture, void *bytes, uint32_t size)
{
    SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, size, 0};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(device, &info);
    if (transfer == NULL) {
        return tecs_gpu_fail("make a transfer buffer");
    }
    const void *mapped = NULL;
    if (download(device, buffer, texture, transfer, size)) {
        mapped = SDL_MapGPUTransferBuffer(device, transfer, false);
    }
    tecs_result result = mapped != NULL ? TECS_OK : tecs_gpu_fail("read back from the GPU");
    if (mapped != NULL) {
        memcpy(bytes, mapped, size);
        SDL_UnmapGPUTransferBuffer(device, transfer);
    }
    SDL_ReleaseGPUTransferBuffer(device, transfer);
    return result;
}

tecs_result tecs_gpu_read_buffer(
    SDL_GPUDevice *device, const tecs_gpu_buffer *buffer, void *bytes, uint32_t size)
{
    return read_back(device, buffer->handle, NULL, bytes, size);
}

tecs_result tecs_gpu_read_texture(
    SDL_GPUDevice *device, const tecs_gpu_texture *texture, void *bytes)
{
    uint32_t size = texture->width * texture->height * BYTES_PER_PIXEL;
    return read_back(device, NULL, texture, bytes, size);
}
