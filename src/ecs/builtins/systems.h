/// The systems that every world starts with.
#ifndef TECS_ECS_BUILTINS_SYSTEMS_H
#define TECS_ECS_BUILTINS_SYSTEMS_H

#include "tecs/ecs/types.h"

tecs_result tecs_ttl_install(tecs_world *world);
tecs_result tecs_hierarchy_install(tecs_world *world);

/// Call it last in creating a world: it makes queries and adds systems.
static inline tecs_result tecs_builtin_systems_install(tecs_world *world)
{
    TECS_TRY(tecs_ttl_install(world));
    return tecs_hierarchy_install(world);
}

#endif
