/// Keeps the pipelines that the content needs, and records their draws.
#include "gfx2d/painter.h"

#include "gfx2d/layout.h"
#include "gfx2d/material_shaders.h"
#include "tecs/ecs/phase.h"

#include <math.h>

/// The features that only culling asks about, which need no new pipeline.
#define CULL_FEATURES                                                          \
    (TECS_FEATURE_GEOMETRY | TECS_FEATURE_PREVIOUS | TECS_FEATURE_PLACEMENTS | \
        TECS_FEATURE_BLENDED | TECS_FEATURE_FRAMES | TECS_FEATURE_ANY_PARTS |  \
        TECS_FEATURE_CASTERS)

/// Materials get a time that starts again after this many seconds, so that a float keeps it fine.
static const double time_period = 3600;

typedef struct vertex_uniforms {
    tecs_point target;
    float meshes_at;
    float padding;
    tecs_clip_pixels clips[TECS_MAX_CLIPS + 1];
} vertex_uniforms;

typedef struct fragment_uniforms {
    float channel[3];
    float time;
} fragment_uniforms;

/// The nearest depth of the layers that are behind meshes; 1 if none is.
static float depth_of_meshes(void)
{
    int32_t layer = TECS_MAX_LAYERS;
    tecs_layer_desc desc;
    while (layer > 0 && tecs_layer_describe(layer, &desc) == TECS_OK && !desc.behind_meshes) {
        layer--;
    }
    return (float)(TECS_MAX_LAYERS - layer) / TECS_MAX_LAYERS;
}

typedef struct painting {
    const tecs_painter *painter;
    tecs_frame *frame;
    tecs_lane lane;
    const tecs_culler *culler;
    const tecs_atlas *atlas;
} painting;

static bool is_blended(tecs_lane lane)
{
    return lane == TECS_LANE_BLENDED || lane == TECS_LANE_FORWARD;
}

static bool is_shadow(tecs_lane lane)
{
    return lane == TECS_LANE_OCCLUDERS || lane == TECS_LANE_DROP_SHADOWS;
}

static bool is_needed(tecs_lane lane, tecs_channels channels, uint32_t content)
{
    if (is_blended(lane)) {
        bool by_channel = content & TECS_CONTENT_MULTIPLY;
        return (content & TECS_FEATURE_BLENDED) && by_channel == (channels != TECS_CHANNELS_ALL);
    }
    return channels == TECS_CHANNELS_ALL &&
        (content & (is_shadow(lane) ? TECS_FEATURE_CASTERS : TECS_CONTENT_OPAQUE));
}

static void release_lane(tecs_painter *painter, tecs_lane lane)
{
    for (tecs_channels channels = 0; channels < TECS_CHANNELS_COUNT; channels++) {
        if (painter->pipelines[lane][channels] != NULL) {
            SDL_ReleaseGPUGraphicsPipeline(
                painter->context->device, painter->pipelines[lane][channels]);
            painter->pipelines[lane][channels] = NULL;
        }
    }
}

static tecs_result prepare_lane(tecs_painter *painter, tecs_lane lane, uint32_t features)
{
    uint64_t version = features & TECS_FEATURE_CUSTOM ? tecs_material_shaders_version() : 0;
    if (features != painter->features[lane] || version != painter->materials_versions[lane]) {
        release_lane(painter, lane);
        painter->features[lane] = features;
        painter->materials_versions[lane] = version;
    }
    for (tecs_channels channels = 0; channels < TECS_CHANNELS_COUNT; channels++) {
        SDL_GPUGraphicsPipeline **pipeline = &painter->pipelines[lane][channels];
        if (*pipeline == NULL && is_needed(lane, channels, painter->content)) {
            *pipeline = tecs_quad_pipeline_create(painter->context, lane, channels, features);
            if (*pipeline == NULL) {
                return tecs_last_result();
            }
        }
    }
    return TECS_OK;
}

tecs_result tecs_painter_prepare(
    tecs_painter *painter, uint32_t lanes, tecs_contents features, uint32_t content)
{
    if (painter->sampler == NULL) {
        painter->sampler =
            SDL_CreateGPUSampler(painter->context->device, &(SDL_GPUSamplerCreateInfo){0});
    }
    if (painter->sampler == NULL) {
        return tecs_gpu_fail("make a sampler");
    }
    painter->content = content;
    for (tecs_lane lane = 0; lane < TECS_LANE_COUNT; lane++) {
        if (lanes & TECS_LANE_BIT(lane)) {
            uint32_t needed = is_blended(lane) ? features.all : features.opaque;
            TECS_TRY(prepare_lane(painter, lane, needed & ~CULL_FEATURES));
        }
    }
    return TECS_OK;
}

static void bind(const painting *job, tecs_channels channels)
{
    const tecs_frame *frame = job->frame;
    SDL_GPUTextureSamplerBinding images = {job->atlas->pages.handle, job->painter->sampler};
    tecs_fixed_timing timing = tecs_world_fixed_timing(job->painter->context->world);
    fragment_uniforms uniforms = {
        {channels == TECS_CHANNELS_RED, channels == TECS_CHANNELS_GREEN,
            channels == TECS_CHANNELS_BLUE},
        (float)fmod(((double)timing.steps + timing.alpha) * timing.timestep, time_period),
    };
    SDL_BindGPUGraphicsPipeline(frame->pass, job->painter->pipelines[job->lane][channels]);
    SDL_BindGPUVertexStorageTextures(frame->pass, 0, &job->culler->quads.handle, 1);
    SDL_BindGPUFragmentSamplers(frame->pass, 0, &images, 1);
    SDL_PushGPUFragmentUniformData(frame->commands, 0, &uniforms, sizeof uniforms);
}

/// `command` is an offset into the culler's commands.
static void draw_quads(const painting *job, tecs_channels channels, size_t command)
{
    const tecs_frame *frame = job->frame;
    bind(job, channels);
    vertex_uniforms uniforms = {.target = {(float)frame->size.width, (float)frame->size.height}};
    uniforms.meshes_at = job->painter->context->has_meshes ? depth_of_meshes() : -1.0F;
    if (job->painter->features[job->lane] & TECS_FEATURE_CLIP) {
        tecs_clips_fill_view(uniforms.clips);
    }
    SDL_PushGPUVertexUniformData(frame->commands, 0, &uniforms, sizeof uniforms);
    if (job->lane == TECS_LANE_FORWARD) {
        tecs_frame_bind_lights(frame, SDL_GPU_SHADERSTAGE_FRAGMENT, 1, 1);
    }
    SDL_GPUBufferBinding indices = {.buffer = job->culler->indices.handle};
    SDL_BindGPUIndexBuffer(frame->pass, &indices, SDL_GPU_INDEXELEMENTSIZE_32BIT);
    SDL_DrawGPUIndexedPrimitivesIndirect(
        frame->pass, job->culler->commands.handle, (uint32_t)command, 1);
}

static uint32_t draw_opaque(const painting *job)
{
    for (uint32_t slice = 0; slice < job->culler->slices; slice++) {
        if (slice > 0) {
            tecs_frame_restart_pass(job->frame);
        }
        draw_quads(job, TECS_CHANNELS_ALL,
            offsetof(tecs_cull_commands, opaque) +
                slice * sizeof(SDL_GPUIndexedIndirectDrawCommand));
    }
    return job->culler->slices;
}

static uint32_t draw_blended(const painting *job)
{
    uint32_t draws = 0;
    for (tecs_channels channels = 0; channels < TECS_CHANNELS_COUNT; channels++) {
        if (is_needed(job->lane, channels, job->painter->content)) {
            draw_quads(job, channels, offsetof(tecs_cull_commands, blended));
            draws++;
        }
    }
    return draws;
}

static uint32_t draw_casters(const painting *job)
{
    const tecs_frame *frame = job->frame;
    const struct tecs_clip_mapping *mapping = &frame->view->occluders;
    uint32_t command = offsetof(tecs_cull_commands, occluders);
    bind(job, TECS_CHANNELS_ALL);
    if (job->lane == TECS_LANE_DROP_SHADOWS) {
        mapping = &frame->view->drop_shadows;
        command = offsetof(tecs_cull_commands, drop_shadows);
        tecs_frame_bind_lights(frame, SDL_GPU_SHADERSTAGE_VERTEX, 0, 1);
    }
    SDL_PushGPUVertexUniformData(frame->commands, 0, mapping, sizeof *mapping);
    SDL_BindGPUVertexStorageBuffers(frame->pass, 0, &job->culler->casters.handle, 1);
    SDL_DrawGPUPrimitivesIndirect(frame->pass, job->culler->commands.handle, command, 1);
    return 1;
}

uint32_t tecs_painter_draw(const tecs_painter *painter, tecs_frame *frame, tecs_lane lane,
    const tecs_culler *culler, const tecs_atlas *atlas)
{
    const painting job = {painter, frame, lane, culler, atlas};
    if (is_blended(lane)) {
        return draw_blended(&job);
    }
    if (!is_needed(lane, TECS_CHANNELS_ALL, painter->content)) {
        return 0;
    }
    return is_shadow(lane) ? draw_casters(&job) : draw_opaque(&job);
}

void tecs_painter_free(tecs_painter *painter)
{
    for (tecs_lane lane = 0; lane < TECS_LANE_COUNT; lane++) {
        release_lane(painter, lane);
    }
    if (painter->sampler != NULL) {
        SDL_ReleaseGPUSampler(painter->context->device, painter->sampler);
    }
}
