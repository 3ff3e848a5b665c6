/// Draws the culled lists with indirect draws.
#ifndef TECS_GFX2D_PAINTER_H
#define TECS_GFX2D_PAINTER_H

#include "gfx2d/cull.h"
#include "render/domain.h"

typedef enum tecs_paint {
    TECS_PAINT_OPAQUE,
    TECS_PAINT_BLENDED,
    /// While anything multiplies, the blended lane is drawn a channel at a time.
    TECS_PAINT_RED,
    TECS_PAINT_GREEN,
    TECS_PAINT_BLUE,
    TECS_PAINT_COUNT,
} tecs_paint;

/// Zeroed is empty.
typedef struct tecs_painter {
    SDL_GPUGraphicsPipeline *pipelines[TECS_PAINT_COUNT]; ///< Each is built when first needed.
    uint32_t features;                                    ///< Of the pipelines.
    uint32_t content;                                     ///< Of this frame.
    SDL_GPUSampler *sampler;
} tecs_painter;

tecs_result tecs_painter_prepare(
    tecs_painter *painter, const tecs_render_context *context, uint32_t features, uint32_t content);

/// Returns the number of draws.
uint32_t tecs_painter_draw(const tecs_painter *painter, tecs_frame *frame, tecs_lane lane,
    const tecs_culler *culler, const tecs_atlas *atlas);

void tecs_painter_free(SDL_GPUDevice *device, tecs_painter *painter);

#endif
