/// How a compute shader supplies quads, such as particles, that the CPU never sees.
///
/// The feeder owns one storage buffer and lists batches each frame. `fedPart`, in
/// shaders/fed_part.glsl, turns each slot of a batch into a quad, reading that buffer as it lies.
#ifndef TECS_GFX2D_FEEDER_H
#define TECS_GFX2D_FEEDER_H

#include "render/domain.h"
#include "tecs/gfx.h"

/// Quads in world units, drawn in slot order at one depth. Each is culled by itself.
typedef struct tecs_fed_batch {
    uint32_t count;       ///< Of slots.
    uint32_t spawn_order; ///< From `tecs_spawn_order`; it settles ties in depth.
    int32_t layer;
    float x, y, z; ///< These only give the depth.
    tecs_parallax parallax;
    tecs_tint tint;
    tecs_material material;
    tecs_image image;
    uint32_t clip;
    bool is_blended;
    tecs_blend blend;
    uint32_t words[12]; ///< For `fedPart`.
} tecs_fed_batch;

typedef struct tecs_feed {
    /// Needs compute read and write usage. It may be null if there is no batch.
    SDL_GPUBuffer *buffer;
    const tecs_fed_batch *batches; ///< Valid until the feeder's next call.
    uint32_t count;
} tecs_feed;

typedef struct tecs_feeder {
    /// Called in every frame. It makes buffers and kernels, stages uploads, and fills in the zeroed
    /// `feed`. `*self` starts null, and is the feeder's to set once it has something to keep.
    tecs_result (*prepare)(
        void **self, const tecs_render_context *context, const tecs_frame *frame, tecs_feed *feed);
    /// The rest are called only once `self` is set. This records compute passes, before culling.
    void (*run)(void *self, const tecs_frame *frame);
    /// `run` will not follow the last `prepare`, and what that staged may not reach the GPU.
    void (*forget)(void *self);
    void (*destroy)(void *self);
} tecs_feeder;

#endif
