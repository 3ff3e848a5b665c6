/// Starting and stopping SDL for one application at a time.
#ifndef TECS_PLATFORM_PLATFORM_H
#define TECS_PLATFORM_PLATFORM_H

#include "base/path.h"

typedef enum tecs_platform_mode {
    TECS_PLATFORM_CLOSED,
    TECS_PLATFORM_HEADLESS,
    TECS_PLATFORM_OFFSCREEN, ///< SDL's video runs, for the GPU's sake, with no display.
    TECS_PLATFORM_WINDOWED,
} tecs_platform_mode;

/// Also sends the log to SDL's and starts to catch interrupts. `identifier` may be null.
tecs_result tecs_platform_open(tecs_platform_mode mode, const char *name, const char *identifier);
/// Also drops the events that are waiting.
void tecs_platform_close(void);

tecs_platform_mode tecs_platform_current_mode(void);

/// Turns an SDL call's outcome into a result that reads "cannot `action`: SDL's reason".
tecs_result tecs_sdl_check(bool succeeded, const char *action);

/// Frees the text that `tecs_clipboard_get` last returned.
void tecs_clipboard_forget(void);

#endif
