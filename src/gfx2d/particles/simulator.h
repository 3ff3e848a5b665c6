/// Runs a world's swarms on the GPU, and feeds their slots to the 2D domain.
#ifndef TECS_GFX2D_PARTICLES_SIMULATOR_H
#define TECS_GFX2D_PARTICLES_SIMULATOR_H

#include "gfx2d/feeder.h"

extern const tecs_feeder tecs_particle_feeder;

#endif
