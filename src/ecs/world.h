/// The inside of a world.
#ifndef TECS_ECS_INTERNAL_WORLD_H
#define TECS_ECS_INTERNAL_WORLD_H

#include "ecs/storage/store.h"
#include "tecs/ecs/event.h"
#include "tecs/ecs/world.h"

typedef struct tecs_schedule tecs_schedule;
typedef struct tecs_resources tecs_resources;

struct tecs_world {
    tecs_store store;
    tecs_world_desc options;
    tecs_bus *bus;
    tecs_schedule *schedule;
    tecs_resources *resources;
    struct tecs_snapshot_state *snapshots;
    /// Dispatches, emits, barriers and walks under way. The world cannot be destroyed under them.
    uint32_t busy;
    uint32_t dispatch_depth;      ///< Startups, updates, phase runs and shutdowns under way.
    struct tecs_task *dispatcher; ///< The task, if any, that the innermost of those runs in.
    bool belongs_to_app;          ///< Only its application may destroy it.
};

#endif
