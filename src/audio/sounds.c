/// The `Sound` component, and the plugin that plays it.
#include "audio/audio.h"

#include "scene/describe.h"
#include "tecs/ecs.h"
#include "tecs/log.h"

#include <math.h>

static const char plugin_name[] = "tecs.audio";

static const tecs_sound defaults = {.playing = true, .gain = 1, .pitch = 1};

TECS_DEFINE_COMPONENT(tecs_sound, "Sound", &defaults, NULL,
    TECS_NAMED_FIELD(clip, "clip", &tecs_audio_clip_names), TECS_FIELD(playing),
    TECS_RANGE_FIELD(gain, "gain", 0, TECS_MAX_GAIN), TECS_FIELD(loop),
    TECS_RANGE_FIELD(pitch, "pitch", TECS_MIN_PITCH, TECS_MAX_PITCH), TECS_FIELD(spatial),
    TECS_FINITE_FIELD(x, "x"), TECS_FINITE_FIELD(y, "y"), TECS_FINITE_FIELD(z, "z"),
    TECS_NAMED_FIELD(group, "group", &tecs_audio_group_names),
    TECS_TRANSIENT_FIELD(voice, "voice"));

tecs_sound tecs_sound_of(tecs_audio_clip clip)
{
    tecs_sound sound = defaults;
    sound.clip = clip;
    return sound;
}

/// A system may have written anything into the component.
static float tame(float value, float lowest, float highest, float for_nan)
{
    return isnan(value) ? for_nan : fminf(fmaxf(value, lowest), highest);
}

static tecs_play_options options_of(const tecs_sound *sound)
{
    return (tecs_play_options){
        .gain = tame(sound->gain, 0, TECS_MAX_GAIN, 0),
        .pitch = tame(sound->pitch, TECS_MIN_PITCH, TECS_MAX_PITCH, 1),
        .loop = sound->loop,
        .spatial = sound->spatial,
        .x = tame(sound->x, -FLT_MAX, FLT_MAX, 0),
        .y = tame(sound->y, -FLT_MAX, FLT_MAX, 0),
        .z = tame(sound->z, -FLT_MAX, FLT_MAX, 0),
    };
}

static void set_voice(const tecs_rows *rows, uint32_t row, int32_t voice)
{
    ((tecs_sound *)TECS_READ(rows, tecs_sound))[row].voice = voice;
    tecs_archetype_mark_rows(rows->archetype, TECS_ID(tecs_sound), rows->first + row, 1);
}

/// Returns what its `voice` should now be.
static int32_t follow(tecs_audio *audio, const tecs_sound *sound, tecs_entity entity, bool paused)
{
    tecs_voice handle = {sound->voice};
    tecs_voice_record *voice = tecs_voice_find(audio, handle);
    if (voice == NULL) {
        return TECS_SOUND_FINISHED;
    }
    if (voice->owner != entity) {
        // The component was copied from another entity.
        return 0;
    }
    voice->claimed = true;
    voice->owner_paused = paused;
    tecs_play_options options = options_of(sound);
    voice->gain = options.gain;
    (void)tecs_voice_set_pitch(audio, handle, options.pitch);
    tecs_voice_set_loop(audio, handle, options.loop);
    if (options.spatial) {
        (void)tecs_voice_set_position(audio, handle, options.x, options.y, options.z);
    } else {
        tecs_voice_clear_spatial(audio, handle);
    }
    return sound->voice;
}

/// Returns whether any is waiting to start.
static bool follow_all(tecs_audio *audio)
{
    bool waiting = false;
    for (tecs_rows rows = tecs_query_rows(audio->sounds); tecs_rows_next(&rows);) {
        const tecs_sound *sounds = TECS_READ(&rows, tecs_sound);
        bool enabled = !tecs_archetype_has(rows.archetype, TECS_ID(tecs_disabled));
        bool paused = tecs_archetype_has(rows.archetype, TECS_ID(tecs_paused));
        for (uint32_t row = 0; row < rows.count; row++) {
            bool wanted = enabled && sounds[row].playing;
            int32_t voice = wanted ? sounds[row].voice : 0;
            voice = voice > 0 ? follow(audio, &sounds[row], rows.entities[row], paused) : voice;
            if (voice != sounds[row].voice) {
                set_voice(&rows, row, voice);
            }
            waiting = waiting || (wanted && !paused && voice == 0);
        }
    }
    return waiting;
}

/// This one rule covers removal, despawning, replacing the value, and loading a snapshot.
static void stop_unclaimed(tecs_audio *audio)
{
    for (uint32_t i = 0; i < tecs_audio_voice_count(audio); i++) {
        tecs_voice_record *voice = &audio->voices[i];
        if (voice->id != 0 && voice->owner != 0 && !voice->claimed) {
            tecs_voice_end(audio, voice, 0);
        }
        voice->claimed = false;
    }
}

/// It waits. A clip that fails is logged, and is not tried again until it is reloaded.
static tecs_result need_clip(tecs_audio *audio, tecs_audio_clip clip)
{
    tecs_audio_clip_info info = tecs_audio_describe(audio, clip);
    if (info.path == NULL || info.status != TECS_CLIP_RELEASED || audio->closed ||
        tecs_audio_load(audio, info.path, TECS_LOAD_BY_LENGTH).id != 0) {
        return TECS_OK;
    }
    if (tecs_last_result() == TECS_ERR_CANCELLED) {
        return TECS_ERR_CANCELLED;
    }
    tecs_log(tecs_logger_get(plugin_name), TECS_LOG_ERROR, "%s", tecs_last_error());
    return TECS_OK;
}

/// A loop that cannot start tries again. Anything else would be heard too late, and is dropped.
static tecs_result start(tecs_audio *audio, const tecs_rows *rows, uint32_t row)
{
    tecs_sound sound = TECS_READ(rows, tecs_sound)[row];
    TECS_TRY(need_clip(audio, sound.clip));
    tecs_play_options options = options_of(&sound);
    options.group = tecs_audio_group_names.name_of(sound.group);
    tecs_voice voice = tecs_audio_play(audio, sound.clip, &options);
    tecs_voice_record *record = tecs_voice_find(audio, voice);
    if (record != NULL) {
        record->owner = rows->entities[row];
    }
    if (voice.id != 0 || !sound.loop) {
        set_voice(rows, row, voice.id != 0 ? voice.id : TECS_SOUND_FINISHED);
    }
    return TECS_OK;
}

static tecs_result start_all(tecs_audio *audio)
{
    for (tecs_rows rows = tecs_query_rows(audio->sounds); tecs_rows_next(&rows);) {
        if (tecs_archetype_has(rows.archetype, TECS_ID(tecs_disabled)) ||
            tecs_archetype_has(rows.archetype, TECS_ID(tecs_paused))) {
            continue;
        }
        const tecs_sound *sounds = TECS_READ(&rows, tecs_sound);
        for (uint32_t row = 0; row < rows.count; row++) {
            if (sounds[row].playing && sounds[row].voice == 0 && sounds[row].clip.id != 0) {
                TECS_TRY(start(audio, &rows, row));
            }
        }
    }
    return TECS_OK;
}

static tecs_result play_sounds(tecs_world *world, double dt, void *user)
{
    (void)world;
    tecs_audio *audio = user;
    tecs_audio_simulate(audio, dt);
    tecs_audio_reap(audio);
    bool waiting = follow_all(audio);
    stop_unclaimed(audio);
    return waiting ? start_all(audio) : TECS_OK;
}

static void release(void *user)
{
    tecs_audio *audio = user;
    audio->in_world = false;
    tecs_audio_destroy(audio);
}

static tecs_result install(tecs_world *world, const void *options)
{
    tecs_component sound = TECS_ID(tecs_sound);
    tecs_resource_key key = tecs_resource_key_intern(plugin_name);
    tecs_audio *audio = key.id != 0 && sound.id != 0 ? tecs_audio_create(options) : NULL;
    if (audio == NULL) {
        return tecs_last_result();
    }
    audio->in_world = true;
    audio->sounds = tecs_query_create(world,
        &(tecs_query_desc){.name = "sounds", .write = {sound}, .type = TECS_QUERY_UNFILTERED});
    if (audio->sounds == NULL || tecs_resource_set(world, key, audio, release) != TECS_OK) {
        release(audio);
        return tecs_last_result();
    }
    if (audio->options.save_settings) {
        TECS_TRY(tecs_audio_save_settings_with(audio, world));
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "tecs.PlaySounds",
            .phase = TECS_PHASE_POST_UPDATE,
            .tick = play_sounds,
            .user = audio});
}

static bool same_options(const void *first_options, const void *second_options)
{
    tecs_audio_options first = tecs_audio_complete_options(first_options);
    tecs_audio_options second = tecs_audio_complete_options(second_options);
    return first.frequency == second.frequency && first.channels == second.channels &&
        first.max_voices == second.max_voices && first.stream_seconds == second.stream_seconds &&
        first.save_settings == second.save_settings && first.output == second.output &&
        first.device == second.device;
}

tecs_result tecs_audio_install(tecs_world *world, const tecs_audio_options *options)
{
    static const tecs_plugin plugin = {plugin_name, install, same_options, sizeof *options};
    return tecs_plugin_install(world, &plugin, options);
}

tecs_audio *tecs_audio_of(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, tecs_resource_key_find(plugin_name)) : NULL;
}
