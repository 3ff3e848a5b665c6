/// The checked front of setting a component, which single calls and batches share.
#ifndef TECS_ECS_STAGING_SET_H
#define TECS_ECS_STAGING_SET_H

#include "ecs/staging/edit.h"

/// The entity is issued and the arguments are resolved.
tecs_result tecs_set_resolved(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_write_mode mode);

#endif
