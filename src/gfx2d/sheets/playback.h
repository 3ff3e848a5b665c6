/// Where an animation stands at a given step.
///
/// An `Animation` records its time at one step of its world's clock, and its speed since. It is
/// written only when that speed changes, so its time now is a formula, which the GPU can work too.
#ifndef TECS_GFX2D_SHEETS_PLAYBACK_H
#define TECS_GFX2D_SHEETS_PLAYBACK_H

#include "gfx2d/sheets/store.h"
#include "tecs/gfx/animation.h"

typedef struct tecs_animation_clock {
    uint32_t steps; ///< The fixed steps in which the world had an animation.
    double timestep;
} tecs_animation_clock;

/// It stays at 0 unless animation is installed.
tecs_animation_clock tecs_animation_clock_of(const tecs_world *world);

/// Needs the sheets' lock. Null if there is no such sheet; a tag that it lacks plays all of it.
const tecs_tag *tecs_animation_tag(const tecs_animation *animation);

/// Seconds since the start, over all cycles. It is finite and at least 0, whatever was written.
double tecs_animation_elapsed(const tecs_animation *animation, tecs_animation_clock clock);

/// The cycles that are complete after `elapsed` seconds.
double tecs_cycles_done(const tecs_tag *tag, double elapsed);

/// Seconds into the current cycle.
double tecs_animation_time(
    const tecs_animation *animation, const tecs_tag *tag, tecs_animation_clock clock);

/// The phase at step n is `start + (gain * n >> 32)`, in wrapping arithmetic.
typedef struct tecs_phase_line {
    uint32_t start;
    uint32_t gain_low, gain_high;
} tecs_phase_line;

tecs_phase_line tecs_animation_line(
    const tecs_animation *animation, const tecs_tag *tag, tecs_animation_clock clock);
uint32_t tecs_phase_line_at(tecs_phase_line line, uint32_t step);

#endif
