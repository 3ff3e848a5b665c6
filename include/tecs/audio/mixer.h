/// The mixer. It opens its device when it first plays, so a silent game starts no thread.
#ifndef TECS_AUDIO_MIXER_H
#define TECS_AUDIO_MIXER_H

#include "tecs/ecs/types.h"
#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_VOICES 65535U
#define TECS_MAX_GAIN 1000.0F

typedef struct tecs_audio tecs_audio;

typedef enum tecs_audio_output {
    TECS_AUDIO_DEVICE,
    /// Nothing is heard, and voices advance with the world's time, alike in every run.
    TECS_AUDIO_SIMULATED,
    TECS_AUDIO_MANUAL, ///< Voices advance only in `tecs_audio_mix`.
    TECS_AUDIO_NONE,   ///< As if there were no device.
} tecs_audio_output;

/// Zero means the default.
typedef struct tecs_audio_options {
    uint32_t frequency;    ///< 48000. A device that prefers another rate is mixed at that one.
    uint32_t channels;     ///< 1 to 8; 2. Those past the front pair are silent.
    uint32_t max_voices;   ///< 32.
    double stream_seconds; ///< Longer clips are streamed; 10.
    bool save_settings;    ///< Snapshots keep the master's and the groups' settings.
    tecs_audio_output output;
    uint32_t device; ///< An id from `tecs_playback_devices`. By default, it follows the system's.
} tecs_audio_options;

/// A mixer that no world owns. `options` may be null. Returns null on failure.
TECS_API tecs_audio *tecs_audio_create(const tecs_audio_options *options);
/// Only for one from `tecs_audio_create`.
TECS_API void tecs_audio_destroy(tecs_audio *audio);

/// Gives the world a mixer and the system "tecs.PlaySounds". An application has done so.
TECS_API tecs_result tecs_audio_install(tecs_world *world, const tecs_audio_options *options);
/// Null if it is not installed. Every call takes a null mixer, and fails or does nothing.
TECS_API tecs_audio *tecs_audio_of(const tecs_world *world);

/// The options in force.
TECS_API tecs_audio_options tecs_audio_get_options(const tecs_audio *audio);

/// Whether there is anything to play on. It opens the device to find out.
TECS_API bool tecs_audio_available(tecs_audio *audio);

/// With manual output, fills `samples` with the next `frames` frames, interleaved.
TECS_API tecs_result tecs_audio_mix(tecs_audio *audio, float *samples, size_t frames);

TECS_API tecs_result tecs_audio_set_master_gain(tecs_audio *audio, float gain);
TECS_API float tecs_audio_master_gain(const tecs_audio *audio);
/// Voices go on advancing.
TECS_API void tecs_audio_set_muted(tecs_audio *audio, bool muted);
TECS_API bool tecs_audio_muted(const tecs_audio *audio);

TECS_API extern const tecs_struct tecs_audio_options_layout;

TECS_END_DECLARATIONS

#endif
