/// Warns once of entities that an omitted option leaves undrawn.
///
/// It listens for new archetypes, so it needs no query and adds nothing to a frame.
#ifndef TECS_RENDER_IGNORED_H
#define TECS_RENDER_IGNORED_H

#include "tecs/ecs/types.h"

typedef struct tecs_ignored {
    tecs_component component;
    const char *warning;
    tecs_world *world; ///< Null unless it is watching.
    bool has_warned;
} tecs_ignored;

/// `ignored` must stay where it is until it is stopped, and `warning` must last as long.
tecs_result tecs_ignored_watch(
    tecs_ignored *ignored, tecs_world *world, tecs_component component, const char *warning);

/// Does nothing to a zeroed one.
void tecs_ignored_stop(tecs_ignored *ignored);

#endif
