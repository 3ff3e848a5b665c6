/// Makes, fills, counts and frees the domain's buffers, textures and samplers.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"

#include <string.h>

static SDL_GPUBufferUsageFlags usage_of(uint32_t buffer)
{
    const SDL_GPUBufferUsageFlags read = SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ;
    const SDL_GPUBufferUsageFlags written = SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    switch (buffer) {
    case TECS_STORE_VERTICES:
        return SDL_GPU_BUFFERUSAGE_VERTEX;
    case TECS_STORE_INDICES:
        return SDL_GPU_BUFFERUSAGE_INDEX;
    case TECS_BUFFER_SEEN:
    case TECS_BUFFER_CASTERS:
    case TECS_BUFFER_SORTED:
        return SDL_GPU_BUFFERUSAGE_VERTEX | written;
    case TECS_BUFFER_SEEN_DRAWS:
    case TECS_BUFFER_CASTER_DRAWS:
    case TECS_BUFFER_SORTED_DRAWS:
    case TECS_BUFFER_SORT_JOB:
        return SDL_GPU_BUFFERUSAGE_INDIRECT | read | written;
    case TECS_BUFFER_MARKS:
    case TECS_BUFFER_SUMS:
    case TECS_BUFFER_TILES:
        return SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ | read | written;
    default:
        return SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ | read;
    }
}

tecs_result tecs_mesh_reserve(tecs_mesh_domain *domain, uint32_t buffer, size_t size, bool *is_new)
{
    tecs_gpu_buffer *held = &domain->buffers[buffer];
    if (size <= held->size) {
        return TECS_OK;
    }
    size_t doubled = (size_t)held->size * 2;
    size_t roomy =
        buffer <= TECS_STORE_INDICES ? doubled : TECS_MIN(doubled, TECS_GPU_MAX_STORAGE_SIZE);
    TECS_TRY(tecs_gpu_buffer_reserve(
        domain->context->device, held, usage_of(buffer), TECS_MAX(size, roomy)));
    if (is_new != NULL) {
        *is_new = true;
    }
    return TECS_OK;
}

tecs_result tecs_mesh_send(tecs_mesh_domain *domain, const tecs_frame *frame, tecs_store *store,
    uint32_t buffer, uint32_t capacity, tecs_domain_stats *stats)
{
    if (store->count == 0) {
        return TECS_OK;
    }
    bool sends_all = domain->must_resend;
    size_t item_size = store->item_size;
    size_t starting_size = TECS_MIN(capacity * item_size, TECS_GPU_MAX_STORAGE_SIZE);
    TECS_TRY(tecs_mesh_reserve(
        domain, buffer, TECS_MAX(store->count * item_size, starting_size), &sends_all));
    if (sends_all) {
        (void)tecs_store_edit(store, 0, store->count);
    }
    if (!store->has_changes) {
        return TECS_OK;
    }
    tecs_marks_bridge(&store->marks, TECS_STORE_MARK);
    for (tecs_row_range range = {0}; tecs_marks_next(&store->marks, TECS_STORE_MARK, &range);) {
        size_t size = range.count * item_size;
        void *staged = tecs_staging_for_buffer(
            frame->staging, &domain->buffers[buffer], range.first * item_size, size);
        if (staged == NULL) {
            return tecs_last_result();
        }
        memcpy(staged, tecs_store_at(store, range.first), size);
        if (stats != NULL) {
            stats->uploads++;
            stats->uploaded_bytes += size;
        }
    }
    memset(store->marks.blocks.items, 0, store->marks.blocks.count);
    store->has_changes = false;
    return TECS_OK;
}

void tecs_mesh_free_texture(tecs_mesh_domain *domain, uint32_t texture)
{
    if (domain->textures[texture] != NULL) {
        SDL_ReleaseGPUTexture(domain->context->device, domain->textures[texture]);
        domain->textures[texture] = NULL;
    }
}

tecs_result tecs_mesh_make_texture(
    tecs_mesh_domain *domain, uint32_t texture, SDL_GPUTextureCreateInfo info)
{
    info.usage |= SDL_GPU_TEXTUREUSAGE_SAMPLER;
    SDL_GPUTexture *made = SDL_CreateGPUTexture(domain->context->device, &info);
    if (made == NULL) {
        return tecs_gpu_fail("make a texture for meshes");
    }
    tecs_mesh_free_texture(domain, texture);
    domain->textures[texture] = made;
    return TECS_OK;
}

static tecs_result make_stand_in(
    tecs_mesh_domain *domain, uint32_t texture, SDL_GPUTextureType type)
{
    SDL_GPUTextureCreateInfo info = {.type = type,
        .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .width = 1,
        .height = 1,
        .layer_count_or_depth = type == SDL_GPU_TEXTURETYPE_CUBE ? TECS_CUBE_FACES : 1,
        .num_levels = 1};
    return tecs_mesh_make_texture(domain, texture, info);
}

static tecs_result make_sampler(tecs_mesh_domain *domain, tecs_mesh_sampler sampler)
{
    SDL_GPUFilter filter =
        sampler == TECS_SAMPLER_NEAREST ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
    SDL_GPUSamplerCreateInfo info = {.min_filter = filter, .mag_filter = filter};
    if (sampler == TECS_SAMPLER_MAPS) {
        info.mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR;
        info.max_lod = UINT8_MAX;
    } else {
        info.address_mode_u = info.address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE;
    }
    domain->samplers[sampler] = SDL_CreateGPUSampler(domain->context->device, &info);
    return domain->samplers[sampler] != NULL ? TECS_OK : tecs_gpu_fail("make a sampler");
}

tecs_result tecs_mesh_make_fixtures(tecs_mesh_domain *domain)
{
    const tecs_meshes_options *options = &domain->meshes->options;
    TECS_TRY(make_sampler(domain, TECS_SAMPLER_NEAREST));
    TECS_TRY(make_sampler(domain, TECS_SAMPLER_MAPS));
    if (options->ssao != NULL) {
        TECS_TRY(make_sampler(domain, TECS_SAMPLER_SSAO));
    }
    if (options->light_shadows != NULL) {
        SDL_GPUTextureCreateInfo atlas = {.format = SDL_GPU_TEXTUREFORMAT_R16_UNORM,
            .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
            .width = TECS_CUBE_FACES * options->light_shadows->size,
            .height = options->light_shadows->capacity * options->light_shadows->size,
            .layer_count_or_depth = 1,
            .num_levels = 1};
        TECS_TRY(tecs_mesh_make_texture(domain, TECS_SAMPLED_ATLAS, atlas));
    }
    TECS_TRY(make_stand_in(domain, TECS_SAMPLED_NO_ARRAY, SDL_GPU_TEXTURETYPE_2D_ARRAY));
    TECS_TRY(make_stand_in(domain, TECS_SAMPLED_NO_CUBE, SDL_GPU_TEXTURETYPE_CUBE));
    return make_stand_in(domain, TECS_SAMPLED_NO_PLANE, SDL_GPU_TEXTURETYPE_2D);
}

SDL_GPUBuffer *tecs_mesh_buffer_of(const tecs_mesh_domain *domain, uint32_t buffer)
{
    SDL_GPUBuffer *handle = domain->buffers[buffer].handle;
    return handle != NULL ? handle : domain->buffers[TECS_BUFFER_MATERIALS].handle;
}

void tecs_mesh_count_resources(const tecs_mesh_domain *domain, tecs_meshes_counts *counts)
{
    uint32_t of_sort = domain->sort.pairs.handle != NULL ? 3 : 0;
    counts->gpu_buffers = of_sort;
    counts->gpu_pipelines = of_sort;
    counts->gpu_textures = 0;
    for (uint32_t index = 0; index < TECS_BUFFER_COUNT; index++) {
        counts->gpu_buffers += domain->buffers[index].handle != NULL;
    }
    for (uint32_t index = 0; index < TECS_SAMPLED_COUNT; index++) {
        counts->gpu_textures += domain->textures[index] != NULL;
    }
    for (uint32_t index = 0; index < TECS_PIPELINE_COUNT; index++) {
        counts->gpu_pipelines += domain->pipelines[index].handle != NULL;
    }
    for (uint32_t index = 0; index < TECS_KERNEL_COUNT; index++) {
        counts->gpu_pipelines += domain->kernels[index].pipeline != NULL;
    }
}

void tecs_mesh_free_resources(tecs_mesh_domain *domain)
{
    SDL_GPUDevice *device = domain->context->device;
    for (uint32_t index = 0; index < TECS_BUFFER_COUNT; index++) {
        tecs_gpu_buffer_free(device, &domain->buffers[index]);
    }
    for (uint32_t index = 0; index < TECS_SAMPLED_COUNT; index++) {
        tecs_mesh_free_texture(domain, index);
    }
    for (uint32_t index = 0; index < TECS_SAMPLER_COUNT; index++) {
        SDL_ReleaseGPUSampler(device, domain->samplers[index]);
    }
    for (uint32_t index = 0; index < TECS_PIPELINE_COUNT; index++) {
        SDL_ReleaseGPUGraphicsPipeline(device, domain->pipelines[index].handle);
    }
    for (uint32_t index = 0; index < TECS_KERNEL_COUNT; index++) {
        tecs_kernel_free(device, &domain->kernels[index]);
    }
    tecs_sort_free(device, &domain->sort);
}
