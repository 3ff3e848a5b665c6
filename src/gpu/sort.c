/// Runs the radix sort's shaders, one digit at a time.
#include "gpu/sort.h"

#include "gpu/kernel_sizes.h"

static const tecs_kernel_desc count_kernel = {.shader = "sort_count.comp",
    .threads = TECS_SORT_DIGITS,
    .reads = 2,
    .writes = 1,
    .has_uniforms = true};
static const tecs_kernel_desc offsets_kernel = {
    .shader = "sort_offsets.comp", .threads = TECS_SORT_DIGITS, .reads = 1, .writes = 1};
static const tecs_kernel_desc scatter_kernel = {.shader = "sort_scatter.comp",
    .threads = TECS_SORT_DIGITS,
    .reads = 3,
    .writes = 1,
    .has_uniforms = true};

tecs_result tecs_sort_prepare(SDL_GPUDevice *device, tecs_gpu_sort *sort, uint32_t capacity)
{
    SDL_GPUBufferUsageFlags usage =
        SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    size_t pairs_size = (size_t)capacity * 2 * sizeof(uint32_t);
    // One row of counts for each tile, and one for where each digit starts.
    size_t rows = (capacity + TECS_SORT_TILE - 1) / TECS_SORT_TILE + 1;
    TECS_TRY(tecs_gpu_buffer_reserve(device, &sort->pairs, usage, pairs_size));
    TECS_TRY(tecs_gpu_buffer_reserve(device, &sort->scratch, usage, pairs_size));
    TECS_TRY(tecs_gpu_buffer_reserve(
        device, &sort->counts, usage, rows * TECS_SORT_DIGITS * sizeof(uint32_t)));
    TECS_TRY(tecs_kernel_prepare(device, &sort->count, &count_kernel, 0));
    TECS_TRY(tecs_kernel_prepare(device, &sort->offsets, &offsets_kernel, 0));
    return tecs_kernel_prepare(device, &sort->scatter, &scatter_kernel, 0);
}

static void sort_digit(const tecs_gpu_sort *sort, SDL_GPUCommandBuffer *commands,
    SDL_GPUBuffer *job, uint32_t shift, SDL_GPUBuffer *from, SDL_GPUBuffer *to)
{
    SDL_GPUBuffer *counts = sort->counts.handle;
    tecs_dispatch count = {.reads = {job, from},
        .writes = {counts},
        .uniforms = &shift,
        .uniforms_size = sizeof shift,
        .indirect = job};
    tecs_kernel_run(&sort->count, commands, &count);

    tecs_dispatch offsets = {.reads = {job}, .writes = {counts}, .groups = 1};
    tecs_kernel_run(&sort->offsets, commands, &offsets);

    tecs_dispatch scatter = {.reads = {job, from, counts},
        .writes = {to},
        .uniforms = &shift,
        .uniforms_size = sizeof shift,
        .indirect = job};
    tecs_kernel_run(&sort->scatter, commands, &scatter);
}

void tecs_sort_run(const tecs_gpu_sort *sort, SDL_GPUCommandBuffer *commands, SDL_GPUBuffer *job,
    uint32_t key_bits)
{
    // Two digits a turn, so that the pairs end where they began.
    for (uint32_t shift = 0; shift < key_bits; shift += 2 * TECS_SORT_DIGIT_BITS) {
        sort_digit(sort, commands, job, shift, sort->pairs.handle, sort->scratch.handle);
        sort_digit(sort, commands, job, shift + TECS_SORT_DIGIT_BITS, sort->scratch.handle,
            sort->pairs.handle);
    }
}

void tecs_sort_free(SDL_GPUDevice *device, tecs_gpu_sort *sort)
{
    tecs_gpu_buffer_free(device, &sort->pairs);
    tecs_gpu_buffer_free(device, &sort->scratch);
    tecs_gpu_buffer_free(device, &sort->counts);
    tecs_kernel_free(device, &sort->count);
    tecs_kernel_free(device, &sort->offsets);
    tecs_kernel_free(device, &sort->scatter);
}
