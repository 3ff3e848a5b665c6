/// Draws plain text on a panel with SDL's built-in font, which works when nothing else does.
#include "base/compiler.h"
#include "render/state.h"

#include <SDL3/SDL_render.h>
#include <string.h>

enum {
    GLYPH_SIZE = SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE,
    LINE_HEIGHT = GLYPH_SIZE + 3,
    MARGIN = GLYPH_SIZE,
    TAB_COLUMNS = 2,
    /// The text grows by its own size for each this many pixels of width.
    WIDTH_PER_SCALE = 640,
};

static const SDL_Color panel_color = {46, 16, 22, 255};
static const SDL_Color text_color = {255, 236, 230, 255};

tecs_result tecs_renderer_show_message(tecs_renderer *renderer, const char *text)
{
    char *copy = text != NULL ? tecs_duplicate_string(text) : NULL;
    if (text != NULL && copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_free(renderer->message.text);
    tecs_gpu_texture_free(renderer->context.device, &renderer->message.panel);
    renderer->message = (tecs_message){.text = copy};
    return TECS_OK;
}

static void draw_character(SDL_Renderer *pen, Uint32 character, int column, int line)
{
    char encoded[sizeof character + 1] = {0};
    (void)SDL_UCS4ToUTF8(character, encoded);
    (void)SDL_RenderDebugText(
        pen, (float)(MARGIN + column * GLYPH_SIZE), (float)(MARGIN + line * LINE_HEIGHT), encoded);
}

/// Wraps the text and returns its number of lines, up to `most_lines`. With no `pen` it only
/// counts.
static int lay_out(SDL_Renderer *pen, const char *text, int columns, int most_lines)
{
    int column = 0;
    int line = 0;
    while (*text != '\0' && line < most_lines) {
        Uint32 character = SDL_StepUTF8(&text, NULL);
        if (character == '\n' || column >= columns) {
            column = 0;
            line++;
        }
        if (character == '\t') {
            column += TAB_COLUMNS;
        } else if (character >= ' ') {
            if (pen != NULL) {
                draw_character(pen, character, column, line);
            }
            column++;
        }
    }
    return line + 1;
}

static SDL_Surface *draw_panel(const char *text, tecs_extent size)
{
    int scale = TECS_MAX((int)size.width / WIDTH_PER_SCALE, 1);
    int columns = TECS_MAX(((int)size.width / scale - 2 * MARGIN) / GLYPH_SIZE, 1);
    int lines = lay_out(NULL, text, columns, (int)size.height / (scale * LINE_HEIGHT) + 1);
    int height = TECS_MIN((lines * LINE_HEIGHT + 2 * MARGIN) * scale, (int)size.height);

    SDL_Surface *surface = SDL_CreateSurface((int)size.width, height, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *pen = surface != NULL ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (pen == NULL) {
        SDL_DestroySurface(surface);
        return NULL;
    }
    (void)SDL_SetRenderDrawColor(pen, panel_color.r, panel_color.g, panel_color.b, panel_color.a);
    (void)SDL_RenderClear(pen);
    (void)SDL_SetRenderScale(pen, (float)scale, (float)scale);
    (void)SDL_SetRenderDrawColor(pen, text_color.r, text_color.g, text_color.b, text_color.a);
    (void)lay_out(pen, text, columns, lines);
    (void)SDL_FlushRenderer(pen);
    SDL_DestroyRenderer(pen);
    return surface;
}

static tecs_result upload_panel(
    tecs_renderer *renderer, const tecs_frame *frame, const SDL_Surface *surface)
{
    tecs_gpu_texture *panel = &renderer->message.panel;
    tecs_gpu_texture_desc desc = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = (uint32_t)surface->w,
        .height = (uint32_t)surface->h};
    TECS_TRY(tecs_gpu_texture_resize(renderer->context.device, panel, &desc));

    // The frame's own staging may be flushed already, and SDL keeps this one until it is copied.
    tecs_staging staging = {.device = renderer->context.device};
    SDL_GPUTextureRegion region = {
        .texture = panel->handle, .w = panel->width, .h = panel->height, .d = 1};
    tecs_result result =
        tecs_staging_write_texture(&staging, &region, surface->pixels, (size_t)surface->pitch);
    tecs_staging_flush(&staging, frame->commands);
    tecs_staging_free(&staging);
    return result;
}

tecs_result tecs_message_draw(tecs_renderer *renderer, const tecs_frame *frame, tecs_extent size)
{
    tecs_message *message = &renderer->message;
    if (memcmp(&message->drawn_for, &size, sizeof size) == 0) {
        return TECS_OK;
    }
    SDL_Surface *surface = draw_panel(message->text, size);
    if (surface == NULL) {
        return tecs_gpu_fail("draw the message");
    }
    tecs_result result = upload_panel(renderer, frame, surface);
    SDL_DestroySurface(surface);
    message->drawn_for = result == TECS_OK ? size : (tecs_extent){0};
    return result;
}
