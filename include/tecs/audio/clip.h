/// Clips: the sounds that a mixer can play.
#ifndef TECS_AUDIO_CLIP_H
#define TECS_AUDIO_CLIP_H

#include "tecs/assets.h"
#include "tecs/audio/mixer.h"

TECS_BEGIN_DECLARATIONS

/// Of clips, of groups, and of the keys of one mixer.
#define TECS_MAX_AUDIO_NAMES 65535U

/// Stands for a path, in every mixer of the process. Id 0 is no clip.
typedef struct tecs_audio_clip {
    uint32_t id;
} tecs_audio_clip;

/// Loads nothing. A file under the asset root goes by its path from there. A null handle on
/// failure.
TECS_API tecs_audio_clip tecs_audio_clip_id(const char *path);

typedef enum tecs_load_mode {
    TECS_LOAD_BY_LENGTH, ///< Streamed if it is longer than `stream_seconds`.
    TECS_LOAD_RESIDENT,  ///< Decoded once, for all of its voices.
    TECS_LOAD_STREAMED,  ///< Kept as it is in the file, and decoded for each voice as it plays.
} tecs_load_mode;

/// Waits, unless the clip is ready in that mode already. A null handle on failure.
TECS_API tecs_audio_clip tecs_audio_load(tecs_audio *audio, const char *path, tecs_load_mode mode);

/// Reads the file again and waits. Voices that have started keep the old sound, as does a failure.
TECS_API tecs_result tecs_audio_reload(tecs_audio *audio, const char *path);

/// Makes or replaces a clip from a copy of samples in memory. A null handle on failure.
TECS_API tecs_audio_clip tecs_audio_upload(
    tecs_audio *audio, const char *name, const tecs_asset_sound *sound);

/// Frees the clip's memory once its voices have ended. It can be loaded again.
TECS_API void tecs_audio_release(tecs_audio *audio, tecs_audio_clip clip);

typedef enum tecs_audio_clip_status {
    TECS_CLIP_RELEASED, ///< Or never loaded.
    TECS_CLIP_READY,
    TECS_CLIP_FAILED,
} tecs_audio_clip_status;

typedef struct tecs_audio_clip_info {
    const char *path;
    tecs_audio_clip_status status;
    const char *error; ///< Null unless it failed. It lasts until the next load.
    double duration;
    bool resident;
} tecs_audio_clip_info;

TECS_API tecs_audio_clip_info tecs_audio_describe(const tecs_audio *audio, tecs_audio_clip clip);

/// The formats that this build reads, such as "wav" and "opus". Null past the last.
TECS_API const char *tecs_audio_decoder(uint32_t index);

TECS_END_DECLARATIONS

#endif
