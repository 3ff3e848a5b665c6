/// Keeping made-up NaNs out of a loaded world.
///
/// LuaJIT stores its references in the spare bits of negative NaNs, and reads a struct's float as
/// it finds it. A file could therefore forge a reference. No arithmetic makes such a NaN, so they
/// are loaded as the ordinary negative one.
#ifndef TECS_ECS_SNAPSHOT_NANS_H
#define TECS_ECS_SNAPSHOT_NANS_H

#include "ecs/components/type.h"

/// Whether any of the values, which may lie at any alignment, has such a NaN in a field.
bool tecs_values_have_forged_nan(
    const tecs_component_type *type, const char *values, uint32_t count);

void tecs_value_replace_forged_nans(const tecs_component_type *type, char *value);

#endif
