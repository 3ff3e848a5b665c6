/// The samples of a clip, or the file that it streams from. It never changes, and is counted, so
/// that a voice outlasts a reload.
#ifndef TECS_AUDIO_SOURCE_H
#define TECS_AUDIO_SOURCE_H

#include "base/file.h"
#include "formats/sound.h"
#include "tecs/assets.h"

#include <stdatomic.h>

typedef struct tecs_audio_source {
    atomic_uint holds;
    tecs_sound_format format;
    float *planes;           ///< One channel after the other. Null if it is streamed.
    tecs_file_contents file; ///< If it is streamed.
    char path[];
} tecs_audio_source;

/// Each gives one hold, or null on failure. Any thread may call them.
tecs_audio_source *tecs_audio_source_read(const char *path, double longest_resident);
tecs_audio_source *tecs_audio_source_copy(const char *name, const tecs_asset_sound *sound);

static inline tecs_audio_source *tecs_audio_source_hold(tecs_audio_source *source)
{
    atomic_fetch_add(&source->holds, 1);
    return source;
}

/// Null is ignored.
void tecs_audio_source_release(tecs_audio_source *source);

#endif
