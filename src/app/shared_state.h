/// What a game declares for the whole process, which new code must be free to declare again.
#ifndef TECS_APP_SHARED_STATE_H
#define TECS_APP_SHARED_STATE_H

#include "tecs/error.h"

typedef struct tecs_shared_state tecs_shared_state;

/// Leaves layers, clips, lighting, passes, the names of effects and the watcher's handlers as a new
/// process has them. Null on failure, having changed nothing.
tecs_shared_state *tecs_shared_state_set_aside(void);

/// Each ends what the call above began, and frees `kept`.
void tecs_shared_state_bring_back(tecs_shared_state *kept);
void tecs_shared_state_drop(tecs_shared_state *kept);

#endif
