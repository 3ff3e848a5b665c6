/// Finds the sources of edges from their target.
///
/// A link is added when an edge is staged, and checked against the source when it is read. So
/// removing or retargeting an edge costs nothing here, and a barrier has no index to update.
/// Links that no longer hold are dropped as they are met, and in a sweep when they pile up.
#ifndef TECS_ECS_RELATIONS_REVERSE_INDEX_H
#define TECS_ECS_RELATIONS_REVERSE_INDEX_H

#include "ecs/storage/archetype.h"

typedef struct tecs_link {
    tecs_entity source;
    uint32_t relationship;
} tecs_link;

/// The links to one target. Its memory is the store's pool's.
typedef struct tecs_link_list {
    tecs_entity target;
    tecs_link *items;
    uint32_t count;
    uint32_t capacity;
} tecs_link_list;

/// An edge to a despawning target, whose fate the barrier decides.
typedef struct tecs_suspect {
    tecs_entity source;
    tecs_component edge;
} tecs_suspect;

/// Zeroed is empty.
typedef struct tecs_reverse_index {
    tecs_map lists; ///< By target.
    uint64_t added_since_sweep;
    uint64_t kept_by_sweep;
    TECS_ARRAY(tecs_suspect) suspects;
} tecs_reverse_index;

/// Notes that `source` is about to get `edge`. It does no harm if that then fails.
tecs_result tecs_reverse_index_add(tecs_store *store, tecs_entity source, tecs_component edge);

/// The links to `target` that are published or staged, by source and then relationship; or null.
const tecs_link_list *tecs_reverse_index_links(tecs_store *store, tecs_entity target);

/// Drops the links that no longer hold, if enough have been added or `always` is set.
void tecs_reverse_index_sweep(tecs_store *store, bool always);

/// Adds a link to an index that is being built aside.
tecs_result tecs_reverse_index_link(
    tecs_store *store, tecs_reverse_index *index, tecs_entity source, tecs_component edge);

/// Moves such an index into the store, whose own is empty.
void tecs_reverse_index_adopt(tecs_store *store, tecs_reverse_index *index);

void tecs_reverse_index_destroy(tecs_store *store, tecs_reverse_index *index);

/// Lists for despawning the sources that go with a despawning target, and makes suspects of those
/// that may lose an edge.
tecs_result tecs_cascade_from(tecs_store *store, tecs_entity target);

/// Despawns the suspects, or removes their edges, before a wave.
tecs_result tecs_cascade_judge_suspects(tecs_store *store);

#endif
