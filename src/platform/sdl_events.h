/// Moves SDL's events into the platform queue.
#ifndef TECS_PLATFORM_SDL_EVENTS_H
#define TECS_PLATFORM_SDL_EVENTS_H

#include "tecs/platform/window.h"

/// SDL hands the application's life-cycle events only to a watcher, which these add and remove.
tecs_result tecs_sdl_events_watch(void);
void tecs_sdl_events_unwatch(void);

/// Queues what has arrived, with pointer positions mapped as `window` says.
void tecs_sdl_events_pump(const tecs_window *window);

#endif
