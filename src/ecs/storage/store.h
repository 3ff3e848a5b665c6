/// Everything a world knows about its entities, published and staged.
#ifndef TECS_ECS_STORAGE_STORE_H
#define TECS_ECS_STORAGE_STORE_H

#include "base/pool.h"
#include "ecs/query/query.h"
#include "ecs/relations/keys.h"
#include "ecs/relations/reverse_index.h"
#include "ecs/staging/command_log.h"
#include "ecs/staging/stage.h"
#include "ecs/storage/archetype.h"
#include "ecs/storage/entity_index.h"

#define TECS_COLUMN_POOLS 16U

typedef struct tecs_parallel tecs_parallel;

typedef TECS_ARRAY(tecs_archetype *) tecs_archetype_list;

struct tecs_store {
    tecs_entity_index index;
    tecs_archetype_list archetypes; ///< By id; null at 0 and where one was deleted.
    tecs_map archetypes_by_hash;
    tecs_archetype_list announced;
    tecs_pool pool; ///< For small things other than columns.
    tecs_pool column_pools[TECS_COLUMN_POOLS];

    uint64_t write_counter;
    uint64_t clean_counter;    ///< Its value when dirty marks were last cleared.
    tecs_archetype_list dirty; ///< Has room for every announced archetype.
    uint64_t audit_counter;    ///< Its value when the audited system's turn began.

    /// Callbacks stage into one while the barrier publishes the other.
    tecs_stage stages[2];
    tecs_stage *open;
    tecs_command_log deferred;
    tecs_archetype_list wholesale; ///< Despawning whole. Has room for every announced archetype.
    /// That of the latest spawn, for as long as another like it needs only its bytes copied.
    tecs_shape *recent_shape;
    tecs_map shapes;
    TECS_ARRAY(tecs_value) arguments; ///< Those of the spawn under way, resolved.
    uint32_t state_tag;

    tecs_query_list queries;
    uint32_t listener_count; ///< Of membership callbacks, over all queries and archetypes.
    uint64_t activation_count;
    tecs_key_index keys;
    tecs_reverse_index reverse_index;
    tecs_parallel *parallel;

    uint64_t barrier_count; ///< Finished ones.
    uint32_t epoch;
    /// While above 0, rows must stay as they are: a commit waits until the last hold ends.
    uint32_t holds;
    bool commit_wanted;
    bool publishing;
    bool loading;
    bool in_parallel;
    /// Changes to single entities must take the long way: in parallel, or with `wholesale` in use.
    bool detour;
    bool entities_observed; ///< Some entity has had an observer since the last clearing.
    bool keeps_observers;   ///< The load under way leaves them to the entities that come back.
    bool spawns_observed;
    bool despawns_observed;

    tecs_arena scratch; ///< For the barrier, which resets it.
    void *spare;
    size_t spare_size;
    TECS_ARRAY(tecs_registry *) registries; ///< Retained.
};

/// The store is the first member of its world.
static inline tecs_world *tecs_store_world(const tecs_store *store)
{
    return (tecs_world *)store;
}

static inline tecs_store *tecs_world_store(const tecs_world *world)
{
    return (tecs_store *)world;
}

static inline bool tecs_store_has_staged_work(const tecs_store *store)
{
    return !tecs_stage_is_empty(store->open) || store->deferred.first != NULL ||
        store->reverse_index.suspects.count > 0 || store->wholesale.count > 0;
}

tecs_result tecs_store_create(tecs_store *store, uint32_t max_entities);
void tecs_store_destroy(tecs_store *store);

/// Keeps the type's definition alive for as long as the store.
tecs_result tecs_store_use_type(tecs_store *store, const tecs_component_type *type);
tecs_result tecs_store_use_registry(tecs_store *store, tecs_registry *registry);

/// Cache-aligned memory that lasts until the next call. Null with the error set on failure.
void *tecs_store_spare(tecs_store *store, size_t size);

/// Fails, naming `action`, for a null world or inside a parallel query.
tecs_result tecs_store_check_open(const tecs_store *store, const char *action);

/// Also fails while rows must stay as they are.
tecs_result tecs_store_check_idle(const tecs_store *store, const char *action);

/// Tells the key and reverse indexes of a resolved value that `entity` is about to get. A key
/// gives a `*claim`, to pass to `tecs_keys_settle` once the value is staged or refused.
tecs_result tecs_register_value(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_key_claim **claim);

void tecs_store_hold(tecs_store *store);

/// Ends a hold, and after the last one runs the commit that was asked for meanwhile.
/// `result` is that of the work done under the hold, and wins if it is a failure.
tecs_result tecs_store_end_hold(tecs_store *store, tecs_result result);

#endif
