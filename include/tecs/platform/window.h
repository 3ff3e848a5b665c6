/// The application's window and its mouse pointer. Call these from the main thread.
///
/// Sizes are in logical units unless they say pixels. The desktop may apply a change later or not
/// at all. With no display the window is imaginary: it keeps its size, title and position and
/// reports their changes, so the same game runs headless.
#ifndef TECS_PLATFORM_WINDOW_H
#define TECS_PLATFORM_WINDOW_H

#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_WINDOW_SIDE 16384
/// As a coordinate in the options, centres the window along that axis.
#define TECS_WINDOW_CENTERED INT32_MIN

typedef struct tecs_window tecs_window;

/// Zero means the default.
typedef struct tecs_window_options {
    const char *title;     ///< "tecs".
    int32_t width, height; ///< 1280 by 720.
    int32_t min_width, min_height, max_width, max_height;
    bool placed; ///< Opens at `x`, `y` instead of centred.
    int32_t x, y;
    bool fixed_size;        ///< The user cannot resize it. In Lua, `resizable = false`.
    bool low_pixel_density; ///< One pixel to a logical unit. In Lua, `highPixelDensity = false`.
    bool fullscreen;
    bool borderless;
    bool hidden;
    bool always_on_top;
    bool transparent;
    const char *icon; ///< The path of a PNG or JPEG file.
} tecs_window_options;

typedef struct tecs_window_size {
    int32_t width, height;
} tecs_window_size;

typedef struct tecs_window_position {
    int32_t x, y;
} tecs_window_position;

typedef struct tecs_window_area {
    int32_t x, y, width, height;
} tecs_window_area;

/// The `which` of its events; 0 for an imaginary window.
TECS_API uint32_t tecs_window_id(const tecs_window *window);
TECS_API const char *tecs_window_get_title(const tecs_window *window);
TECS_API tecs_window_size tecs_window_get_size(const tecs_window *window);
TECS_API tecs_window_size tecs_window_get_pixel_size(const tecs_window *window);
TECS_API tecs_window_position tecs_window_get_position(const tecs_window *window);
/// Pixels to a logical unit.
TECS_API float tecs_window_pixel_density(const tecs_window *window);
/// How much the desktop enlarges user interfaces.
TECS_API float tecs_window_display_scale(const tecs_window *window);
/// The part that notches and rounded corners leave free.
TECS_API tecs_window_area tecs_window_safe_area(const tecs_window *window);

TECS_API tecs_result tecs_window_set_title(tecs_window *window, const char *title);
TECS_API tecs_result tecs_window_set_size(tecs_window *window, int32_t width, int32_t height);
TECS_API tecs_result tecs_window_set_position(tecs_window *window, int32_t x, int32_t y);
TECS_API tecs_result tecs_window_set_fullscreen(tecs_window *window, bool fullscreen);
/// Displays count from 1; 0 is the one that the window is on.
TECS_API tecs_result tecs_window_center(tecs_window *window, uint32_t display);
TECS_API tecs_result tecs_window_show(tecs_window *window);
/// Waits until the changes asked for so far have been applied.
TECS_API tecs_result tecs_window_sync(tecs_window *window);

typedef enum tecs_cursor {
    TECS_CURSOR_DEFAULT,
    TECS_CURSOR_TEXT,
    TECS_CURSOR_WAIT,
    TECS_CURSOR_CROSSHAIR,
    TECS_CURSOR_PROGRESS,
    TECS_CURSOR_NWSE_RESIZE,
    TECS_CURSOR_NESW_RESIZE,
    TECS_CURSOR_EW_RESIZE,
    TECS_CURSOR_NS_RESIZE,
    TECS_CURSOR_MOVE,
    TECS_CURSOR_NOT_ALLOWED,
    TECS_CURSOR_POINTER,
} tecs_cursor;

/// Hides the pointer and keeps it in the window, while deltas go on without limit.
TECS_API tecs_result tecs_window_set_relative_mouse(tecs_window *window, bool relative);
/// To a pixel of the render target.
TECS_API tecs_result tecs_window_warp_mouse(tecs_window *window, float x, float y);
/// Follows the pointer outside the window.
TECS_API tecs_result tecs_window_capture_mouse(tecs_window *window, bool capture);
TECS_API tecs_result tecs_window_show_cursor(tecs_window *window, bool visible);
TECS_API tecs_result tecs_window_set_cursor(tecs_window *window, tecs_cursor cursor);

TECS_END_DECLARATIONS

#endif
