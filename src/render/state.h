/// The renderer's state, for the files of this folder.
#ifndef TECS_RENDER_STATE_H
#define TECS_RENDER_STATE_H

#include "render/ignored.h"
#include "render/lights.h"
#include "render/plan.h"
#include "render/renderer.h"

#define TECS_MAX_FRAMES_IN_FLIGHT 3U

typedef struct tecs_frame_slot {
    tecs_staging staging;
    SDL_GPUFence *fence; ///< Of the last frame that used the staging; null once it has passed.
} tecs_frame_slot;

typedef struct tecs_attached_domain {
    const tecs_domain *calls; ///< Null if there is none.
    void *self;
    tecs_domain_stats stats;
} tecs_attached_domain;

/// Text over the frame, drawn into a texture when it or the window's size changes.
typedef struct tecs_message {
    char *text;
    tecs_gpu_texture panel;
    tecs_extent drawn_for; ///< The window's size; zeroed when the panel is out of date.
} tecs_message;

struct tecs_renderer {
    tecs_render_context context;
    SDL_Window *window;
    tecs_extent offscreen_size;
    SDL_FColor background;
    bool is_transparent;
    tecs_query *view_query; ///< Null until `max_views` needs it.
    tecs_ignored ignored_views;
    tecs_frame_view views[TECS_MAX_VIEWS];
    tecs_lights lights;
    tecs_plan plan;
    uint32_t passes_run;
    const tecs_target *picture; ///< What the latest frame ended in. Null before the first.
    bool skipped_frame;         ///< The latest frame had no window to go to.
    tecs_message message;
    tecs_attached_domain domains[TECS_DOMAIN_COUNT];
    tecs_frame_slot slots[TECS_MAX_FRAMES_IN_FLIGHT];
    uint32_t slot_count;
    uint32_t next_slot;
    uint64_t frames;
};

/// What a frame starts as, premultiplied.
static inline SDL_FColor tecs_renderer_backdrop(const tecs_renderer *renderer)
{
    return renderer->is_transparent ? (SDL_FColor){0} : renderer->background;
}

/// Refuses a null renderer.
tecs_result tecs_renderer_check(const tecs_renderer *renderer);

/// The window's size in pixels, or what stands for it.
tecs_extent tecs_renderer_window_size(const tecs_renderer *renderer);

/// Takes the next frame slot, waiting for the GPU to be done with it.
tecs_result tecs_frame_begin(tecs_renderer *renderer, tecs_frame *frame);

/// Without `max_views`, arranges for a warning when a `View` appears.
tecs_result tecs_views_watch(tecs_renderer *renderer);

/// Fills `renderer->views` for a target of this size.
tecs_result tecs_views_list(tecs_renderer *renderer, tecs_extent size, uint32_t *count);

/// Extracts and draws `picture`. A window of `window_size` decides the target's size.
tecs_result tecs_frame_draw(tecs_renderer *renderer, tecs_frame *frame, tecs_extent window_size);

/// Submits the frame's commands, whatever `so_far` is, and returns the first failure.
tecs_result tecs_frame_submit(tecs_renderer *renderer, const tecs_frame *frame, tecs_result so_far);

/// The size at which a target appears in a window.
tecs_extent tecs_present_size(
    const tecs_renderer *renderer, tecs_extent target, tecs_extent window);

/// How `source` is filtered on its way to that size.
SDL_GPUFilter tecs_present_filter(
    const tecs_renderer *renderer, const tecs_gpu_texture *source, tecs_extent shown);

/// Puts `picture` and the message on `output`, which is the window or a stand-in.
tecs_result tecs_present(
    tecs_renderer *renderer, const tecs_frame *frame, const tecs_gpu_texture *output);

/// Brings the message's panel up to date for a window of this size.
tecs_result tecs_message_draw(tecs_renderer *renderer, const tecs_frame *frame, tecs_extent size);

#endif
