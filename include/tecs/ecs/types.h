/// The handles that the ECS headers share. A zeroed handle is null.
#ifndef TECS_ECS_TYPES_H
#define TECS_ECS_TYPES_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// `slot + generation * 2^22`, which a double holds exactly. Slot 0 is never issued.
typedef uint64_t tecs_entity;

#define TECS_SLOT_BITS 22
#define TECS_MAX_ENTITIES ((1U << TECS_SLOT_BITS) - 1U)
#define TECS_DEFAULT_MAX_ENTITIES (1U << 20)

static inline uint32_t tecs_entity_slot(tecs_entity entity)
{
    return (uint32_t)entity & TECS_MAX_ENTITIES;
}

/// Entities, their components and the systems over them. One thread uses a world at a time.
typedef struct tecs_world tecs_world;

/// The entities that have one exact set of components, stored as a column for each.
typedef struct tecs_archetype tecs_archetype;

typedef struct tecs_query tecs_query;

/// An owner of component and event definitions, such as one Lua state.
typedef struct tecs_registry tecs_registry;

/// A component type. With a `target`, from `tecs_targeting`, it names one edge of a relationship.
typedef struct tecs_component {
    uint32_t id;
    tecs_entity target;
} tecs_component;

/// A component with the value to store, which is copied. Null `data` means the default.
typedef struct tecs_value {
    tecs_component component;
    const void *data;
} tecs_value;

/// Consecutive rows of one archetype, as loops and callbacks receive them.
typedef struct tecs_rows {
    tecs_world *world;
    tecs_archetype *archetype;
    const tecs_entity *entities; ///< `entities[0]` is the entity in row `first`.
    uint32_t first;
    uint32_t count;
    /// In membership callbacks, where the rows come from or go to; null for a spawn or despawn.
    tecs_archetype *other;
    void *user; ///< The pointer registered with the callback.
    /// A callback that returns nothing reports failure here: `rows->result = tecs_fail(...)`.
    tecs_result result;
    /// Where a query loop stands. Private.
    struct {
        tecs_query *query;
        uint32_t next;
        uint32_t end;
    } cursor;
} tecs_rows;

/// A range callback. A failure ends the operation that called it and becomes its result.
typedef tecs_result (*tecs_rows_fn)(tecs_rows *rows);

/// Ids that a call fills in. Start it zeroed; reusing it reuses its memory.
typedef struct tecs_entity_list {
    tecs_entity *items;
    uint32_t count;
    uint32_t capacity;
} tecs_entity_list;

TECS_API void tecs_entity_list_free(tecs_entity_list *list);

TECS_END_DECLARATIONS

#endif
