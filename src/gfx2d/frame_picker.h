/// How the GPU chooses what a sprite shows, so that an animation plays without uploads.
///
/// A drawable with the picker's component has a playback on the GPU. Each frame `pickFrame`, in
/// shaders/frame_pick.glsl, gets that, the table and the clock. Only the picker knows what is in
/// them.
#ifndef TECS_GFX2D_FRAME_PICKER_H
#define TECS_GFX2D_FRAME_PICKER_H

#include "tecs/ecs/dirty.h"

typedef struct tecs_playback {
    uint32_t words[6];
} tecs_playback;

typedef struct tecs_frame_table {
    const uint32_t *words; ///< Valid until the picker's next call.
    uint32_t count;
    uint64_t version; ///< The words are sent when this changes.
    uint64_t epoch;   ///< Every playback is packed and sent again when this changes.
    /// Unless its second word is 0, sprites with no playback go through `trimFrame`.
    uint32_t clock[4];
} tecs_frame_table;

typedef struct tecs_frame_picker {
    tecs_component (*component)(void);
    /// Fills in the zeroed `table`. It is called first in every frame, animated or not.
    tecs_result (*table)(tecs_world *world, tecs_frame_table *table);
    /// Called for rows in which the component or `Pivot` was written. Do not read `out`.
    void (*pack)(tecs_world *world, const tecs_archetype *archetype, tecs_row_range rows,
        tecs_playback *out);
} tecs_frame_picker;

#endif
