/// A load that is under way.
///
/// A reader, of the binary form or a binding's own, first describes the whole snapshot here, with
/// every value built. Only when that has been checked does the world change, in steps that need
/// no memory and so cannot fail halfway.
#ifndef TECS_ECS_SNAPSHOT_LOADING_H
#define TECS_ECS_SNAPSHOT_LOADING_H

#include "ecs/random_streams.h"
#include "ecs/storage/store.h"
#include "tecs/ecs/snapshot.h"

typedef TECS_ARRAY(const char *) tecs_name_list;

/// Cells to be copied into a column, at any alignment.
typedef struct tecs_loaded_column {
    const void *cells;
    uint32_t built; ///< How many of them are values to destroy if the load is refused.
} tecs_loaded_column;

typedef struct tecs_loaded_group {
    tecs_archetype *archetype;
    uint32_t count;
    uint32_t replaced_count;      ///< The archetype's rows before the load.
    const void *spawn_orders;     ///< 32 bits each.
    tecs_loaded_column columns[]; ///< As the archetype's, ids first.
} tecs_loaded_group;

typedef struct tecs_data_callback {
    const char *key;
    tecs_snapshot_data_fn run;
    void *user;
    tecs_release_fn release;
} tecs_data_callback;

/// A reader fills the first part. What it points to must last until the load ends, as `memory`
/// does.
struct tecs_loading {
    uint32_t version;
    bool exact;          ///< Every slot is either in a group or in `free_ids`.
    uint32_t slot_count; ///< If not exact, the highest id may raise it.
    uint32_t last_spawn_order;
    uint32_t fresh_generation; ///< The least for slots that are not listed.
    const void *free_ids;      ///< Oldest first.
    uint32_t free_count;
    uint32_t archetype_count;
    double accumulator;
    uint64_t steps;
    tecs_name_list components;
    tecs_name_list disabled_phases;
    tecs_name_list states;
    TECS_ARRAY(tecs_snapshot_data) data; ///< Without the random streams.
    bool has_random;
    uint32_t random_seed;
    TECS_ARRAY(tecs_saved_stream) streams;
    TECS_ARRAY(tecs_loaded_group *) groups;
    tecs_arena memory;

    tecs_world *world;
    bool open; ///< Observers may add data callbacks.
    uint32_t entity_count;
    uint64_t *used_slots;
    tecs_key_index keys;
    tecs_reverse_index reverse_index;
    TECS_ARRAY(tecs_data_callback) callbacks;
};

/// Call `tecs_loading_finish` even after a failure.
tecs_result tecs_loading_begin(tecs_loading *loading, tecs_world *world);

/// Adds a group whose columns are yet to be filled. Null on failure.
tecs_loaded_group *tecs_loading_add_group(
    tecs_loading *loading, tecs_archetype *archetype, uint32_t count);

/// Adds one entity, with copies of `values` and whatever they require. A `spawn_order` of 0 puts
/// it after those added before.
tecs_result tecs_loading_add_entity(tecs_loading *loading, tecs_entity entity, uint32_t spawn_order,
    const tecs_value *values, uint32_t count);

/// If `result`, the reader's, is a success, checks the snapshot and puts it into the world.
/// Either way it frees what the load holds. `prelude` may be null.
tecs_result tecs_loading_finish(
    tecs_loading *loading, tecs_result result, tecs_snapshot_prelude *prelude);

/// Checks ids, keys and edges, and takes all the memory that restoring needs.
tecs_result tecs_loading_prepare_entities(tecs_loading *loading);

/// Replaces the world's entities. A failure is a callback's, and leaves them replaced.
tecs_result tecs_loading_restore_entities(tecs_loading *loading);

#endif
