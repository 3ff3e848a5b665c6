/// A quick test that a value is within its fields' bounds.
///
/// Most spawns carry a bounded component, so the usual fields are laid out for a short loop. Only
/// a value that fails it, or has other kinds of bounds, gets the general check and its message.
#ifndef TECS_ECS_COMPONENTS_BOUNDS_H
#define TECS_ECS_COMPONENTS_BOUNDS_H

#include "base/array.h"
#include "tecs/reflect.h"

typedef struct tecs_float_bound {
    uint32_t offset;
    float minimum;
    float maximum;
} tecs_float_bound;

typedef struct tecs_integer_bound {
    uint32_t offset;
    int32_t minimum;
    int32_t maximum;
} tecs_integer_bound;

/// Zeroed accepts everything.
typedef struct tecs_bound_checks {
    TECS_ARRAY(tecs_float_bound) floats;
    TECS_ARRAY(tecs_integer_bound) integers;
    bool incomplete;
} tecs_bound_checks;

tecs_result tecs_bounds_add(tecs_bound_checks *bounds, const tecs_field *leaf);
bool tecs_bounds_surely_hold(const tecs_bound_checks *bounds, const char *value);
void tecs_bounds_free(tecs_bound_checks *bounds);

#endif
