/// Edges from one entity to another.
///
/// A relationship is a component whose struct starts with `tecs_entity target`. Add edges with
/// `tecs_spawn` and `tecs_set`; address one with `tecs_targeting`.
#ifndef TECS_ECS_RELATIONSHIP_H
#define TECS_ECS_RELATIONSHIP_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// The one edge of `relationship` that points at `target`, for get, has, remove and, with a
/// default payload, set. For a dense relationship it is also a query term and a column.
static inline tecs_component tecs_targeting(tecs_component relationship, tecs_entity target)
{
    relationship.target = target;
    return relationship;
}

/// An entity's edges by ascending target, counted from 0. Null past the last.
TECS_API const void *tecs_edge(
    const tecs_world *world, tecs_entity entity, tecs_component relationship, uint32_t index);

TECS_API const void *tecs_archetype_edge(
    const tecs_archetype *archetype, uint32_t row, tecs_component relationship, uint32_t index);

/// Fills `sources` with the entities that have an edge to `target`, by ascending id.
/// This and the walks below need `reverse_index`.
TECS_API tecs_result tecs_sources(
    tecs_world *world, tecs_component relationship, tecs_entity target, tecs_entity_list *sources);

/// Returns false to end the walk.
typedef bool (*tecs_visit_fn)(tecs_entity entity, uint32_t depth, void *user);

/// Visits the descendants of `root` depth-first, each once. Its own sources have depth 0.
TECS_API tecs_result tecs_traverse(tecs_world *world, tecs_entity root, tecs_component relationship,
    tecs_visit_fn visit, void *user);

/// Follows first edges upwards from depth 1; it needs no index. Fails on a cycle, or on passing
/// `max_depth`, for which 0 means 100.
TECS_API tecs_result tecs_walk_up(tecs_world *world, tecs_entity entity,
    tecs_component relationship, uint32_t max_depth, tecs_visit_fn visit, void *user);

TECS_END_DECLARATIONS

#endif
