/// The renderer's state, for the files of this folder.
#ifndef TECS_RENDER_STATE_H
#define TECS_RENDER_STATE_H

#include "render/domain.h"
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
    tecs_gpu_texture scene; ///< The latest frame, at the target's size.
    tecs_gpu_texture depth;
    tecs_frame_view view;
    bool scene_is_drawn;
    bool skipped_frame; ///< The latest frame had no window to go to.
    tecs_message message;
    tecs_attached_domain domains[TECS_DOMAIN_COUNT];
    tecs_frame_slot slots[TECS_MAX_FRAMES_IN_FLIGHT];
    uint32_t slot_count;
    uint32_t next_slot;
    uint64_t frames;
};

/// Refuses a null renderer.
tecs_result tecs_renderer_check(const tecs_renderer *renderer);

/// The window's size in pixels, or what stands for it.
tecs_extent tecs_renderer_window_size(const tecs_renderer *renderer);

/// Takes the next frame slot, waiting for the GPU to be done with it.
tecs_result tecs_frame_begin(tecs_renderer *renderer, tecs_frame *frame);

/// Extracts and draws into `scene`. A window of `window_size` decides the target's size.
tecs_result tecs_frame_draw(tecs_renderer *renderer, tecs_frame *frame, tecs_extent window_size);

/// Submits the frame's commands, whatever `so_far` is, and returns the first failure.
tecs_result tecs_frame_submit(tecs_renderer *renderer, const tecs_frame *frame, tecs_result so_far);

/// Puts `scene` and the message on `output`, which is the window or a stand-in.
tecs_result tecs_present(
    tecs_renderer *renderer, const tecs_frame *frame, const tecs_gpu_texture *output);

/// Brings the message's panel up to date for a window of this size.
tecs_result tecs_message_draw(tecs_renderer *renderer, const tecs_frame *frame, tecs_extent size);

#endif
