/// Finding the entities that have some components.
///
///     tecs_rows rows = tecs_query_rows(query);
///     while (tecs_rows_next(&rows)) {
///         const Velocity *velocity = TECS_READ(&rows, Velocity);
///         ...
///     }
#ifndef TECS_ECS_QUERY_H
#define TECS_ECS_QUERY_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

#define TECS_QUERY_TERMS 32

/// Which entities a query leaves out, unless it includes that tag.
typedef enum tecs_query_type {
    TECS_QUERY_RENDER,     ///< `Disabled` ones.
    TECS_QUERY_LOGIC,      ///< `Disabled` and `Paused` ones.
    TECS_QUERY_UNFILTERED, ///< None.
} tecs_query_type;

/// Each list ends at its first null handle. A dense relationship's term may have a target.
typedef struct tecs_query_desc {
    const char *name;
    /// An entity needs all of `read`, `write` and `include`; they differ only in stated intent.
    tecs_component read[TECS_QUERY_TERMS];
    tecs_component write[TECS_QUERY_TERMS];
    tecs_component include[TECS_QUERY_TERMS];
    tecs_component include_any[TECS_QUERY_TERMS]; ///< One or more of these, if any are listed.
    tecs_component exclude[TECS_QUERY_TERMS];
    tecs_query_type type;
    bool temporary; ///< Matches only the archetypes that exist now. Takes no membership callback.
    /// Runs once for each matching archetype. Loops then ascend by group.
    tecs_result (*group_by)(tecs_archetype *archetype, int64_t *group, void *user);
    /// Runs at creation for current members, then at barriers for entrants, values in place.
    tecs_rows_fn on_added;
    tecs_rows_fn on_removed; ///< Runs while the leavers' old rows are still readable.
    void *user;
    tecs_release_fn release;
} tecs_query_desc;

/// The world owns the query. Returns null on failure.
TECS_API tecs_query *tecs_query_create(tecs_world *world, const tecs_query_desc *desc);

/// Frees a query before its world does. Safe in any callback, but not in a loop over this query.
TECS_API void tecs_query_destroy(tecs_query *query);

/// The number of entities that match, without visiting rows.
TECS_API uint32_t tecs_query_count(tecs_query *query);

/// Starts a loop over the non-empty matches, in the order in which they last became non-empty.
/// Loops allocate nothing, nest, and may be left early.
TECS_API tecs_rows tecs_query_rows(tecs_query *query);
TECS_API bool tecs_rows_next(tecs_rows *rows);

/// The archetype that a loop visits at `index`, or null past the end.
TECS_API tecs_archetype *tecs_query_archetype(tecs_query *query, uint32_t index);

/// The lowest non-empty group that is at least `from`. False if there is none.
TECS_API bool tecs_query_next_group(tecs_query *query, int64_t from, int64_t *group);
/// Starts a loop over one group.
TECS_API tecs_rows tecs_query_group_rows(tecs_query *query, int64_t group);
TECS_API uint32_t tecs_query_group_count(tecs_query *query, int64_t group);
/// False if the query has no groups or does not match the archetype.
TECS_API bool tecs_query_group_of(
    const tecs_query *query, const tecs_archetype *archetype, int64_t *group);

/// Runs `run` over ranges of the matching rows on the world's threads, and waits for them.
///
/// It may write its own rows, read what no other range writes, and call `tecs_set`, `tecs_remove`
/// and `tecs_despawn`. Those calls take effect afterwards, in row order, so the result is the same
/// for any number of threads. It may make no other change to the world.
TECS_API tecs_result tecs_query_run_parallel(tecs_query *query, tecs_rows_fn run, void *user);

TECS_END_DECLARATIONS

#endif
