/// What a world keeps between snapshots: its handlers, and the prelude of its latest load.
#ifndef TECS_ECS_SNAPSHOT_HANDLERS_H
#define TECS_ECS_SNAPSHOT_HANDLERS_H

#include "base/arena.h"
#include "base/array.h"
#include "tecs/ecs/snapshot.h"

typedef struct tecs_snapshot_state {
    TECS_ARRAY(tecs_snapshot_handler) handlers;
    tecs_arena prelude_memory;
    bool saving;
    bool loading;
    /// These tell a binding whether an event that a script kept is of the one under way.
    uint64_t saves_begun;
    uint64_t loads_begun;
} tecs_snapshot_state;

/// Made on first use. Null on failure.
tecs_snapshot_state *tecs_snapshot_state_of(tecs_world *world);

void tecs_snapshot_state_free(tecs_snapshot_state *state);

/// Refuses an empty or reserved key.
tecs_result tecs_snapshot_check_key(const char *key);

#endif
