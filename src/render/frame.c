/// One frame, from extraction to submission.
#include "base/clock.h"
#include "render/state.h"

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

static tecs_result make_plan(tecs_renderer *renderer, tecs_extent size, tecs_extent window_size)
{
    tecs_plan *plan = &renderer->plan;
    tecs_result result = tecs_plan_choose(renderer, tecs_graph_lock());
    if (result == TECS_OK) {
        result = tecs_plan_build_pipelines(plan, &renderer->context);
    }
    tecs_graph_unlock();
    TECS_TRY(result);
    renderer->lights.sampler = plan->samplers[SDL_GPU_FILTER_NEAREST];
    return tecs_plan_size_targets(
        plan, renderer->context.device, size, tecs_present_size(renderer, size, window_size));
}

static tecs_result extract(tecs_renderer *renderer, const tecs_frame *frame)
{
    if (renderer->plan.is_lit) {
        TECS_TRY(tecs_lights_stage(&renderer->lights, frame->staging));
    }
    for (tecs_attached_domain *domain = NULL; (domain = next_domain(renderer, domain));) {
        domain->stats = (tecs_domain_stats){0};
        double start = tecs_clock_seconds();
        TECS_TRY(domain->calls->extract(domain->self, frame, &domain->stats));
        domain->stats.extract_seconds = tecs_clock_seconds() - start;
        TECS_TRY(domain->calls->prepare(domain->self, frame));
    }
    return TECS_OK;
}

tecs_result tecs_frame_draw(tecs_renderer *renderer, tecs_frame *frame, tecs_extent window_size)
{
    bool is_fixed = renderer->context.options.resolution.width > 0;
    tecs_extent size = is_fixed ? tecs_renderer_size(renderer) : window_size;
    TECS_TRY(tecs_views_list(renderer, size, &frame->view_count));
    TECS_TRY(tecs_lights_gather(&renderer->lights, renderer->views, frame->view_count, size));
    TECS_TRY(make_plan(renderer, size, window_size));
    frame->views = frame->view = renderer->views;
    frame->size = frame->view->size;
    frame->lanes = renderer->plan.lanes;
    frame->lights = &renderer->lights;
    frame->plan = &renderer->plan;

    tecs_result result = extract(renderer, frame);
    tecs_staging_flush(frame->staging, result == TECS_OK ? frame->commands : NULL);
    if (result != TECS_OK) {
        forget_uploads(renderer);
        return result;
    }
    tecs_plan_run(renderer, frame);
    const tecs_target *window = &renderer->plan.targets[TECS_TARGET_WINDOW];
    renderer->picture = window->is_used ? window : &renderer->plan.targets[TECS_TARGET_SCENE];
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
