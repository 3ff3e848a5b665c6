/// Starts SDL's audio, and lists its devices.
#include "audio/audio.h"

#include "platform/platform.h"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

static bool listing;

tecs_result tecs_audio_start_sdl(void)
{
    // With no application to read them, the events that SDL makes of signals would be lost.
    (void)SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return tecs_sdl_check(SDL_InitSubSystem(SDL_INIT_AUDIO), "start audio");
}

void tecs_audio_stop_sdl(void)
{
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void tecs_audio_forget_devices(void)
{
    if (listing) {
        tecs_audio_stop_sdl();
        listing = false;
    }
}

static uint32_t list(
    SDL_AudioDeviceID *(*get)(int *), tecs_audio_device *devices, uint32_t capacity)
{
    listing = listing || tecs_audio_start_sdl() == TECS_OK;
    int count = 0;
    SDL_AudioDeviceID *ids = listing ? get(&count) : NULL;
    for (uint32_t i = 0; ids != NULL && devices != NULL && i < (uint32_t)count && i < capacity;
         i++) {
        SDL_AudioSpec spec = {0};
        (void)SDL_GetAudioDeviceFormat(ids[i], &spec, NULL);
        const char *name = SDL_GetAudioDeviceName(ids[i]);
        devices[i] = (tecs_audio_device){
            ids[i], name != NULL ? name : "", (uint32_t)spec.freq, (uint32_t)spec.channels};
    }
    SDL_free(ids);
    return (uint32_t)count;
}

uint32_t tecs_playback_devices(tecs_audio_device *devices, uint32_t capacity)
{
    return list(SDL_GetAudioPlaybackDevices, devices, capacity);
}

uint32_t tecs_recording_devices(tecs_audio_device *devices, uint32_t capacity)
{
    return list(SDL_GetAudioRecordingDevices, devices, capacity);
}
