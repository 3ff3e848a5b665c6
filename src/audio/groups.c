/// What applies to many voices: the master, groups and limits.
#include "audio/audio.h"

#include "scene/describe.h"

#include <math.h>
#include <string.h>

static const uint32_t every_group = UINT32_MAX;

typedef tecs_audio_limit tecs_described;

static const tecs_field limit_fields[] = {
    TECS_FIELD(voices), TECS_RANGE_FIELD(cooldown, "cooldown", 0, DBL_MAX)};

const tecs_struct tecs_audio_limit_layout =
    TECS_LAYOUT(tecs_audio_limit, "setLimit", limit_fields, NULL);

/// Settings outlast the device, so a closed mixer takes them too.
static tecs_result check_exists(const tecs_audio *audio)
{
    return audio != NULL ? TECS_OK : tecs_audio_check(audio);
}

tecs_result tecs_audio_set_master_gain(tecs_audio *audio, float gain)
{
    TECS_TRY(check_exists(audio));
    TECS_TRY(tecs_audio_check_range("the master gain", gain, 0, TECS_MAX_GAIN));
    audio->master_gain = gain;
    tecs_audio_publish_all(audio);
    return TECS_OK;
}

float tecs_audio_master_gain(const tecs_audio *audio)
{
    return audio != NULL ? audio->master_gain : 1;
}

void tecs_audio_set_muted(tecs_audio *audio, bool muted)
{
    if (audio != NULL) {
        audio->muted = muted;
        tecs_audio_publish_all(audio);
    }
}

bool tecs_audio_muted(const tecs_audio *audio)
{
    return audio != NULL && audio->muted;
}

tecs_audio_group tecs_audio_group_at(const tecs_audio *audio, uint32_t id)
{
    bool known = audio != NULL && id < audio->groups.count;
    return known ? audio->groups.items[id] : (tecs_audio_group){.gain = 1};
}

tecs_audio_group tecs_audio_get_group(const tecs_audio *audio, const char *group)
{
    return tecs_audio_group_at(audio, tecs_audio_find_group(group));
}

tecs_audio_group *tecs_audio_need_group(tecs_audio *audio, const char *name)
{
    uint32_t id = check_exists(audio) == TECS_OK ? tecs_audio_group_id(name) : 0;
    if (id == 0 || !tecs_array_reserve(&audio->groups, (size_t)id + 1)) {
        return NULL;
    }
    while (audio->groups.count <= id) {
        tecs_array_append(&audio->groups, (tecs_audio_group){.gain = 1});
    }
    return &audio->groups.items[id];
}

static tecs_result set_group(tecs_audio *audio, const char *name, tecs_audio_group settings)
{
    tecs_audio_group *group = tecs_audio_need_group(audio, name);
    if (group == NULL) {
        return tecs_last_result();
    }
    *group = settings;
    tecs_audio_publish_all(audio);
    return TECS_OK;
}

tecs_result tecs_audio_set_group_gain(tecs_audio *audio, const char *group, float gain)
{
    TECS_TRY(tecs_audio_check_range("the group's gain", gain, 0, TECS_MAX_GAIN));
    tecs_audio_group settings = tecs_audio_get_group(audio, group);
    settings.gain = gain;
    return set_group(audio, group, settings);
}

tecs_result tecs_audio_set_group_muted(tecs_audio *audio, const char *group, bool muted)
{
    tecs_audio_group settings = tecs_audio_get_group(audio, group);
    settings.muted = muted;
    return set_group(audio, group, settings);
}

tecs_result tecs_audio_set_group_paused(tecs_audio *audio, const char *group, bool paused)
{
    tecs_audio_group settings = tecs_audio_get_group(audio, group);
    settings.paused = paused;
    return set_group(audio, group, settings);
}

static tecs_result stop_voices(tecs_audio *audio, uint32_t group, float fade_out)
{
    TECS_TRY(tecs_audio_check_range("the fade", fade_out, 0, FLT_MAX));
    for (uint32_t i = 0; i < tecs_audio_voice_count(audio); i++) {
        tecs_voice_record *voice = &audio->voices[i];
        if (voice->id != 0 && (group == every_group || voice->group == group)) {
            tecs_voice_end(audio, voice, fade_out);
        }
    }
    return TECS_OK;
}

tecs_result tecs_audio_stop_group(tecs_audio *audio, const char *group, float fade_out)
{
    uint32_t id = 0;
    TECS_TRY(tecs_audio_group_names.id_of(group, &id));
    return stop_voices(audio, id, fade_out);
}

tecs_result tecs_audio_stop_all(tecs_audio *audio, float fade_out)
{
    return stop_voices(audio, every_group, fade_out);
}

tecs_key_record *tecs_audio_need_key(tecs_audio *audio, const char *name)
{
    if (name == NULL || name[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "an audio key needs a name");
        return NULL;
    }
    tecs_key_record *key = tecs_map_get_named(&audio->keys, name);
    if (key != NULL) {
        return key;
    }
    if (audio->keys.count == TECS_MAX_AUDIO_NAMES) {
        tecs_fail(
            TECS_ERR_LIMIT, "audio key '%s': there are already %u", name, TECS_MAX_AUDIO_NAMES);
        return NULL;
    }
    size_t size = strlen(name) + 1;
    key = tecs_allocate_zeroed(1, sizeof *key + size);
    if (key == NULL) {
        return NULL;
    }
    key->last_start = -INFINITY;
    memcpy(key->name, name, size);
    if (!tecs_map_set_named(&audio->keys, key->name, key)) {
        tecs_free(key);
        return NULL;
    }
    return key;
}

tecs_result tecs_audio_set_limit(tecs_audio *audio, const char *key, tecs_audio_limit limit)
{
    TECS_TRY(check_exists(audio));
    TECS_TRY(tecs_struct_check(&tecs_audio_limit_layout, &limit));
    tecs_key_record *record = tecs_audio_need_key(audio, key);
    if (record == NULL) {
        return tecs_last_result();
    }
    record->limit = limit;
    return TECS_OK;
}
