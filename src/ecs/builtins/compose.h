/// Where a child is, given its parent's transform.
#ifndef TECS_ECS_BUILTINS_COMPOSE_H
#define TECS_ECS_BUILTINS_COMPOSE_H

#include "ecs/builtins/turn.h"
#include "tecs/ecs/builtins.h"

/// Siblings share their parent's rotation, so the caller keeps `rotation` from call to call.
static inline tecs_transform2d tecs_compose(
    const tecs_transform2d *parent, const tecs_relative_transform2d *relative, tecs_turn *rotation)
{
    if (parent->rotation != rotation->radians) {
        *rotation = tecs_turn_by(parent->rotation);
    }
    double x = (double)relative->x * parent->scale_x;
    double y = (double)relative->y * parent->scale_y;
    return (tecs_transform2d){
        .x = (float)(parent->x + (x * rotation->cosine - y * rotation->sine)),
        .y = (float)(parent->y + (x * rotation->sine + y * rotation->cosine)),
        .z = parent->z + relative->z,
        .layer = parent->layer,
        .rotation = parent->rotation + relative->rotation,
        .scale_x = parent->scale_x * relative->scale_x,
        .scale_y = parent->scale_y * relative->scale_y,
    };
}

#endif
