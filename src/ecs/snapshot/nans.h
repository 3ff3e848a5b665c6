/// Keeping made-up NaNs out of a loaded world.
///
/// LuaJIT stores its references in the spare bits of negative NaNs, and reads a struct's float as
/// it finds it. A file could therefore forge a reference. No arithmetic makes such a NaN, so they
/// are loaded as the ordinary negative one.
#ifndef TECS_ECS_SNAPSHOT_NANS_H
#define TECS_ECS_SNAPSHOT_NANS_H

#include "ecs/components/type.h"

/// Copies values from a snapshot, where they may lie at any alignment, and replaces such NaNs.
void tecs_values_copy_saved(
    const tecs_component_type *type, char *to, const char *saved, uint32_t count);

void tecs_value_replace_forged_nans(const tecs_component_type *type, char *value);

#endif
