/// Sends the lights to the GPU, and binds them. They are in textures, which a software driver reads
/// much faster than storage buffers.
#include "base/compiler.h"
#include "render/light_layout.h"
#include "render/lights.h"

#include <string.h>

enum {
    ROW_TEXELS = 1U << TECS_LIGHT_ROW_BITS
};

static tecs_result stage_array(tecs_staging *staging, tecs_gpu_texture *texture,
    SDL_GPUTextureFormat format, const void *items, size_t size)
{
    size_t row_size = (size_t)ROW_TEXELS * SDL_GPUTextureFormatTexelBlockSize(format);
    uint32_t rows = (uint32_t)((size + row_size - 1) / row_size);
    tecs_gpu_texture_desc desc = {format, SDL_GPU_TEXTUREUSAGE_SAMPLER, ROW_TEXELS, 1, 0};
    while (desc.height < rows) {
        desc.height *= 2;
    }
    if (desc.height > texture->height) {
        TECS_TRY(tecs_gpu_texture_replace(staging->device, texture, &desc));
    }
    if (rows == 0) {
        return TECS_OK;
    }
    SDL_GPUTextureRegion region = {.texture = texture->handle, .w = ROW_TEXELS, .h = rows, .d = 1};
    void *staged = tecs_staging_for_texture(staging, &region, rows * row_size);
    if (staged == NULL) {
        return tecs_last_result();
    }
    memcpy(staged, items, size);
    return TECS_OK;
}

tecs_result tecs_lights_stage(tecs_lights *lights, tecs_staging *staging)
{
    const tecs_light_lists *lists = &lights->lists;
    TECS_TRY(stage_array(staging, &lights->word_texture, SDL_GPU_TEXTUREFORMAT_R32_FLOAT,
        lists->words.items, lists->words.count * sizeof *lists->words.items));
    return stage_array(staging, &lights->record_texture, SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT,
        lists->records.items, lists->records.count * sizeof *lists->records.items);
}

void tecs_frame_bind_lights(
    const tecs_frame *frame, SDL_GPUShaderStage stage, uint32_t sampler, uint32_t uniform)
{
    const tecs_lights *lights = frame->lights;
    const tecs_view_lights *uniforms = &lights->views[frame->view - frame->views];
    const SDL_GPUTextureSamplerBinding textures[TECS_LIGHT_SAMPLERS] = {
        {lights->word_texture.handle, lights->sampler},
        {lights->record_texture.handle, lights->sampler},
    };
    if (stage == SDL_GPU_SHADERSTAGE_VERTEX) {
        SDL_BindGPUVertexSamplers(frame->pass, sampler, textures, TECS_LIGHT_SAMPLERS);
        SDL_PushGPUVertexUniformData(frame->commands, uniform, uniforms, sizeof *uniforms);
    } else {
        SDL_BindGPUFragmentSamplers(frame->pass, sampler, textures, TECS_LIGHT_SAMPLERS);
        SDL_PushGPUFragmentUniformData(frame->commands, uniform, uniforms, sizeof *uniforms);
    }
}
