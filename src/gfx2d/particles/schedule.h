/// Runs an emitter's schedule. It needs only the component, so it is the same with or without a
/// GPU.
#ifndef TECS_GFX2D_PARTICLES_SCHEDULE_H
#define TECS_GFX2D_PARTICLES_SCHEDULE_H

#include "gfx2d/particles/effect.h"

/// No count goes above this, so that two of them can be added.
#define TECS_MOST_BIRTHS 0x20000000U

/// What happens in one step.
typedef struct tecs_births {
    double dt;
    uint32_t first;  ///< The number of the first particle.
    uint32_t steady; ///< From the rate, spread over the step.
    uint32_t sudden; ///< From bursts, at its end.
} tecs_births;

/// A paused emitter gives zeroes.
tecs_births tecs_emitter_step(
    tecs_particle_emitter *emitter, const tecs_effect_desc *effect, double timestep);

#endif
