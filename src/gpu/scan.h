/// Prefix sums on the GPU, which turn counts into places in a compacted list.
#ifndef TECS_GPU_SCAN_H
#define TECS_GPU_SCAN_H

#include "gpu/shader.h"

/// Four sums are taken side by side.
#define TECS_SCAN_ITEM_SIZE (4 * sizeof(uint32_t))

tecs_result tecs_scan_prepare(SDL_GPUDevice *device, tecs_kernel *scan);

/// Replaces each of the first `count` items with the sum of those before it, and writes the total
/// after them. One group does the work, so give it per-group counts, not per-instance ones.
void tecs_scan_run(
    const tecs_kernel *scan, SDL_GPUCommandBuffer *commands, SDL_GPUBuffer *items, uint32_t count);

#endif
