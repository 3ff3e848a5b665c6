/// The targets and fixed state of each lane's pipelines.
#include "render/domain.h"

static SDL_GPUColorTargetBlendState blend_by(SDL_GPUBlendOp operation, SDL_GPUBlendFactor behind)
{
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = true,
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = behind,
        .color_blend_op = operation,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = behind,
        .alpha_blend_op = operation,
    };
}

static SDL_GPUColorTargetDescription color_of(const tecs_render_context *context, tecs_lane lane)
{
    switch (lane) {
    case TECS_LANE_OPAQUE:
        return (SDL_GPUColorTargetDescription){.format = context->color_format};
    case TECS_LANE_GEOMETRY:
        return (SDL_GPUColorTargetDescription){.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM};
    case TECS_LANE_OCCLUDERS:
        return (SDL_GPUColorTargetDescription){SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
            blend_by(SDL_GPU_BLENDOP_MAX, SDL_GPU_BLENDFACTOR_ONE)};
    case TECS_LANE_DROP_SHADOWS:
        return (SDL_GPUColorTargetDescription){
            SDL_GPU_TEXTUREFORMAT_R8_UNORM, blend_by(SDL_GPU_BLENDOP_MIN, SDL_GPU_BLENDFACTOR_ONE)};
    default:
        return (SDL_GPUColorTargetDescription){context->color_format,
            blend_by(SDL_GPU_BLENDOP_ADD, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA)};
    }
}

void tecs_lane_describe(const tecs_render_context *context, tecs_lane lane,
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS],
    SDL_GPUGraphicsPipelineCreateInfo *info)
{
    uint32_t count = lane == TECS_LANE_GEOMETRY ? TECS_MAX_PASS_OUTPUTS : 1;
    for (uint32_t index = 0; index < count; index++) {
        colors[index] = color_of(context, lane);
    }
    bool has_depth = lane != TECS_LANE_OCCLUDERS && lane != TECS_LANE_DROP_SHADOWS;
    info->target_info = (SDL_GPUGraphicsPipelineTargetInfo){
        .color_target_descriptions = colors,
        .num_color_targets = count,
        .depth_stencil_format = context->depth_format,
        .has_depth_stencil_target = has_depth,
    };
    info->depth_stencil_state = (SDL_GPUDepthStencilState){
        .compare_op = SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
        .enable_depth_test = has_depth,
        .enable_depth_write = lane == TECS_LANE_OPAQUE || lane == TECS_LANE_GEOMETRY,
    };
}
