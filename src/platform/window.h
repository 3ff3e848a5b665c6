/// A window's life, as the application drives it.
#ifndef TECS_PLATFORM_WINDOW_INTERNAL_H
#define TECS_PLATFORM_WINDOW_INTERNAL_H

#include "tecs/platform/window.h"

#include <SDL3/SDL_mouse.h>
#include <SDL3/SDL_video.h>

/// From logical units to the units that a game sees: scale, then offset.
typedef struct tecs_pointer_map {
    float scale_x, scale_y;
    float offset_x, offset_y;
} tecs_pointer_map;

/// What a game can learn of its window's size.
typedef struct tecs_window_metrics {
    tecs_window_size size, pixel_size;
    float pixel_density, display_scale;
} tecs_window_metrics;

struct tecs_window {
    SDL_Window *sdl; ///< Null while it is imaginary.
    SDL_Cursor *cursors[TECS_CURSOR_POINTER + 1];
    bool open;
    tecs_window_options options; ///< With defaults filled in; the state of an imaginary window.
    char *title;
    tecs_pointer_map pointer_map;
    bool is_pinned; ///< It reports `pinned`, whatever its real size, so that a run can be repeated.
    tecs_window_metrics pinned;
};

/// Every option but `fixed_size` and `low_pixel_density`, which Lua spells the other way round.
extern const tecs_struct tecs_window_options_layout;

/// By `tecs_cursor`; ends with null.
extern const char *const tecs_cursor_names[];

/// Checks the options and makes an imaginary window. `options->icon` must outlive it.
tecs_result tecs_window_init(tecs_window *window, const tecs_window_options *options);
void tecs_window_free(tecs_window *window);

/// Makes it real if the platform has a display. It stays hidden until `tecs_window_show`.
tecs_result tecs_window_open(tecs_window *window);
/// Makes it imaginary again.
void tecs_window_close(tecs_window *window);

tecs_result tecs_window_check(const tecs_window *window);

#endif
