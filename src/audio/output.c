/// Where a mixer's samples go: to a device, to the caller, or nowhere.
#include "audio/audio.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "platform/platform.h"
#include "tecs/log.h"

#include <SDL3/SDL_audio.h>
#include <math.h>

enum {
    SPARE_TRACKS = 16
};

/// Beyond this, a simulated update would take too long to mix.
static const double longest_step = 60;

/// Mixing straight into the device's buffer, at its own rate, needs no `SDL_AudioStream`, which
/// would lock, allocate and resample a second time.
static void SDLCALL fill_device(void *mix, const SDL_AudioSpec *spec, float *samples, int size)
{
    size_t frames = (size_t)size / sizeof(float) / (size_t)spec->channels;
    tecs_mix_render(mix, samples, frames, (uint32_t)spec->freq, (uint32_t)spec->channels);
}

static tecs_result open_device(tecs_audio *audio)
{
    TECS_TRY(tecs_audio_start_sdl());
    const tecs_audio_options *options = &audio->options;
    SDL_AudioSpec spec = {SDL_AUDIO_F32, (int)options->channels, (int)options->frequency};
    audio->device = SDL_OpenAudioDevice(
        options->device != 0 ? options->device : SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec);
    tecs_result result = tecs_sdl_check(audio->device != 0, "open the audio device");
    if (result != TECS_OK) {
        tecs_audio_stop_sdl();
        return result;
    }
    if (!SDL_IsAudioDevicePlayback(audio->device)) {
        return tecs_fail(TECS_ERR_DEVICE, "audio device %u is for recording", options->device);
    }
    return tecs_sdl_check(
        SDL_SetAudioPostmixCallback(audio->device, fill_device, audio->mix), "start the mixer");
}

static tecs_result make_tracks(tecs_audio *audio)
{
    // A voice that is stopped gives up its place at once, while its track ramps down.
    audio->voice_capacity = 2 * audio->options.max_voices + SPARE_TRACKS;
    audio->voices = tecs_allocate(audio->voice_capacity * sizeof *audio->voices);
    audio->mix = tecs_allocate_aligned(sizeof *audio->mix, _Alignof(tecs_mix));
    if (audio->mix == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_filters_prepare();
    *audio->mix = (tecs_mix){
        .kernels = tecs_avx2_kernels() != NULL ? tecs_avx2_kernels() : &tecs_portable_kernels,
        .tracks = tecs_allocate(audio->voice_capacity * sizeof(tecs_track)),
        .mono = audio->options.channels == 1,
    };
    bool made = audio->voices != NULL && audio->mix->tracks != NULL &&
        tecs_map_reserve(&audio->voices_by_id, audio->options.max_voices);
    return made ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_audio_open_output(tecs_audio *audio)
{
    TECS_TRY(tecs_audio_check(audio));
    if (audio->mix != NULL) {
        return TECS_OK;
    }
    if (audio->lacks_device || audio->options.output == TECS_AUDIO_NONE) {
        return tecs_fail(TECS_ERR_DEVICE, "there is no audio device");
    }
    tecs_result result = make_tracks(audio);
    if (result == TECS_OK && audio->options.output == TECS_AUDIO_DEVICE) {
        result = open_device(audio);
    }
    if (result == TECS_ERR_DEVICE) {
        audio->lacks_device = true;
        tecs_log(tecs_logger_get("tecs.audio"), TECS_LOG_WARN, "running without sound: %s",
            tecs_last_error());
    }
    if (result != TECS_OK) {
        tecs_audio_close_output(audio);
    }
    return result;
}

void tecs_audio_close_output(tecs_audio *audio)
{
    if (audio->device != 0) {
        SDL_CloseAudioDevice(audio->device);
        tecs_audio_stop_sdl();
        audio->device = 0;
    }
    for (uint32_t i = 0; i < tecs_audio_voice_count(audio); i++) {
        atomic_store(&audio->mix->tracks[i].state, TECS_TRACK_IDLE);
    }
    tecs_audio_reap(audio);
    tecs_streamer_stop(&audio->streamer);
    tecs_map_free(&audio->voices_by_id);
    tecs_free(audio->mix != NULL ? audio->mix->tracks : NULL);
    tecs_free(audio->mix);
    tecs_free(audio->voices);
    audio->mix = NULL;
    audio->voices = NULL;
}

bool tecs_audio_available(tecs_audio *audio)
{
    return tecs_audio_open_output(audio) == TECS_OK;
}

/// With no audio thread there is no decoding thread either, and streams are filled in step.
static void mix_block(tecs_audio *audio, float *samples, size_t frames, uint32_t channels)
{
    tecs_streamer_decode(&audio->streamer);
    tecs_mix_render(audio->mix, samples, frames, audio->options.frequency, channels);
    audio->frames_mixed += frames;
}

tecs_result tecs_audio_mix(tecs_audio *audio, float *samples, size_t frames)
{
    TECS_TRY(tecs_audio_check(audio));
    if (audio->options.output != TECS_AUDIO_MANUAL) {
        return tecs_fail(TECS_ERR_STATE, "mix: the mixer's output must be \"manual\"");
    }
    if (samples == NULL && frames > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "mix: there is nowhere to put the samples");
    }
    TECS_TRY(tecs_audio_open_output(audio));
    uint32_t channels = audio->options.channels;
    for (size_t done = 0; done < frames; done += TECS_BLOCK_FRAMES) {
        mix_block(
            audio, samples + done * channels, TECS_MIN(frames - done, TECS_BLOCK_FRAMES), channels);
    }
    return TECS_OK;
}

void tecs_audio_simulate(tecs_audio *audio, double seconds)
{
    if (audio->options.output != TECS_AUDIO_SIMULATED || audio->mix == NULL) {
        return;
    }
    float unheard[TECS_BLOCK_FRAMES];
    audio->frames_owed += fmin(seconds, longest_step) * audio->options.frequency;
    while (audio->frames_owed >= 1) {
        size_t frames = (size_t)fmin(audio->frames_owed, TECS_BLOCK_FRAMES);
        mix_block(audio, unheard, frames, 1);
        audio->frames_owed -= (double)frames;
    }
}

double tecs_audio_now(const tecs_audio *audio)
{
    if (audio->options.output == TECS_AUDIO_DEVICE) {
        return tecs_clock_seconds();
    }
    return (double)audio->frames_mixed / audio->options.frequency;
}
