/// A stable radix sort on the GPU of pairs of words, by the first. Only the GPU knows their number.
#ifndef TECS_GPU_SORT_H
#define TECS_GPU_SORT_H

#include "gpu/shader.h"

/// Zeroed is empty.
typedef struct tecs_gpu_sort {
    tecs_gpu_buffer pairs;   ///< The input, and afterwards the result.
    tecs_gpu_buffer scratch; ///< As large as `pairs`, and free for other uses until the sort runs.
    tecs_gpu_buffer counts;
    tecs_kernel count, offsets, scatter;
} tecs_gpu_sort;

tecs_result tecs_sort_prepare(SDL_GPUDevice *device, tecs_gpu_sort *sort, uint32_t capacity);

/// `job` starts with four words: the number of tiles of `TECS_SORT_TILE` pairs, 1, 1 and the number
/// of pairs. It needs indirect and compute-read usage. Keys are below 2 to the `key_bits`.
void tecs_sort_run(const tecs_gpu_sort *sort, SDL_GPUCommandBuffer *commands, SDL_GPUBuffer *job,
    uint32_t key_bits);

void tecs_sort_free(SDL_GPUDevice *device, tecs_gpu_sort *sort);

#endif
