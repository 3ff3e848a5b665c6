/// Draws the strokes as a domain of the renderer. Entities would take ids from the game, which
/// would change its hash even if they were never saved.
#include "tecs/debug/physics_view.h"

#include "debug/physics_strokes.h"
#include "gpu/shader.h"
#include "render/domain.h"
#include "tecs/ecs/resource.h"

#include <math.h>
#include <string.h>

typedef struct physics_view {
    const tecs_render_context *context;
    tecs_resource_key key;
    bool shown;
    tecs_strokes strokes;
    tecs_gpu_buffer buffer;
    SDL_GPUGraphicsPipeline *pipelines[TECS_LANE_COUNT];
} physics_view;

typedef struct uniforms {
    float matrix[16];
    float pixel; ///< In world units.
    float padding[3];
} uniforms;

static tecs_camera2d camera_of(const tecs_frame_view *view)
{
    tecs_camera2d plain = {
        .x = (float)view->size.width / 2.0F, .y = (float)view->size.height / 2.0F, .zoom = 1.0F};
    return view->has_camera ? view->camera : plain;
}

static tecs_bounds area_in_view(const tecs_frame *frame)
{
    tecs_bounds area = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t index = 0; index < frame->view_count; index++) {
        const tecs_frame_view *view = &frame->views[index];
        tecs_camera2d camera = camera_of(view);
        tecs_bounds seen =
            tecs_camera2d_view_bounds(&camera, (float)view->size.width, (float)view->size.height);
        area = (tecs_bounds){fminf(area.left, seen.left), fminf(area.top, seen.top),
            fmaxf(area.right, seen.right), fmaxf(area.bottom, seen.bottom)};
    }
    return area;
}

static tecs_result extract(void *self, const tecs_frame *frame, tecs_domain_stats *stats)
{
    physics_view *view = self;
    view->strokes.count = 0;
    if (view->shown) {
        TECS_TRY(
            tecs_physics_list_strokes(view->context->world, area_in_view(frame), &view->strokes));
    }
    stats->count = view->strokes.count;
    size_t size = view->strokes.count * sizeof(tecs_stroke);
    if (size == 0) {
        return TECS_OK;
    }
    TECS_TRY(tecs_gpu_buffer_reserve(
        view->context->device, &view->buffer, SDL_GPU_BUFFERUSAGE_VERTEX, size));
    void *staged = tecs_staging_for_buffer(frame->staging, &view->buffer, 0, size);
    if (staged == NULL) {
        return tecs_last_result();
    }
    memcpy(staged, view->strokes.items, size);
    return TECS_OK;
}

static SDL_GPUGraphicsPipeline *link_pipeline(const tecs_render_context *context, tecs_lane lane,
    SDL_GPUShader *vertex, SDL_GPUShader *fragment)
{
    static const SDL_GPUVertexBufferDescription instances = {
        .pitch = sizeof(tecs_stroke), .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tecs_stroke, from)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT, offsetof(tecs_stroke, radius)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(tecs_stroke, color)},
    };
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS];
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = vertex,
        .fragment_shader = fragment,
        .vertex_input_state = {&instances, 1, attributes, TECS_COUNT_OF(attributes)},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
    };
    tecs_lane_describe(context, lane, colors, &info);
    info.depth_stencil_state.enable_depth_test = false;
    return tecs_gpu_pipeline_create(
        context->device, &info, "build the pipeline of the physics view");
}

static tecs_lane lane_of(const tecs_frame *frame)
{
    return frame->lanes & TECS_LANE_BIT(TECS_LANE_FORWARD) ? TECS_LANE_FORWARD : TECS_LANE_BLENDED;
}

static tecs_result prepare(void *self, const tecs_frame *frame)
{
    physics_view *view = self;
    SDL_GPUDevice *device = view->context->device;
    SDL_GPUGraphicsPipeline **pipeline = &view->pipelines[lane_of(frame)];
    if (view->strokes.count == 0 || *pipeline != NULL) {
        return TECS_OK;
    }
    SDL_GPUShader *vertex = tecs_shader_create(device, "stroke.vert", 0,
        (SDL_GPUShaderCreateInfo){.stage = SDL_GPU_SHADERSTAGE_VERTEX, .num_uniform_buffers = 1});
    SDL_GPUShader *fragment = tecs_shader_create(
        device, "stroke.frag", 0, (SDL_GPUShaderCreateInfo){.stage = SDL_GPU_SHADERSTAGE_FRAGMENT});
    if (vertex != NULL && fragment != NULL) {
        *pipeline = link_pipeline(view->context, lane_of(frame), vertex, fragment);
    }
    SDL_ReleaseGPUShader(device, vertex);
    SDL_ReleaseGPUShader(device, fragment);
    return *pipeline != NULL ? TECS_OK : tecs_last_result();
}

static uint32_t draw(void *self, tecs_frame *frame, tecs_lane lane)
{
    const physics_view *view = self;
    if (lane != lane_of(frame) || view->strokes.count == 0) {
        return 0;
    }
    tecs_camera2d camera = camera_of(frame->view);
    uniforms values = {.pixel = 1.0F / camera.zoom};
    tecs_camera2d_matrix(
        &camera, (float)frame->size.width, (float)frame->size.height, values.matrix);
    SDL_BindGPUGraphicsPipeline(frame->pass, view->pipelines[lane]);
    SDL_BindGPUVertexBuffers(frame->pass, 0, &(SDL_GPUBufferBinding){view->buffer.handle, 0}, 1);
    SDL_PushGPUVertexUniformData(frame->commands, 0, &values, sizeof values);
    SDL_DrawGPUPrimitives(frame->pass, 4, view->strokes.count, 0, 0);
    return 1;
}

/// Every frame sends every stroke, and the solver has already culled them.
static void forget(void *self)
{
    (void)self;
}

static void cull(void *self, const tecs_frame *frame)
{
    (void)self;
    (void)frame;
}

/// The counts are of the game's own quads.
static tecs_result count_drawn(void *self, tecs_drawn_counts *counts)
{
    (void)self;
    (void)counts;
    return TECS_OK;
}

static void destroy(void *self)
{
    physics_view *view = self;
    (void)tecs_resource_set(view->context->world, view->key, NULL, NULL);
    for (tecs_lane lane = 0; lane < TECS_LANE_COUNT; lane++) {
        SDL_ReleaseGPUGraphicsPipeline(view->context->device, view->pipelines[lane]);
    }
    tecs_gpu_buffer_free(view->context->device, &view->buffer);
    tecs_array_free(&view->strokes);
    tecs_free(view);
}

static tecs_result attach(tecs_renderer *renderer, tecs_resource_key key)
{
    static const tecs_domain calls = {.extract = extract,
        .prepare = prepare,
        .forget = forget,
        .cull = cull,
        .draw = draw,
        .count_drawn = count_drawn,
        .destroy = destroy};
    physics_view *view = TECS_NEW(physics_view);
    if (view == NULL) {
        return TECS_ERR_MEMORY;
    }
    *view = (physics_view){.context = tecs_renderer_context(renderer), .key = key, .shown = true};
    tecs_result result = tecs_resource_set(view->context->world, key, view, NULL);
    if (result == TECS_OK) {
        result = tecs_renderer_add_domain(renderer, TECS_DOMAIN_PHYSICS_VIEW, &calls, view);
    }
    if (result != TECS_OK) {
        destroy(view);
    }
    return result;
}

tecs_result tecs_physics_set_debug_view(tecs_renderer *renderer, bool shown)
{
    if (renderer == NULL) {
        return TECS_OK;
    }
    tecs_resource_key key = tecs_resource_key_intern("tecs.physics.view");
    physics_view *view = tecs_resource_get(tecs_renderer_context(renderer)->world, key);
    if (view != NULL) {
        view->shown = shown;
        return TECS_OK;
    }
    return shown ? attach(renderer, key) : TECS_OK;
}
