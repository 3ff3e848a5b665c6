/// Voices: clips as they play. A voice's level is its gain × its fade × its group's × the master's.
///
/// Every change of level takes 5 ms, so that none clicks. A call with a stale handle does nothing,
/// and fails only for a bad argument.
#ifndef TECS_AUDIO_VOICE_H
#define TECS_AUDIO_VOICE_H

#include "tecs/audio/clip.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MIN_PITCH (1.0F / 1024)
#define TECS_MAX_PITCH 64.0F

/// Id 0 is no voice.
typedef struct tecs_voice {
    int32_t id;
} tecs_voice;

/// Start from `tecs_play_defaults`.
typedef struct tecs_play_options {
    float gain;
    float pitch;          ///< A rate: 2 is an octave up and half as long.
    float pitch_variance; ///< From 0 to 1. The pitch is scaled by a draw from 1 ± this.
    bool loop;
    double loop_start; ///< Where later passes begin.
    double start;
    float fade_in;
    const char *group;
    const char *key; ///< See `tecs_audio_set_limit`.
    bool spatial;    ///< Wins over `stereo`. See `tecs_voice_set_position`.
    float x, y, z;
    bool stereo;
    float left, right;
} tecs_play_options;

/// The gain, the pitch, `left` and `right` are 1.
TECS_API tecs_play_options tecs_play_defaults(void);

/// `options` may be null. Returns a null handle if the clip is not ready, there is no device, every
/// voice is in use or a limit refuses. It never takes another voice's place.
TECS_API tecs_voice tecs_audio_play(
    tecs_audio *audio, tecs_audio_clip clip, const tecs_play_options *options);

/// A voice that is fading out keeps its place until it is silent, and cannot be paused.
TECS_API tecs_result tecs_voice_stop(tecs_audio *audio, tecs_voice voice, float fade_out);
TECS_API tecs_result tecs_audio_stop_all(tecs_audio *audio, float fade_out);
/// How many of `max_voices` are in use.
TECS_API uint32_t tecs_audio_sounding(tecs_audio *audio);

TECS_API void tecs_voice_set_paused(tecs_audio *audio, tecs_voice voice, bool paused);
/// By itself, with its group, or with the entity whose `Sound` it plays.
TECS_API bool tecs_voice_paused(const tecs_audio *audio, tecs_voice voice);
/// It has not ended, and is not paused.
TECS_API bool tecs_voice_playing(const tecs_audio *audio, tecs_voice voice);

TECS_API tecs_result tecs_voice_set_gain(tecs_audio *audio, tecs_voice voice, float gain);
TECS_API tecs_result tecs_voice_set_pitch(tecs_audio *audio, tecs_voice voice, float pitch);
/// Turning it off lets the pass finish.
TECS_API void tecs_voice_set_loop(tecs_audio *audio, tecs_voice voice, bool loop);
TECS_API bool tecs_voice_looping(const tecs_audio *audio, tecs_voice voice);

/// Past the clip's end counts as the end.
TECS_API tecs_result tecs_voice_seek(tecs_audio *audio, tecs_voice voice, double seconds);
/// How far into the clip it has been mixed. 0 for a stale handle.
TECS_API double tecs_voice_tell(const tecs_audio *audio, tecs_voice voice);

/// Mixes it to mono and places it relative to the listener: x right, y up, z behind. At a distance
/// d, with p = x / d, left is √((1 - p) / 2) / (1 + d) and right is √((1 + p) / 2) / (1 + d).
TECS_API tecs_result tecs_voice_set_position(
    tecs_audio *audio, tecs_voice voice, float x, float y, float z);
/// Gives each side a gain, in place of any position.
TECS_API tecs_result tecs_voice_set_stereo(
    tecs_audio *audio, tecs_voice voice, float left, float right);
/// Undoes either.
TECS_API void tecs_voice_clear_spatial(tecs_audio *audio, tecs_voice voice);

TECS_API extern const tecs_struct tecs_play_options_layout;

TECS_END_DECLARATIONS

#endif
