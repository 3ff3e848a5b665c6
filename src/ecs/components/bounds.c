#include "ecs/components/bounds.h"

#include "base/reflect.h"

#include <math.h>

// Bounds are rounded inwards, so that the quick test never accepts what the general one refuses.

static bool add_float(tecs_bound_checks *bounds, const tecs_field *leaf)
{
    tecs_float_bound bound = {leaf->offset, (float)leaf->minimum, (float)leaf->maximum};
    if (bound.minimum < leaf->minimum) {
        bound.minimum = nextafterf(bound.minimum, INFINITY);
    }
    if (bound.maximum > leaf->maximum) {
        bound.maximum = nextafterf(bound.maximum, -INFINITY);
    }
    return tecs_array_push(&bounds->floats, bound);
}

/// An unsigned field is read as signed, and so passes the quick test only in its lower half.
static bool add_integer(
    tecs_bound_checks *bounds, const tecs_field *leaf, double minimum, double maximum)
{
    minimum = fmax(ceil(minimum), leaf->type == TECS_TYPE_INT32 ? INT32_MIN : 0);
    maximum = fmin(floor(maximum), INT32_MAX);
    if (minimum > maximum) {
        bounds->incomplete = true;
        return true;
    }
    return tecs_array_push(
        &bounds->integers, (tecs_integer_bound){leaf->offset, (int32_t)minimum, (int32_t)maximum});
}

static uint32_t count_choices(const tecs_field *leaf)
{
    uint32_t count = 0;
    while (leaf->choices[count] != NULL) {
        count++;
    }
    return count;
}

tecs_result tecs_bounds_add(tecs_bound_checks *bounds, const tecs_field *leaf)
{
    if (leaf->type != TECS_TYPE_ENUM && !tecs_field_is_bounded(leaf)) {
        return TECS_OK;
    }
    bool added = true;
    if (leaf->count == 0 && leaf->type == TECS_TYPE_FLOAT) {
        added = add_float(bounds, leaf);
    } else if (leaf->count == 0 && leaf->type == TECS_TYPE_ENUM) {
        added = add_integer(bounds, leaf, 0, count_choices(leaf) - 1.0);
    } else if (leaf->count == 0 &&
        (leaf->type == TECS_TYPE_INT32 || leaf->type == TECS_TYPE_UINT32)) {
        added = add_integer(bounds, leaf, leaf->minimum, leaf->maximum);
    } else {
        bounds->incomplete = true;
    }
    return added ? TECS_OK : TECS_ERR_MEMORY;
}

bool tecs_bounds_surely_hold(const tecs_bound_checks *bounds, const char *value)
{
    for (uint32_t index = 0; index < bounds->floats.count; index++) {
        const tecs_float_bound *bound = &bounds->floats.items[index];
        float number = *(const float *)(value + bound->offset);
        if (!(number >= bound->minimum && number <= bound->maximum)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < bounds->integers.count; index++) {
        const tecs_integer_bound *bound = &bounds->integers.items[index];
        int32_t number = *(const int32_t *)(value + bound->offset);
        if (number < bound->minimum || number > bound->maximum) {
            return false;
        }
    }
    return !bounds->incomplete;
}

void tecs_bounds_free(tecs_bound_checks *bounds)
{
    tecs_array_free(&bounds->floats);
    tecs_array_free(&bounds->integers);
}
