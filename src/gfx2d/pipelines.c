/// Chooses the shaders of a lane and links them.
#include "gfx2d/pipelines.h"

#include "gfx2d/layout.h"
#include "gfx2d/material_shaders.h"

/// The features that the plain shaders cannot have.
#define EXTRA_FEATURES                                                                   \
    (TECS_FEATURE_REGIONS | TECS_FEATURE_FLASH | TECS_FEATURE_CLIP | TECS_FEATURE_MAPS | \
        TECS_FEATURE_CUSTOM)

typedef struct stages {
    const char *vertex, *fragment;
} stages;

static stages stages_of(tecs_lane lane, uint32_t features)
{
    static const stages by_lane[TECS_LANE_COUNT] = {
        [TECS_LANE_OPAQUE] = {"quad.vert", "quad_opaque.frag"},
        [TECS_LANE_BLENDED] = {"quad.vert", "quad_blended.frag"},
        [TECS_LANE_GEOMETRY] = {"quad.vert", "quad_geometry.frag"},
        [TECS_LANE_OCCLUDERS] = {"quad_occluder.vert", "quad_caster.frag"},
        [TECS_LANE_DROP_SHADOWS] = {"quad_drop_shadow.vert", "quad_caster.frag"},
        [TECS_LANE_FORWARD] = {"quad.vert", "quad_forward.frag"},
    };
    bool is_plain = lane == TECS_LANE_OPAQUE && !(features & EXTRA_FEATURES);
    return is_plain ? (stages){"quad_plain.vert", "quad_plain.frag"} : by_lane[lane];
}

static SDL_GPUShader *create_vertex(SDL_GPUDevice *device, tecs_lane lane, uint32_t features)
{
    bool has_lights = lane == TECS_LANE_DROP_SHADOWS;
    SDL_GPUShaderCreateInfo info = {
        .stage = SDL_GPU_SHADERSTAGE_VERTEX,
        .num_samplers = has_lights ? TECS_LIGHT_SAMPLERS : 0,
        .num_storage_textures = 1,
        .num_storage_buffers = lane == TECS_LANE_OCCLUDERS || lane == TECS_LANE_DROP_SHADOWS,
        .num_uniform_buffers = has_lights ? 2 : 1,
    };
    return tecs_shader_create(device, stages_of(lane, features).vertex, features, info);
}

static SDL_GPUShader *create_fragment(SDL_GPUDevice *device, tecs_lane lane, uint32_t features)
{
    bool has_lights = lane == TECS_LANE_FORWARD;
    SDL_GPUShaderCreateInfo info = {
        .stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = 1 + (has_lights ? TECS_LIGHT_SAMPLERS : 0),
        .num_uniform_buffers = has_lights ? 2 : 1,
    };
    const char *name = stages_of(lane, features).fragment;
    return features & TECS_FEATURE_CUSTOM
        ? tecs_material_shader_create(device, name, features, info)
        : tecs_shader_create(device, name, features, info);
}

static SDL_GPUGraphicsPipeline *link_pipeline(const tecs_render_context *context, tecs_lane lane,
    tecs_channels channels, SDL_GPUGraphicsPipelineCreateInfo info)
{
    static const SDL_GPUColorComponentFlags masks[TECS_CHANNELS_COUNT] = {
        [TECS_CHANNELS_RED] = SDL_GPU_COLORCOMPONENT_R,
        [TECS_CHANNELS_GREEN] = SDL_GPU_COLORCOMPONENT_G,
        [TECS_CHANNELS_BLUE] = SDL_GPU_COLORCOMPONENT_B | SDL_GPU_COLORCOMPONENT_A,
    };
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS];
    tecs_lane_describe(context, lane, colors, &info);
    if (channels != TECS_CHANNELS_ALL) {
        colors[0].blend_state.enable_color_write_mask = true;
        colors[0].blend_state.color_write_mask = masks[channels];
    }
    return tecs_gpu_pipeline_create(context->device, &info, "build the pipeline for quads");
}

SDL_GPUGraphicsPipeline *tecs_quad_pipeline_create(
    const tecs_render_context *context, tecs_lane lane, tecs_channels channels, uint32_t features)
{
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = create_vertex(context->device, lane, features),
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state.enable_depth_clip = true,
    };
    if (info.vertex_shader == NULL) {
        return NULL;
    }
    info.fragment_shader = create_fragment(context->device, lane, features);
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    if (info.fragment_shader != NULL) {
        pipeline = link_pipeline(context, lane, channels, info);
        SDL_ReleaseGPUShader(context->device, info.fragment_shader);
    }
    SDL_ReleaseGPUShader(context->device, info.vertex_shader);
    return pipeline;
}
