/// A world's systems, for the tools that list and time them.
#ifndef TECS_DEBUG_TOOLS_SYSTEMS_H
#define TECS_DEBUG_TOOLS_SYSTEMS_H

#include "tecs/ecs/profile.h"
#include "tecs/ecs/system.h"

typedef tecs_result (*tecs_system_visitor)(
    const tecs_system_info *system, const tecs_system_timing *timing, void *user);

/// In run order. It switches timing on, so the first visit finds only zeroes.
tecs_result tecs_visit_systems(tecs_world *world, tecs_system_visitor visit, void *user);

#endif
