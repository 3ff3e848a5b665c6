/// What an application shows its world on, for plugins that lay things out in it.
#ifndef TECS_PLATFORM_SURFACE_H
#define TECS_PLATFORM_SURFACE_H

#include "tecs/ecs/types.h"
#include "tecs/platform/window.h"

typedef struct tecs_surface {
    uint32_t width, height; ///< Of the render target in pixels, or what they would be headless.
    float density;          ///< Target pixels to one unit of the pointer.
    tecs_window *window;
} tecs_surface;

/// False unless the world is an application's.
bool tecs_surface_of(const tecs_world *world, tecs_surface *surface);

/// How the application answers that. It must outlive the world.
typedef struct tecs_surface_source {
    tecs_surface (*measure)(void *user);
    void *user;
} tecs_surface_source;

tecs_result tecs_surface_provide(tecs_world *world, tecs_surface_source *source);

#endif
