/// Calls that are kept to be made later, in order.
///
/// Staging keeps only an entity's final state, which is wrong when a callback has to see a state
/// in between. Calls on such an entity wait here until the barrier has run that callback.
#ifndef TECS_ECS_STAGING_COMMAND_LOG_H
#define TECS_ECS_STAGING_COMMAND_LOG_H

#include "ecs/staging/stage.h"

typedef enum tecs_command_kind {
    TECS_COMMAND_SET,
    TECS_COMMAND_REMOVE,
    TECS_COMMAND_WRITE,
    TECS_COMMAND_DESPAWN, ///< Only from a parallel query.
} tecs_command_kind;

typedef struct tecs_command tecs_command;

struct tecs_command {
    tecs_command_kind kind;
    bool from_callback; ///< Made during the barrier, so it counts towards the limit on waves.
    tecs_entity entity;
    tecs_value value;
    tecs_writer *writer;
    tecs_command *next;
    tecs_command *previous_for_entity;
};

/// Zeroed is empty.
typedef struct tecs_command_log {
    tecs_command *first;
    tecs_command *last;
    tecs_map latest_by_entity; ///< Kept only for the store's own log.
    tecs_arena arena;
} tecs_command_log;

/// Appends a copy of `model` and of its resolved value. Null on failure.
tecs_command *tecs_command_log_append(tecs_command_log *log, const tecs_command *model);

/// Drops the commands and keeps the memory.
void tecs_command_log_clear(tecs_command_log *log);
void tecs_command_log_free(tecs_command_log *log);

/// Logs a call on an entity that must wait.
tecs_result tecs_defer(tecs_store *store, tecs_command command);

/// The last waiting command on this entity and component type, or null.
const tecs_command *tecs_deferred_latest(
    const tecs_store *store, tecs_entity entity, uint32_t component_id);

/// Stages the commands whose entities need wait no longer. Sets `*progressed` if one of those was
/// made before the barrier began.
tecs_result tecs_deferred_replay(tecs_store *store, bool *progressed);

void tecs_deferred_discard(tecs_store *store);

#endif
