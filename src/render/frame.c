/// One frame, from extraction to submission.
#include "base/clock.h"
#include "render/state.h"
#include "scene/scene.h"

#include <SDL3/SDL_timer.h>

enum {
    /// A window with nothing to present to has no vsync to keep the loop from spinning.
    HIDDEN_WAIT_MILLISECONDS = 10
};

/// The attached domain after `domain`, the first if that is null, or null after the last.
static tecs_attached_domain *next_domain(tecs_renderer *renderer, tecs_attached_domain *domain)
{
    tecs_attached_domain *end = renderer->domains + TECS_DOMAIN_COUNT;
    domain = domain != NULL ? domain + 1 : renderer->domains;
    while (domain < end && domain->calls == NULL) {
        domain++;
    }
    return domain < end ? domain : NULL;
}

tecs_result tecs_frame_begin(tecs_renderer *renderer, tecs_frame *frame)
{
    SDL_GPUDevice *device = renderer->context.device;
    tecs_frame_slot *slot = &renderer->slots[renderer->next_slot];
    *frame = (tecs_frame){.staging = &slot->staging};
    if (slot->fence != NULL) {
        if (!SDL_WaitForGPUFences(device, true, &slot->fence, 1)) {
            return tecs_gpu_fail("wait for the GPU");
        }
        SDL_ReleaseGPUFence(device, slot->fence);
        slot->fence = NULL;
    }
    frame->commands = SDL_AcquireGPUCommandBuffer(device);
    return frame->commands != NULL ? TECS_OK : tecs_gpu_fail("start a frame");
}

static void forget_uploads(tecs_renderer *renderer)
{
    for (tecs_attached_domain *domain = NULL; (domain = next_domain(renderer, domain));) {
        domain->calls->forget(domain->self);
    }
}

tecs_result tecs_frame_submit(tecs_renderer *renderer, const tecs_frame *frame, tecs_result so_far)
{
    SDL_GPUFence *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(frame->commands);
    renderer->slots[renderer->next_slot].fence = fence;
    renderer->next_slot = (renderer->next_slot + 1) % renderer->slot_count;
    if (fence == NULL) {
        forget_uploads(renderer);
        return so_far != TECS_OK ? so_far : tecs_gpu_fail("submit a frame");
    }
    return so_far;
}

static tecs_result resize_targets(tecs_renderer *renderer, tecs_extent size)
{
    const tecs_render_context *context = &renderer->context;
    if (size.width != renderer->scene.width || size.height != renderer->scene.height) {
        renderer->scene_is_drawn = false;
    }
    tecs_gpu_texture_desc desc = {
        .format = context->color_format,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = size.width,
        .height = size.height,
    };
    TECS_TRY(tecs_gpu_texture_resize(context->device, &renderer->scene, &desc));
    desc.format = context->depth_format;
    desc.usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET;
    return tecs_gpu_texture_resize(context->device, &renderer->depth, &desc);
}

static tecs_result extract(tecs_renderer *renderer, const tecs_frame *frame)
{
    for (tecs_attached_domain *domain = NULL; (domain = next_domain(renderer, domain));) {
        domain->stats = (tecs_domain_stats){0};
        double start = tecs_clock_seconds();
        TECS_TRY(domain->calls->extract(domain->self, frame, &domain->stats));
        domain->stats.extract_seconds = tecs_clock_seconds() - start;
        TECS_TRY(domain->calls->prepare(domain->self, frame));
    }
    return TECS_OK;
}

void tecs_frame_restart_pass(tecs_frame *frame)
{
    SDL_EndGPURenderPass(frame->pass);
    frame->colors[0].load_op = SDL_GPU_LOADOP_LOAD;
    frame->depth.load_op = SDL_GPU_LOADOP_LOAD;
    frame->pass = SDL_BeginGPURenderPass(frame->commands, frame->colors, 1, &frame->depth);
}

/// With nothing to light, both lanes go straight to the scene.
static void draw_lanes(tecs_renderer *renderer, tecs_frame *frame)
{
    frame->colors[0] = (SDL_GPUColorTargetInfo){
        .texture = renderer->scene.handle,
        .clear_color = renderer->background,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    frame->depth = (SDL_GPUDepthStencilTargetInfo){
        .texture = renderer->depth.handle,
        .clear_depth = 1.0F,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .store_op = SDL_GPU_STOREOP_STORE,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    frame->pass = SDL_BeginGPURenderPass(frame->commands, frame->colors, 1, &frame->depth);
    for (tecs_lane lane = 0; lane <= TECS_LANE_BLENDED; lane++) {
        for (tecs_attached_domain *domain = NULL; (domain = next_domain(renderer, domain));) {
            domain->stats.draws += domain->calls->draw(domain->self, frame, lane);
        }
    }
    SDL_EndGPURenderPass(frame->pass);
}

tecs_result tecs_frame_draw(tecs_renderer *renderer, tecs_frame *frame, tecs_extent window_size)
{
    bool is_fixed = renderer->context.options.resolution.width > 0;
    frame->size = is_fixed ? tecs_renderer_size(renderer) : window_size;
    TECS_TRY(resize_targets(renderer, frame->size));
    tecs_frame_view *view = &renderer->view;
    *view = (tecs_frame_view){.size = frame->size};
    view->has_camera = tecs_camera2d_find_active(renderer->context.world, &view->camera);
    frame->views = frame->view = view;
    frame->view_count = 1;
    frame->lanes = TECS_LANE_BIT(TECS_LANE_OPAQUE) | TECS_LANE_BIT(TECS_LANE_BLENDED);

    tecs_result result = extract(renderer, frame);
    tecs_staging_flush(frame->staging, result == TECS_OK ? frame->commands : NULL);
    if (result != TECS_OK) {
        forget_uploads(renderer);
        return result;
    }
    for (tecs_attached_domain *domain = NULL; (domain = next_domain(renderer, domain));) {
        domain->calls->cull(domain->self, frame);
    }
    draw_lanes(renderer, frame);
    renderer->scene_is_drawn = true;
    renderer->skipped_frame = false;
    renderer->frames++;
    return TECS_OK;
}

static tecs_result fill_window(tecs_renderer *renderer, tecs_frame *frame, bool draws)
{
    tecs_gpu_texture window = {0};
    bool is_shown =
        !(SDL_GetWindowFlags(renderer->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
    if (is_shown &&
        !SDL_WaitAndAcquireGPUSwapchainTexture(
            frame->commands, renderer->window, &window.handle, &window.width, &window.height)) {
        return tecs_gpu_fail("get the window's next image");
    }
    if (window.handle == NULL) {
        renderer->skipped_frame |= draws;
        SDL_Delay(HIDDEN_WAIT_MILLISECONDS);
        return TECS_OK;
    }
    tecs_extent size = {window.width, window.height};
    tecs_result drawn = draws ? tecs_frame_draw(renderer, frame, size) : TECS_OK;
    // An acquired image is shown whatever happened, so it must hold something.
    tecs_result presented = tecs_present(renderer, frame, &window);
    return presented != TECS_OK ? presented : drawn;
}

tecs_result tecs_renderer_render(tecs_renderer *renderer)
{
    tecs_frame frame;
    TECS_TRY(tecs_frame_begin(renderer, &frame));
    tecs_result result = renderer->window != NULL
        ? fill_window(renderer, &frame, true)
        : tecs_frame_draw(renderer, &frame, renderer->offscreen_size);
    return tecs_frame_submit(renderer, &frame, result);
}

tecs_result tecs_renderer_present_again(tecs_renderer *renderer)
{
    if (renderer->window == NULL) {
        return TECS_OK;
    }
    tecs_frame frame;
    TECS_TRY(tecs_frame_begin(renderer, &frame));
    return tecs_frame_submit(renderer, &frame, fill_window(renderer, &frame, false));
}
