/// What the application drives: a renderer's life and its frames.
///
/// A new renderer draws only the background. `tecs_sprites_attach` adds the 2D domain.
#ifndef TECS_RENDER_RENDERER_H
#define TECS_RENDER_RENDERER_H

#include "tecs/gfx/renderer.h"

#include <SDL3/SDL_gpu.h>

typedef struct tecs_renderer_desc {
    tecs_world *world;  ///< Must outlive the renderer.
    SDL_Window *window; ///< Null to draw offscreen. Must outlive the renderer.
    tecs_extent size;   ///< Stands for the window's size in pixels when there is no window.
    SDL_GPUPresentMode present_mode; ///< Falls back to vsync where it is not supported.
    uint32_t frames_in_flight;       ///< 1 to 3; 0 means 2.
    bool debug;                      ///< Turns on SDL's checks and the driver's validation.
    tecs_renderer_options options;
} tecs_renderer_desc;

/// Refuses options that `tecs_renderer_create` would, without opening anything.
tecs_result tecs_renderer_check_options(const tecs_renderer_options *options);

/// SDL's video subsystem must be running; its "offscreen" driver will do when there is no window.
/// Returns null on failure.
tecs_renderer *tecs_renderer_create(const tecs_renderer_desc *desc);

/// Waits for the GPU first. `renderer` may be null.
void tecs_renderer_destroy(tecs_renderer *renderer);

/// Extracts what changed in the world, draws it and presents it. It follows the window's size by
/// itself. While the window has nothing to present to, it draws nothing and loses no edit.
/// After a failure the renderer is still usable.
tecs_result tecs_renderer_render(tecs_renderer *renderer);

/// Presents the last frame again without touching the world.
tecs_result tecs_renderer_present_again(tecs_renderer *renderer);

/// Shows plain text over every frame from now on. Null hides it.
tecs_result tecs_renderer_show_message(tecs_renderer *renderer, const char *text);

/// From the window's logical units, as SDL's pointer events have them, to target pixels.
tecs_point tecs_renderer_to_target(const tecs_renderer *renderer, tecs_point window_point);

/// Changes what stands for the window's size in a renderer that has no window.
tecs_result tecs_renderer_resize(tecs_renderer *renderer, tecs_extent size);

/// Lets another renderer have the window. This one must not draw until it has claimed it again.
void tecs_renderer_release_window(tecs_renderer *renderer);
tecs_result tecs_renderer_claim_window(
    tecs_renderer *renderer, SDL_Window *window, SDL_GPUPresentMode present_mode);

#endif
