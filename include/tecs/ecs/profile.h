/// Finding out where an update spends its time.
///
/// Each thread has a stack of zones, which a sampling profiler reads. An update runs in
/// "beforeFixed", "fixedLoop" and "afterFixed", and each system in "<Phase>:<name>".
#ifndef TECS_ECS_PROFILE_H
#define TECS_ECS_PROFILE_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// Deeper zones are counted, but read as "...".
#define TECS_MAX_ZONE_DEPTH 64

/// `name` is borrowed until the zone ends. Zones that a system leaves open end with its turn.
TECS_API void tecs_zone_push(const char *name);

/// Returns the name of the zone that ended. Null if there is none, or it is one of the engine's.
TECS_API const char *tecs_zone_pop(void);

TECS_API uint32_t tecs_zone_depth(void);

/// Outermost first. Null past the innermost.
TECS_API const char *tecs_zone_at(uint32_t index);

/// Switches the timing of each system's turn on or off. Switching it on starts from zero.
TECS_API tecs_result tecs_world_set_profiling(tecs_world *world, bool enabled);

/// A turn includes the predicate and the barriers that the system asked for.
typedef struct tecs_system_timing {
    uint64_t turns;
    double total_seconds;
    double last_seconds;
    double longest_seconds;
} tecs_system_timing;

TECS_API tecs_result tecs_system_get_timing(
    const tecs_world *world, const char *name, tecs_system_timing *timing);

TECS_END_DECLARATIONS

#endif
