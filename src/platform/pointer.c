/// Controls the mouse pointer over a window.
#include "platform/event_queue.h"
#include "platform/platform.h"
#include "platform/window.h"

#include <math.h>

const char *const tecs_cursor_names[] = {"default", "text", "wait", "crosshair", "progress",
    "nwseResize", "neswResize", "ewResize", "nsResize", "move", "notAllowed", "pointer", NULL};

static const SDL_SystemCursor system_cursors[] = {
    [TECS_CURSOR_DEFAULT] = SDL_SYSTEM_CURSOR_DEFAULT,
    [TECS_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_TEXT,
    [TECS_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
    [TECS_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
    [TECS_CURSOR_PROGRESS] = SDL_SYSTEM_CURSOR_PROGRESS,
    [TECS_CURSOR_NWSE_RESIZE] = SDL_SYSTEM_CURSOR_NWSE_RESIZE,
    [TECS_CURSOR_NESW_RESIZE] = SDL_SYSTEM_CURSOR_NESW_RESIZE,
    [TECS_CURSOR_EW_RESIZE] = SDL_SYSTEM_CURSOR_EW_RESIZE,
    [TECS_CURSOR_NS_RESIZE] = SDL_SYSTEM_CURSOR_NS_RESIZE,
    [TECS_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_MOVE,
    [TECS_CURSOR_NOT_ALLOWED] = SDL_SYSTEM_CURSOR_NOT_ALLOWED,
    [TECS_CURSOR_POINTER] = SDL_SYSTEM_CURSOR_POINTER,
};

tecs_result tecs_window_set_relative_mouse(tecs_window *window, bool relative)
{
    TECS_TRY(tecs_window_check(window));
    return tecs_sdl_check(
        window->sdl == NULL || SDL_SetWindowRelativeMouseMode(window->sdl, relative),
        "switch relative mouse mode");
}

tecs_result tecs_window_warp_mouse(tecs_window *window, float x, float y)
{
    TECS_TRY(tecs_window_check(window));
    if (!isfinite(x) || !isfinite(y)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot warp the mouse to %g, %g; use finite numbers",
            (double)x, (double)y);
    }
    if (window->sdl == NULL) {
        tecs_platform_event motion = {.kind = TECS_EVENT_MOUSE_MOTION, .x = x, .y = y};
        return window->open ? tecs_event_queue_add(&motion) : TECS_OK;
    }
    const tecs_pointer_map *map = &window->pointer_map;
    SDL_WarpMouseInWindow(
        window->sdl, (x - map->offset_x) / map->scale_x, (y - map->offset_y) / map->scale_y);
    return TECS_OK;
}

tecs_result tecs_window_capture_mouse(tecs_window *window, bool capture)
{
    TECS_TRY(tecs_window_check(window));
    return tecs_sdl_check(window->sdl == NULL || SDL_CaptureMouse(capture), "capture the mouse");
}

tecs_result tecs_window_show_cursor(tecs_window *window, bool visible)
{
    TECS_TRY(tecs_window_check(window));
    return tecs_sdl_check(window->sdl == NULL || (visible ? SDL_ShowCursor() : SDL_HideCursor()),
        "show or hide the cursor");
}

tecs_result tecs_window_set_cursor(tecs_window *window, tecs_cursor cursor)
{
    TECS_TRY(tecs_window_check(window));
    if ((size_t)cursor >= TECS_COUNT_OF(system_cursors)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a cursor", (int)cursor);
    }
    if (window->sdl == NULL) {
        return TECS_OK;
    }
    // Kept, since a game may well set its cursor on every frame.
    SDL_Cursor **kept = &window->cursors[cursor];
    if (*kept == NULL) {
        *kept = SDL_CreateSystemCursor(system_cursors[cursor]);
    }
    return tecs_sdl_check(*kept != NULL && SDL_SetCursor(*kept), "set the cursor");
}
