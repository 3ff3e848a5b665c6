/// Builds and keeps the pipelines of the passes that shade every pixel of their output.
#include "render/plan.h"

#include <string.h>

static SDL_GPUGraphicsPipeline *link_pipeline(const tecs_render_context *context,
    const tecs_screen_desc *desc, SDL_GPUShader *vertex, SDL_GPUShader *fragment)
{
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS];
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = vertex,
        .fragment_shader = fragment,
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state.enable_depth_clip = true,
    };
    tecs_lane_describe(context, desc->blends ? TECS_LANE_BLENDED : TECS_LANE_OPAQUE, colors, &info);
    colors[1] = colors[0];
    colors[0].format = desc->formats[0];
    colors[1].format = desc->formats[1];
    info.target_info.num_color_targets = 1 + (desc->formats[1] != SDL_GPU_TEXTUREFORMAT_INVALID);
    info.target_info.has_depth_stencil_target = desc->depth != TECS_PASS_DEPTH_NONE;
    info.depth_stencil_state.enable_depth_test = desc->depth != TECS_PASS_DEPTH_NONE;
    info.depth_stencil_state.enable_depth_write = desc->depth == TECS_PASS_DEPTH_TEST_WRITE;
    return tecs_gpu_pipeline_create(context->device, &info, "build the pipeline of a pass");
}

static SDL_GPUGraphicsPipeline *build_pipeline(
    const tecs_render_context *context, const tecs_step *step)
{
    const tecs_screen_desc *desc = &step->screen;
    SDL_GPUDevice *device = context->device;
    SDL_GPUShaderCreateInfo info = {.stage = SDL_GPU_SHADERSTAGE_VERTEX};
    SDL_GPUShader *vertex = tecs_shader_create(device, "screen.vert", 0, info);
    if (vertex == NULL) {
        return NULL;
    }
    info = (SDL_GPUShaderCreateInfo){.stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = desc->samplers + desc->has_lights * TECS_LIGHT_SAMPLERS,
        .num_uniform_buffers = 1};
    SDL_GPUShader *fragment = desc->serial != 0
        ? tecs_shader_create_from(device, &step->pass.shader.compiled, 0, info)
        : tecs_shader_create(device, desc->shader, desc->features, info);
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    if (fragment != NULL) {
        pipeline = link_pipeline(context, desc, vertex, fragment);
        SDL_ReleaseGPUShader(device, fragment);
    }
    SDL_ReleaseGPUShader(device, vertex);
    return pipeline;
}

static tecs_result find_pipeline(
    tecs_plan *plan, const tecs_render_context *context, tecs_step *step)
{
    for (uint32_t index = 0; index < plan->pipelines.count; index++) {
        tecs_screen_pipeline *kept = &plan->pipelines.items[index];
        if (memcmp(&kept->desc, &step->screen, sizeof kept->desc) == 0) {
            kept->is_used = true;
            step->pipeline = kept->handle;
            return TECS_OK;
        }
    }
    if (!tecs_array_make_room(&plan->pipelines)) {
        return TECS_ERR_MEMORY;
    }
    step->pipeline = build_pipeline(context, step);
    if (step->pipeline == NULL) {
        return tecs_last_result();
    }
    tecs_array_append(&plan->pipelines, (tecs_screen_pipeline){step->screen, step->pipeline, true});
    return TECS_OK;
}

static tecs_result make_samplers(tecs_plan *plan, SDL_GPUDevice *device)
{
    for (SDL_GPUFilter filter = 0; filter < TECS_COUNT_OF(plan->samplers); filter++) {
        SDL_GPUSamplerCreateInfo info = {.min_filter = filter,
            .mag_filter = filter,
            .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
            .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE};
        if (plan->samplers[filter] == NULL) {
            plan->samplers[filter] = SDL_CreateGPUSampler(device, &info);
        }
        if (plan->samplers[filter] == NULL) {
            return tecs_gpu_fail("make a sampler");
        }
    }
    return TECS_OK;
}

/// The engine's own stay, so that a feature which comes and goes builds them once.
static void release_replaced(tecs_plan *plan, SDL_GPUDevice *device)
{
    for (uint32_t index = plan->pipelines.count; index-- > 0;) {
        tecs_screen_pipeline *kept = &plan->pipelines.items[index];
        if (!kept->is_used && kept->desc.serial != 0) {
            SDL_ReleaseGPUGraphicsPipeline(device, kept->handle);
            tecs_array_remove(&plan->pipelines, index);
        } else {
            kept->is_used = false;
        }
    }
}

tecs_result tecs_plan_build_pipelines(tecs_plan *plan, const tecs_render_context *context)
{
    for (uint32_t index = 0; index < plan->steps.count; index++) {
        tecs_step *step = &plan->steps.items[index];
        if (step->screen.shader != NULL || step->screen.serial != 0) {
            TECS_TRY(make_samplers(plan, context->device));
            TECS_TRY(find_pipeline(plan, context, step));
        }
    }
    release_replaced(plan, context->device);
    return TECS_OK;
}

void tecs_plan_free_pipelines(tecs_plan *plan, SDL_GPUDevice *device)
{
    for (uint32_t index = 0; index < plan->pipelines.count; index++) {
        SDL_ReleaseGPUGraphicsPipeline(device, plan->pipelines.items[index].handle);
    }
    tecs_array_free(&plan->pipelines);
    for (size_t index = 0; index < TECS_COUNT_OF(plan->samplers); index++) {
        if (plan->samplers[index] != NULL) {
            SDL_ReleaseGPUSampler(device, plan->samplers[index]);
        }
    }
}
