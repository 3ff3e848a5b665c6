/// Makes shaders and compute kernels from the pack.
#include "gpu/shader.h"

#include "base/memory.h"
#include "gpu/spirv.h"

#include <SDL3/SDL_error.h>
#include <string.h>

SDL_GPUShaderFormat tecs_shader_pack_formats(void)
{
    SDL_GPUShaderFormat formats = 0;
    for (const tecs_shader_entry *entry = tecs_shader_pack; entry->name != NULL; entry++) {
        formats |= entry->format;
    }
    return formats;
}

/// Null on failure.
static const tecs_shader_entry *find_entry(SDL_GPUDevice *device, const char *name)
{
    SDL_GPUShaderFormat formats = SDL_GetGPUShaderFormats(device);
    for (const tecs_shader_entry *entry = tecs_shader_pack; entry->name != NULL; entry++) {
        if ((entry->format & formats) && strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    (void)tecs_fail(TECS_ERR_NOT_FOUND, "the shader pack has no '%s' for %s", name,
        SDL_GetGPUDeviceDriver(device));
    return NULL;
}

/// The caller frees `copy->code`. A null `entry` stands for a failure to find it.
static tecs_result copy_entry(
    const tecs_shader_entry *entry, uint32_t features, tecs_shader_entry *copy)
{
    if (entry == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    void *code = tecs_duplicate(entry->code, entry->size);
    if (code == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (entry->format == SDL_GPU_SHADERFORMAT_SPIRV) {
        tecs_spirv_specialise(code, entry->size / sizeof(uint32_t), features);
    }
    *copy = *entry;
    copy->code = code;
    return TECS_OK;
}

static tecs_result fail_to_build(const char *name)
{
    return tecs_fail(TECS_ERR_DEVICE, "cannot build shader '%s': %s", name, SDL_GetError());
}

static SDL_GPUShader *build_shader(SDL_GPUDevice *device, const tecs_shader_entry *entry,
    uint32_t features, SDL_GPUShaderCreateInfo info)
{
    tecs_shader_entry copy = {0};
    if (copy_entry(entry, features, &copy) != TECS_OK) {
        return NULL;
    }
    info.code = copy.code;
    info.code_size = copy.size;
    info.format = copy.format;
    info.entrypoint = "main";
    SDL_GPUShader *shader = SDL_CreateGPUShader(device, &info);
    tecs_free(copy.code);
    if (shader == NULL) {
        (void)fail_to_build(copy.name);
    }
    return shader;
}

SDL_GPUShader *tecs_shader_create(
    SDL_GPUDevice *device, const char *name, uint32_t features, SDL_GPUShaderCreateInfo info)
{
    return build_shader(device, find_entry(device, name), features, info);
}

SDL_GPUShader *tecs_shader_create_from(SDL_GPUDevice *device, const tecs_shader_entry *entry,
    uint32_t features, SDL_GPUShaderCreateInfo info)
{
    bool is_safe = tecs_shader_check_bindings(entry, entry->name, &info) == TECS_OK;
    return is_safe ? build_shader(device, entry, features, info) : NULL;
}

tecs_result tecs_kernel_prepare(
    SDL_GPUDevice *device, tecs_kernel *kernel, const tecs_kernel_desc *desc, uint32_t features)
{
    if (kernel->pipeline != NULL && kernel->features == features) {
        return TECS_OK;
    }
    tecs_shader_entry entry = {0};
    TECS_TRY(copy_entry(find_entry(device, desc->shader), features, &entry));
    SDL_GPUComputePipelineCreateInfo info = {
        .code = entry.code,
        .code_size = entry.size,
        .entrypoint = "main",
        .format = entry.format,
        .num_readonly_storage_buffers = desc->reads,
        .num_readwrite_storage_textures = desc->writes_texture,
        .num_readwrite_storage_buffers = desc->writes,
        .num_uniform_buffers = desc->has_uniforms,
        .threadcount_x = desc->threads,
        .threadcount_y = 1,
        .threadcount_z = 1,
    };
    SDL_GPUComputePipeline *pipeline = SDL_CreateGPUComputePipeline(device, &info);
    tecs_free(entry.code);
    if (pipeline == NULL) {
        return fail_to_build(desc->shader);
    }
    tecs_kernel_free(device, kernel);
    *kernel = (tecs_kernel){desc, pipeline, features};
    return TECS_OK;
}

void tecs_kernel_free(SDL_GPUDevice *device, tecs_kernel *kernel)
{
    if (kernel->pipeline != NULL) {
        SDL_ReleaseGPUComputePipeline(device, kernel->pipeline);
    }
    *kernel = (tecs_kernel){0};
}

void tecs_kernel_run(
    const tecs_kernel *kernel, SDL_GPUCommandBuffer *commands, const tecs_dispatch *dispatch)
{
    const tecs_kernel_desc *desc = kernel->desc;
    SDL_GPUStorageTextureReadWriteBinding texture = {.texture = dispatch->texture};
    SDL_GPUStorageBufferReadWriteBinding writes[TECS_KERNEL_BINDINGS] = {0};
    for (uint32_t index = 0; index < desc->writes; index++) {
        writes[index].buffer = dispatch->writes[index];
    }
    SDL_GPUComputePass *pass =
        SDL_BeginGPUComputePass(commands, &texture, desc->writes_texture, writes, desc->writes);
    SDL_BindGPUComputePipeline(pass, kernel->pipeline);
    SDL_BindGPUComputeStorageBuffers(pass, 0, dispatch->reads, desc->reads);
    if (desc->has_uniforms) {
        SDL_PushGPUComputeUniformData(commands, 0, dispatch->uniforms, dispatch->uniforms_size);
    }
    if (dispatch->indirect != NULL) {
        SDL_DispatchGPUComputeIndirect(pass, dispatch->indirect, 0);
    } else {
        SDL_DispatchGPUCompute(pass, dispatch->groups, 1, 1);
    }
    SDL_EndGPUComputePass(pass);
}
