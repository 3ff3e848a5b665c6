/// Records the kernels that cull instances, sort blended ones and bin lights.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"
#include "gpu/scan.h"

enum {
    GROUPS_PER_PAGE = TECS_PAGE_SLOTS / TECS_MESH_GROUP,
    MARKS_PER_GROUP = TECS_LIST_COUNT + 1,
    MARK_SIZE = 16,
    WORD_BITS = 32,
    TILE_COUNT = TECS_LIGHT_TILES * TECS_LIGHT_TILES,
};

/// The uniforms of mesh_volume.glsl.
typedef struct volume_uniforms {
    tecs_volume volume;
    uint32_t count;
    uint32_t is_for_casters;
    uint32_t padding[2];
} volume_uniforms;

static const tecs_kernel_desc kernels[TECS_KERNEL_SCAN] = {
    [TECS_KERNEL_CULL] = {"mesh_cull.comp", TECS_MESH_GROUP, 4, 2, false, true},
    [TECS_KERNEL_COMPACT] = {"mesh_compact.comp", TECS_MESH_GROUP, 6, 2, false, true},
    [TECS_KERNEL_BLEND_KEYS] = {"mesh_blend_keys.comp", TECS_MESH_GROUP, 3, 2, false, true},
    [TECS_KERNEL_BLEND_DRAWS] = {"mesh_blend_draws.comp", TECS_MESH_GROUP, 4, 2, false, true},
    [TECS_KERNEL_LIGHT_TILES] = {"mesh_light_tiles.comp", TECS_MESH_GROUP, 1, 1, false, true},
};

static tecs_result prepare_kernel(tecs_mesh_domain *domain, tecs_mesh_kernel kernel)
{
    return tecs_kernel_prepare(
        domain->context->device, &domain->kernels[kernel], &kernels[kernel], 0);
}

static tecs_result reserve_list(
    tecs_mesh_domain *domain, tecs_mesh_buffer list, size_t survivors, size_t draws)
{
    TECS_TRY(tecs_mesh_reserve(domain, list, survivors * sizeof(uint32_t), NULL));
    return tecs_mesh_reserve(
        domain, list + 1, draws * sizeof(SDL_GPUIndexedIndirectDrawCommand), NULL);
}

static uint32_t group_count(const tecs_mesh_domain *domain)
{
    return domain->instances.page_table.count * GROUPS_PER_PAGE;
}

static uint32_t tile_words(const tecs_mesh_domain *domain)
{
    return TILE_COUNT * ((domain->lights.count + WORD_BITS - 1) / WORD_BITS);
}

static tecs_result prepare_opaque(tecs_mesh_domain *domain)
{
    const tecs_mesh_instances *instances = &domain->instances;
    size_t groups = group_count(domain);
    TECS_TRY(
        tecs_mesh_reserve(domain, TECS_BUFFER_MARKS, groups * MARKS_PER_GROUP * MARK_SIZE, NULL));
    TECS_TRY(tecs_mesh_reserve(domain, TECS_BUFFER_SUMS, (groups + 1) * TECS_SCAN_ITEM_SIZE, NULL));
    TECS_TRY(reserve_list(domain, TECS_BUFFER_SEEN, instances->count,
        (size_t)instances->draws * tecs_mesh_list_count(domain)));
    if (domain->lane_features & (TECS_MESH_SUN | TECS_MESH_LIGHT_SHADOWS)) {
        TECS_TRY(reserve_list(domain, TECS_BUFFER_CASTERS, instances->count, instances->draws));
    }
    TECS_TRY(prepare_kernel(domain, TECS_KERNEL_CULL));
    TECS_TRY(prepare_kernel(domain, TECS_KERNEL_COMPACT));
    return tecs_scan_prepare(domain->context->device, &domain->kernels[TECS_KERNEL_SCAN]);
}

static tecs_result prepare_blended(tecs_mesh_domain *domain)
{
    const tecs_store *blended = &domain->instances.blended;
    TECS_TRY(reserve_list(domain, TECS_BUFFER_SORTED, blended->count, blended->count));
    TECS_TRY(tecs_mesh_reserve(domain, TECS_BUFFER_SORT_JOB, sizeof(uint32_t[4]), NULL));
    TECS_TRY(tecs_sort_prepare(domain->context->device, &domain->sort, blended->capacity));
    TECS_TRY(prepare_kernel(domain, TECS_KERNEL_BLEND_KEYS));
    return prepare_kernel(domain, TECS_KERNEL_BLEND_DRAWS);
}

tecs_result tecs_mesh_prepare_culling(tecs_mesh_domain *domain)
{
    TECS_TRY(prepare_opaque(domain));
    if (domain->instances.blended.count > 0) {
        TECS_TRY(prepare_blended(domain));
    }
    if (domain->lights.count > 0) {
        TECS_TRY(tecs_mesh_reserve(
            domain, TECS_BUFFER_TILES, tile_words(domain) * sizeof(uint32_t), NULL));
        TECS_TRY(prepare_kernel(domain, TECS_KERNEL_LIGHT_TILES));
    }
    return TECS_OK;
}

static void cull_opaque(const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands,
    const tecs_volume *volume, tecs_mesh_buffer list)
{
    const tecs_gpu_buffer *buffers = domain->buffers;
    bool is_for_casters = list == TECS_BUFFER_CASTERS;
    volume_uniforms uniforms = {.volume = *volume, .is_for_casters = is_for_casters};
    tecs_dispatch job = {
        .reads = {buffers[TECS_BUFFER_POSES].handle, buffers[TECS_BUFFER_LOOKS].handle,
            buffers[TECS_BUFFER_PAGES].handle, buffers[TECS_BUFFER_MATERIALS].handle},
        .writes = {buffers[TECS_BUFFER_MARKS].handle, buffers[TECS_BUFFER_SUMS].handle},
        .uniforms = &uniforms,
        .uniforms_size = sizeof uniforms,
        .groups = group_count(domain),
    };
    tecs_kernel_run(&domain->kernels[TECS_KERNEL_CULL], commands, &job);
    tecs_scan_run(&domain->kernels[TECS_KERNEL_SCAN], commands, job.writes[1], job.groups);

    const uint32_t counts[4] = {job.groups, is_for_casters ? 1 : tecs_mesh_list_count(domain)};
    tecs_dispatch compaction = {
        .reads = {job.reads[0], job.reads[1], job.reads[2], job.writes[0], job.writes[1],
            buffers[TECS_STORE_RANGES].handle},
        .writes = {buffers[list].handle, buffers[list + 1].handle},
        .uniforms = counts,
        .uniforms_size = sizeof counts,
        .groups = job.groups,
    };
    tecs_kernel_run(&domain->kernels[TECS_KERNEL_COMPACT], commands, &compaction);
}

static void sort_blended(const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands)
{
    const tecs_gpu_buffer *buffers = domain->buffers;
    volume_uniforms uniforms = {
        .volume = domain->sight.volume, .count = domain->instances.blended.count};
    tecs_dispatch job = {
        .reads = {buffers[TECS_BUFFER_POSES].handle, buffers[TECS_BUFFER_LOOKS].handle,
            buffers[TECS_BUFFER_BLENDED].handle, buffers[TECS_STORE_RANGES].handle},
        .writes = {domain->sort.pairs.handle, buffers[TECS_BUFFER_SORT_JOB].handle},
        .uniforms = &uniforms,
        .uniforms_size = sizeof uniforms,
        .groups = (uniforms.count + TECS_MESH_GROUP - 1) / TECS_MESH_GROUP,
    };
    tecs_kernel_run(&domain->kernels[TECS_KERNEL_BLEND_KEYS], commands, &job);
    tecs_sort_run(&domain->sort, commands, job.writes[1], WORD_BITS);
    job.reads[2] = domain->sort.pairs.handle;
    job.writes[0] = buffers[TECS_BUFFER_SORTED].handle;
    job.writes[1] = buffers[TECS_BUFFER_SORTED_DRAWS].handle;
    tecs_kernel_run(&domain->kernels[TECS_KERNEL_BLEND_DRAWS], commands, &job);
}

void tecs_mesh_cull_view(const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands)
{
    cull_opaque(domain, commands, &domain->sight.volume, TECS_BUFFER_SEEN);
    if (domain->instances.blended.count > 0) {
        sort_blended(domain, commands);
    }
    if (domain->lights.count > 0) {
        tecs_dispatch binning = {
            .reads = {domain->buffers[TECS_BUFFER_LIGHTS].handle},
            .writes = {domain->buffers[TECS_BUFFER_TILES].handle},
            .uniforms = &domain->sight.scene,
            .uniforms_size = sizeof domain->sight.scene,
            .groups = tile_words(domain) / TECS_MESH_GROUP,
        };
        tecs_kernel_run(&domain->kernels[TECS_KERNEL_LIGHT_TILES], commands, &binning);
    }
}

void tecs_mesh_cull_casters(
    const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands, const tecs_volume *volume)
{
    cull_opaque(domain, commands, volume, TECS_BUFFER_CASTERS);
}

static tecs_result add_instances(
    const tecs_mesh_domain *domain, tecs_mesh_buffer draws, uint32_t count, uint32_t *total)
{
    if (count == 0) {
        return TECS_OK;
    }
    SDL_GPUIndexedIndirectDrawCommand *read = tecs_allocate_zeroed(count, sizeof *read);
    if (read == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_result result = tecs_gpu_read_buffer(
        domain->context->device, &domain->buffers[draws], read, count * (uint32_t)sizeof *read);
    for (uint32_t index = 0; result == TECS_OK && index < count; index++) {
        *total += read[index].num_instances;
    }
    tecs_free(read);
    return result;
}

tecs_result tecs_mesh_count_drawn(const tecs_mesh_domain *domain, tecs_drawn_counts *counts)
{
    const tecs_mesh_instances *instances = &domain->instances;
    TECS_TRY(add_instances(domain, TECS_BUFFER_SEEN_DRAWS,
        instances->draws * tecs_mesh_list_count(domain), &counts->opaque));
    return add_instances(
        domain, TECS_BUFFER_SORTED_DRAWS, instances->blended.count, &counts->blended);
}
