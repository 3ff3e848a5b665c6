/// The life of component values.
///
/// A *value* is what a caller sees. A *cell* is a column element: the value itself, except for a
/// sparse relationship with many targets, whose cell is a set of them.
#ifndef TECS_ECS_COMPONENTS_VALUE_H
#define TECS_ECS_COMPONENTS_VALUE_H

#include "ecs/components/type.h"

#include <string.h>

/// Copies one value. The usual sizes become single moves. `to` may equal `from`.
static TECS_ALWAYS_INLINE void tecs_copy_bytes(void *to, const void *from, uint32_t size)
{
    if (size == 8) {
        memmove(to, from, 8);
    } else if (size == 4) {
        memmove(to, from, 4);
    } else if (size == 16) {
        memmove(to, from, 16);
    } else if (size > 0) {
        memmove(to, from, size);
    }
}

static inline tecs_entity tecs_edge_target(const void *edge)
{
    tecs_entity target = 0;
    memcpy(&target, edge, sizeof target);
    return target;
}

/// Checks a caller's value, and returns its type or null with the error set. For an edge it puts
/// the target in `value->component`, wherever the caller gave it.
const tecs_component_type *tecs_value_resolve(tecs_value *value);

/// Applies bounds and the `validate` hook.
tecs_result tecs_value_check(const tecs_component_type *type, const void *data);

/// Builds a copy of a resolved value, or the default, in memory that holds none.
tecs_result tecs_value_build(const tecs_component_type *type, void *to, tecs_value from);
void tecs_value_destroy(const tecs_component_type *type, void *value);

/// Replaces each borrowed string in `value` with a copy of its own.
tecs_result tecs_value_own_strings(const tecs_component_type *type, char *value);

/// Points `value->data`, if it has any, at a copy in `arena`. `tecs_value_drop` ends the copy.
tecs_result tecs_value_keep(const tecs_component_type *type, tecs_value *value, tecs_arena *arena);
void tecs_value_drop(tecs_value value);

tecs_result tecs_cell_build(const tecs_component_type *type, void *cell, tecs_value from);
void tecs_cell_destroy(const tecs_component_type *type, void *cell);

/// The value that `target` selects in a cell, with 0 for the first. Null if there is none.
void *tecs_cell_select(const tecs_component_type *type, void *cell, tecs_entity target);

/// A relationship's cell as a list of edges by ascending target. Null past the last.
void *tecs_cell_edge(const tecs_component_type *type, void *cell, uint32_t index);

#endif
