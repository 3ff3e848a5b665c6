/// The zones that the engine opens, which game code cannot pop.
#ifndef TECS_ECS_SCHEDULE_ZONE_H
#define TECS_ECS_SCHEDULE_ZONE_H

#include "tecs/ecs/profile.h"

typedef struct tecs_zones {
    uint32_t depth;
    uint32_t floor; ///< The depth inside the engine's innermost zone.
    const char *names[TECS_MAX_ZONE_DEPTH];
} tecs_zones;

/// Makes this thread use `zones`, or with null its own, and returns the ones it used before.
tecs_zones *tecs_zones_swap(tecs_zones *zones);

/// Starts `zones` as a copy of those in use, which cannot be popped from it.
void tecs_zones_inherit(tecs_zones *zones);

typedef struct tecs_zone_mark {
    uint32_t depth;
    uint32_t floor;
} tecs_zone_mark;

tecs_zone_mark tecs_zone_enter(const char *name);

/// Ends the zone, with any that were left open inside it.
void tecs_zone_leave(tecs_zone_mark mark);

#endif
