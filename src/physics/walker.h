/// A character's hull among the shapes near it.
#ifndef TECS_PHYSICS_WALKER_H
#define TECS_PHYSICS_WALKER_H

#include "physics/plugin.h"

/// A character keeps this far from everything, in pixels. Casts stop at half of it, so one that
/// runs along a floor passes clear over the corners where two shapes meet.
#define TECS_SKIN 0.04

typedef struct tecs_walker {
    tecs_physics *physics;
    const tecs_solver_shape *shape;
    const tecs_solver_body *ignored;
    bool drop_through;
    double dt;
    tecs_hull hull;
    tecs_vector origin;
    bool out_of_memory;
} tecs_walker;

typedef struct tecs_bump {
    const tecs_solver_shape *shape; ///< Null if the way is clear.
    tecs_impact impact;
} tecs_bump;

/// Places the hull, and collects the obstacles within `reach` of it.
tecs_result tecs_walker_start(tecs_walker *walker, tecs_vector origin, double angle, double reach);

void tecs_walker_shift(tecs_walker *walker, tecs_vector shift);

/// What the walker would meet first.
tecs_bump tecs_walker_cast(const tecs_walker *walker, tecs_vector motion);
/// Moves up to the bump, and back to a skin's distance from it.
void tecs_walker_advance(tecs_walker *walker, tecs_vector motion, tecs_bump bump);

/// Steps out of whatever has moved into it, or it was put in.
void tecs_walker_escape(tecs_walker *walker);

#endif
