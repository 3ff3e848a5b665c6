#include "gfx2d/particles/schedule.h"

#include "gfx2d/amount.h"

#include <math.h>

/// Steps that sum to a whole number of seconds or particles may fall short of it by this.
static const double slack = 1e-6;

enum {
    LIFETIME_SAMPLES = 16
};

static bool loops(const tecs_effect_schedule *schedule)
{
    return schedule->looping && schedule->duration > 0.0;
}

/// How long the rate has run by `time`.
static double time_emitting(const tecs_effect_schedule *schedule, double time)
{
    double running = fmax(time - schedule->delay, 0.0);
    return schedule->duration > 0.0 && !schedule->looping ? fmin(running, schedule->duration)
                                                          : running;
}

/// The particles of all bursts before `time`.
static double burst_total(const tecs_effect_schedule *schedule, double time)
{
    double total = 0.0;
    for (uint32_t index = 0; index < TECS_MAX_BURSTS; index++) {
        double since = time - schedule->delay - schedule->bursts[index].time - slack;
        if (since > 0.0) {
            double times = loops(schedule) ? ceil(since / schedule->duration) : 1.0;
            total += times * schedule->bursts[index].count;
        }
    }
    return total;
}

static double steady_between(const tecs_particle_emitter *emitter,
    const tecs_effect_schedule *schedule, double from, double to)
{
    return schedule->rate * tecs_usable_amount(emitter->rate_scale) *
        (time_emitting(schedule, to) - time_emitting(schedule, from));
}

static uint32_t count_of(double amount)
{
    return (uint32_t)fmin(fmax(amount, 0.0), TECS_MOST_BIRTHS);
}

/// The share of particles that are still alive at an age.
static double surviving(tecs_range lifetime, double age)
{
    if (age >= lifetime.max - slack) {
        return 0.0;
    }
    return age <= lifetime.min ? 1.0 : (lifetime.max - age) / (lifetime.max - lifetime.min);
}

static void emit(
    tecs_particle_emitter *emitter, const tecs_effect_desc *effect, tecs_births *births)
{
    tecs_emitter_progress *progress = &emitter->progress;
    const tecs_effect_schedule *schedule = &effect->schedule;
    if (progress->since_stop > 0.0) {
        progress->emitted_for = fmin(
            progress->emitted_for, fmax(effect->initial.lifetime.max - progress->since_stop, 0.0));
        progress->since_stop = 0.0;
    }
    double from = tecs_usable_amount(progress->time);
    double to = from + births->dt;
    double owed = tecs_usable_amount(progress->carry) + steady_between(emitter, schedule, from, to);
    births->steady = count_of(owed + slack);
    births->sudden =
        count_of(burst_total(schedule, to) - burst_total(schedule, from) + progress->next_burst);
    progress->carry = fmin(fmax(owed - births->steady, 0.0), 1.0);
    progress->time = to;
    progress->emitted_for += births->dt;
    progress->emitted += births->steady + births->sudden;
    if (progress->next_burst > 0) {
        double left = surviving(effect->initial.lifetime, progress->since_burst);
        progress->last_burst = count_of(progress->last_burst * left + progress->next_burst);
        progress->since_burst = 0.0;
    }
    if (births->steady + births->sudden > 0) {
        progress->alive_for = effect->initial.lifetime.max;
    }
}

tecs_births tecs_emitter_step(
    tecs_particle_emitter *emitter, const tecs_effect_desc *effect, double timestep)
{
    tecs_emitter_progress *progress = &emitter->progress;
    tecs_births births = {.first = progress->emitted};
    if (emitter->state == TECS_EMITTER_PAUSED) {
        return births;
    }
    births.dt = timestep * tecs_usable_amount(emitter->time_scale);
    double alive_for = progress->alive_for - births.dt;
    progress->alive_for = alive_for > slack ? alive_for : 0.0;
    progress->since_burst += births.dt;
    if (emitter->state == TECS_EMITTER_PLAYING) {
        emit(emitter, effect, &births);
    } else {
        progress->since_stop += births.dt;
    }
    progress->next_burst = 0;
    return births;
}

static bool has_more(const tecs_effect_schedule *schedule, double time)
{
    double horizon = schedule->delay + schedule->duration + 1.0;
    for (uint32_t index = 0; index < TECS_MAX_BURSTS; index++) {
        horizon += schedule->bursts[index].time;
    }
    horizon += time;
    return burst_total(schedule, horizon) > burst_total(schedule, time) ||
        (schedule->rate > 0.0 &&
            time_emitting(schedule, horizon) > time_emitting(schedule, time) + slack);
}

bool tecs_emitter_finished(const tecs_particle_emitter *emitter)
{
    const tecs_effect_desc *effect = emitter != NULL ? tecs_effect_describe(emitter->effect) : NULL;
    if (effect == NULL) {
        return true;
    }
    const tecs_emitter_progress *progress = &emitter->progress;
    bool will_emit = emitter->state != TECS_EMITTER_STOPPED &&
        (progress->next_burst > 0 || has_more(&effect->schedule, progress->time));
    return !will_emit && !(progress->alive_for > 0.0);
}

/// The particles of the schedule that would be alive if each lived for `lifetime`.
static double scheduled_alive(
    const tecs_particle_emitter *emitter, const tecs_effect_schedule *schedule, double lifetime)
{
    const tecs_emitter_progress *progress = &emitter->progress;
    double to = tecs_usable_amount(progress->time);
    double from = to - fmax(fmin(lifetime - progress->since_stop, progress->emitted_for), 0.0);
    return steady_between(emitter, schedule, from, to) + burst_total(schedule, to) -
        burst_total(schedule, from);
}

uint32_t tecs_emitter_estimated_count(const tecs_particle_emitter *emitter)
{
    const tecs_effect_desc *effect = emitter != NULL ? tecs_effect_describe(emitter->effect) : NULL;
    if (effect == NULL || !(emitter->progress.alive_for > 0.0)) {
        return 0;
    }
    tecs_range lifetime = effect->initial.lifetime;
    double count =
        emitter->progress.last_burst * surviving(lifetime, emitter->progress.since_burst);
    for (uint32_t index = 0; index < LIFETIME_SAMPLES; index++) {
        double sample =
            lifetime.min + (index + 0.5) / LIFETIME_SAMPLES * (lifetime.max - lifetime.min);
        count += scheduled_alive(emitter, &effect->schedule, sample) / LIFETIME_SAMPLES;
    }
    return count_of(fmin(round(count), effect->capacity));
}
