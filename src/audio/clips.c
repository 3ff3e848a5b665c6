/// Loads, reloads and releases a mixer's clips.
#include "audio/audio.h"

#include "assets/watched.h"
#include "assets/watcher.h"
#include "base/path.h"
#include "io/jobs.h"

#include <math.h>
#include <string.h>

static const char asset_kind[] = "sound";

typedef struct reading {
    tecs_path location;
    double longest_resident;
    tecs_audio_source *source;
} reading;

static tecs_result reload_changed(const tecs_file_change *change);

static tecs_clip_record *need_record(tecs_audio *audio, tecs_audio_clip clip)
{
    if (clip.id == 0 || !tecs_array_reserve(&audio->clips, (size_t)clip.id + 1)) {
        return NULL;
    }
    while (audio->clips.count <= clip.id) {
        tecs_array_append(&audio->clips, (tecs_clip_record){0});
    }
    return &audio->clips.items[clip.id];
}

static void replace_source(tecs_clip_record *record, tecs_audio_source *source)
{
    tecs_audio_source_release(record->source);
    tecs_free(record->error);
    record->source = source;
    record->error = NULL;
    record->failed = false;
}

static void forget(tecs_audio *audio, tecs_clip_record *record)
{
    replace_source(record, NULL);
    tecs_free(record->file);
    *record = (tecs_clip_record){.loaded_by = ++audio->load_count};
}

static tecs_result read_source(void *user, const atomic_bool *cancelled)
{
    (void)cancelled;
    reading *job = user;
    job->source = tecs_audio_source_read(job->location.text, job->longest_resident);
    return job->source != NULL ? TECS_OK : tecs_last_result();
}

/// Finds the file, and has the watcher follow it.
static tecs_result locate(tecs_clip_record *record, const char *path, tecs_path *location)
{
    tecs_path key;
    TECS_TRY(tecs_asset_path(location, path));
    TECS_TRY(tecs_file_key(&key, asset_kind, location->text));
    TECS_TRY(tecs_watcher_add_reloader(reload_changed));
    char *file = tecs_duplicate_string(key.text + sizeof asset_kind);
    if (file == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_free(record->file);
    record->file = file;
    tecs_watched_note(key.text, asset_kind, path);
    return TECS_OK;
}

static double longest_resident(const tecs_audio *audio, tecs_load_mode mode)
{
    if (mode == TECS_LOAD_BY_LENGTH) {
        return audio->options.stream_seconds;
    }
    return mode == TECS_LOAD_RESIDENT ? INFINITY : 0;
}

/// A clip that was ready stays so. A load that began later may have ended sooner, and wins.
static void take_outcome(
    tecs_clip_record *record, uint64_t number, tecs_result result, reading *job)
{
    if (number < record->loaded_by || result == TECS_ERR_CANCELLED) {
        return;
    }
    if (result == TECS_OK) {
        replace_source(record, tecs_audio_source_hold(job->source));
        record->loaded_by = number;
    } else if (record->source == NULL) {
        replace_source(record, NULL);
        record->failed = true;
        record->error = tecs_duplicate_string(tecs_last_error());
    }
}

static tecs_result read_clip(tecs_audio *audio, tecs_audio_clip clip, tecs_load_mode mode)
{
    reading job = {.longest_resident = longest_resident(audio, mode)};
    uint64_t number = ++audio->load_count;
    tecs_clip_record *record = &audio->clips.items[clip.id];
    record->mode = mode;
    tecs_audio_begin_wait(audio);
    tecs_result result = locate(record, tecs_audio_clip_names.name_of(clip.id), &job.location);
    if (result == TECS_OK) {
        result = tecs_job_run(TECS_QUEUE_DECODING, read_source, &job);
    }
    if (!audio->closed) {
        take_outcome(&audio->clips.items[clip.id], number, result, &job);
    } else if (result == TECS_OK) {
        result = tecs_audio_check(audio);
    }
    tecs_audio_source_release(job.source);
    tecs_audio_end_wait(audio);
    return result;
}

static tecs_result load(tecs_audio *audio, tecs_audio_clip clip, tecs_load_mode mode)
{
    TECS_TRY(tecs_audio_check_range("the mode", mode, 0, TECS_LOAD_STREAMED));
    tecs_clip_record *record = need_record(audio, clip);
    if (record == NULL) {
        return tecs_last_result();
    }
    if (record->source != NULL &&
        (mode == TECS_LOAD_BY_LENGTH || record->file == NULL ||
            (mode == TECS_LOAD_RESIDENT) == (record->source->planes != NULL))) {
        record->mode = mode != TECS_LOAD_BY_LENGTH ? mode : record->mode;
        return TECS_OK;
    }
    return read_clip(audio, clip, mode);
}

tecs_audio_clip tecs_audio_load(tecs_audio *audio, const char *path, tecs_load_mode mode)
{
    if (tecs_audio_check(audio) != TECS_OK) {
        return (tecs_audio_clip){0};
    }
    tecs_audio_clip clip = tecs_audio_clip_id(path);
    return load(audio, clip, mode) == TECS_OK ? clip : (tecs_audio_clip){0};
}

tecs_result tecs_audio_reload(tecs_audio *audio, const char *path)
{
    TECS_TRY(tecs_audio_check(audio));
    tecs_audio_clip clip = tecs_audio_clip_id(path);
    const tecs_clip_record *record = need_record(audio, clip);
    return record != NULL ? read_clip(audio, clip, record->mode) : tecs_last_result();
}

static tecs_result reload_file(tecs_audio *audio, const char *file)
{
    for (uint32_t id = 1; id < audio->clips.count; id++) {
        const tecs_clip_record *record = &audio->clips.items[id];
        if (record->file != NULL && strcmp(record->file, file) == 0) {
            TECS_TRY(read_clip(audio, (tecs_audio_clip){id}, record->mode));
        }
    }
    return TECS_OK;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    tecs_audio *audio = strcmp(change->kind, asset_kind) == 0 ? tecs_audio_first() : NULL;
    while (audio != NULL) {
        tecs_audio_begin_wait(audio);
        tecs_result result = reload_file(audio, change->file);
        tecs_audio *next = audio->next;
        tecs_audio_end_wait(audio);
        TECS_TRY(result);
        audio = next;
    }
    return TECS_OK;
}

tecs_audio_clip tecs_audio_upload(
    tecs_audio *audio, const char *name, const tecs_asset_sound *sound)
{
    if (tecs_audio_check(audio) != TECS_OK) {
        return (tecs_audio_clip){0};
    }
    if (sound == NULL || (sound->samples == NULL && sound->frames > 0)) {
        tecs_fail(TECS_ERR_ARGUMENT, "uploading a sound needs its samples");
        return (tecs_audio_clip){0};
    }
    tecs_audio_clip clip = tecs_audio_clip_id(name);
    tecs_clip_record *record = need_record(audio, clip);
    tecs_audio_source *source = record != NULL ? tecs_audio_source_copy(name, sound) : NULL;
    if (source == NULL) {
        return (tecs_audio_clip){0};
    }
    forget(audio, record);
    record->source = source;
    return clip;
}

void tecs_audio_release(tecs_audio *audio, tecs_audio_clip clip)
{
    if (audio != NULL && clip.id < audio->clips.count) {
        forget(audio, &audio->clips.items[clip.id]);
    }
}

void tecs_audio_free_clips(tecs_audio *audio)
{
    for (uint32_t id = 0; id < audio->clips.count; id++) {
        forget(audio, &audio->clips.items[id]);
    }
    tecs_array_free(&audio->clips);
}

tecs_audio_clip_info tecs_audio_describe(const tecs_audio *audio, tecs_audio_clip clip)
{
    tecs_audio_clip_info info = {.path = tecs_audio_clip_names.name_of(clip.id)};
    if (audio == NULL || clip.id >= audio->clips.count) {
        return info;
    }
    const tecs_clip_record *record = &audio->clips.items[clip.id];
    if (record->source != NULL) {
        info.status = TECS_CLIP_READY;
        info.duration = (double)record->source->format.frames / record->source->format.frequency;
        info.resident = record->source->planes != NULL;
    } else if (record->failed) {
        info.status = TECS_CLIP_FAILED;
        info.error = record->error != NULL ? record->error : "out of memory";
    }
    return info;
}

const char *tecs_audio_decoder(uint32_t index)
{
    return tecs_sound_decoder(index);
}
