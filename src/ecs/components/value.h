/// The life of component values.
///
/// A *value* is what a caller sees. A *cell* is a column element: the value itself, except for a
/// sparse relationship with many targets, whose cell is a set of them.
#ifndef TECS_ECS_COMPONENTS_VALUE_H
#define TECS_ECS_COMPONENTS_VALUE_H

#include "ecs/components/type.h"

#include <string.h>

/// Copies the first and the last `width` bytes, at most 8, which covers any size up to twice that.
static TECS_ALWAYS_INLINE void tecs_copy_ends(char *to, const char *from, size_t size, size_t width)
{
    uint64_t first = 0;
    uint64_t last = 0;
    memcpy(&first, from, width);
    memcpy(&last, from + size - width, width);
    memcpy(to, &first, width);
    memcpy(to + size - width, &last, width);
}

/// Copies one value without a call, which spares the single-entity paths a stack frame.
/// `to` may equal `from`.
static TECS_ALWAYS_INLINE void tecs_copy_bytes(void *to, const void *from, size_t size)
{
    if (TECS_LIKELY(size >= 8 && size <= 16)) {
        tecs_copy_ends(to, from, size, 8);
    } else if (size > 16) {
        for (size_t done = 0; done + 16 < size; done += 16) {
            memmove((char *)to + done, (const char *)from + done, 16);
        }
        memmove((char *)to + size - 16, (const char *)from + size - 16, 16);
    } else if (size >= 4) {
        tecs_copy_ends(to, from, size, 4);
    } else if (size >= 2) {
        tecs_copy_ends(to, from, size, 2);
    } else if (size == 1) {
        *(char *)to = *(const char *)from;
    }
}

static inline tecs_entity tecs_edge_target(const void *edge)
{
    tecs_entity target = 0;
    memcpy(&target, edge, sizeof target);
    return target;
}

/// Returns a value's type, or null with the error set. For an edge it puts the target in
/// `value->component`, wherever the caller gave it.
const tecs_component_type *tecs_value_identify(tecs_value *value);

/// The same for a caller's value, which must also pass `tecs_value_check`.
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
