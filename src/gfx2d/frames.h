/// The GPU's copy of the frame picker's table.
#ifndef TECS_GFX2D_FRAMES_H
#define TECS_GFX2D_FRAMES_H

#include "gfx2d/frame_picker.h"
#include "gpu/staging.h"

/// Zeroed is empty.
typedef struct tecs_frames {
    tecs_gpu_buffer buffer;
    tecs_frame_table table; ///< The latest. Its words are no longer valid.
    bool is_sent;           ///< False makes the next update send it.
} tecs_frames;

/// Sets `*is_new_epoch` if every playback must be sent again.
tecs_result tecs_frames_update(
    tecs_frames *frames, tecs_world *world, tecs_staging *staging, bool *is_new_epoch);

#endif
