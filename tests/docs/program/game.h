/// The components that the manual uses without defining them.
#ifndef MANUAL_GAME_H
#define MANUAL_GAME_H

#include <tecs/ecs.h>

typedef struct Health {
    int32_t points;
} Health;

typedef struct Velocity {
    float x, y;
} Velocity;

TECS_COMPONENT(Health, TECS_FIELD(points));
TECS_COMPONENT(Velocity, TECS_FIELD(x), TECS_FIELD(y));
TECS_TAG(Enemy);

#endif
