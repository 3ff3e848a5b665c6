/// Despawning whole archetypes without visiting their entities twice.
///
/// When no entity needs anything done at the call, a batch despawn only lists its archetypes. If
/// nothing touches an entity before the barrier, that empties them in one pass. Anything that does
/// first turns the list into ordinary despawns.
#ifndef TECS_ECS_STAGING_WHOLESALE_H
#define TECS_ECS_STAGING_WHOLESALE_H

#include "ecs/storage/store.h"

/// Lists the query's archetypes, or returns false if their entities must be staged one by one.
/// The open stage has room for them all as ordinary despawns.
bool tecs_wholesale_try(tecs_store *store, tecs_query *query);

void tecs_wholesale_itemise_listed(tecs_store *store);

/// Turns whatever is listed into ordinary despawns.
static inline void tecs_wholesale_itemise(tecs_store *store)
{
    if (store->wholesale.count > 0) {
        tecs_wholesale_itemise_listed(store);
    }
}

/// Empties the listed archetypes, as a barrier begins.
void tecs_wholesale_publish(tecs_store *store);

#endif
