/// Turns the simulation into the strokes that the physics view draws.
#ifndef TECS_DEBUG_PHYSICS_STROKES_H
#define TECS_DEBUG_PHYSICS_STROKES_H

#include "base/array.h"
#include "tecs/gfx/types.h"

/// The outline of all that is within `radius` of a line, as stroke.vert reads it.
typedef struct tecs_stroke {
    tecs_point from, to;
    float radius;
    uint8_t color[4];
} tecs_stroke;

typedef TECS_ARRAY(tecs_stroke) tecs_strokes;

/// Appends the joints, and the shapes near `area`. A world without physics has none.
tecs_result tecs_physics_list_strokes(tecs_world *world, tecs_bounds area, tecs_strokes *strokes);

#endif
