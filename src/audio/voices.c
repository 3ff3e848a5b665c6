/// Changes and asks about voices that are playing.
#include "audio/audio.h"

#include <math.h>

/// Far below hearing. Products with less would be denormal, which is slow.
static const float faintest = 1e-9F;

tecs_voice_record *tecs_voice_find(const tecs_audio *audio, tecs_voice voice)
{
    tecs_voice_record *found =
        audio != NULL ? tecs_map_get(&audio->voices_by_id, (uint64_t)voice.id) : NULL;
    if (found == NULL || atomic_load(&tecs_voice_track(audio, found)->state) == TECS_TRACK_IDLE) {
        return NULL;
    }
    return found;
}

static tecs_track *find_track(const tecs_audio *audio, tecs_voice voice)
{
    const tecs_voice_record *found = tecs_voice_find(audio, voice);
    return found != NULL ? tecs_voice_track(audio, found) : NULL;
}

static float audible(float gain)
{
    return gain >= faintest ? gain : 0;
}

void tecs_voice_publish(const tecs_audio *audio, const tecs_voice_record *voice)
{
    tecs_audio_group group = tecs_audio_group_at(audio, voice->group);
    float gain = audio->muted || group.muted ? 0 : voice->gain * group.gain * audio->master_gain;
    tecs_sides gains = {
        audible(gain * voice->placement.left), audible(gain * voice->placement.right)};
    tecs_track *track = tecs_voice_track(audio, voice);
    atomic_store(&track->gains, gains);
    bool paused = voice->paused || voice->owner_paused || group.paused;
    atomic_store(&track->paused, paused && !voice->stopping);
}

void tecs_audio_publish_all(const tecs_audio *audio)
{
    for (uint32_t i = 0; i < tecs_audio_voice_count(audio); i++) {
        if (audio->voices[i].id != 0) {
            tecs_voice_publish(audio, &audio->voices[i]);
        }
    }
}

tecs_result tecs_voice_stop(tecs_audio *audio, tecs_voice voice, float fade_out)
{
    TECS_TRY(tecs_audio_check_range("the fade", fade_out, 0, FLT_MAX));
    tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found != NULL) {
        tecs_voice_end(audio, found, fade_out);
    }
    return TECS_OK;
}

void tecs_voice_set_paused(tecs_audio *audio, tecs_voice voice, bool paused)
{
    tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found != NULL) {
        found->paused = paused;
        tecs_voice_publish(audio, found);
    }
}

bool tecs_voice_paused(const tecs_audio *audio, tecs_voice voice)
{
    const tecs_track *track = find_track(audio, voice);
    return track != NULL && atomic_load(&track->paused);
}

bool tecs_voice_playing(const tecs_audio *audio, tecs_voice voice)
{
    const tecs_track *track = find_track(audio, voice);
    return track != NULL && !atomic_load(&track->paused);
}

tecs_result tecs_voice_set_gain(tecs_audio *audio, tecs_voice voice, float gain)
{
    TECS_TRY(tecs_audio_check_range("the gain", gain, 0, TECS_MAX_GAIN));
    tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found != NULL) {
        found->gain = gain;
        tecs_voice_publish(audio, found);
    }
    return TECS_OK;
}

tecs_result tecs_voice_set_pitch(tecs_audio *audio, tecs_voice voice, float pitch)
{
    TECS_TRY(tecs_audio_check_range("the pitch", pitch, TECS_MIN_PITCH, TECS_MAX_PITCH));
    tecs_track *track = find_track(audio, voice);
    if (track != NULL) {
        atomic_store(&track->pitch, pitch);
    }
    return TECS_OK;
}

void tecs_voice_set_loop(tecs_audio *audio, tecs_voice voice, bool loop)
{
    tecs_track *track = find_track(audio, voice);
    if (track != NULL) {
        atomic_store(&track->loop, loop);
    }
}

bool tecs_voice_looping(const tecs_audio *audio, tecs_voice voice)
{
    const tecs_track *track = find_track(audio, voice);
    return track != NULL && atomic_load(&track->loop);
}

tecs_result tecs_voice_seek(tecs_audio *audio, tecs_voice voice, double seconds)
{
    TECS_TRY(tecs_audio_check_range("the time", seconds, 0, DBL_MAX));
    const tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found == NULL) {
        return TECS_OK;
    }
    tecs_track *track = tecs_voice_track(audio, found);
    tecs_cue cue =
        tecs_cue_after(atomic_load(&track->cue), tecs_audio_frame_at(found->source, seconds));
    atomic_store(&track->cue, cue);
    if (found->stream != NULL) {
        atomic_store(&found->stream->wanted, cue);
        tecs_streamer_wake(&audio->streamer);
    }
    return TECS_OK;
}

double tecs_voice_tell(const tecs_audio *audio, tecs_voice voice)
{
    const tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found == NULL) {
        return 0;
    }
    const tecs_track *track = tecs_voice_track(audio, found);
    tecs_cue told = atomic_load(&track->told);
    tecs_cue cue = atomic_load(&track->cue);
    bool has_arrived = tecs_cue_after(told, 0) == tecs_cue_after(cue, 0);
    return (double)tecs_cue_frame(has_arrived ? told : cue) / found->source->format.frequency;
}

tecs_sides tecs_spatial_gains(float x, float y, float z)
{
    double distance = sqrt((double)x * x + (double)y * y + (double)z * z);
    double pan = distance > 0 ? x / distance : 0;
    return (tecs_sides){(float)(sqrt(fmax(1 - pan, 0) / 2) / (1 + distance)),
        (float)(sqrt(fmax(1 + pan, 0) / 2) / (1 + distance))};
}

static void place(tecs_audio *audio, tecs_voice voice, tecs_sides placement, bool mono)
{
    tecs_voice_record *found = tecs_voice_find(audio, voice);
    if (found != NULL) {
        found->placement = placement;
        atomic_store(&tecs_voice_track(audio, found)->mono, mono);
        tecs_voice_publish(audio, found);
    }
}

tecs_result tecs_voice_set_position(tecs_audio *audio, tecs_voice voice, float x, float y, float z)
{
    if (!isfinite(x) || !isfinite(y) || !isfinite(z)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "audio: the position is %g, %g, %g; use finite numbers",
            (double)x, (double)y, (double)z);
    }
    place(audio, voice, tecs_spatial_gains(x, y, z), true);
    return TECS_OK;
}

tecs_result tecs_voice_set_stereo(tecs_audio *audio, tecs_voice voice, float left, float right)
{
    TECS_TRY(tecs_audio_check_range("the left gain", left, 0, TECS_MAX_GAIN));
    TECS_TRY(tecs_audio_check_range("the right gain", right, 0, TECS_MAX_GAIN));
    place(audio, voice, (tecs_sides){left, right}, false);
    return TECS_OK;
}

void tecs_voice_clear_spatial(tecs_audio *audio, tecs_voice voice)
{
    place(audio, voice, (tecs_sides){1, 1}, false);
}
