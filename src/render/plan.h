/// What one frame runs: the graph's passes that are on, with their textures and pipelines.
#ifndef TECS_RENDER_PLAN_H
#define TECS_RENDER_PLAN_H

#include "render/graph.h"

/// What a pipeline that shades every pixel of its output is made from. It has no padding, so that
/// two compare by their bytes.
typedef struct tecs_screen_desc {
    const char *shader; ///< In the pack. Null with a `serial`.
    uint32_t serial;    ///< Of a game's shader, or 0.
    uint32_t features;
    uint32_t samplers;
    uint32_t has_lights;
    uint32_t blends;
    uint32_t depth; ///< A `tecs_pass_depth`.
    SDL_GPUTextureFormat formats[2];
} tecs_screen_desc;

typedef struct tecs_screen_pipeline {
    tecs_screen_desc desc;
    SDL_GPUGraphicsPipeline *handle;
    bool is_used; ///< By the frame being planned.
} tecs_screen_pipeline;

typedef struct tecs_step {
    tecs_graph_pass pass; ///< A copy, adjusted. Its shader may be read only while planning.
    uint32_t lanes;       ///< What the domains draw into it.
    tecs_screen_desc screen;
    SDL_GPUGraphicsPipeline *pipeline; ///< Null unless it shades every pixel.
} tecs_step;

typedef struct tecs_target {
    tecs_graph_target declared; ///< With this frame's format and scale.
    tecs_gpu_texture texture;
    SDL_GPUTextureFormat format; ///< Of the texture.
    uint32_t serial;             ///< Of the declaration that it was made for.
    uint32_t idle_frames;
    bool is_used;
    bool needs_clear; ///< It holds nothing that a pass may keep.
} tecs_target;

/// Zeroed is empty.
typedef struct tecs_plan {
    TECS_ARRAY(tecs_step) steps;
    uint32_t view_steps; ///< The first this many run for each view, and the rest once.
    uint32_t lanes;
    bool is_lit;
    tecs_target targets[TECS_TARGET_SLOTS];
    TECS_ARRAY(tecs_screen_pipeline) pipelines;
    SDL_GPUSampler *samplers[2]; ///< By `SDL_GPUFilter`.
} tecs_plan;

/// Decides the steps. The graph stays locked until `tecs_plan_build_pipelines` has run.
tecs_result tecs_plan_choose(tecs_renderer *renderer, const tecs_graph *graph);

/// Makes the textures that the steps use, and frees those that have long been idle.
/// `shown` is the size at which the frame appears in the window.
tecs_result tecs_plan_size_targets(
    tecs_plan *plan, SDL_GPUDevice *device, tecs_extent size, tecs_extent shown);

tecs_result tecs_plan_build_pipelines(tecs_plan *plan, const tecs_render_context *context);

/// Records the steps, culling each view first.
void tecs_plan_run(tecs_renderer *renderer, tecs_frame *frame);

void tecs_plan_free_targets(tecs_plan *plan, SDL_GPUDevice *device);
void tecs_plan_free_pipelines(tecs_plan *plan, SDL_GPUDevice *device);

#endif
