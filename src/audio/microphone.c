/// Captures from a device into a ring that drops its oldest frames.
#include "audio/audio.h"

#include "base/compiler.h"
#include "platform/platform.h"
#include "scene/describe.h"

#include <SDL3/SDL_audio.h>
#include <string.h>

enum {
    DEFAULT_FREQUENCY = 48000,
    MOST_SDL_CHANNELS = 8,
    BATCH_FRAMES = 256,
};

/// Both threads move `taken`: the reader as it reads, and the device's thread to make room. A
/// reader that finds it moved may have copied frames as they were overwritten, and starts again.
struct tecs_microphone {
    SDL_AudioStream *stream;
    bool paused; ///< Under the stream's lock, which SDL holds while it calls back.
    uint32_t channels, captured_channels, capacity;
    _Atomic uint64_t written, taken, overruns;
    _Atomic float samples[];
};

typedef tecs_microphone_options tecs_described;

static const tecs_field option_fields[] = {
    TECS_FIELD(device),
    TECS_FIELD_AS(device_name, "deviceName"),
    TECS_RANGE_FIELD(frequency, "frequency", TECS_MIN_SOUND_FREQUENCY, TECS_MAX_SOUND_FREQUENCY),
    TECS_RANGE_FIELD(channels, "channels", 1, TECS_MAX_MICROPHONE_CHANNELS),
    TECS_RANGE_FIELD(buffer_frames, "bufferFrames", 1, TECS_MAX_MICROPHONE_SAMPLES),
};

const tecs_struct tecs_microphone_options_layout =
    TECS_LAYOUT(tecs_microphone_options, "openMicrophone", option_fields, NULL);

static size_t place_of(const tecs_microphone *microphone, uint64_t frame)
{
    return (size_t)(frame % microphone->capacity) * microphone->channels;
}

static void keep_frame(tecs_microphone *microphone, const float *frame)
{
    uint64_t written = atomic_load(&microphone->written);
    uint64_t taken = atomic_load(&microphone->taken);
    if (written - taken == microphone->capacity &&
        atomic_compare_exchange_strong(&microphone->taken, &taken, taken + 1)) {
        atomic_fetch_add(&microphone->overruns, 1);
    }
    _Atomic float *to = microphone->samples + place_of(microphone, written);
    for (uint32_t channel = 0; channel < microphone->captured_channels; channel++) {
        atomic_store_explicit(&to[channel], frame[channel], memory_order_release);
    }
    atomic_store(&microphone->written, written + 1);
}

static void SDLCALL capture(void *user, SDL_AudioStream *stream, int added, int total)
{
    (void)added;
    (void)total;
    tecs_microphone *microphone = user;
    float batch[BATCH_FRAMES * MOST_SDL_CHANNELS];
    size_t channels = microphone->captured_channels;
    int batch_size = (int)(BATCH_FRAMES * channels * sizeof(float));
    for (int size; (size = SDL_GetAudioStreamData(stream, batch, batch_size)) > 0;) {
        for (size_t at = 0; !microphone->paused && at < (size_t)size / sizeof(float);
             at += channels) {
            keep_frame(microphone, batch + at);
        }
    }
}

static tecs_result find_device(const tecs_microphone_options *options, SDL_AudioDeviceID *id)
{
    *id = SDL_AUDIO_DEVICE_DEFAULT_RECORDING;
    const char *wanted = options->device_name;
    if (wanted == NULL && options->device == 0) {
        return TECS_OK;
    }
    SDL_AudioDeviceID *ids = SDL_GetAudioRecordingDevices(NULL);
    *id = 0;
    for (const SDL_AudioDeviceID *each = ids; *id == 0 && each != NULL && *each != 0; each++) {
        const char *name = SDL_GetAudioDeviceName(*each);
        if (wanted != NULL ? name != NULL && strcmp(name, wanted) == 0 : *each == options->device) {
            *id = *each;
        }
    }
    SDL_free(ids);
    if (*id != 0) {
        return TECS_OK;
    }
    return wanted != NULL
        ? tecs_fail(TECS_ERR_NOT_FOUND, "there is no recording device named '%s'", wanted)
        : tecs_fail(TECS_ERR_NOT_FOUND, "there is no recording device %u", options->device);
}

static tecs_result start(tecs_microphone *microphone, const tecs_microphone_options *options)
{
    SDL_AudioDeviceID id = 0;
    TECS_TRY(find_device(options, &id));
    SDL_AudioSpec spec = {
        SDL_AUDIO_F32, (int)microphone->captured_channels, (int)options->frequency};
    microphone->stream = SDL_OpenAudioDeviceStream(id, &spec, capture, microphone);
    TECS_TRY(tecs_sdl_check(microphone->stream != NULL, "open the microphone"));
    return tecs_microphone_set_paused(microphone, false);
}

static tecs_result complete(tecs_microphone_options *options)
{
    options->frequency = options->frequency != 0 ? options->frequency : DEFAULT_FREQUENCY;
    options->channels = TECS_MAX(options->channels, 1);
    if (options->buffer_frames == 0) {
        options->buffer_frames = options->frequency;
    }
    TECS_TRY(tecs_struct_check(&tecs_microphone_options_layout, options));
    return tecs_audio_check_range("bufferFrames times channels",
        (double)options->buffer_frames * options->channels, 1, TECS_MAX_MICROPHONE_SAMPLES);
}

tecs_microphone *tecs_microphone_open(const tecs_microphone_options *options)
{
    tecs_microphone_options all = options != NULL ? *options : (tecs_microphone_options){0};
    if (complete(&all) != TECS_OK || tecs_audio_start_sdl() != TECS_OK) {
        return NULL;
    }
    size_t size = (size_t)all.buffer_frames * all.channels * sizeof(_Atomic float);
    tecs_microphone *microphone = tecs_allocate_zeroed(1, sizeof *microphone + size);
    if (microphone == NULL) {
        tecs_audio_stop_sdl();
        return NULL;
    }
    microphone->channels = all.channels;
    microphone->captured_channels = TECS_MIN(all.channels, MOST_SDL_CHANNELS);
    microphone->capacity = all.buffer_frames;
    if (start(microphone, &all) != TECS_OK) {
        tecs_microphone_destroy(microphone);
        return NULL;
    }
    return microphone;
}

void tecs_microphone_destroy(tecs_microphone *microphone)
{
    if (microphone != NULL) {
        SDL_DestroyAudioStream(microphone->stream);
        tecs_audio_stop_sdl();
        tecs_free(microphone);
    }
}

static uint32_t frames_since(const tecs_microphone *microphone, uint64_t taken)
{
    uint64_t frames = atomic_load(&microphone->written) - taken;
    return (uint32_t)TECS_MIN(frames, microphone->capacity);
}

uint32_t tecs_microphone_read(tecs_microphone *microphone, float *samples, uint32_t max_frames)
{
    if (microphone == NULL || samples == NULL) {
        return 0;
    }
    uint64_t taken = atomic_load(&microphone->taken);
    uint32_t frames = 0;
    do {
        frames = frames_since(microphone, taken);
        frames = TECS_MIN(frames, max_frames);
        for (size_t frame = 0; frame < frames; frame++) {
            const _Atomic float *from = microphone->samples + place_of(microphone, taken + frame);
            for (size_t channel = 0; channel < microphone->channels; channel++) {
                samples[frame * microphone->channels + channel] = atomic_load(&from[channel]);
            }
        }
    } while (!atomic_compare_exchange_strong(&microphone->taken, &taken, taken + frames));
    return frames;
}

uint32_t tecs_microphone_available(const tecs_microphone *microphone)
{
    return microphone != NULL ? frames_since(microphone, atomic_load(&microphone->taken)) : 0;
}

uint64_t tecs_microphone_overruns(const tecs_microphone *microphone)
{
    return microphone != NULL ? atomic_load(&microphone->overruns) : 0;
}

uint32_t tecs_microphone_channels(const tecs_microphone *microphone)
{
    return microphone != NULL ? microphone->channels : 0;
}

tecs_result tecs_microphone_set_paused(tecs_microphone *microphone, bool paused)
{
    if (microphone == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the microphone is null");
    }
    // SDL's own pause lets a last block through.
    (void)SDL_LockAudioStream(microphone->stream);
    microphone->paused = paused;
    (void)SDL_UnlockAudioStream(microphone->stream);
    return tecs_sdl_check(paused ? SDL_PauseAudioStreamDevice(microphone->stream)
                                 : SDL_ResumeAudioStreamDevice(microphone->stream),
        "pause or resume the microphone");
}
