/// Reads a voice's frames in order, round its loop and from memory or its stream alike.
#ifndef TECS_AUDIO_PLAYHEAD_H
#define TECS_AUDIO_PLAYHEAD_H

#include "audio/stream.h"

typedef struct tecs_playhead {
    const tecs_audio_source *source;
    tecs_audio_stream *stream; ///< Null if the source is resident.
    uint32_t loop_start;
    tecs_cue cue;
    uint32_t next;     ///< The frame that is read next.
    uint32_t offset;   ///< Into the stream's oldest chunk.
    uint32_t loop_end; ///< Where it last turned back, or 0.
    bool ended;
    uint32_t padding; ///< The frames of silence that have been read since the end.
} tecs_playhead;

void tecs_playhead_cue(tecs_playhead *head, tecs_cue cue);

/// How many frames can be read now, up to `wanted`.
uint32_t tecs_playhead_available(tecs_playhead *head, uint32_t wanted, bool loop);
void tecs_playhead_read(tecs_playhead *head, float *const to[2], uint32_t frames, bool loop);

/// The frame that was read `lag` frames ago.
uint32_t tecs_playhead_position(const tecs_playhead *head, uint32_t lag);

#endif
