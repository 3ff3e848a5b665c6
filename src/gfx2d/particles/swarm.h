/// The particles of one emitter, as far as the CPU knows them: the steps that the GPU has to take.
///
/// A swarm outlives its emitter until the last particle has expired. None of it is saved.
#ifndef TECS_GFX2D_PARTICLES_SWARM_H
#define TECS_GFX2D_PARTICLES_SWARM_H

#include "base/array.h"
#include "gfx2d/particles/layout.h"
#include "gfx2d/particles/schedule.h"
#include "tecs/gfx/pose.h"

typedef struct tecs_swarm_step {
    tecs_births births;
    tecs_pose2d from, to; ///< Of the emitter.
    tecs_point velocity;
} tecs_swarm_step;

/// Particles that were born in one step, and when their slots are free again.
typedef struct tecs_cohort {
    double expiry;
    uint32_t count;
} tecs_cohort;

/// What the renderer keeps of a swarm. Its slots are a ring.
typedef struct tecs_swarm_place {
    uint64_t owner;   ///< The buffer in which `address` counts, or 0.
    uint32_t address; ///< In vectors.
    uint32_t cursor;  ///< The next slot to be born into.
    uint32_t filled;  ///< Slots from here on hold nothing yet.
} tecs_swarm_place;

typedef struct tecs_swarm {
    tecs_entity entity; ///< 0 once there is no emitter.
    const tecs_effect_desc *effect;
    tecs_particle_emitter emitter; ///< As it was last seen.
    tecs_pose2d pose;
    float z;
    tecs_parallax parallax;
    uint32_t clip; ///< Of the entity. Unless it is 0, it replaces the effect's.
    uint32_t spawn_order;
    uint32_t capacity;
    bool has_slots;
    bool is_seen; ///< In this step.
    bool is_hidden;
    double last_dt;

    double time;
    double expiry; ///< Of the youngest particle; 0 if there is none.
    tecs_swarm_step steps[TECS_PARTICLE_STEPS];
    uint32_t step_count;
    /// Only for effects that drop: the live cohorts, oldest first, and their sum.
    TECS_ARRAY(tecs_cohort) cohorts;
    uint32_t held;
    tecs_swarm_place place;
} tecs_swarm;

/// Copies the emitter, and clears if that has been cleared.
void tecs_swarm_follow(tecs_swarm *swarm, const tecs_particle_emitter *emitter);

/// Copies what the other components of its entity say about drawing, so that it outlasts them.
void tecs_swarm_follow_entity(tecs_swarm *swarm, const tecs_world *world, float z);

/// Records a step that ends with the emitter at `pose`. False if memory ran out.
bool tecs_swarm_step_to(tecs_swarm *swarm, tecs_births births, tecs_pose2d pose, double timestep);

bool tecs_swarm_is_empty(const tecs_swarm *swarm);

typedef struct tecs_swarm_list {
    tecs_swarm **items; ///< Oldest first.
    uint32_t count;
    uint32_t first_capacity; ///< The slots to reserve at first.
} tecs_swarm_list;

/// It is empty unless particles are installed, and lasts until the world next changes.
tecs_swarm_list tecs_swarms_of(const tecs_world *world);

/// Adds the system, and leaves the options for `tecs_particles_install` to choose.
tecs_result tecs_swarms_install(tecs_world *world);

#endif
