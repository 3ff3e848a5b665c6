/// What snapshots need of the state stack, besides `tecs_state_at`.
#ifndef TECS_ECS_STATES_H
#define TECS_ECS_STATES_H

#include "tecs/ecs/state.h"

typedef struct tecs_state_info {
    const char *name;
    tecs_component tag;
    bool transient;
    tecs_state_action on_focus;
} tecs_state_info;

/// Null if the world has no such state.
const tecs_state_info *tecs_state_find(const tecs_world *world, const char *name);

/// Every state that the world has created, on the stack or not. Null past the end.
const tecs_state_info *tecs_state_known_at(const tecs_world *world, uint32_t index);

/// Checks and remembers a stack, bottom first. It changes nothing visible, and needs no undoing.
tecs_result tecs_state_stack_prepare(tecs_world *world, const char *const *names, uint32_t count);

/// Makes the prepared stack the current one, with no hook or event.
void tecs_state_stack_restore(tecs_world *world);

#endif
