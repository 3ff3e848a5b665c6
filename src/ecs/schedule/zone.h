/// The zones that the engine opens, which game code cannot pop.
#ifndef TECS_ECS_SCHEDULE_ZONE_H
#define TECS_ECS_SCHEDULE_ZONE_H

#include "tecs/ecs/profile.h"

typedef struct tecs_zone_mark {
    uint32_t depth;
    uint32_t floor;
} tecs_zone_mark;

tecs_zone_mark tecs_zone_enter(const char *name);

/// Ends the zone, with any that were left open inside it.
void tecs_zone_leave(tecs_zone_mark mark);

#endif
