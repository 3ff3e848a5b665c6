/// Changing many entities with one call. Batches always stage.
#ifndef TECS_ECS_BATCH_H
#define TECS_ECS_BATCH_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// A range callback that a batch runs at the barrier, before membership callbacks. It may be
/// called several times, for different rows.
typedef struct tecs_batch_callback {
    tecs_rows_fn run;
    void *user;
    tecs_release_fn release;
} tecs_batch_callback;

typedef struct tecs_batch_spawn_desc {
    uint32_t count;
    /// What each row starts with. Neither `EntityKey` nor a relationship without a target.
    const tecs_value *values;
    uint32_t value_count;
    tecs_batch_callback fill; ///< Optional. Later calls on the new ids apply after it.
    /// Ids to use, checked as `tecs_spawn_at` checks them. No state tag is then added.
    const tecs_entity *at;
} tecs_batch_spawn_desc;

/// Reserves all the ids or none, and writes them to `ids` if that is given. They accept changes
/// at once, but read as absent until the barrier. No `OnSpawn` is emitted. Without `ids` it is
/// faster, and may hold only their slots and pick the ids at the barrier.
TECS_API tecs_result tecs_batch_spawn(
    tecs_world *world, const tecs_batch_spawn_desc *desc, tecs_entity *ids);

/// The calls below act on the entities that `query` matches now, as the single calls would. One
/// that runs out of memory may have staged its change for some of them.
TECS_API tecs_result tecs_batch_set(tecs_world *world, tecs_query *query, tecs_value value);

/// Adds `component` where it is missing, then runs `writer` on the rows, after earlier writes to
/// them and before later ones. The rows' values of `component` are marked dirty.
TECS_API tecs_result tecs_batch_write(
    tecs_world *world, tecs_query *query, tecs_component component, tecs_batch_callback writer);

TECS_API tecs_result tecs_batch_remove(
    tecs_world *world, tecs_query *query, tecs_component component);

TECS_API tecs_result tecs_batch_despawn(tecs_world *world, tecs_query *query);

TECS_END_DECLARATIONS

#endif
