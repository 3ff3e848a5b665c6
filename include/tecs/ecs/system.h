/// Systems: code that runs in a phase.
///
///     tecs_system_add(world, &(tecs_system_desc){
///         .name = "game.Drift",
///         .phase = TECS_PHASE_UPDATE,
///         .query = {.write = {TECS_ID(tecs_transform2d)}, .read = {TECS_ID(Velocity)}},
///         .run = drift,
///     });
#ifndef TECS_ECS_SYSTEM_H
#define TECS_ECS_SYSTEM_H

#include "tecs/ecs/phase.h"
#include "tecs/ecs/query.h"

TECS_BEGIN_DECLARATIONS

/// Decides whether a system's body runs on this turn.
typedef struct tecs_predicate {
    tecs_result (*test)(tecs_world *world, double dt, const char *system, bool *pass, void *user);
    void *user;
    tecs_release_fn release;
} tecs_predicate;

/// Give one body: `run` with a `query`, or `tick`. A failure in it ends the dispatch.
typedef struct tecs_system_desc {
    const char *name; ///< Unique; by default "_anonymousSystem<N>".
    tecs_phase phase; ///< A leaf.
    tecs_query_desc query;
    /// Called for each run of matching rows, with `user` in `rows->user`.
    void (*run)(tecs_rows *rows, float dt);
    bool parallel; ///< Runs `run` as `tecs_query_run_parallel` does.
    /// Called once a turn.
    tecs_result (*tick)(tecs_world *world, double dt, void *user);
    tecs_predicate run_if;
    /// Names of systems to precede and follow, each list ending with null. Names that are unknown
    /// or in another phase are ignored. Ordering implies no barrier.
    const char *const *before;
    const char *const *after;
    bool commit_before;
    bool commit_after;
    void *user;
    tecs_release_fn release;
} tecs_system_desc;

/// A system added during a dispatch first runs in the next one.
TECS_API tecs_result tecs_system_add(tecs_world *world, const tecs_system_desc *desc);

/// The name of the system added last, which is how to learn a default name. Null if it is gone.
TECS_API const char *tecs_system_newest(const tecs_world *world);

/// Applies at once. Returns whether the system existed.
TECS_API bool tecs_system_remove(tecs_world *world, const char *name);

/// Applies at once. A disabled system still constrains the order of others.
TECS_API tecs_result tecs_system_set_enabled(tecs_world *world, const char *name, bool enabled);

typedef struct tecs_system_info {
    const char *name;
    tecs_phase phase;
    uint32_t position; ///< Within its phase, from 1.
    bool enabled;
    bool has_run_if;
} tecs_system_info;

/// Describes the first `capacity` systems in run order, and stores their total in `*count`.
/// Fails if their order has a cycle.
TECS_API tecs_result tecs_system_list(
    tecs_world *world, tecs_system_info *systems, uint32_t capacity, uint32_t *count);

/// In a system or its predicate, asks for one barrier when its turn ends. Elsewhere it commits.
TECS_API tecs_result tecs_enqueue_commit(tecs_world *world);

TECS_END_DECLARATIONS

#endif
