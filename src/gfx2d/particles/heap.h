/// The one GPU buffer that holds every swarm, and where each lies in it.
#ifndef TECS_GFX2D_PARTICLES_HEAP_H
#define TECS_GFX2D_PARTICLES_HEAP_H

#include "gfx2d/particles/swarm.h"
#include "gpu/staging.h"

/// Both in vectors.
typedef struct tecs_heap_span {
    uint32_t address, size;
} tecs_heap_span;

typedef struct tecs_heap_move {
    tecs_heap_span from;
    uint32_t to;
} tecs_heap_move;

/// Zeroed is empty.
typedef struct tecs_particle_heap {
    tecs_gpu_buffer buffer;
    uint64_t stamp;                   ///< The `owner` of the places in that buffer.
    tecs_gpu_buffer outgrown;         ///< The one before, until its slots are copied.
    TECS_ARRAY(tecs_heap_move) moves; ///< Those copies.
    TECS_ARRAY(tecs_heap_span) spans; ///< Scratch: what is taken, in order.
} tecs_particle_heap;

/// Gives a place to each swarm that has particles and none, and stages its effect there.
tecs_result tecs_particle_heap_place(
    tecs_particle_heap *heap, tecs_swarm_list swarms, tecs_staging *staging);

/// Records the copies that keep particles alive when the buffer has been replaced.
void tecs_particle_heap_move(
    tecs_particle_heap *heap, SDL_GPUDevice *device, SDL_GPUCommandBuffer *commands);

/// Takes every place away, and with them the particles.
void tecs_particle_heap_forget(tecs_particle_heap *heap);

void tecs_particle_heap_free(tecs_particle_heap *heap, SDL_GPUDevice *device);

#endif
