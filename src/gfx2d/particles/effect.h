/// The process's particle effects, and the descriptions of their parts.
#ifndef TECS_GFX2D_PARTICLES_EFFECT_H
#define TECS_GFX2D_PARTICLES_EFFECT_H

#include "tecs/gfx/particles.h"

/// Every field of an effect but its curve, gradient and sprite.
extern const tecs_struct tecs_effect_layout;
extern const tecs_struct tecs_burst_layout;
extern const tecs_struct tecs_range_layout;
extern const tecs_struct tecs_color_layout;

#endif
