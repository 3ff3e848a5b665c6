/// Saving a world, loading it back, and hashing it.
///
/// A snapshot holds ids, components by name, edges, the state stack, the fixed clock, disabled
/// phases, random streams and keyed data. It holds no resources, systems, queries or observers.
/// An unfiltered one is exact: after a load, the same calls give the same ids, order and hash.
#ifndef TECS_ECS_SNAPSHOT_H
#define TECS_ECS_SNAPSHOT_H

#include "tecs/buffer.h"
#include "tecs/ecs/event.h"
#include "tecs/ecs/query.h"

TECS_BEGIN_DECLARATIONS

/// The format that this release writes. It reads every earlier one too.
#define TECS_SNAPSHOT_VERSION 1U

/// Bytes stored under a key. "tecs.random" and keys that start with "__tecs." are reserved.
typedef struct tecs_snapshot_data {
    const char *key;
    const void *bytes;
    size_t size;
    bool lua_value; ///< The bytes encode a Lua value; otherwise Lua sees them as a string.
} tecs_snapshot_data;

typedef struct tecs_save_desc {
    const tecs_query_desc *filter; ///< Saves only the entities that it matches.
    /// With `filter_layers`, bit n allows `Transform2D` layer n. Entities without one pass.
    uint32_t layers;
    bool filter_layers;
    const tecs_snapshot_data *data;
    uint32_t data_count;
} tecs_save_desc;

/// Commits, then replaces the contents of `out` with a snapshot. `desc` may be null.
TECS_API tecs_result tecs_snapshot_save(
    tecs_world *world, const tecs_save_desc *desc, tecs_buffer *out);

/// Saves to a file. A crash or a full disk leaves the earlier file whole.
TECS_API tecs_result tecs_snapshot_save_file(
    tecs_world *world, const tecs_save_desc *desc, const char *path);

/// Commits, then gives a digest of what an unfiltered snapshot would hold.
TECS_API tecs_result tecs_world_hash(tecs_world *world, uint64_t *hash);

typedef struct tecs_snapshot_prelude {
    uint32_t version;
    uint32_t next_entity_id; ///< The lowest slot that the saved world had never used.
    uint32_t entity_count;
    uint32_t archetype_count;
    uint32_t component_count;
    const char *const *components; ///< Their names, valid until the world's next load.
} tecs_snapshot_prelude;

/// Replaces the world's entities with the snapshot's. A snapshot that is damaged or does not fit
/// the world is refused before anything changes. `prelude` may be null.
TECS_API tecs_result tecs_snapshot_load(
    tecs_world *world, const void *bytes, size_t size, tecs_snapshot_prelude *prelude);

TECS_API tecs_result tecs_snapshot_load_file(
    tecs_world *world, const char *path, tecs_snapshot_prelude *prelude);

typedef tecs_result (*tecs_snapshot_data_fn)(
    tecs_world *world, const tecs_snapshot_data *data, void *user);

/// Saves and restores state that lives outside entities. Every callback is optional.
typedef struct tecs_snapshot_handler {
    const char *name; ///< Unique; the key of its data.
    /// Appends the data. If it appends nothing, the key is not saved.
    tecs_result (*save)(tecs_world *world, tecs_buffer *out, void *user);
    tecs_snapshot_data_fn validate; ///< Runs before the world changes, and may refuse the load.
    tecs_snapshot_data_fn load;     ///< Runs only if the key was saved.
    tecs_result (*finish)(tecs_world *world, const tecs_snapshot_prelude *prelude, void *user);
    bool lua_value; ///< What `save` appends encodes a Lua value.
    void *user;
    tecs_release_fn release;
} tecs_snapshot_handler;

TECS_API tecs_result tecs_snapshot_add_handler(
    tecs_world *world, const tecs_snapshot_handler *handler);

/// A save or a load that is under way, which observers of the events below may add to.
typedef struct tecs_saving tecs_saving;
typedef struct tecs_loading tecs_loading;

/// Copies the data into the snapshot.
TECS_API tecs_result tecs_saving_add_data(tecs_saving *saving, const tecs_snapshot_data *data);

/// Leaves out every entity that has `component`.
TECS_API tecs_result tecs_saving_exclude(tecs_saving *saving, tecs_component component);

/// Calls `run` in this load if `key` was saved. Several calls for one key run in order.
TECS_API tecs_result tecs_loading_on_data(tecs_loading *loading, const char *key,
    tecs_snapshot_data_fn run, void *user, tecs_release_fn release);

typedef struct tecs_save_event {
    tecs_saving *saving;
} tecs_save_event;

typedef struct tecs_load_start_event {
    tecs_loading *loading;
} tecs_load_start_event;

typedef struct tecs_load_finish_event {
    const tecs_snapshot_prelude *prelude;
} tecs_load_finish_event;

/// These go to address 0. "OnSnapshotSave" comes before entities are chosen, for a hash too.
#define TECS_ON_SNAPSHOT_SAVE tecs_event_from_id(8)
/// "StartSnapshotLoad" comes once entities are restored, before any keyed data.
#define TECS_ON_SNAPSHOT_LOAD_START tecs_event_from_id(9)
/// "FinishSnapshotLoad" comes after the data, before the handlers' `finish` and the last barrier.
#define TECS_ON_SNAPSHOT_LOAD_FINISH tecs_event_from_id(10)

TECS_END_DECLARATIONS

#endif
