/// Starts voices, ends them, and frees their places.
#include "audio/audio.h"

#include "base/compiler.h"
#include "scene/describe.h"

#include <math.h>

static const tecs_play_options defaults = {.gain = 1, .pitch = 1, .left = 1, .right = 1};

typedef tecs_play_options tecs_described;

static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(gain, "gain", 0, TECS_MAX_GAIN),
    TECS_RANGE_FIELD(pitch, "pitch", TECS_MIN_PITCH, TECS_MAX_PITCH),
    TECS_RANGE_FIELD(pitch_variance, "pitchVariance", 0, 1),
    TECS_FIELD(loop),
    TECS_RANGE_FIELD(loop_start, "loopStart", 0, DBL_MAX),
    TECS_RANGE_FIELD(start, "start", 0, DBL_MAX),
    TECS_RANGE_FIELD(fade_in, "fadeIn", 0, FLT_MAX),
    TECS_FIELD(group),
    TECS_FIELD(key),
    TECS_FIELD(spatial),
    TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"),
    TECS_FINITE_FIELD(z, "z"),
    TECS_FIELD(stereo),
    TECS_RANGE_FIELD(left, "left", 0, TECS_MAX_GAIN),
    TECS_RANGE_FIELD(right, "right", 0, TECS_MAX_GAIN),
};

const tecs_struct tecs_play_options_layout =
    TECS_LAYOUT(tecs_play_options, "play", option_fields, &defaults);

tecs_play_options tecs_play_defaults(void)
{
    return defaults;
}

uint32_t tecs_audio_frame_at(const tecs_audio_source *source, double seconds)
{
    return (uint32_t)fmin(round(seconds * source->format.frequency), source->format.frames);
}

/// From here on its handle is stale, and it counts towards no limit.
static void retire(tecs_audio *audio, tecs_voice_record *voice)
{
    if (voice->id == 0) {
        return;
    }
    (void)tecs_map_remove(&audio->voices_by_id, (uint64_t)voice->id);
    voice->id = 0;
    if (voice->key != NULL) {
        voice->key->voices--;
    }
}

static void free_if_idle(tecs_audio *audio, tecs_voice_record *voice)
{
    tecs_track *track = tecs_voice_track(audio, voice);
    if (voice->source == NULL || atomic_load(&track->state) != TECS_TRACK_IDLE) {
        return;
    }
    retire(audio, voice);
    if (voice->stream != NULL) {
        atomic_store(&voice->stream->abandoned, true);
    }
    tecs_audio_source_release(voice->source);
    voice->source = NULL;
}

void tecs_audio_reap(tecs_audio *audio)
{
    for (uint32_t i = 0; i < tecs_audio_voice_count(audio); i++) {
        free_if_idle(audio, &audio->voices[i]);
    }
}

void tecs_voice_end(tecs_audio *audio, tecs_voice_record *voice, float fade_out)
{
    tecs_track *track = tecs_voice_track(audio, voice);
    if (fade_out > 0 && !atomic_load(&track->paused)) {
        voice->stopping = true;
        atomic_store(&track->fade_out, fade_out);
        return;
    }
    retire(audio, voice);
    atomic_store(&track->fade_out, 0);
    // One that the audio thread has yet to see needs no ramp.
    tecs_track_state pending = TECS_TRACK_PENDING;
    (void)atomic_compare_exchange_strong(&track->state, &pending, TECS_TRACK_IDLE);
    free_if_idle(audio, voice);
}

static tecs_result check_room(tecs_audio *audio, const tecs_key_record *key)
{
    bool capped = key != NULL && key->limit.voices != 0;
    if (audio->voices_by_id.count == audio->options.max_voices || capped) {
        tecs_audio_reap(audio);
    }
    if (audio->voices_by_id.count == audio->options.max_voices) {
        return tecs_fail(TECS_ERR_LIMIT, "all %u voices are in use", audio->options.max_voices);
    }
    if ((capped && key->voices >= key->limit.voices) ||
        (key != NULL && tecs_audio_now(audio) - key->last_start < key->limit.cooldown)) {
        return tecs_fail(TECS_ERR_LIMIT, "the limit on '%s' refuses another voice", key->name);
    }
    return TECS_OK;
}

static tecs_voice_record *find_place(tecs_audio *audio)
{
    uint32_t count = tecs_audio_voice_count(audio);
    for (tecs_voice_record *voice = audio->voices; voice < audio->voices + count; voice++) {
        free_if_idle(audio, voice);
        if (voice->source == NULL) {
            return voice;
        }
    }
    if (count == audio->voice_capacity) {
        tecs_fail(TECS_ERR_LIMIT, "every voice is in use, or has only just been stopped");
        return NULL;
    }
    audio->voices[count] = (tecs_voice_record){0};
    atomic_init(&audio->mix->tracks[count].state, TECS_TRACK_IDLE);
    atomic_store(&audio->mix->track_count, count + 1);
    return &audio->voices[count];
}

static tecs_result open_playhead(tecs_audio *audio, tecs_audio_source *source,
    const tecs_play_options *options, tecs_playhead *head)
{
    uint32_t loop_start = tecs_audio_frame_at(source, options->loop_start);
    if (loop_start == source->format.frames) {
        return tecs_fail(TECS_ERR_ARGUMENT, "play: loopStart is %g, which is past the end of '%s'",
            options->loop_start, source->path);
    }
    *head = (tecs_playhead){.source = source, .loop_start = loop_start};
    tecs_playhead_cue(head, tecs_cue_after(0, tecs_audio_frame_at(source, options->start)));
    if (source->planes != NULL) {
        return TECS_OK;
    }
    if (audio->device != 0) {
        TECS_TRY(tecs_streamer_start(&audio->streamer));
    }
    head->stream = tecs_streamer_add(&audio->streamer, source, head->cue, loop_start);
    return head->stream != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

/// The audio thread may be reading the track's `state`, and reads nothing else of it.
static void set_up_track(tecs_audio *audio, tecs_track *track, const tecs_play_options *options)
{
    double spread = options->pitch_variance;
    double scale = spread > 0 ? tecs_random_range(&audio->random, 1 - spread, 1 + spread) : 1;
    atomic_store(&track->pitch, (float)TECS_MAX(options->pitch * scale, TECS_MIN_PITCH));
    atomic_store(&track->fade_out, -1);
    atomic_store(&track->cue, track->head.cue);
    atomic_store(&track->told, track->head.cue);
    atomic_store(&track->mono, options->spatial);
    atomic_store(&track->loop, options->loop);
    track->fading_over = 0;
    track->fade = options->fade_in > 0 ? 0 : 1;
    track->fade_rate = options->fade_in > 0 ? 1.0 / options->fade_in : 0;
    track->levels = (tecs_levels){0};
    track->target = track->levels;
    track->ramp_left = 0;
    track->primed = false;
    track->untouched = track->head.next == 0;
}

static tecs_sides placement_of(const tecs_play_options *options)
{
    if (options->spatial) {
        return tecs_spatial_gains(options->x, options->y, options->z);
    }
    return options->stereo ? (tecs_sides){options->left, options->right} : (tecs_sides){1, 1};
}

static int32_t next_id(tecs_audio *audio)
{
    do {
        audio->last_voice_id = audio->last_voice_id % INT32_MAX + 1;
    } while (tecs_map_get(&audio->voices_by_id, (uint64_t)audio->last_voice_id) != NULL);
    return audio->last_voice_id;
}

static tecs_result resolve_names(
    tecs_audio *audio, const tecs_play_options *options, tecs_voice_record *voice)
{
    if (options->group != NULL) {
        TECS_TRY(tecs_audio_group_names.id_of(options->group, &voice->group));
    }
    voice->key = options->key != NULL ? tecs_audio_need_key(audio, options->key) : NULL;
    return options->key == NULL || voice->key != NULL ? TECS_OK : tecs_last_result();
}

static tecs_result play(
    tecs_audio *audio, tecs_audio_clip clip, const tecs_play_options *options, tecs_voice *handle)
{
    TECS_TRY(tecs_struct_check(&tecs_play_options_layout, options));
    TECS_TRY(tecs_audio_check(audio));
    tecs_voice_record made = {.gain = options->gain, .placement = placement_of(options)};
    TECS_TRY(resolve_names(audio, options, &made));
    made.source = clip.id < audio->clips.count ? audio->clips.items[clip.id].source : NULL;
    if (made.source == NULL) {
        return tecs_fail(TECS_ERR_STATE, "play: the clip is not ready");
    }
    TECS_TRY(tecs_audio_open_output(audio));
    TECS_TRY(check_room(audio, made.key));
    tecs_voice_record *voice = find_place(audio);
    if (voice == NULL) {
        return TECS_ERR_LIMIT;
    }
    tecs_track *track = tecs_voice_track(audio, voice);
    TECS_TRY(open_playhead(audio, made.source, options, &track->head));

    made.id = next_id(audio);
    made.stream = track->head.stream;
    *voice = made;
    (void)tecs_audio_source_hold(voice->source);
    (void)tecs_map_set(&audio->voices_by_id, (uint64_t)voice->id, voice); // It has the room.
    if (voice->key != NULL) {
        voice->key->voices++;
        voice->key->last_start = tecs_audio_now(audio);
    }
    set_up_track(audio, track, options);
    tecs_voice_publish(audio, voice);
    atomic_store(&track->state, TECS_TRACK_PENDING);
    handle->id = voice->id;
    return TECS_OK;
}

tecs_voice tecs_audio_play(
    tecs_audio *audio, tecs_audio_clip clip, const tecs_play_options *options)
{
    tecs_voice voice = {0};
    (void)play(audio, clip, options != NULL ? options : &defaults, &voice);
    return voice;
}

uint32_t tecs_audio_sounding(tecs_audio *audio)
{
    tecs_audio_reap(audio);
    return audio != NULL ? audio->voices_by_id.count : 0;
}
