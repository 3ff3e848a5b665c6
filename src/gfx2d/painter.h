/// Draws the culled lists with indirect draws.
#ifndef TECS_GFX2D_PAINTER_H
#define TECS_GFX2D_PAINTER_H

#include "gfx2d/cull.h"
#include "gfx2d/pipelines.h"

/// Zero it and set `context`.
typedef struct tecs_painter {
    const tecs_render_context *context;
    /// Each is built when first needed.
    SDL_GPUGraphicsPipeline *pipelines[TECS_LANE_COUNT][TECS_CHANNELS_COUNT];
    uint32_t features[TECS_LANE_COUNT];           ///< Of the pipelines.
    uint64_t materials_versions[TECS_LANE_COUNT]; ///< Likewise.
    uint32_t content;                             ///< Of this frame.
    SDL_GPUSampler *sampler;
} tecs_painter;

/// `lanes` has a bit for each lane of this frame.
tecs_result tecs_painter_prepare(
    tecs_painter *painter, uint32_t lanes, tecs_contents features, uint32_t content);

/// Returns the number of draws.
uint32_t tecs_painter_draw(const tecs_painter *painter, tecs_frame *frame, tecs_lane lane,
    const tecs_culler *culler, const tecs_atlas *atlas);

void tecs_painter_free(tecs_painter *painter);

#endif
