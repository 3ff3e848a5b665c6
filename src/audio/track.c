/// Mixes one voice: its ramps, fades and resampling. It runs on the audio thread.
#include "audio/mix.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

enum {
    RAMPS_PER_SECOND = 200,
    /// How far the playhead is ahead of the frame that is playing.
    LOOKAHEAD = TECS_WINDOW_FRAMES - TECS_CENTRE,
};

/// The wishes, read once for a block.
typedef struct wishes {
    uint32_t frequency;
    uint64_t step;
    tecs_levels levels;
    float fade_out;
    tecs_cue cue;
    bool loop, paused;
} wishes;

static wishes read_wishes(const tecs_track *track, uint32_t frequency)
{
    tecs_sides gains = atomic_load(&track->gains);
    tecs_sound_format format = track->head.source->format;
    double step = (double)atomic_load(&track->pitch) * format.frequency / frequency;
    bool folded = format.channels == 2 && atomic_load(&track->mono);
    return (wishes){
        .frequency = frequency,
        .step = (uint64_t)(TECS_MIN(step, TECS_MAX_STEP) * TECS_UNIT_STEP),
        .levels = {gains.left, gains.right, folded ? 0.5F : 0},
        .fade_out = atomic_load(&track->fade_out),
        .cue = atomic_load(&track->cue),
        .loop = atomic_load(&track->loop),
        .paused = atomic_load(&track->paused),
    };
}

static bool is_silent(tecs_levels levels)
{
    return levels.left == 0 && levels.right == 0;
}

static void aim(tecs_track *track, tecs_levels target, uint32_t frequency)
{
    if (track->untouched) {
        track->levels = target;
        track->target = target;
    }
    if (target.left != track->target.left || target.right != track->target.right ||
        target.cross != track->target.cross) {
        track->target = target;
        track->ramp_left = frequency / RAMPS_PER_SECOND;
    }
}

static void silence(tecs_track *track)
{
    track->levels = (tecs_levels){.cross = track->levels.cross};
    track->target = track->levels;
    track->ramp_left = 0;
}

static void follow_fade_out(tecs_track *track, float seconds)
{
    if (seconds > 0 && seconds != track->fading_over) {
        track->fading_over = seconds;
        track->fade_rate = -track->fade / TECS_MAX(seconds, 1.0 / RAMPS_PER_SECOND);
    }
}

static bool prime(tecs_track *track, bool loop)
{
    if (!track->primed && tecs_playhead_available(&track->head, LOOKAHEAD, loop) == LOOKAHEAD) {
        memset(track->window, 0, sizeof track->window);
        float *const to[] = {track->window[0] + TECS_CENTRE, track->window[1] + TECS_CENTRE};
        tecs_playhead_read(&track->head, to, LOOKAHEAD, loop);
        track->fraction = 0;
        track->primed = true;
    }
    return track->primed;
}

/// How many frames can be made in one go, with the levels on one straight line.
static uint32_t plan(tecs_track *track, const wishes *wish, uint32_t frames)
{
    if (track->ramp_left > 0) {
        frames = TECS_MIN(frames, track->ramp_left);
    }
    if (track->fade_rate != 0) {
        double distance = track->fade_rate > 0 ? 1 - track->fade : track->fade;
        double left = round(distance / fabs(track->fade_rate) * wish->frequency);
        frames = (uint32_t)TECS_MIN(frames, TECS_MAX(left, 1));
    }
    uint64_t needed = (track->fraction + frames * wish->step) >> TECS_FRACTION_BITS;
    uint64_t available = tecs_playhead_available(
        &track->head, (uint32_t)TECS_MIN(needed, TECS_GATHER_FRAMES), wish->loop);
    if (available < needed) {
        return (uint32_t)(((available + 1) * TECS_UNIT_STEP - 1 - track->fraction) / wish->step);
    }
    return frames;
}

/// Advances by `frames`, and points `sides` at them. A mono source is on both.
static void produce(
    tecs_mix *mix, tecs_track *track, const wishes *wish, uint32_t frames, const float *sides[2])
{
    uint32_t channels = track->head.source->format.channels;
    uint64_t end = track->fraction + frames * wish->step;
    uint32_t advance = (uint32_t)(end >> TECS_FRACTION_BITS);
    float *const after_window[] = {
        mix->gathered[0] + TECS_WINDOW_FRAMES, mix->gathered[1] + TECS_WINDOW_FRAMES};
    tecs_playhead_read(&track->head, after_window, advance, wish->loop);
    for (uint32_t channel = 0; channel < channels; channel++) {
        memcpy(mix->gathered[channel], track->window[channel], sizeof track->window[0]);
        memcpy(track->window[channel], mix->gathered[channel] + advance, sizeof track->window[0]);
    }

    bool exact = wish->step == TECS_UNIT_STEP && track->fraction == 0;
    bool audible = !is_silent(track->levels) || !is_silent(track->target);
    if (audible && !exact) {
        mix->kernels->resample(&(tecs_resampling){tecs_filter_for(wish->step), track->fraction,
            wish->step, frames, channels, {mix->gathered[0], mix->gathered[1]},
            {mix->resampled[0], mix->resampled[1]}});
    }
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t channel = channels == 2 ? side : 0;
        sides[side] = exact ? mix->gathered[channel] + TECS_CENTRE : mix->resampled[channel];
    }
    track->fraction = (uint32_t)end;
}

static void advance_levels(tecs_track *track, uint32_t frames, uint32_t frequency)
{
    if (frames >= track->ramp_left) {
        track->levels = track->target;
        track->ramp_left = 0;
    } else {
        float part = (float)frames / (float)track->ramp_left;
        track->levels.left += (track->target.left - track->levels.left) * part;
        track->levels.right += (track->target.right - track->levels.right) * part;
        track->levels.cross += (track->target.cross - track->levels.cross) * part;
        track->ramp_left -= frames;
    }
    double each = track->fade_rate / frequency;
    track->fade += each * frames;
    double just_after = track->fade + each / 2;
    if (just_after <= 0 || just_after >= 1) {
        track->fade = just_after <= 0 ? 0 : 1;
        track->fade_rate = 0;
    }
}

/// Into each side of the bus, from each side of the source.
static void gains_of(const tecs_track *track, float gains[2][2])
{
    tecs_levels levels = track->levels;
    float fade = (float)track->fade;
    gains[0][0] = levels.left * fade * (1 - levels.cross);
    gains[0][1] = levels.left * fade * levels.cross;
    gains[1][0] = levels.right * fade * levels.cross;
    gains[1][1] = levels.right * fade * (1 - levels.cross);
}

static void add_to_bus(
    tecs_mix *mix, tecs_track *track, const wishes *wish, uint32_t at, uint32_t frames)
{
    const float *sides[2];
    float before[2][2];
    float after[2][2];
    produce(mix, track, wish, frames, sides);
    gains_of(track, before);
    advance_levels(track, frames, wish->frequency);
    gains_of(track, after);
    for (int to = 0; to < 2; to++) {
        for (int from = 0; from < 2; from++) {
            float slope = (after[to][from] - before[to][from]) / (float)frames;
            if (before[to][from] != 0 || slope != 0) {
                mix->kernels->accumulate(
                    mix->bus[to] + at, sides[from], before[to][from], slope, frames);
            }
        }
    }
    track->untouched = false;
}

static bool has_ended(const tecs_track *track, const wishes *wish)
{
    if (wish->fade_out == 0) {
        return track->untouched || is_silent(track->levels);
    }
    bool ran_out = track->head.padding >= LOOKAHEAD && track->head.cue == wish->cue;
    return ran_out || (wish->fade_out > 0 && track->fade == 0);
}

/// Stopping, pausing and seeking each wait for a ramp down to silence. Returns whether to play on.
static bool steer(tecs_track *track, const wishes *wish)
{
    if (wish->cue != track->head.cue && (track->untouched || is_silent(track->levels))) {
        tecs_playhead_cue(&track->head, wish->cue);
        silence(track);
        track->primed = false;
        track->untouched = tecs_cue_frame(wish->cue) == 0;
    }
    bool leaving = wish->paused || wish->fade_out == 0 || wish->cue != track->head.cue;
    aim(track, leaving ? (tecs_levels){.cross = track->target.cross} : wish->levels,
        wish->frequency);
    return !(leaving && is_silent(track->levels));
}

bool tecs_track_render(tecs_mix *mix, tecs_track *track, uint32_t frames, uint32_t frequency)
{
    wishes wish = read_wishes(track, frequency);
    follow_fade_out(track, wish.fade_out);
    for (uint32_t done = 0; done < frames && !has_ended(track, &wish) && steer(track, &wish);) {
        uint32_t count = prime(track, wish.loop) ? plan(track, &wish, frames - done) : 0;
        if (count == 0) {
            // A starved stream waits in silence, and comes back with a ramp.
            silence(track);
            return wish.fade_out < 0;
        }
        add_to_bus(mix, track, &wish, done, count);
        done += count;
    }
    uint32_t position = tecs_playhead_position(&track->head, track->primed ? LOOKAHEAD : 0);
    atomic_store(&track->told, track->head.cue - tecs_cue_frame(track->head.cue) + position);
    return !has_ended(track, &wish);
}
