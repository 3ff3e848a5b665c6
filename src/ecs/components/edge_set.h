/// The edges of one entity in a sparse relationship with many targets.
///
/// A staged set shares its unchanged edges with the published one. That way an edge never moves,
/// and a write to a published edge survives the barrier that replaces its set.
#ifndef TECS_ECS_COMPONENTS_EDGE_SET_H
#define TECS_ECS_COMPONENTS_EDGE_SET_H

#include "ecs/components/type.h"

typedef struct tecs_shared_edge tecs_shared_edge;

struct tecs_shared_edge {
    const tecs_component_type *type;
    tecs_entity target;
    void *value;
    uint32_t holders;
    tecs_shared_edge *next_retired;
};

/// By ascending target.
typedef TECS_ARRAY(tecs_shared_edge *) tecs_edge_set;

void *tecs_edge_set_find(const tecs_edge_set *set, tecs_entity target);

/// Makes `copy` a set of the same edges.
tecs_result tecs_edge_set_share(tecs_edge_set *copy, const tecs_edge_set *set);

/// Adds or replaces an edge. One that loses its last holder goes on the list `*retired`, since a
/// caller may still point at it; without a list it is freed.
tecs_result tecs_edge_set_put(tecs_edge_set *set, const tecs_component_type *type, tecs_value edge,
    tecs_shared_edge **retired);
void tecs_edge_set_remove(tecs_edge_set *set, tecs_entity target, tecs_shared_edge **retired);

void tecs_edge_set_destroy(tecs_edge_set *set);
void tecs_edges_free_retired(tecs_shared_edge **retired);

#endif
