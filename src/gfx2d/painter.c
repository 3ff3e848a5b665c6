/// Builds the quads' pipelines and records their draws.
#include "gfx2d/painter.h"

#include "gfx2d/layout.h"

/// The features that only culling asks about, which need no new pipeline.
#define CULL_FEATURES                                                          \
    (TECS_FEATURE_GEOMETRY | TECS_FEATURE_PREVIOUS | TECS_FEATURE_PLACEMENTS | \
        TECS_FEATURE_BLENDED | TECS_FEATURE_FRAMES | TECS_FEATURE_ANY_PARTS)

/// The features that the plain shaders cannot have.
#define EXTRA_FEATURES (TECS_FEATURE_REGIONS | TECS_FEATURE_FLASH | TECS_FEATURE_CLIP)

/// The uniforms of the vertex stage.
typedef struct vertex_uniforms {
    tecs_point target;
    float padding[2];
    tecs_clip_pixels clips[TECS_MAX_CLIPS + 1];
} vertex_uniforms;

static bool is_needed(tecs_paint paint, uint32_t content)
{
    if (paint == TECS_PAINT_OPAQUE) {
        return content & TECS_CONTENT_OPAQUE;
    }
    bool by_channel = content & TECS_CONTENT_MULTIPLY;
    return (content & TECS_FEATURE_BLENDED) && by_channel == (paint != TECS_PAINT_BLENDED);
}

static SDL_GPUColorTargetBlendState blend_state_of(tecs_paint paint)
{
    static const SDL_GPUColorComponentFlags channels[TECS_PAINT_COUNT] = {
        [TECS_PAINT_RED] = SDL_GPU_COLORCOMPONENT_R,
        [TECS_PAINT_GREEN] = SDL_GPU_COLORCOMPONENT_G,
        [TECS_PAINT_BLUE] = SDL_GPU_COLORCOMPONENT_B | SDL_GPU_COLORCOMPONENT_A,
    };
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = paint != TECS_PAINT_OPAQUE,
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
        .enable_color_write_mask = channels[paint] != 0,
        .color_write_mask = channels[paint],
    };
}

static SDL_GPUGraphicsPipeline *link_pipeline(const tecs_render_context *context, tecs_paint paint,
    SDL_GPUShader *vertex, SDL_GPUShader *fragment)
{
    SDL_GPUColorTargetDescription color = {context->color_format, blend_state_of(paint)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = vertex,
        .fragment_shader = fragment,
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state.enable_depth_clip = true,
        .depth_stencil_state.compare_op = SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
        .depth_stencil_state.enable_depth_test = true,
        .depth_stencil_state.enable_depth_write = paint == TECS_PAINT_OPAQUE,
        .target_info.color_target_descriptions = &color,
        .target_info.num_color_targets = 1,
        .target_info.depth_stencil_format = context->depth_format,
        .target_info.has_depth_stencil_target = true,
    };
    SDL_GPUGraphicsPipeline *pipeline = SDL_CreateGPUGraphicsPipeline(context->device, &info);
    if (pipeline == NULL) {
        (void)tecs_gpu_fail("build the pipeline for quads");
    }
    return pipeline;
}

static SDL_GPUGraphicsPipeline *build_pipeline(
    const tecs_render_context *context, tecs_paint paint, uint32_t features)
{
    bool is_opaque = paint == TECS_PAINT_OPAQUE;
    const char *vertex_name = "quad.vert";
    const char *fragment_name = is_opaque ? "quad_opaque.frag" : "quad_blended.frag";
    if (is_opaque && !(features & EXTRA_FEATURES)) {
        vertex_name = "quad_plain.vert";
        fragment_name = "quad_plain.frag";
    }
    SDL_GPUShaderCreateInfo vertex_info = {
        .stage = SDL_GPU_SHADERSTAGE_VERTEX, .num_storage_textures = 1, .num_uniform_buffers = 1};
    SDL_GPUShaderCreateInfo fragment_info = {.stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = 1,
        .num_uniform_buffers = !is_opaque};
    SDL_GPUShader *vertex = tecs_shader_create(context->device, vertex_name, features, vertex_info);
    if (vertex == NULL) {
        return NULL;
    }
    SDL_GPUShader *fragment =
        tecs_shader_create(context->device, fragment_name, features, fragment_info);
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    if (fragment != NULL) {
        pipeline = link_pipeline(context, paint, vertex, fragment);
        SDL_ReleaseGPUShader(context->device, fragment);
    }
    SDL_ReleaseGPUShader(context->device, vertex);
    return pipeline;
}

static void release_pipelines(SDL_GPUDevice *device, tecs_painter *painter)
{
    for (tecs_paint paint = 0; paint < TECS_PAINT_COUNT; paint++) {
        if (painter->pipelines[paint] != NULL) {
            SDL_ReleaseGPUGraphicsPipeline(device, painter->pipelines[paint]);
            painter->pipelines[paint] = NULL;
        }
    }
}

tecs_result tecs_painter_prepare(
    tecs_painter *painter, const tecs_render_context *context, uint32_t features, uint32_t content)
{
    if (painter->sampler == NULL) {
        painter->sampler = SDL_CreateGPUSampler(context->device, &(SDL_GPUSamplerCreateInfo){0});
    }
    if (painter->sampler == NULL) {
        return tecs_gpu_fail("make a sampler");
    }
    features &= ~CULL_FEATURES;
    if (features != painter->features) {
        release_pipelines(context->device, painter);
        painter->features = features;
    }
    painter->content = content;
    for (tecs_paint paint = 0; paint < TECS_PAINT_COUNT; paint++) {
        if (is_needed(paint, content) && painter->pipelines[paint] == NULL) {
            painter->pipelines[paint] = build_pipeline(context, paint, features);
            if (painter->pipelines[paint] == NULL) {
                return tecs_last_result();
            }
        }
    }
    return TECS_OK;
}

static void push_uniforms(const tecs_painter *painter, const tecs_frame *frame, tecs_paint paint)
{
    vertex_uniforms uniforms = {.target = {(float)frame->size.width, (float)frame->size.height}};
    if (painter->features & TECS_FEATURE_CLIP) {
        tecs_clips_fill_view(uniforms.clips);
    }
    SDL_PushGPUVertexUniformData(frame->commands, 0, &uniforms, sizeof uniforms);
    if (paint != TECS_PAINT_OPAQUE) {
        float channel[4] = {
            paint == TECS_PAINT_RED, paint == TECS_PAINT_GREEN, paint == TECS_PAINT_BLUE};
        SDL_PushGPUFragmentUniformData(frame->commands, 0, channel, sizeof channel);
    }
}

static void bind_paint(const tecs_painter *painter, const tecs_frame *frame, tecs_paint paint,
    const tecs_culler *culler, const tecs_atlas *atlas)
{
    SDL_GPUTextureSamplerBinding images = {atlas->pages.handle, painter->sampler};
    SDL_GPUBufferBinding indices = {.buffer = culler->indices.handle};
    SDL_BindGPUGraphicsPipeline(frame->pass, painter->pipelines[paint]);
    SDL_BindGPUVertexStorageTextures(frame->pass, 0, &culler->quads.handle, 1);
    SDL_BindGPUFragmentSamplers(frame->pass, 0, &images, 1);
    SDL_BindGPUIndexBuffer(frame->pass, &indices, SDL_GPU_INDEXELEMENTSIZE_32BIT);
    push_uniforms(painter, frame, paint);
}

static uint32_t draw_opaque(const tecs_painter *painter, tecs_frame *frame,
    const tecs_culler *culler, const tecs_atlas *atlas)
{
    uint32_t slices = is_needed(TECS_PAINT_OPAQUE, painter->content) ? culler->slices : 0;
    for (uint32_t slice = 0; slice < slices; slice++) {
        if (slice > 0) {
            tecs_frame_restart_pass(frame);
        }
        size_t command = offsetof(tecs_cull_commands, opaque) +
            slice * sizeof(SDL_GPUIndexedIndirectDrawCommand);
        bind_paint(painter, frame, TECS_PAINT_OPAQUE, culler, atlas);
        SDL_DrawGPUIndexedPrimitivesIndirect(
            frame->pass, culler->commands.handle, (uint32_t)command, 1);
    }
    return slices;
}

uint32_t tecs_painter_draw(const tecs_painter *painter, tecs_frame *frame, tecs_lane lane,
    const tecs_culler *culler, const tecs_atlas *atlas)
{
    if (lane == TECS_LANE_OPAQUE) {
        return draw_opaque(painter, frame, culler, atlas);
    }
    uint32_t draws = 0;
    for (tecs_paint paint = TECS_PAINT_BLENDED; paint < TECS_PAINT_COUNT; paint++) {
        if (is_needed(paint, painter->content)) {
            bind_paint(painter, frame, paint, culler, atlas);
            SDL_DrawGPUIndexedPrimitivesIndirect(
                frame->pass, culler->commands.handle, offsetof(tecs_cull_commands, blended), 1);
            draws++;
        }
    }
    return draws;
}

void tecs_painter_free(SDL_GPUDevice *device, tecs_painter *painter)
{
    release_pipelines(device, painter);
    if (painter->sampler != NULL) {
        SDL_ReleaseGPUSampler(device, painter->sampler);
    }
}
