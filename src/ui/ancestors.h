/// Climbs `ChildOf` edges as they are now, staged spawns included.
#ifndef TECS_UI_ANCESTORS_H
#define TECS_UI_ANCESTORS_H

#include "tecs/ecs.h"

typedef struct tecs_ui_climb {
    tecs_entity entity; ///< 0 past the top.
    tecs_entity landmark;
    uint32_t steps;
} tecs_ui_climb;

/// Ends on coming round a cycle, which a landmark that is moved ever less often reveals.
static inline void tecs_ui_climb_up(const tecs_world *world, tecs_ui_climb *climb)
{
    if ((climb->steps & (climb->steps + 1)) == 0) {
        climb->landmark = climb->entity;
    }
    climb->steps++;
    const tecs_child_of *edge = TECS_GET(world, climb->entity, tecs_child_of);
    climb->entity = edge != NULL && edge->target != climb->landmark ? edge->target : 0;
}

#endif
