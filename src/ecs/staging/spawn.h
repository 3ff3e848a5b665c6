/// What single and batch spawns share.
#ifndef TECS_ECS_STAGING_SPAWN_H
#define TECS_ECS_STAGING_SPAWN_H

#include "ecs/storage/store.h"

/// Ensures that `count` more spawn orders can be handed out.
tecs_result tecs_reserve_spawn_orders(tecs_store *store, uint32_t count);

/// A batch whose caller did not ask for its ids only holds slots, and takes the ids as it gets its
/// rows, which saves a pass over them. This makes all such batches take their ids now.
tecs_result tecs_batches_take_ids(tecs_store *store);

#endif
