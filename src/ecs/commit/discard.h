/// Dropping staged work that will not be published.
#ifndef TECS_ECS_COMMIT_DISCARD_H
#define TECS_ECS_COMMIT_DISCARD_H

#include "ecs/storage/store.h"

/// Undoes whatever either stage has not yet published, and frees the ids of its spawns.
void tecs_discard_staged(tecs_store *store);

/// Also gives keys back to the entities whose published rows hold them.
void tecs_discard_after_failure(tecs_store *store);

#endif
