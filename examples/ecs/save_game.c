/// Saving a game to a file, and loading it into a new world.
#include "tecs/ecs.h"

#include <stdio.h>

#define SAVE_PATH "save_game.save"

typedef struct Gold {
    int32_t coins;
} Gold;
TECS_COMPONENT(Gold, TECS_FIELD(coins));

static tecs_result play_and_save(tecs_world *world)
{
    tecs_entity hero =
        TECS_SPAWN(world, TECS_VALUE(tecs_entity_key, {"hero"}), TECS_VALUE(Gold, {120}));
    // Sparkles are not worth saving.
    if (hero == 0 ||
        TECS_SPAWN(world, TECS_VALUE(tecs_child_of, {hero}), TECS_DEFAULT(tecs_transient)) == 0) {
        return tecs_last_result();
    }
    return tecs_snapshot_save_file(world, NULL, SAVE_PATH);
}

static tecs_result resume(tecs_world *world)
{
    // A load finds components by name, so each must have been used or registered before it.
    (void)TECS_ID(Gold);
    tecs_snapshot_prelude prelude;
    TECS_TRY(tecs_snapshot_load_file(world, SAVE_PATH, &prelude));

    tecs_entity hero = tecs_require_key(world, "hero");
    if (hero == 0) {
        return tecs_last_result();
    }
    printf("loaded %u entity; the hero has %d coins\n", prelude.entity_count,
        TECS_GET(world, hero, Gold)->coins);
    return TECS_OK;
}

static tecs_result in_new_world(tecs_result (*use)(tecs_world *world))
{
    tecs_world *world = tecs_world_create(NULL);
    tecs_result result = world != NULL ? use(world) : tecs_last_result();
    tecs_world_destroy(world);
    return result;
}

int main(void)
{
    bool failed = in_new_world(play_and_save) != TECS_OK || in_new_world(resume) != TECS_OK;
    if (failed) {
        fprintf(stderr, "%s\n", tecs_last_error());
    }
    remove(SAVE_PATH);
    return failed;
}
