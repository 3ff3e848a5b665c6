/// Dropping every entity at once.
#ifndef TECS_ECS_STORAGE_CLEAR_H
#define TECS_ECS_STORAGE_CLEAR_H

#include "ecs/storage/store.h"

/// Under a hold, drops staged work, rows, edges, keys and entity observers, but leaves the entity
/// index for the caller to replace. It finishes even if a callback fails, and returns that failure.
tecs_result tecs_store_clear_rows(tecs_store *store);

/// Once the index is whole again, tells observers of the archetypes that the clearing emptied.
/// After a failure, given as `result`, it tells no more of them.
tecs_result tecs_store_notify_cleared(tecs_store *store, tecs_result result);

#endif
