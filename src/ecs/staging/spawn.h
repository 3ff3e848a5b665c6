/// What single and batch spawns share.
#ifndef TECS_ECS_STAGING_SPAWN_H
#define TECS_ECS_STAGING_SPAWN_H

#include "ecs/storage/store.h"

/// Ensures that `count` more spawn orders can be handed out.
tecs_result tecs_reserve_spawn_orders(tecs_store *store, uint32_t count);

#endif
