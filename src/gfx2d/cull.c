/// Runs the passes that mark, scan, compact and sort.
#include "gfx2d/cull.h"

#include "base/compiler.h"
#include "gfx2d/layout.h"
#include "gpu/scan.h"

enum {
    MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS,
    INDICES_PER_QUAD = 6,
    /// The cull shader reads the draw order and the image table before the streams.
    FIRST_STREAM_BINDING = 2,
    /// The buffers after these hold parts. Each that is bound costs the driver two barriers.
    ENTITY_WRITES = 5,
};

#define READ_WRITE \
    (SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE)

#define CULL_KERNEL(name, written)                                              \
    {                                                                           \
        .shader = (name), .threads = TECS_CULL_THREADS,                         \
        .reads = FIRST_STREAM_BINDING + TECS_STREAM_COUNT, .writes = (written), \
        .writes_texture = true, .has_uniforms = true                            \
    }

static const tecs_kernel_desc cull_kernels[TECS_SWEEPER_COUNT] = {
    [TECS_SWEEPER_ENTITIES] = CULL_KERNEL("quad_cull.comp", ENTITY_WRITES),
    [TECS_SWEEPER_PARTS] = CULL_KERNEL("quad_cull_parts.comp", TECS_KERNEL_BINDINGS),
};
static const tecs_kernel_desc compact_kernel = {.shader = "quad_compact.comp",
    .threads = TECS_CULL_THREADS,
    .reads = 3,
    .writes = 4,
    .has_uniforms = true};
static const tecs_kernel_desc expand_kernel = {
    .shader = "quad_expand.comp", .threads = TECS_CULL_THREADS, .reads = 2, .writes = 1};

static uint32_t groups_for(uint32_t threads)
{
    return (threads + TECS_CULL_THREADS - 1) / TECS_CULL_THREADS;
}

static tecs_result grow(SDL_GPUDevice *device, tecs_culler *culler, uint32_t count)
{
    uint32_t capacity =
        (uint32_t)tecs_align_up(TECS_MIN(count + count / 4, TECS_MOST_PLACES), TECS_QUADS_PER_ROW);
    size_t groups = groups_for(capacity);
    size_t index_count = (size_t)TECS_MIN(capacity, TECS_MOST_PLACES) * INDICES_PER_QUAD;
    TECS_TRY(tecs_gpu_buffer_reserve(device, &culler->indices,
        SDL_GPU_BUFFERUSAGE_INDEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE,
        index_count * sizeof(uint32_t)));
    TECS_TRY(tecs_gpu_buffer_reserve(device, &culler->commands,
        SDL_GPU_BUFFERUSAGE_INDIRECT | READ_WRITE, sizeof(tecs_cull_commands)));
    TECS_TRY(tecs_gpu_buffer_reserve(
        device, &culler->masks, READ_WRITE, groups * MASKS_PER_GROUP * TECS_SCAN_ITEM_SIZE));
    TECS_TRY(tecs_gpu_buffer_reserve(
        device, &culler->totals, READ_WRITE, (groups + 1) * TECS_SCAN_ITEM_SIZE));
    TECS_TRY(tecs_gpu_buffer_reserve(device, &culler->unused, READ_WRITE, TECS_SCAN_ITEM_SIZE));

    // A texture, because the quads of a full world would not fit a storage buffer.
    tecs_gpu_texture_desc desc = {
        .format = SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT,
        .usage =
            SDL_GPU_TEXTUREUSAGE_GRAPHICS_STORAGE_READ | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE,
        .width = TECS_QUADS_PER_ROW * TECS_QUAD_TEXELS,
        .height = capacity / TECS_QUADS_PER_ROW,
    };
    TECS_TRY(tecs_gpu_texture_replace(device, &culler->quads, &desc));
    culler->capacity = capacity;
    return TECS_OK;
}

tecs_result tecs_culler_prepare(
    SDL_GPUDevice *device, tecs_culler *culler, uint32_t count, uint32_t features)
{
    if (count > culler->capacity) {
        TECS_TRY(grow(device, culler, count));
    }
    culler->slices = (count + TECS_SLICE_PLACES - 1) / TECS_SLICE_PLACES;
    uint32_t blended = features & TECS_FEATURE_BLENDED;
    uint32_t casters = features & TECS_FEATURE_CASTERS;
    size_t keys_size = culler->capacity * sizeof(uint32_t);
    if (blended || casters) {
        TECS_TRY(tecs_gpu_buffer_reserve(device, &culler->keys, READ_WRITE, keys_size));
    }
    if (casters) {
        // Two words for each, after two that hold their count.
        TECS_TRY(tecs_gpu_buffer_reserve(device, &culler->casters,
            READ_WRITE | SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
            2 * (sizeof(uint32_t) + keys_size)));
    }
    if (blended) {
        TECS_TRY(tecs_sort_prepare(device, &culler->sort, culler->capacity));
        TECS_TRY(tecs_kernel_prepare(device, &culler->expand, &expand_kernel, 0));
    }
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        if (sweeper == TECS_SWEEPER_ENTITIES || (features & TECS_FEATURE_ANY_PARTS)) {
            TECS_TRY(tecs_kernel_prepare(
                device, &culler->cull[sweeper], &cull_kernels[sweeper], features));
        }
    }
    TECS_TRY(tecs_scan_prepare(device, &culler->scan));
    return tecs_kernel_prepare(device, &culler->compact, &compact_kernel, blended | casters);
}

static SDL_GPUBuffer *either(const tecs_gpu_buffer *buffer, const tecs_gpu_buffer *stand_in)
{
    return buffer->handle != NULL ? buffer->handle : stand_in->handle;
}

static void run_sweeps(const tecs_culler *culler, SDL_GPUCommandBuffer *commands,
    const tecs_sweeps *sweeps, tecs_cull_view view, tecs_dispatch dispatch)
{
    dispatch.uniforms = &view;
    for (tecs_sweeper sweeper = 0; sweeper < TECS_SWEEPER_COUNT; sweeper++) {
        view.first_sweep = sweeps[sweeper].first;
        view.sweep_count = sweeps[sweeper].list.count;
        dispatch.groups = sweeps[sweeper].group_count;
        if (dispatch.groups > 0) {
            tecs_kernel_run(&culler->cull[sweeper], commands, &dispatch);
        }
    }
}

static void mark_survivors(const tecs_culler *culler, SDL_GPUCommandBuffer *commands,
    const tecs_cull_inputs *inputs, const tecs_cull_view *view)
{
    const tecs_instances *instances = inputs->instances;
    tecs_dispatch dispatch = {
        .reads = {instances->order_buffer.handle, inputs->images},
        .writes = {culler->masks.handle, culler->totals.handle, culler->keys.handle, inputs->frames,
            inputs->plan, inputs->owners, inputs->group_words, inputs->fed},
        .texture = culler->quads.handle,
        .uniforms = view,
        .uniforms_size = sizeof *view,
        .groups = groups_for(view->count),
    };
    for (tecs_stream stream = 0; stream < TECS_STREAM_COUNT; stream++) {
        dispatch.reads[FIRST_STREAM_BINDING + stream] = instances->streams[stream].handle;
    }
    for (uint32_t index = 0; index < TECS_KERNEL_BINDINGS; index++) {
        if (dispatch.reads[index] == NULL) {
            dispatch.reads[index] = inputs->images;
        }
        if (dispatch.writes[index] == NULL) {
            dispatch.writes[index] = culler->unused.handle;
        }
    }
    if (view->span_count == 0) {
        tecs_kernel_run(&culler->cull[TECS_SWEEPER_ENTITIES], commands, &dispatch);
    } else {
        run_sweeps(culler, commands, inputs->sweeps, *view, dispatch);
    }
}

static void list_survivors(
    const tecs_culler *culler, SDL_GPUCommandBuffer *commands, uint32_t group_count)
{
    tecs_dispatch dispatch = {
        .reads = {culler->masks.handle, culler->totals.handle,
            either(&culler->keys, &culler->masks)},
        .writes = {culler->indices.handle, culler->commands.handle,
            either(&culler->sort.pairs, &culler->unused),
            either(&culler->casters, &culler->unused)},
        .uniforms = &group_count,
        .uniforms_size = sizeof group_count,
        .groups = groups_for(group_count * MASKS_PER_GROUP),
    };
    tecs_kernel_run(&culler->compact, commands, &dispatch);
}

static void sort_blended(const tecs_culler *culler, SDL_GPUCommandBuffer *commands)
{
    tecs_sort_run(&culler->sort, commands, culler->commands.handle, TECS_DEPTH_BITS);
    tecs_dispatch dispatch = {
        .reads = {culler->commands.handle, culler->sort.pairs.handle},
        .writes = {culler->indices.handle},
        .indirect = culler->commands.handle,
    };
    tecs_kernel_run(&culler->expand, commands, &dispatch);
}

void tecs_culler_run(const tecs_culler *culler, SDL_GPUCommandBuffer *commands,
    const tecs_cull_inputs *inputs, const tecs_cull_view *view, bool sorts)
{
    uint32_t group_count = groups_for(view->count);
    mark_survivors(culler, commands, inputs, view);
    tecs_scan_run(&culler->scan, commands, culler->totals.handle, group_count);
    list_survivors(culler, commands, group_count);
    if (sorts) {
        sort_blended(culler, commands);
    }
}

void tecs_culler_free(SDL_GPUDevice *device, tecs_culler *culler)
{
    tecs_gpu_texture_free(device, &culler->quads);
    tecs_gpu_buffer_free(device, &culler->indices);
    tecs_gpu_buffer_free(device, &culler->commands);
    tecs_gpu_buffer_free(device, &culler->masks);
    tecs_gpu_buffer_free(device, &culler->totals);
    tecs_gpu_buffer_free(device, &culler->keys);
    tecs_gpu_buffer_free(device, &culler->casters);
    tecs_gpu_buffer_free(device, &culler->unused);
    tecs_sort_free(device, &culler->sort);
    tecs_kernel_free(device, &culler->cull[TECS_SWEEPER_ENTITIES]);
    tecs_kernel_free(device, &culler->cull[TECS_SWEEPER_PARTS]);
    tecs_kernel_free(device, &culler->scan);
    tecs_kernel_free(device, &culler->compact);
    tecs_kernel_free(device, &culler->expand);
}
