/// The systems that every world starts with.
#ifndef TECS_ECS_BUILTINS_SYSTEMS_H
#define TECS_ECS_BUILTINS_SYSTEMS_H

#include "tecs/ecs/types.h"

/// Call it last in creating a world: it makes queries and adds systems.
tecs_result tecs_builtin_systems_install(tecs_world *world);

#endif
