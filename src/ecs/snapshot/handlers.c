#include "ecs/snapshot/handlers.h"

#include "ecs/arguments.h"
#include "ecs/snapshot/format.h"
#include "ecs/world.h"

#include <string.h>

#define RESERVED_PREFIX "__tecs."

void tecs_snapshot_state_free(tecs_snapshot_state *state)
{
    if (state == NULL) {
        return;
    }
    for (uint32_t index = 0; index < state->handlers.count; index++) {
        const tecs_snapshot_handler *handler = &state->handlers.items[index];
        tecs_release(handler->release, handler->user);
        tecs_free(handler->name);
    }
    tecs_array_free(&state->handlers);
    tecs_arena_free(&state->prelude_memory);
    tecs_free(state);
}

tecs_snapshot_state *tecs_snapshot_state_of(tecs_world *world)
{
    if (world->snapshots == NULL) {
        world->snapshots = TECS_NEW(tecs_snapshot_state);
    }
    return world->snapshots;
}

tecs_result tecs_snapshot_check_key(const char *key)
{
    if (!tecs_is_name(key)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "snapshot data needs a key that is not empty");
    }
    if (strcmp(key, TECS_RANDOM_DATA_KEY) == 0 ||
        strncmp(key, RESERVED_PREFIX, strlen(RESERVED_PREFIX)) == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the snapshot key '%s' is reserved", key);
    }
    return TECS_OK;
}

tecs_result tecs_snapshot_add_handler(tecs_world *world, const tecs_snapshot_handler *handler)
{
    TECS_TRY(tecs_check_changeable(world, "add a snapshot handler"));
    TECS_TRY(tecs_snapshot_check_key(handler != NULL ? handler->name : NULL));
    tecs_snapshot_state *state = tecs_snapshot_state_of(world);
    if (state == NULL || !tecs_array_make_room(&state->handlers)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < state->handlers.count; index++) {
        if (strcmp(state->handlers.items[index].name, handler->name) == 0) {
            return tecs_fail(
                TECS_ERR_EXISTS, "a snapshot handler named '%s' already exists", handler->name);
        }
    }
    tecs_snapshot_handler kept = *handler;
    kept.name = tecs_duplicate_string(handler->name);
    if (kept.name == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&state->handlers, kept);
    return TECS_OK;
}
