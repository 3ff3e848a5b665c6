#include "gfx2d/sheets/playback.h"

#include "gfx2d/amount.h"

#include <math.h>

const tecs_tag *tecs_animation_tag(const tecs_animation *animation)
{
    const tecs_sheet_record *record = tecs_sheets_get(animation->sheet);
    if (record == NULL) {
        return NULL;
    }
    const tecs_tag *tag = tecs_contents_tag(record->contents, animation->tag);
    return tag != NULL ? tag : &record->contents->whole;
}

/// A value that was copied from an older world may have its base in this one's future.
static double speed_of(const tecs_animation *animation, tecs_animation_clock clock)
{
    return animation->base_step <= clock.steps ? tecs_usable_amount(animation->base_speed) : 0.0;
}

double tecs_animation_elapsed(const tecs_animation *animation, tecs_animation_clock clock)
{
    double steps = (double)clock.steps - animation->base_step;
    return tecs_usable_amount(animation->base_time) +
        steps * clock.timestep * speed_of(animation, clock);
}

double tecs_cycles_done(const tecs_tag *tag, double elapsed)
{
    // Twice the slack of a phase, so that a one-shot has stopped before its phase could wrap.
    return floor(elapsed / tag->cycle + 2.0 * TECS_CYCLE_SLACK);
}

static bool has_ended(const tecs_animation *animation, const tecs_tag *tag, double elapsed)
{
    return !animation->base_loop && tecs_cycles_done(tag, elapsed) >= 1.0;
}

double tecs_animation_time(
    const tecs_animation *animation, const tecs_tag *tag, tecs_animation_clock clock)
{
    double elapsed = tecs_animation_elapsed(animation, clock);
    if (has_ended(animation, tag, elapsed)) {
        return tag->cycle;
    }
    double time = fmod(elapsed, tag->cycle);
    return time / tag->cycle + TECS_CYCLE_SLACK < 1.0 ? time : 0.0;
}

tecs_phase_line tecs_animation_line(
    const tecs_animation *animation, const tecs_tag *tag, tecs_animation_clock clock)
{
    if (has_ended(animation, tag, tecs_animation_elapsed(animation, clock))) {
        return (tecs_phase_line){.start = UINT32_MAX};
    }
    double cycles = clock.timestep * speed_of(animation, clock) / tag->cycle;
    uint64_t gain = (uint64_t)((cycles - floor(cycles)) * TECS_PHASE_UNITS * TECS_PHASE_UNITS);
    tecs_phase_line line = {.gain_low = (uint32_t)gain, .gain_high = (uint32_t)(gain >> 32)};
    line.start = tecs_phase_of_time(tag, tecs_usable_amount(animation->base_time)) -
        tecs_phase_line_at(line, animation->base_step);
    return line;
}

uint32_t tecs_phase_line_at(tecs_phase_line line, uint32_t step)
{
    return line.start + line.gain_high * step + (uint32_t)((uint64_t)line.gain_low * step >> 32);
}
