/// The world that Tecs's side of most cases works on.
#ifndef TECS_BENCH_ECS_SCENE_H
#define TECS_BENCH_ECS_SCENE_H

#include "tecs/ecs.h"
#include "workload.h"

TECS_COMPONENT(Position, TECS_FIELD(x), TECS_FIELD(y));
TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y));
TECS_COMPONENT(Health, TECS_FIELD(points), TECS_FIELD(limit));

typedef struct scene {
    workload work;
    tecs_world *world;
    tecs_query *movers;
    tecs_entity *ids;    ///< In spawn order.
    tecs_entity *picked; ///< In the workload's order.
    uint32_t threads;
    uint32_t runs;
    double sum;
    tecs_buffer snapshot;
} scene;

scene *scene_create(const workload *work);
scene *scene_create_populated(const workload *work);

// These take a scene, as steps of a `bench_side`.

void scene_replace_world(void *state);
/// Spawns every entity, one call each, and commits.
void scene_spawn(void *state);
/// Also fills `picked`.
void scene_populate(void *state);
void scene_despawn_all(void *state);
void scene_check_full(void *state);
void scene_check_empty(void *state);
void scene_destroy(void *state);

#endif
