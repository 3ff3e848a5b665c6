/// Edit records, which hold any staged state of an entity that a queue cannot.
#ifndef TECS_ECS_STAGING_RECORD_H
#define TECS_ECS_STAGING_RECORD_H

#include "ecs/staging/transition.h"
#include "ecs/storage/store.h"

/// Takes the entity along `transition`, with `value` for the component that it sets.
tecs_result tecs_record_apply(
    tecs_store *store, tecs_entity entity, const tecs_transition *transition, tecs_value value);

/// The staged edge set for a column of the entity's staged shape, which starts as a copy of the
/// published one. Null on failure.
tecs_edge_set *tecs_record_own_edges(tecs_store *store, tecs_entity entity, uint32_t column);

#endif
