#include "gfx2d/particles/swarm.h"

#include "base/compiler.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"

#include <string.h>

static const double slack = 1e-6;

static void kill_particles(tecs_swarm *swarm)
{
    swarm->time = 0.0;
    swarm->expiry = 0.0;
    swarm->step_count = 0;
    swarm->cohorts.count = 0;
    swarm->held = 0;
    swarm->place.cursor = 0;
    swarm->place.filled = 0;
}

void tecs_swarm_follow(tecs_swarm *swarm, const tecs_particle_emitter *emitter)
{
    if (emitter->progress.clears != swarm->emitter.progress.clears) {
        kill_particles(swarm);
    }
    swarm->emitter = *emitter;
}

void tecs_swarm_follow_entity(tecs_swarm *swarm, const tecs_world *world, float z)
{
    const tecs_parallax *parallax = TECS_GET(world, swarm->entity, tecs_parallax);
    const tecs_clip *clip = TECS_GET(world, swarm->entity, tecs_clip);
    swarm->z = z;
    swarm->parallax = parallax != NULL ? *parallax : (tecs_parallax){1.0F, 1.0F};
    swarm->clip = clip != NULL ? clip->index : 0;
    swarm->is_hidden = TECS_HAS(world, swarm->entity, tecs_disabled);
}

bool tecs_swarm_is_empty(const tecs_swarm *swarm)
{
    return swarm->expiry == 0.0;
}

static void release_expired(tecs_swarm *swarm)
{
    uint32_t expired = 0;
    while (expired < swarm->cohorts.count &&
        swarm->cohorts.items[expired].expiry <= swarm->time + slack) {
        swarm->held -= swarm->cohorts.items[expired++].count;
    }
    if (expired > 0) {
        swarm->cohorts.count -= expired;
        memmove(swarm->cohorts.items, swarm->cohorts.items + expired,
            swarm->cohorts.count * sizeof *swarm->cohorts.items);
    }
}

/// Cuts the births down to the free slots.
static bool drop_excess(tecs_swarm *swarm, tecs_births *births)
{
    release_expired(swarm);
    uint32_t room = swarm->capacity - swarm->held;
    births->steady = TECS_MIN(births->steady, room);
    births->sudden = TECS_MIN(births->sudden, room - births->steady);
    tecs_cohort cohort = {
        swarm->time + swarm->effect->initial.lifetime.max, births->steady + births->sudden};
    if (cohort.count > 0 && !tecs_array_push(&swarm->cohorts, cohort)) {
        return false;
    }
    swarm->held += cohort.count;
    return true;
}

/// Steps beyond a frame's limit join its last, so that no time and no burst is lost.
static void queue_step(tecs_swarm *swarm, const tecs_swarm_step *step)
{
    if (swarm->step_count < TECS_PARTICLE_STEPS) {
        swarm->steps[swarm->step_count++] = *step;
        return;
    }
    tecs_swarm_step *last = &swarm->steps[TECS_PARTICLE_STEPS - 1];
    last->births.dt += step->births.dt;
    last->births.steady = TECS_MIN(last->births.steady + step->births.steady, TECS_MOST_BIRTHS);
    last->births.sudden = TECS_MIN(last->births.sudden + step->births.sudden, TECS_MOST_BIRTHS);
    last->to = step->to;
    last->velocity = step->velocity;
}

bool tecs_swarm_step_to(tecs_swarm *swarm, tecs_births births, tecs_pose2d pose, double timestep)
{
    tecs_pose2d from = swarm->pose;
    swarm->pose = pose;
    swarm->last_dt = births.dt;
    swarm->time += births.dt;
    if (swarm->expiry <= swarm->time + slack) {
        kill_particles(swarm);
    }
    if (!swarm->has_slots) {
        return true;
    }
    if (swarm->effect->overflow == TECS_PARTICLES_DROP && !drop_excess(swarm, &births)) {
        return false;
    }
    bool has_births = births.steady + births.sudden > 0;
    if (has_births) {
        swarm->expiry = swarm->time + swarm->effect->initial.lifetime.max;
    }
    if (has_births || (births.dt > 0.0 && !tecs_swarm_is_empty(swarm))) {
        tecs_swarm_step step = {.births = births};
        if (swarm->effect->spawn.space == TECS_PARTICLES_WORLD) {
            step.from = from;
            step.to = pose;
            step.velocity = (tecs_point){
                (pose.x - from.x) / (float)timestep, (pose.y - from.y) / (float)timestep};
        }
        queue_step(swarm, &step);
    }
    return true;
}
