/// Where setting or removing one component takes an entity. Each archetype caches its own.
#ifndef TECS_ECS_STAGING_TRANSITION_H
#define TECS_ECS_STAGING_TRANSITION_H

#include "ecs/storage/archetype.h"

/// A required component that joins along with the one being set.
typedef struct tecs_joiner {
    uint32_t column; ///< In the destination.
    tecs_value value;
} tecs_joiner;

struct tecs_transition {
    tecs_component component; ///< As its column is named.
    bool sets;
    bool plain; ///< Every new value is bytes to copy, so the change can wait in a queue.
    /// From `tecs_transition_shortcut`, if staging it takes only a place in its queue. Else 0.
    uint64_t shortcut;
    const void *defaults; ///< Of the component.
    uint32_t value_size;
    uint32_t value_column; ///< In the destination; 0 for a removal.
    tecs_chunk *open_chunk;
    tecs_archetype *destination;
    tecs_transition *next_with_hash;
    uint32_t joiner_count;
    tecs_joiner joiners[];
};

typedef enum tecs_shortcut_kind {
    TECS_SHORTCUT_ADD = 1,
    TECS_SHORTCUT_REMOVE
} tecs_shortcut_kind;

static inline uint64_t tecs_transition_shortcut(uint32_t component_id, tecs_shortcut_kind kind)
{
    return (uint64_t)component_id * 4 + kind;
}

static inline bool tecs_transition_is(
    const tecs_transition *transition, tecs_component column, bool sets)
{
    return transition != NULL && tecs_same_component(transition->component, column) &&
        transition->sets == sets;
}

/// Null if it has not been worked out yet.
tecs_transition *tecs_transition_find_known(
    tecs_archetype *source, tecs_component column, bool sets);

/// Null on failure.
tecs_transition *tecs_transition_find(tecs_archetype *source, tecs_component column, bool sets);

/// The bytes that a plain joiner starts with.
static inline const void *tecs_joiner_bytes(const tecs_joiner *joiner)
{
    const tecs_component_type *type = tecs_type_with_id(joiner->value.component.id);
    return joiner->value.data != NULL ? joiner->value.data : type->desc.layout.defaults;
}

/// Drops the archetype's cache. Nothing is staged.
void tecs_transitions_forget(tecs_archetype *archetype);

#endif
