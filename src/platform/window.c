/// Reads and changes a window, real or imaginary.
#include "platform/window.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "platform/event_queue.h"
#include "platform/platform.h"

#include <SDL3/SDL.h>

// Far beyond any desktop, and short of the numbers to which SDL gives a meaning.
enum {
    COORDINATE_LIMIT = 1 << 20
};

tecs_result tecs_window_check(const tecs_window *window)
{
    return window != NULL ? TECS_OK : tecs_fail(TECS_ERR_ARGUMENT, "the window is null");
}

static SDL_Window *sdl_of(const tecs_window *window)
{
    return window != NULL ? window->sdl : NULL;
}

static bool is_pinned(const tecs_window *window)
{
    return window != NULL && window->is_pinned;
}

/// Tells the game of a change to an imaginary window, as the desktop would for a real one.
static void report(const tecs_window *window, tecs_platform_event_kind kind, int32_t x, int32_t y)
{
    if (window->open) {
        (void)tecs_event_queue_add(&(tecs_platform_event){.kind = kind, .data1 = x, .data2 = y});
    }
}

uint32_t tecs_window_id(const tecs_window *window)
{
    return sdl_of(window) != NULL ? SDL_GetWindowID(window->sdl) : 0;
}

const char *tecs_window_get_title(const tecs_window *window)
{
    return window != NULL ? window->title : "";
}

tecs_window_size tecs_window_get_size(const tecs_window *window)
{
    tecs_window_size size = {0};
    if (is_pinned(window)) {
        size = window->pinned.size;
    } else if (sdl_of(window) != NULL) {
        (void)SDL_GetWindowSize(window->sdl, &size.width, &size.height);
    } else if (window != NULL) {
        size = (tecs_window_size){window->options.width, window->options.height};
    }
    return size;
}

tecs_window_size tecs_window_get_pixel_size(const tecs_window *window)
{
    tecs_window_size size = tecs_window_get_size(window);
    if (is_pinned(window)) {
        size = window->pinned.pixel_size;
    } else if (sdl_of(window) != NULL) {
        (void)SDL_GetWindowSizeInPixels(window->sdl, &size.width, &size.height);
    }
    return size;
}

tecs_window_position tecs_window_get_position(const tecs_window *window)
{
    tecs_window_position position = {0};
    if (sdl_of(window) != NULL) {
        (void)SDL_GetWindowPosition(window->sdl, &position.x, &position.y);
    } else if (window != NULL) {
        position.x = window->options.x != TECS_WINDOW_CENTERED ? window->options.x : 0;
        position.y = window->options.y != TECS_WINDOW_CENTERED ? window->options.y : 0;
    }
    return position;
}

float tecs_window_pixel_density(const tecs_window *window)
{
    if (is_pinned(window)) {
        return window->pinned.pixel_density;
    }
    return sdl_of(window) != NULL ? SDL_GetWindowPixelDensity(window->sdl) : 1.0F;
}

float tecs_window_display_scale(const tecs_window *window)
{
    if (is_pinned(window)) {
        return window->pinned.display_scale;
    }
    return sdl_of(window) != NULL ? SDL_GetWindowDisplayScale(window->sdl) : 1.0F;
}

tecs_window_area tecs_window_safe_area(const tecs_window *window)
{
    SDL_Rect area;
    if (sdl_of(window) != NULL && !window->is_pinned && SDL_GetWindowSafeArea(window->sdl, &area)) {
        return (tecs_window_area){area.x, area.y, area.w, area.h};
    }
    tecs_window_size size = tecs_window_get_size(window);
    return (tecs_window_area){0, 0, size.width, size.height};
}

tecs_result tecs_window_set_title(tecs_window *window, const char *title)
{
    TECS_TRY(tecs_window_check(window));
    if (title == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the window's title is null");
    }
    if (window->title != NULL && SDL_strcmp(window->title, title) == 0) {
        return TECS_OK;
    }
    char *copy = tecs_duplicate_string(title);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_free(window->title);
    window->title = copy;
    window->options.title = copy;
    return tecs_sdl_check(
        window->sdl == NULL || SDL_SetWindowTitle(window->sdl, copy), "set the window's title");
}

static int32_t limit_side(int32_t side, int32_t lowest, int32_t highest)
{
    return TECS_MAX(lowest, highest > 0 ? TECS_MIN(side, highest) : side);
}

tecs_result tecs_window_set_size(tecs_window *window, int32_t width, int32_t height)
{
    TECS_TRY(tecs_window_check(window));
    if (TECS_MIN(width, height) < 1 || TECS_MAX(width, height) > TECS_MAX_WINDOW_SIDE) {
        return tecs_fail(TECS_ERR_ARGUMENT, "window: the size is %d by %d; use sides from 1 to %d",
            width, height, TECS_MAX_WINDOW_SIDE);
    }
    if (window->sdl != NULL) {
        return tecs_sdl_check(SDL_SetWindowSize(window->sdl, width, height), "resize the window");
    }
    tecs_window_options *state = &window->options;
    width = limit_side(width, state->min_width, state->max_width);
    height = limit_side(height, state->min_height, state->max_height);
    if (width != state->width || height != state->height) {
        state->width = width;
        state->height = height;
        report(window, TECS_EVENT_WINDOW_RESIZED, width, height);
        report(window, TECS_EVENT_WINDOW_PIXEL_SIZE_CHANGED, width, height);
    }
    return TECS_OK;
}

tecs_result tecs_window_set_position(tecs_window *window, int32_t x, int32_t y)
{
    TECS_TRY(tecs_window_check(window));
    if (TECS_MIN(x, y) < -COORDINATE_LIMIT || TECS_MAX(x, y) > COORDINATE_LIMIT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "window: the position is %d, %d; keep within %d of 0",
            x, y, COORDINATE_LIMIT);
    }
    if (window->sdl != NULL) {
        return tecs_sdl_check(SDL_SetWindowPosition(window->sdl, x, y), "move the window");
    }
    window->options.x = x;
    window->options.y = y;
    report(window, TECS_EVENT_WINDOW_MOVED, x, y);
    return TECS_OK;
}

tecs_result tecs_window_set_fullscreen(tecs_window *window, bool fullscreen)
{
    TECS_TRY(tecs_window_check(window));
    window->options.fullscreen = fullscreen;
    return tecs_sdl_check(window->sdl == NULL || SDL_SetWindowFullscreen(window->sdl, fullscreen),
        "switch to or from full screen");
}

/// 0 if there are not that many displays.
static SDL_DisplayID find_display(SDL_Window *window, uint32_t number)
{
    if (number == 0) {
        return SDL_GetDisplayForWindow(window);
    }
    int count = 0;
    SDL_DisplayID *displays = SDL_GetDisplays(&count);
    SDL_DisplayID display =
        displays != NULL && number <= (uint32_t)count ? displays[number - 1] : 0;
    SDL_free(displays);
    return display;
}

tecs_result tecs_window_center(tecs_window *window, uint32_t display)
{
    TECS_TRY(tecs_window_check(window));
    if (window->sdl == NULL) {
        window->options.x = TECS_WINDOW_CENTERED;
        window->options.y = TECS_WINDOW_CENTERED;
        return TECS_OK;
    }
    SDL_DisplayID found = find_display(window->sdl, display);
    if (found == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no display number %u", display);
    }
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(found);
    return tecs_sdl_check(SDL_SetWindowPosition(window->sdl, centre, centre), "centre the window");
}

tecs_result tecs_window_show(tecs_window *window)
{
    TECS_TRY(tecs_window_check(window));
    window->options.hidden = false;
    return tecs_sdl_check(window->sdl == NULL || SDL_ShowWindow(window->sdl), "show the window");
}

tecs_result tecs_window_sync(tecs_window *window)
{
    TECS_TRY(tecs_window_check(window));
    if (window->sdl != NULL && !SDL_SyncWindow(window->sdl)) {
        return tecs_fail(TECS_ERR_DEVICE, "the desktop did not apply the window's changes in time");
    }
    return TECS_OK;
}
