/// Turns retained instances into this frame's lists of triangles, on the GPU.
#ifndef TECS_GFX2D_CULL_H
#define TECS_GFX2D_CULL_H

#include "gfx2d/atlas.h"
#include "gfx2d/instances.h"
#include "gfx2d/layout.h"
#include "gfx2d/sweeps.h"
#include "gfx2d/view.h"
#include "gpu/sort.h"

/// The uniforms of quad_cull.comp.
typedef struct tecs_cull_view {
    tecs_layers_view layers;
    tecs_point target;
    float behind; ///< How far back towards the previous pose to draw.
    uint32_t snap;
    uint32_t count; ///< Of places in the draw order.
    uint32_t image_count;
    uint32_t span_count;
    uint32_t first_span;
    uint32_t clock[4];
    uint32_t frame_word_count;
    uint32_t casting_layers; ///< One bit for each.
    float caster_margin;
    uint32_t first_sweep, sweep_count; ///< The culler fills these in.
} tecs_cull_view;

/// What culling reads. A buffer that no content needs may be null.
typedef struct tecs_cull_inputs {
    const tecs_instances *instances;
    const tecs_sweeps *sweeps; ///< Those of each kernel, if the view has spans.
    SDL_GPUBuffer *images;
    SDL_GPUBuffer *frames, *plan, *owners, *group_words, *fed;
} tecs_cull_inputs;

/// What the GPU writes to `tecs_culler.commands`.
typedef struct tecs_cull_commands {
    SDL_GPUIndirectDispatchCommand sort_tiles;
    uint32_t blended_count;
    uint32_t opaque_count;
    SDL_GPUIndexedIndirectDrawCommand blended;
    SDL_GPUIndexedIndirectDrawCommand opaque[TECS_MOST_SLICES];
    SDL_GPUIndirectDrawCommand occluders, drop_shadows;
} tecs_cull_commands;

/// Zeroed is empty.
typedef struct tecs_culler {
    tecs_gpu_texture quads; ///< The survivors on the screen, each at its place in the draw order.
    tecs_gpu_buffer indices;
    tecs_gpu_buffer commands;
    tecs_gpu_buffer masks;
    tecs_gpu_buffer totals;
    tecs_gpu_buffer keys; ///< For each place that is blended or casts.
    tecs_gpu_buffer casters;
    /// Stands for each output, or input among the outputs, that no content has needed yet.
    tecs_gpu_buffer unused;
    tecs_gpu_sort sort;
    tecs_kernel cull[TECS_SWEEPER_COUNT], scan, compact, expand;
    uint32_t capacity; ///< In places of the draw order.
    uint32_t slices;   ///< Of the opaque lane, in this frame.
} tecs_culler;

tecs_result tecs_culler_prepare(
    SDL_GPUDevice *device, tecs_culler *culler, uint32_t count, uint32_t features);

/// `sorts` is false when nothing can be blended.
void tecs_culler_run(const tecs_culler *culler, SDL_GPUCommandBuffer *commands,
    const tecs_cull_inputs *inputs, const tecs_cull_view *view, bool sorts);

void tecs_culler_free(SDL_GPUDevice *device, tecs_culler *culler);

#endif
