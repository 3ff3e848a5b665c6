/// Creates and destroys a renderer, and answers questions about it.
#include "base/compiler.h"
#include "render/state.h"
#include "tecs/gfx/camera.h"

#include <SDL3/SDL_video.h>

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2
};

static const SDL_FColor default_background = {0.025F, 0.03F, 0.04F, 1.0F};

static tecs_result check_size(tecs_extent size)
{
    if (size.width < 1 || size.height < 1 || size.width > TECS_MAX_TARGET_SIDE ||
        size.height > TECS_MAX_TARGET_SIDE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot draw %u by %u pixels; use sides from 1 to %u",
            size.width, size.height, TECS_MAX_TARGET_SIDE);
    }
    return TECS_OK;
}

static tecs_result check_desc(const tecs_renderer_desc *desc)
{
    if (desc == NULL || desc->world == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a renderer needs a world");
    }
    if (desc->frames_in_flight > TECS_MAX_FRAMES_IN_FLIGHT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "framesInFlight is %u; use 1 to %u",
            desc->frames_in_flight, TECS_MAX_FRAMES_IN_FLIGHT);
    }
    TECS_TRY(tecs_renderer_check_options(&desc->options));
    return desc->window != NULL ? TECS_OK : check_size(desc->size);
}

tecs_result tecs_renderer_claim_window(
    tecs_renderer *renderer, SDL_Window *window, SDL_GPUPresentMode present_mode)
{
    SDL_GPUDevice *device = renderer->context.device;
    if (!SDL_ClaimWindowForGPUDevice(device, window)) {
        return tecs_gpu_fail("draw to the window");
    }
    renderer->window = window;
    bool changes_mode = present_mode != SDL_GPU_PRESENTMODE_VSYNC &&
        SDL_WindowSupportsGPUPresentMode(device, window, present_mode);
    if (changes_mode &&
        !SDL_SetGPUSwapchainParameters(
            device, window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR, present_mode)) {
        return tecs_gpu_fail("set the present mode");
    }
    // In the window's own channel order, presenting is a plain copy.
    SDL_GPUTextureFormat format = SDL_GetGPUSwapchainTextureFormat(device, window);
    if (format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM) {
        renderer->context.color_format = format;
    }
    return TECS_OK;
}

void tecs_renderer_release_window(tecs_renderer *renderer)
{
    if (renderer->window != NULL) {
        SDL_ReleaseWindowFromGPUDevice(renderer->context.device, renderer->window);
        renderer->window = NULL;
    }
}

static tecs_result open_device(tecs_renderer *renderer, const tecs_renderer_desc *desc)
{
    SDL_GPUDevice *device = tecs_gpu_open(desc->debug);
    if (device == NULL) {
        return TECS_ERR_DEVICE;
    }
    renderer->context.device = device;
    renderer->context.color_format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    // Every device has one of the two.
    bool has_float_depth = SDL_GPUTextureSupportsFormat(device, SDL_GPU_TEXTUREFORMAT_D32_FLOAT,
        SDL_GPU_TEXTURETYPE_2D,
        SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER);
    renderer->context.depth_format =
        has_float_depth ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT : SDL_GPU_TEXTUREFORMAT_D24_UNORM;
    bool has_packed_floats = SDL_GPUTextureSupportsFormat(device,
        SDL_GPU_TEXTUREFORMAT_R11G11B10_UFLOAT, SDL_GPU_TEXTURETYPE_2D,
        SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER);
    renderer->context.bloom_format = has_packed_floats ? SDL_GPU_TEXTUREFORMAT_R11G11B10_UFLOAT
                                                       : SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;
    for (uint32_t index = 0; index < renderer->slot_count; index++) {
        renderer->slots[index].staging.device = device;
    }
    if (!SDL_SetGPUAllowedFramesInFlight(device, renderer->slot_count)) {
        return tecs_gpu_fail("set the number of frames in flight");
    }
    return desc->window != NULL
        ? tecs_renderer_claim_window(renderer, desc->window, desc->present_mode)
        : TECS_OK;
}

static tecs_result apply_lighting(const tecs_renderer_options *options)
{
    const tecs_light_color *ambient = &options->ambient_light;
    if (options->has_ambient_light) {
        TECS_TRY(tecs_lighting_set_ambient(ambient->r, ambient->g, ambient->b));
    }
    return options->bloom.scale != 0 ? tecs_lighting_set_bloom(&options->bloom) : TECS_OK;
}

tecs_renderer *tecs_renderer_create(const tecs_renderer_desc *desc)
{
    if (check_desc(desc) != TECS_OK) {
        return NULL;
    }
    tecs_renderer *renderer = TECS_NEW(tecs_renderer);
    if (renderer == NULL) {
        return NULL;
    }
    renderer->context.world = desc->world;
    renderer->context.options = desc->options;
    renderer->offscreen_size = desc->size;
    renderer->background = default_background;
    renderer->slot_count =
        desc->frames_in_flight > 0 ? desc->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    if (open_device(renderer, desc) != TECS_OK ||
        tecs_lights_init(&renderer->lights, desc->world) != TECS_OK ||
        tecs_views_watch(renderer) != TECS_OK || apply_lighting(&desc->options) != TECS_OK) {
        tecs_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

static void close_device(tecs_renderer *renderer)
{
    SDL_GPUDevice *device = renderer->context.device;
    (void)SDL_WaitForGPUIdle(device);
    for (uint32_t kind = 0; kind < TECS_DOMAIN_COUNT; kind++) {
        if (renderer->domains[kind].calls != NULL) {
            renderer->domains[kind].calls->destroy(renderer->domains[kind].self);
        }
    }
    for (uint32_t index = 0; index < renderer->slot_count; index++) {
        tecs_staging_free(&renderer->slots[index].staging);
        if (renderer->slots[index].fence != NULL) {
            SDL_ReleaseGPUFence(device, renderer->slots[index].fence);
        }
    }
    tecs_lights_free(&renderer->lights, device);
    tecs_plan_free_targets(&renderer->plan, device);
    tecs_plan_free_pipelines(&renderer->plan, device);
    tecs_gpu_texture_free(device, &renderer->message.panel);
    tecs_renderer_release_window(renderer);
    SDL_DestroyGPUDevice(device);
}

void tecs_renderer_destroy(tecs_renderer *renderer)
{
    if (renderer == NULL) {
        return;
    }
    if (renderer->context.device != NULL) {
        close_device(renderer);
    }
    if (renderer->view_query != NULL) {
        tecs_query_destroy(renderer->view_query);
    }
    tecs_ignored_stop(&renderer->ignored_views);
    tecs_array_free(&renderer->plan.steps);
    tecs_free(renderer->message.text);
    tecs_free(renderer);
}

const tecs_render_context *tecs_renderer_context(const tecs_renderer *renderer)
{
    return &renderer->context;
}

tecs_result tecs_renderer_add_domain(
    tecs_renderer *renderer, tecs_domain_kind kind, const tecs_domain *domain, void *self)
{
    if (renderer->domains[kind].calls != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "the renderer already draws this kind of content");
    }
    renderer->domains[kind] = (tecs_attached_domain){.calls = domain, .self = self};
    renderer->context.has_meshes |= kind == TECS_DOMAIN_MESHES;
    return TECS_OK;
}

tecs_result tecs_renderer_resize(tecs_renderer *renderer, tecs_extent size)
{
    TECS_TRY(check_size(size));
    renderer->offscreen_size = size;
    return TECS_OK;
}

tecs_extent tecs_renderer_window_size(const tecs_renderer *renderer)
{
    if (renderer->window == NULL) {
        return renderer->offscreen_size;
    }
    int width = 0;
    int height = 0;
    (void)SDL_GetWindowSizeInPixels(renderer->window, &width, &height);
    return (tecs_extent){(uint32_t)TECS_MAX(width, 1), (uint32_t)TECS_MAX(height, 1)};
}

tecs_extent tecs_renderer_size(const tecs_renderer *renderer)
{
    if (renderer == NULL) {
        return (tecs_extent){0};
    }
    const tecs_resolution *resolution = &renderer->context.options.resolution;
    if (resolution->width > 0) {
        return (tecs_extent){resolution->width, resolution->height};
    }
    return tecs_renderer_window_size(renderer);
}

tecs_point tecs_renderer_to_world(const tecs_renderer *renderer, tecs_point pixel)
{
    if (renderer == NULL) {
        return pixel;
    }
    tecs_extent size = tecs_renderer_size(renderer);
    float width = (float)size.width;
    float height = (float)size.height;
    tecs_camera2d camera = tecs_camera2d_active(renderer->context.world, width, height);
    return tecs_camera2d_to_world(&camera, pixel, width, height);
}

tecs_renderer_stats tecs_renderer_get_stats(const tecs_renderer *renderer)
{
    if (renderer == NULL) {
        return (tecs_renderer_stats){0};
    }
    tecs_renderer_stats stats = {
        .sprites = renderer->domains[TECS_DOMAIN_SPRITES].stats,
        .meshes = renderer->domains[TECS_DOMAIN_MESHES].stats,
        .lights = renderer->lights.stats,
        .graph = {.passes = renderer->passes_run, .pipelines = renderer->plan.pipelines.count},
        .frames = renderer->frames,
    };
    for (uint32_t index = 0; index < TECS_TARGET_BLANK; index++) {
        stats.graph.targets += renderer->plan.targets[index].texture.handle != NULL;
    }
    return stats;
}

tecs_result tecs_renderer_check(const tecs_renderer *renderer)
{
    if (renderer == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "there is no renderer; a headless application has none");
    }
    return TECS_OK;
}

static bool is_unit(float value)
{
    return value >= 0.0F && value <= 1.0F;
}

tecs_result tecs_renderer_set_background(tecs_renderer *renderer, float r, float g, float b)
{
    TECS_TRY(tecs_renderer_check(renderer));
    if (!is_unit(r) || !is_unit(g) || !is_unit(b)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "the background is %g, %g, %g; use numbers from 0 to 1", r, g, b);
    }
    renderer->background = (SDL_FColor){r, g, b, 1.0F};
    return TECS_OK;
}

tecs_result tecs_renderer_set_transparent(tecs_renderer *renderer, bool is_transparent)
{
    TECS_TRY(tecs_renderer_check(renderer));
    renderer->is_transparent = is_transparent;
    return TECS_OK;
}
