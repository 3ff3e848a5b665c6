/// Audio devices, and recording from them.
#ifndef TECS_AUDIO_DEVICES_H
#define TECS_AUDIO_DEVICES_H

#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_MICROPHONE_CHANNELS 32U
/// In the buffer, over all channels.
#define TECS_MAX_MICROPHONE_SAMPLES (1U << 28)

typedef struct tecs_audio_device {
    uint32_t id;      ///< Good until the application stops.
    const char *name; ///< Lasts until the device is unplugged, and no longer than the id.
    uint32_t frequency, channels;
} tecs_audio_device;

/// Each describes the first `capacity` devices, opens none, and returns how many there are.
TECS_API uint32_t tecs_playback_devices(tecs_audio_device *devices, uint32_t capacity);
TECS_API uint32_t tecs_recording_devices(tecs_audio_device *devices, uint32_t capacity);

typedef struct tecs_microphone tecs_microphone;

/// Zero means the default.
typedef struct tecs_microphone_options {
    uint32_t device;         ///< The system's default.
    const char *device_name; ///< Wins over `device`.
    uint32_t frequency;      ///< 48000.
    uint32_t channels;       ///< 1. Those past the eighth are silent.
    uint32_t buffer_frames;  ///< One second.
} tecs_microphone_options;

/// Starts to capture. `options` may be null. Returns null on failure.
TECS_API tecs_microphone *tecs_microphone_open(const tecs_microphone_options *options);
TECS_API void tecs_microphone_destroy(tecs_microphone *microphone);

/// Takes up to `max_frames` of the oldest frames, interleaved, and returns how many. Never waits.
TECS_API uint32_t tecs_microphone_read(
    tecs_microphone *microphone, float *samples, uint32_t max_frames);
TECS_API uint32_t tecs_microphone_available(const tecs_microphone *microphone);
/// How many frames a full buffer has dropped, oldest first.
TECS_API uint64_t tecs_microphone_overruns(const tecs_microphone *microphone);
TECS_API uint32_t tecs_microphone_channels(const tecs_microphone *microphone);
/// What it holds stays readable.
TECS_API tecs_result tecs_microphone_set_paused(tecs_microphone *microphone, bool paused);

TECS_API extern const tecs_struct tecs_microphone_options_layout;

TECS_END_DECLARATIONS

#endif
