/// Outlines of what the simulation holds, drawn over the game.
#ifndef TECS_DEBUG_PHYSICS_VIEW_H
#define TECS_DEBUG_PHYSICS_VIEW_H

#include "tecs/gfx/renderer.h"

TECS_BEGIN_DECLARATIONS

/// Shows or hides the colliders and joints of the renderer's world. It spawns nothing, so ids,
/// snapshots and the hash are the same either way. With a null `renderer` it does nothing.
TECS_API tecs_result tecs_physics_set_debug_view(tecs_renderer *renderer, bool shown);

TECS_END_DECLARATIONS

#endif
