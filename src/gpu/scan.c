/// Runs the prefix-sum shader.
#include "gpu/scan.h"

#include "gpu/kernel_sizes.h"

tecs_result tecs_scan_prepare(SDL_GPUDevice *device, tecs_kernel *scan)
{
    static const tecs_kernel_desc desc = {
        .shader = "scan.comp", .threads = TECS_SCAN_THREADS, .writes = 1, .has_uniforms = true};
    return tecs_kernel_prepare(device, scan, &desc, 0);
}

void tecs_scan_run(
    const tecs_kernel *scan, SDL_GPUCommandBuffer *commands, SDL_GPUBuffer *items, uint32_t count)
{
    tecs_dispatch dispatch = {
        .writes = {items}, .uniforms = &count, .uniforms_size = sizeof count, .groups = 1};
    tecs_kernel_run(scan, commands, &dispatch);
}
