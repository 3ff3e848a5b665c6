/// Creating worlds, and the barrier that publishes their staged work.
#ifndef TECS_ECS_WORLD_H
#define TECS_ECS_WORLD_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// What happens to fixed steps that an update has no room for.
typedef enum tecs_fixed_overload {
    TECS_OVERLOAD_DROP,
    TECS_OVERLOAD_ACCUMULATE,
} tecs_fixed_overload;

/// Zero means the default.
typedef struct tecs_world_desc {
    double timestep;          ///< Seconds a fixed step; 1/60.
    uint32_t fixed_max_steps; ///< Fixed steps an update; 10.
    tecs_fixed_overload fixed_overload;
    uint32_t max_entities;     ///< `TECS_DEFAULT_MAX_ENTITIES`; at most `TECS_MAX_ENTITIES`.
    double nominal_frame_time; ///< Seconds a presentation tick; 1/60.
    uint32_t threads;          ///< For parallel queries, the caller included; the core count.
    /// Logs columns that a system changed without marking. Lua also checks rows and references.
    bool checked;
    tecs_registry *registry; ///< Where the names in a snapshot are looked up first.
} tecs_world_desc;

/// `desc` may be null. Returns null on failure.
TECS_API tecs_world *tecs_world_create(const tecs_world_desc *desc);

/// Frees the world with its queries, systems and resources. It runs no phase and no observer.
/// A parked update is cancelled first.
/// Fails, leaving the world whole, in one of its own callbacks or if it is an application's.
TECS_API tecs_result tecs_world_destroy(tecs_world *world);

/// The options in force, with defaults filled in.
TECS_API const tecs_world_desc *tecs_world_options(const tecs_world *world);

/// A barrier: publishes staged work now. Pointers into columns expire, so do not call it in a
/// query loop. During publication it only joins the running barrier.
///
/// If it fails, rows already published stay and the rest of the staged work is discarded.
TECS_API tecs_result tecs_commit(tecs_world *world);

/// Drops every entity, all staged work, edges, keys and the observers of entities, at once.
/// Membership callbacks run; `OnDespawn` is not emitted. Columns keep their capacity.
TECS_API tecs_result tecs_world_clear_entities(tecs_world *world);

typedef struct tecs_compaction {
    uint32_t archetypes_deleted; ///< Empty ones that named a dead relationship target.
    uint32_t stores_shrunk;      ///< Archetypes whose columns were larger than needed.
} tecs_compaction;

/// Gives unused memory back, staging memory included. Fails during a dispatch or with work
/// staged. `counts` may be null.
TECS_API tecs_result tecs_world_compact(tecs_world *world, tecs_compaction *counts);

typedef struct tecs_world_stats {
    uint32_t entities; ///< Published ones.
    uint32_t archetypes;
    uint32_t components; ///< Distinct types in archetypes.
    uint32_t systems;    ///< Disabled ones too.
    double fixed_time_dropped;
    uint64_t fixed_steps_dropped;
} tecs_world_stats;

TECS_API tecs_world_stats tecs_world_get_stats(const tecs_world *world);

/// True while a snapshot's entities are being restored, so that a membership callback can tell
/// them from new ones.
TECS_API bool tecs_world_is_loading(const tecs_world *world);

TECS_END_DECLARATIONS

#endif
