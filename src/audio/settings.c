/// Keeps the master's and the groups' settings in snapshots.
///
/// The data is a version byte and then entries: a name and its zero byte, a float gain, and a byte
/// of flags. The master comes first, with an empty name. Then come the groups that are not at their
/// defaults, in order of name, so that the hash does not depend on their ids.
#include "audio/audio.h"

#include "tecs/ecs/snapshot.h"

#include <string.h>

enum {
    VERSION = 1,
    MUTED = 1,
    PAUSED = 2,
};

static tecs_result write_entry(tecs_buffer *out, const char *name, tecs_audio_group settings)
{
    uint8_t flags = (settings.muted ? MUTED : 0) | (settings.paused ? PAUSED : 0);
    TECS_TRY(tecs_buffer_append(out, name, strlen(name) + 1));
    TECS_TRY(tecs_buffer_append(out, &settings.gain, sizeof settings.gain));
    return tecs_buffer_append(out, &flags, 1);
}

/// The first name after `previous` of a group that has been changed, or null.
static const char *next_changed(const tecs_audio *audio, const char *previous)
{
    const char *next = NULL;
    for (uint32_t id = 1; id < audio->groups.count; id++) {
        tecs_audio_group group = audio->groups.items[id];
        if (group.gain == 1 && !group.muted && !group.paused) {
            continue;
        }
        const char *name = tecs_audio_group_names.name_of(id);
        if (strcmp(name, previous) > 0 && (next == NULL || strcmp(name, next) < 0)) {
            next = name;
        }
    }
    return next;
}

static tecs_result save(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)world;
    const tecs_audio *audio = user;
    TECS_TRY(tecs_buffer_append(out, &(uint8_t){VERSION}, 1));
    TECS_TRY(write_entry(out, "", (tecs_audio_group){audio->master_gain, audio->muted, false}));
    for (const char *name = ""; (name = next_changed(audio, name)) != NULL;) {
        TECS_TRY(write_entry(out, name, tecs_audio_get_group(audio, name)));
    }
    return TECS_OK;
}

/// The entry's name is at `*at`, which this moves past it.
static tecs_result read_entry(
    const tecs_snapshot_data *data, size_t *at, tecs_audio_group *settings)
{
    const uint8_t *bytes = data->bytes;
    const uint8_t *name_end = memchr(bytes + *at, 0, data->size - *at);
    size_t gain_at = name_end != NULL ? (size_t)(name_end - bytes) + 1 : data->size;
    if (data->size - gain_at <= sizeof settings->gain) {
        return tecs_fail(TECS_ERR_FORMAT, "the audio settings are cut short at byte %zu", *at);
    }
    memcpy(&settings->gain, bytes + gain_at, sizeof settings->gain);
    uint8_t flags = bytes[gain_at + sizeof settings->gain];
    settings->muted = (flags & MUTED) != 0;
    settings->paused = (flags & PAUSED) != 0;
    if (!(settings->gain >= 0 && settings->gain <= TECS_MAX_GAIN)) {
        return tecs_fail(TECS_ERR_FORMAT, "the audio settings have a gain of %g at byte %zu",
            (double)settings->gain, gain_at);
    }
    *at = gain_at + sizeof settings->gain + 1;
    return TECS_OK;
}

/// It makes each group even when it is not `applying`, so that applying cannot fail.
static tecs_result read_entries(tecs_audio *audio, const tecs_snapshot_data *data, bool applying)
{
    const char *bytes = data->bytes;
    if (data->size == 0 || bytes[0] != VERSION) {
        return tecs_fail(TECS_ERR_FORMAT, "the audio settings are not of version %d", VERSION);
    }
    for (size_t at = 1; at < data->size;) {
        const char *name = bytes + at;
        tecs_audio_group settings = {0};
        TECS_TRY(read_entry(data, &at, &settings));
        tecs_audio_group *group = name[0] != '\0' ? tecs_audio_need_group(audio, name) : NULL;
        if (group == NULL && name[0] != '\0') {
            return tecs_last_result();
        }
        if (applying && group != NULL) {
            *group = settings;
        } else if (applying) {
            audio->master_gain = settings.gain;
            audio->muted = settings.muted;
        }
    }
    return TECS_OK;
}

static tecs_result validate(tecs_world *world, const tecs_snapshot_data *data, void *audio)
{
    (void)world;
    return read_entries(audio, data, false);
}

static tecs_result load(tecs_world *world, const tecs_snapshot_data *data, void *user)
{
    (void)world;
    tecs_audio *audio = user;
    audio->groups.count = 0;
    tecs_result result = read_entries(audio, data, true);
    tecs_audio_publish_all(audio);
    return result;
}

tecs_result tecs_audio_save_settings_with(tecs_audio *audio, tecs_world *world)
{
    return tecs_snapshot_add_handler(world,
        &(tecs_snapshot_handler){
            .name = "tecs.audio", .save = save, .validate = validate, .load = load, .user = audio});
}
