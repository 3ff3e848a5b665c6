/// The graphics pipelines that draw quads.
#ifndef TECS_GFX2D_PIPELINES_H
#define TECS_GFX2D_PIPELINES_H

#include "render/domain.h"

/// While anything multiplies, a blended lane is drawn a channel at a time.
typedef enum tecs_channels {
    TECS_CHANNELS_ALL,
    TECS_CHANNELS_RED,
    TECS_CHANNELS_GREEN,
    TECS_CHANNELS_BLUE,
    TECS_CHANNELS_COUNT,
} tecs_channels;

/// Null on failure.
SDL_GPUGraphicsPipeline *tecs_quad_pipeline_create(
    const tecs_render_context *context, tecs_lane lane, tecs_channels channels, uint32_t features);

#endif
