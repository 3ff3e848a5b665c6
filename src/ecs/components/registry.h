/// The process-wide table of component types, and the registries that own them.
#ifndef TECS_ECS_COMPONENTS_REGISTRY_H
#define TECS_ECS_COMPONENTS_REGISTRY_H

#include "ecs/components/type.h"

/// Registers the builtin components, unless that was done.
tecs_result tecs_builtin_types_ensure(void);

/// Fails for a null handle, with the reason why the typed macros last gave one on this thread.
tecs_result tecs_refuse_null_component(void);

/// Fixes what the type requires, since a world is about to depend on it.
void tecs_type_note_used(const tecs_component_type *type);

/// A registry lasts until its creator and every world that retained it have let go.
void tecs_registry_retain(tecs_registry *registry);

#endif
