/// Fits the target into the window.
#include "base/compiler.h"
#include "render/state.h"

#include <SDL3/SDL_video.h>
#include <math.h>

/// Where a target of this size lies in the window, in whole pixels.
static SDL_GPUBlitRegion fit_target(
    const tecs_renderer *renderer, tecs_extent target, tecs_extent window)
{
    const tecs_resolution *resolution = &renderer->context.options.resolution;
    SDL_GPUBlitRegion region = {.w = window.width, .h = window.height};
    if (resolution->width > 0 && resolution->fit == TECS_FIT_STRETCH) {
        return region;
    }
    double scale = fmin((double)window.width / target.width, (double)window.height / target.height);
    // A window smaller than the target has no whole factor, and shows it shrunk.
    if (resolution->width > 0 && resolution->fit == TECS_FIT_INTEGER && scale >= 1) {
        scale = floor(scale);
    }
    region.w = (uint32_t)TECS_MAX(lround(target.width * scale), 1);
    region.h = (uint32_t)TECS_MAX(lround(target.height * scale), 1);
    region.x = (window.width - region.w) / 2;
    region.y = (window.height - region.h) / 2;
    return region;
}

tecs_point tecs_renderer_to_target(const tecs_renderer *renderer, tecs_point window_point)
{
    float density = renderer->window != NULL ? SDL_GetWindowPixelDensity(renderer->window) : 1.0F;
    tecs_extent target = tecs_renderer_size(renderer);
    SDL_GPUBlitRegion region = fit_target(renderer, target, tecs_renderer_window_size(renderer));
    return (tecs_point){
        (window_point.x * density - (float)region.x) * (float)target.width / (float)region.w,
        (window_point.y * density - (float)region.y) * (float)target.height / (float)region.h,
    };
}

static void clear(
    const tecs_renderer *renderer, SDL_GPUCommandBuffer *commands, const tecs_gpu_texture *output)
{
    SDL_GPUColorTargetInfo color = {.texture = output->handle,
        .clear_color = tecs_renderer_backdrop(renderer),
        .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &color, 1, NULL));
}

static SDL_GPUBlitRegion whole_of(const tecs_gpu_texture *texture)
{
    return (SDL_GPUBlitRegion){
        .texture = texture->handle, .w = texture->width, .h = texture->height};
}

tecs_extent tecs_present_size(const tecs_renderer *renderer, tecs_extent target, tecs_extent window)
{
    SDL_GPUBlitRegion region = fit_target(renderer, target, window);
    return (tecs_extent){region.w, region.h};
}

SDL_GPUFilter tecs_present_filter(
    const tecs_renderer *renderer, const tecs_gpu_texture *source, tecs_extent shown)
{
    bool is_whole = shown.width % source->width == 0 && shown.height % source->height == 0;
    bool keeps_pixels = renderer->context.options.resolution.snap && shown.width > source->width;
    return is_whole || keeps_pixels ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
}

static void present_picture(
    const tecs_renderer *renderer, SDL_GPUCommandBuffer *commands, const tecs_gpu_texture *output)
{
    const tecs_gpu_texture *scene = &renderer->plan.targets[TECS_TARGET_SCENE].texture;
    const tecs_gpu_texture *picture = &renderer->picture->texture;
    SDL_GPUBlitInfo blit = {.source = whole_of(picture), .load_op = SDL_GPU_LOADOP_LOAD};
    blit.destination = fit_target(renderer, (tecs_extent){scene->width, scene->height},
        (tecs_extent){output->width, output->height});
    blit.destination.texture = output->handle;
    if (blit.destination.w != output->width || blit.destination.h != output->height) {
        clear(renderer, commands, output);
    }
    blit.filter = tecs_present_filter(
        renderer, picture, (tecs_extent){blit.destination.w, blit.destination.h});
    SDL_BlitGPUTexture(commands, &blit);
}

tecs_result tecs_present(
    tecs_renderer *renderer, const tecs_frame *frame, const tecs_gpu_texture *output)
{
    if (renderer->picture != NULL && renderer->picture->texture.handle != NULL &&
        !renderer->picture->needs_clear) {
        present_picture(renderer, frame->commands, output);
    } else {
        clear(renderer, frame->commands, output);
    }
    if (renderer->message.text == NULL) {
        return TECS_OK;
    }
    TECS_TRY(tecs_message_draw(renderer, frame, (tecs_extent){output->width, output->height}));
    SDL_GPUBlitInfo blit = {
        .source = whole_of(&renderer->message.panel), .load_op = SDL_GPU_LOADOP_LOAD};
    blit.destination = blit.source;
    blit.destination.texture = output->handle;
    SDL_BlitGPUTexture(frame->commands, &blit);
    return TECS_OK;
}
