/// Makes, closes and frees mixers.
#include "audio/audio.h"

#include "scene/describe.h"

enum {
    LOWEST_FREQUENCY = 8000,
    MOST_CHANNELS = 8,
};

static const tecs_audio_options defaults = {
    .frequency = 48000, .channels = 2, .max_voices = 32, .stream_seconds = 10};

static const char *const outputs[] = {"device", "simulated", "manual", "none", NULL};

typedef tecs_audio_options tecs_described;

static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(frequency, "frequency", LOWEST_FREQUENCY, TECS_MAX_SOUND_FREQUENCY),
    TECS_RANGE_FIELD(channels, "channels", 1, MOST_CHANNELS),
    TECS_RANGE_FIELD(max_voices, "maxVoices", 1, TECS_MAX_VOICES),
    TECS_RANGE_FIELD(stream_seconds, "streamSeconds", 0, DBL_MAX),
    TECS_FIELD_AS(save_settings, "saveSettings"),
    TECS_ENUM_FIELD(output, "output", outputs),
    TECS_FIELD(device),
};

const tecs_struct tecs_audio_options_layout =
    TECS_LAYOUT(tecs_audio_options, "audio", option_fields, &defaults);

static _Thread_local tecs_audio *mixers;

tecs_audio *tecs_audio_first(void)
{
    return mixers;
}

tecs_audio_options tecs_audio_complete_options(const tecs_audio_options *options)
{
    tecs_audio_options all = options != NULL ? *options : defaults;
    all.frequency = all.frequency != 0 ? all.frequency : defaults.frequency;
    all.channels = all.channels != 0 ? all.channels : defaults.channels;
    all.max_voices = all.max_voices != 0 ? all.max_voices : defaults.max_voices;
    all.stream_seconds = all.stream_seconds != 0 ? all.stream_seconds : defaults.stream_seconds;
    return all;
}

tecs_audio *tecs_audio_create(const tecs_audio_options *options)
{
    tecs_audio_options all = tecs_audio_complete_options(options);
    if (tecs_struct_check(&tecs_audio_options_layout, &all) != TECS_OK) {
        return NULL;
    }
    tecs_audio *audio = TECS_NEW(tecs_audio);
    if (audio == NULL) {
        return NULL;
    }
    audio->options = all;
    audio->master_gain = 1;
    audio->random = tecs_random_seeded(TECS_DEFAULT_SEED);
    audio->next = mixers;
    mixers = audio;
    return audio;
}

void tecs_audio_close(tecs_audio *audio)
{
    audio->closed = true;
    tecs_audio_close_output(audio);
    tecs_audio_free_clips(audio);
}

static void free_mixer(tecs_audio *audio)
{
    tecs_audio **link = &mixers;
    while (*link != NULL && *link != audio) {
        link = &(*link)->next;
    }
    if (*link != NULL) {
        *link = audio->next;
    }
    uint32_t cursor = 0;
    for (tecs_key_record *key; (key = tecs_map_next(&audio->keys, &cursor)) != NULL;) {
        tecs_free(key);
    }
    tecs_map_free(&audio->keys);
    tecs_array_free(&audio->groups);
    tecs_free(audio);
}

void tecs_audio_destroy(tecs_audio *audio)
{
    if (audio == NULL || audio->in_world) {
        return;
    }
    tecs_audio_close(audio);
    audio->destroyed = true;
    if (audio->waiting_loads == 0) {
        free_mixer(audio);
    }
}

void tecs_audio_begin_wait(tecs_audio *audio)
{
    audio->waiting_loads++;
}

void tecs_audio_end_wait(tecs_audio *audio)
{
    if (--audio->waiting_loads == 0 && audio->destroyed) {
        free_mixer(audio);
    }
}

tecs_audio_options tecs_audio_get_options(const tecs_audio *audio)
{
    return audio != NULL ? audio->options : defaults;
}

tecs_result tecs_audio_check(const tecs_audio *audio)
{
    if (audio == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the mixer is null; see tecs_audio_install");
    }
    return audio->closed ? tecs_fail(TECS_ERR_STATE, "the mixer has been closed") : TECS_OK;
}

tecs_result tecs_audio_check_range(const char *what, double value, double lowest, double highest)
{
    if (!(value >= lowest && value <= highest)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "audio: %s is %g; use a number from %g to %g", what,
            value, lowest, highest);
    }
    return TECS_OK;
}
