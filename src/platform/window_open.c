/// Checks a window's options, and opens and closes it.
#include "platform/window.h"

#include "base/memory.h"
#include "formats/image.h"
#include "platform/platform.h"

#include <SDL3/SDL.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
};

typedef tecs_window_options tecs_described;

#define SIDE_FIELD(member, name) TECS_RANGE_FIELD(member, name, 1, TECS_MAX_WINDOW_SIDE)
#define LIMIT_FIELD(member, name) TECS_RANGE_FIELD(member, name, 0, TECS_MAX_WINDOW_SIDE)

static const tecs_field option_fields[] = {
    TECS_FIELD(title),
    SIDE_FIELD(width, "width"),
    SIDE_FIELD(height, "height"),
    LIMIT_FIELD(min_width, "minWidth"),
    LIMIT_FIELD(min_height, "minHeight"),
    LIMIT_FIELD(max_width, "maxWidth"),
    LIMIT_FIELD(max_height, "maxHeight"),
    TECS_FIELD(x),
    TECS_FIELD(y),
    TECS_FIELD(fullscreen),
    TECS_FIELD(borderless),
    TECS_FIELD(hidden),
    TECS_FIELD_AS(always_on_top, "alwaysOnTop"),
    TECS_FIELD(transparent),
    TECS_FIELD(icon),
};

// From these, giving `x` or `y` is enough to place a window.
static const tecs_window_options option_defaults = {
    .placed = true,
    .x = TECS_WINDOW_CENTERED,
    .y = TECS_WINDOW_CENTERED,
};

const tecs_struct tecs_window_options_layout = {"window", sizeof(tecs_window_options),
    TECS_ALIGNOF(tecs_window_options), option_fields, TECS_COUNT_OF(option_fields),
    &option_defaults};

static tecs_result check_limits(const char *side, int32_t lowest, int32_t highest)
{
    if (highest > 0 && lowest > highest) {
        return tecs_fail(TECS_ERR_ARGUMENT, "window: min%s is %d, which is above max%s, %d", side,
            lowest, side, highest);
    }
    return TECS_OK;
}

tecs_result tecs_window_init(tecs_window *window, const tecs_window_options *options)
{
    *window = (tecs_window){.options = *options, .pointer_map = {1, 1, 0, 0}};
    tecs_window_options *own = &window->options;
    own->width = own->width != 0 ? own->width : DEFAULT_WIDTH;
    own->height = own->height != 0 ? own->height : DEFAULT_HEIGHT;
    if (!own->placed) {
        own->x = TECS_WINDOW_CENTERED;
        own->y = TECS_WINDOW_CENTERED;
    }
    TECS_TRY(tecs_struct_check(&tecs_window_options_layout, own));
    TECS_TRY(check_limits("Width", own->min_width, own->max_width));
    TECS_TRY(check_limits("Height", own->min_height, own->max_height));
    TECS_TRY(tecs_window_set_size(window, own->width, own->height));
    return tecs_window_set_title(window, own->title != NULL ? own->title : "tecs");
}

void tecs_window_free(tecs_window *window)
{
    tecs_window_close(window);
    tecs_free(window->title);
    window->title = NULL;
}

static SDL_WindowFlags flags_of(const tecs_window_options *options)
{
    SDL_WindowFlags flags = SDL_WINDOW_HIDDEN;
    flags |= options->fixed_size ? 0 : SDL_WINDOW_RESIZABLE;
    flags |= options->low_pixel_density ? 0 : SDL_WINDOW_HIGH_PIXEL_DENSITY;
    flags |= options->fullscreen ? SDL_WINDOW_FULLSCREEN : 0;
    flags |= options->borderless ? SDL_WINDOW_BORDERLESS : 0;
    flags |= options->always_on_top ? SDL_WINDOW_ALWAYS_ON_TOP : 0;
    flags |= options->transparent ? SDL_WINDOW_TRANSPARENT : 0;
    return flags;
}

static Sint64 coordinate_of(int32_t value)
{
    return value == TECS_WINDOW_CENTERED ? (Sint64)SDL_WINDOWPOS_CENTERED : value;
}

static tecs_result create_sdl_window(tecs_window *window)
{
    const tecs_window_options *options = &window->options;
    SDL_PropertiesID wishes = SDL_CreateProperties();
    bool described =
        SDL_SetStringProperty(wishes, SDL_PROP_WINDOW_CREATE_TITLE_STRING, window->title) &&
        SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_X_NUMBER, coordinate_of(options->x)) &&
        SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_Y_NUMBER, coordinate_of(options->y)) &&
        SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_WIDTH_NUMBER, options->width) &&
        SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_HEIGHT_NUMBER, options->height) &&
        SDL_SetNumberProperty(
            wishes, SDL_PROP_WINDOW_CREATE_FLAGS_NUMBER, (Sint64)flags_of(options));
    window->sdl = described ? SDL_CreateWindowWithProperties(wishes) : NULL;
    tecs_result result = tecs_sdl_check(window->sdl != NULL, "open a window");
    SDL_DestroyProperties(wishes);
    TECS_TRY(result);

    // A desktop that has no such limits still gets a usable window.
    (void)SDL_SetWindowMinimumSize(window->sdl, options->min_width, options->min_height);
    (void)SDL_SetWindowMaximumSize(window->sdl, options->max_width, options->max_height);
    return TECS_OK;
}

/// The file is read with no display too, so that a headless run finds a bad one.
static tecs_result load_icon(tecs_window *window)
{
    tecs_path path;
    TECS_TRY(tecs_asset_path(&path, window->options.icon));
    tecs_bitmap icon;
    tecs_result result = tecs_bitmap_load(path.text, &icon);
    if (result != TECS_OK) {
        return tecs_fail(result, "window icon: %s", tecs_last_error());
    }
    if (window->sdl != NULL) {
        SDL_Surface *surface = SDL_CreateSurfaceFrom((int)icon.width, (int)icon.height,
            SDL_PIXELFORMAT_RGBA32, icon.rgba, (int)(icon.width * TECS_BITMAP_PIXEL_SIZE));
        // Some desktops take no icon from a program.
        (void)SDL_SetWindowIcon(window->sdl, surface);
        SDL_DestroySurface(surface);
    }
    tecs_free(icon.rgba);
    return TECS_OK;
}

tecs_result tecs_window_open(tecs_window *window)
{
    window->open = true;
    if (tecs_platform_current_mode() == TECS_PLATFORM_WINDOWED) {
        TECS_TRY(create_sdl_window(window));
    }
    return window->options.icon != NULL ? load_icon(window) : TECS_OK;
}

void tecs_window_close(tecs_window *window)
{
    window->open = false;
    if (window->sdl == NULL) {
        return;
    }
    (void)SDL_GetWindowSize(window->sdl, &window->options.width, &window->options.height);
    (void)SDL_GetWindowPosition(window->sdl, &window->options.x, &window->options.y);
    for (size_t i = 0; i < TECS_COUNT_OF(window->cursors); i++) {
        SDL_DestroyCursor(window->cursors[i]);
        window->cursors[i] = NULL;
    }
    SDL_DestroyWindow(window->sdl);
    window->sdl = NULL;
}
