/// How a kind of content, such as 2D quads, takes part in a renderer's frames.
#ifndef TECS_RENDER_DOMAIN_H
#define TECS_RENDER_DOMAIN_H

#include "gpu/staging.h"
#include "tecs/gfx/renderer.h"

/// What stays the same for a renderer's life.
typedef struct tecs_render_context {
    tecs_world *world;
    SDL_GPUDevice *device;
    SDL_GPUTextureFormat color_format;
    SDL_GPUTextureFormat depth_format;
    tecs_renderer_options options;
} tecs_render_context;

typedef struct tecs_frame {
    SDL_GPUCommandBuffer *commands;
    tecs_staging *staging;
    tecs_extent size; ///< Of the target.
    /// While domains draw: the open pass, and its targets.
    SDL_GPURenderPass *pass;
    SDL_GPUColorTargetInfo color;
    SDL_GPUDepthStencilTargetInfo depth;
} tecs_frame;

/// Ends the pass and begins another that carries on from it, with nothing bound.
void tecs_frame_restart_pass(tecs_frame *frame);

/// In drawing order.
typedef enum tecs_lane {
    TECS_LANE_OPAQUE,  ///< Tests and writes depth.
    TECS_LANE_BLENDED, ///< Tests depth. Output is premultiplied.
    TECS_LANE_COUNT,
} tecs_lane;

/// In drawing order within a lane.
typedef enum tecs_domain_kind {
    TECS_DOMAIN_SPRITES,
    TECS_DOMAIN_COUNT,
} tecs_domain_kind;

/// A frame calls `extract`, `prepare`, `cull` and `draw`, in that order. Whatever can fail belongs
/// in the first two, which record no command.
typedef struct tecs_domain {
    /// Stages what changed in the world.
    tecs_result (*extract)(void *self, const tecs_frame *frame, tecs_domain_stats *stats);
    /// Makes the pipelines and working buffers that the extracted content needs.
    tecs_result (*prepare)(void *self, const tecs_frame *frame);
    /// What was staged will not reach the GPU, so the next frame must send everything.
    void (*forget)(void *self);
    void (*cull)(void *self, const tecs_frame *frame);
    /// Returns the number of draw calls.
    uint32_t (*draw)(void *self, tecs_frame *frame, tecs_lane lane);
    /// Adds the latest frame's survivors to `counts`.
    tecs_result (*count_drawn)(void *self, tecs_drawn_counts *counts);
    void (*destroy)(void *self);
} tecs_domain;

const tecs_render_context *tecs_renderer_context(const tecs_renderer *renderer);

/// On success the renderer owns `self`. Fails if it has a domain of that kind.
tecs_result tecs_renderer_add_domain(
    tecs_renderer *renderer, tecs_domain_kind kind, const tecs_domain *domain, void *self);

#endif
