/// The inside of a schedule, shared by the files of this folder.
#ifndef TECS_ECS_SCHEDULE_INTERNAL_H
#define TECS_ECS_SCHEDULE_INTERNAL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "ecs/arguments.h"
#include "ecs/schedule/schedule.h"
#include "ecs/schedule/task.h"
#include "ecs/world.h"
#include "tecs/ecs/profile.h"
#include "tecs/ecs/system.h"

typedef struct tecs_system {
    const char *name;
    const char *zone; ///< "<Phase>:<name>".
    tecs_phase phase;
    uint64_t number; ///< Counts up with each system added to the world.
    bool enabled;
    bool live; ///< False until it is fully added, and once it is removed.
    bool parallel;
    bool commit_before;
    bool commit_after;
    tecs_query *query;
    void (*run)(tecs_rows *rows, float dt);
    tecs_result (*tick)(tecs_world *world, double dt, void *user);
    tecs_predicate run_if;
    void *user;
    tecs_release_fn release;
    const char *const *before;
    const char *const *after;
    tecs_system_timing timing;
    uint32_t sort_index; ///< Its place among its phase's systems, while they are being ordered.
    struct tecs_system *next_removed;
    tecs_arena strings;
} tecs_system;

typedef TECS_ARRAY(tecs_system *) tecs_systems;

typedef struct tecs_phase_record {
    const char *name;
    const tecs_phase *children;
    uint32_t child_count;
    const tecs_phase *leaves; ///< Each leaf under the phase once, in run order.
    uint32_t leaf_count;
    bool disabled;
    bool unordered;       ///< Systems came or went since `order` was made.
    tecs_systems systems; ///< Oldest first.
    tecs_systems order;
} tecs_phase_record;

typedef struct tecs_fixed_clock {
    double accumulator;
    uint64_t steps;
    bool stepping;
    double time_dropped;
    uint64_t steps_dropped;
    uint64_t steps_dropped_when_logged;
} tecs_fixed_clock;

struct tecs_schedule {
    tecs_phase_record builtin_phases[TECS_PHASE_ALL_GROUPS + 1];
    TECS_ARRAY(tecs_phase_record *) custom_phases;
    tecs_arena phase_memory;

    tecs_map systems_by_name;
    uint64_t systems_added;
    uint64_t anonymous_count;
    tecs_system *newest;
    bool unordered; ///< True if any phase is.
    tecs_arena sort_memory;

    /// Removed systems wait here while `holds` is above 0, as something may still point at them.
    tecs_system *removed;
    uint32_t holds;
    /// The order of each leaf being run, innermost last. Systems may change the original.
    tecs_systems running;
    bool *commit_request; ///< Of the turn under way, or null.
    bool updating;
    bool profiling;
    tecs_task *task;            ///< Of the updates that may park. Null before the first.
    uint32_t holds_when_parked; ///< The store's.

    tecs_fixed_clock clock;
    double time_scale;
    double unscaled_dt;
};

/// One call that runs systems: a startup, update, phase run or shutdown.
typedef struct tecs_dispatch {
    tecs_world *world;
    uint64_t systems_added; ///< When it began. Later systems wait for the next dispatch.
    tecs_task *outer_dispatcher;
} tecs_dispatch;

/// Null for a null world, and for one that is being destroyed.
static inline tecs_schedule *tecs_schedule_of(const tecs_world *world)
{
    return world != NULL ? world->schedule : NULL;
}

/// Fails, naming `action`, unless the world has a schedule that may change now.
static inline tecs_result tecs_schedule_check(const tecs_world *world, const char *action)
{
    TECS_TRY(tecs_check_changeable(world, action));
    if (world->schedule == NULL) {
        tecs_fail(TECS_ERR_STATE, "cannot %s: the world is being destroyed", action);
        return TECS_ERR_STATE;
    }
    return TECS_OK;
}

void tecs_phases_init(tecs_schedule *schedule);
void tecs_phases_free(tecs_schedule *schedule);

/// Null for an unknown phase.
tecs_phase_record *tecs_phase_record_of(const tecs_world *world, tecs_phase phase);

/// The same, but an unknown phase is a failure with a message.
tecs_phase_record *tecs_phase_require(const tecs_world *world, tecs_phase phase);

/// Brings each leaf's `order` up to date. Fails on a cycle.
tecs_result tecs_systems_order(tecs_world *world);

/// Between these calls, no removed system is freed and the world cannot be destroyed.
void tecs_systems_hold(tecs_world *world);
void tecs_systems_let_go(tecs_world *world);

/// Orders the systems and runs the opening barrier. If that succeeds, end the dispatch.
tecs_result tecs_dispatch_begin(tecs_dispatch *dispatch, tecs_world *world, const char *action);
void tecs_dispatch_end(const tecs_dispatch *dispatch);

/// Runs a leaf's systems and then a barrier, unless it is disabled.
tecs_result tecs_dispatch_leaf(const tecs_dispatch *dispatch, tecs_phase leaf, double dt);

/// The whole of an update, by `unscaled_dt`. It keeps its progress on the stack, so as a task it
/// can be parked anywhere.
tecs_result tecs_update_run(tecs_world *world);

/// Fails, naming `what`, unless `amount` is finite and at least 0.
tecs_result tecs_check_amount(const char *what, double amount);

/// Releases a predicate from `run_if.h`, and leaves any other to its owner.
void tecs_predicate_release_ready_made(tecs_predicate predicate);

#endif
