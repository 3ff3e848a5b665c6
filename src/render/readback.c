/// Reads results back from the GPU, for screenshots, tools and tests.
#include "base/compiler.h"
#include "base/file.h"
#include "formats/image.h"
#include "render/state.h"

tecs_result tecs_renderer_wait(tecs_renderer *renderer)
{
    TECS_TRY(tecs_renderer_check(renderer));
    bool is_idle = SDL_WaitForGPUIdle(renderer->context.device);
    return is_idle ? TECS_OK : tecs_gpu_fail("wait for the GPU");
}

void tecs_pixels_free(tecs_pixels *pixels)
{
    if (pixels != NULL) {
        tecs_free(pixels->rgba);
        *pixels = (tecs_pixels){0};
    }
}

static tecs_result present_to(tecs_renderer *renderer, const tecs_gpu_texture *output)
{
    tecs_frame frame;
    TECS_TRY(tecs_frame_begin(renderer, &frame));
    tecs_result result = TECS_OK;
    // A hidden window draws nothing until somebody asks for its picture.
    if (renderer->skipped_frame) {
        result = tecs_frame_draw(renderer, &frame, (tecs_extent){output->width, output->height});
    }
    if (result == TECS_OK) {
        result = tecs_present(renderer, &frame, output);
    }
    return tecs_frame_submit(renderer, &frame, result);
}

/// A window ignores alpha, whatever a pass wrote there, so an opaque picture does too.
static void straighten_alpha(tecs_bitmap *bitmap, bool is_transparent)
{
    const uint8_t *end = bitmap->rgba + tecs_bitmap_size(bitmap);
    for (uint8_t *pixel = bitmap->rgba; pixel < end; pixel += 4) {
        uint32_t alpha = is_transparent ? pixel[3] : UINT8_MAX;
        for (int channel = 0; channel < 3 && alpha > 0 && alpha < UINT8_MAX; channel++) {
            uint32_t straight = (pixel[channel] * UINT8_MAX + alpha / 2) / alpha;
            pixel[channel] = (uint8_t)TECS_MIN(straight, UINT8_MAX);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

static tecs_result read_window(
    tecs_renderer *renderer, tecs_gpu_texture *output, tecs_bitmap *bitmap)
{
    SDL_GPUDevice *device = renderer->context.device;
    tecs_gpu_texture_desc desc = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
        .width = bitmap->width,
        .height = bitmap->height};
    TECS_TRY(tecs_gpu_texture_replace(device, output, &desc));
    TECS_TRY(present_to(renderer, output));
    TECS_TRY(tecs_gpu_read_texture(device, output, bitmap->rgba));
    straighten_alpha(bitmap, renderer->is_transparent);
    return TECS_OK;
}

tecs_result tecs_renderer_read_pixels(tecs_renderer *renderer, tecs_pixels *pixels)
{
    TECS_TRY(tecs_renderer_check(renderer));
    if (pixels == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "reading pixels needs a place for them");
    }
    *pixels = (tecs_pixels){0};
    tecs_extent size = tecs_renderer_window_size(renderer);
    tecs_bitmap bitmap = {.width = size.width, .height = size.height};
    bitmap.rgba = tecs_allocate(tecs_bitmap_size(&bitmap));
    if (bitmap.rgba == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_gpu_texture output = {0};
    tecs_result result = read_window(renderer, &output, &bitmap);
    tecs_gpu_texture_free(renderer->context.device, &output);
    if (result != TECS_OK) {
        tecs_free(bitmap.rgba);
        return result;
    }
    *pixels = (tecs_pixels){bitmap.width, bitmap.height, bitmap.rgba};
    return TECS_OK;
}

tecs_result tecs_renderer_screenshot(tecs_renderer *renderer, const char *path)
{
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a screenshot needs a path");
    }
    tecs_pixels pixels = {0};
    TECS_TRY(tecs_renderer_read_pixels(renderer, &pixels));
    void *bytes = NULL;
    size_t size = 0;
    tecs_result result =
        tecs_png_encode(&(tecs_bitmap){pixels.width, pixels.height, pixels.rgba}, &bytes, &size);
    if (result == TECS_OK) {
        result = tecs_file_write_atomic(path, bytes, size);
    }
    tecs_free(bytes);
    tecs_pixels_free(&pixels);
    return result;
}

tecs_result tecs_renderer_count_drawn(tecs_renderer *renderer, tecs_drawn_counts *counts)
{
    TECS_TRY(tecs_renderer_check(renderer));
    if (counts == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "counting what was drawn needs a place for the counts");
    }
    *counts = (tecs_drawn_counts){0};
    for (uint32_t kind = 0; kind < TECS_DOMAIN_COUNT; kind++) {
        const tecs_attached_domain *domain = &renderer->domains[kind];
        if (domain->calls != NULL) {
            TECS_TRY(domain->calls->count_drawn(domain->self, counts));
        }
    }
    return TECS_OK;
}
