/// Loading a snapshot of the same run of a game, in which an id still means the same entity.
#ifndef TECS_ECS_SNAPSHOT_RESUME_H
#define TECS_ECS_SNAPSHOT_RESUME_H

#include "tecs/ecs/snapshot.h"

/// As `tecs_snapshot_load`, but an entity that is alive before and after keeps its observers.
tecs_result tecs_snapshot_resume(tecs_world *world, const void *bytes, size_t size);

#endif
