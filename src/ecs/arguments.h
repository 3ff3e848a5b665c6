/// Checks that many public calls begin with.
#ifndef TECS_ECS_ARGUMENTS_H
#define TECS_ECS_ARGUMENTS_H

#include "ecs/hooks.h"

static inline bool tecs_is_name(const char *name)
{
    return name != NULL && name[0] != '\0';
}

/// For a message about a name that may be null.
static inline const char *tecs_shown(const char *name)
{
    return name != NULL ? name : "(null)";
}

/// Fails, naming `action`, without a world or inside one of its parallel queries.
static inline tecs_result tecs_check_changeable(const tecs_world *world, const char *action)
{
    if (world == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot %s: the world is null", action);
        return TECS_ERR_ARGUMENT;
    }
    return tecs_world_check_serial(world, action);
}

static inline void tecs_release(tecs_release_fn release, void *user)
{
    if (release != NULL) {
        release(user);
    }
}

#endif
