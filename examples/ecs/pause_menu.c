/// States, predicates, bundles and events: a menu freezes the sparks that a level keeps making.
#include "tecs/ecs.h"

#include <stdio.h>

TECS_TAG(Spark);

static tecs_result choose_lifetime(tecs_world *world, void *value, void *user)
{
    (void)user;
    tecs_random *random = tecs_world_random_stream(world, "game.sparks");
    *(tecs_ttl *)value = tecs_ttl_of(tecs_random_range(random, 0.5, 1.5));
    return TECS_OK;
}

static tecs_result spawn_spark(tecs_world *world, double dt, void *user)
{
    (void)dt, (void)user;
    tecs_entity spark = tecs_bundle_spawn(tecs_bundle_find(world, "Spark"), NULL, 0);
    return spark != 0 ? TECS_OK : tecs_last_result();
}

static tecs_result announce(tecs_world *world, const void *payload, void *user)
{
    (void)world, (void)user;
    printf("entered '%s'\n", ((const tecs_state_event *)payload)->state);
    return TECS_OK;
}

static tecs_result set_up(tecs_world *world)
{
    tecs_state_desc level = {
        .name = "level", .on_blur.apply = TECS_STATE_PAUSE, .on_focus.apply = TECS_STATE_RESUME};
    tecs_state_desc menu = {.name = "menu"};
    tecs_bundle_part parts[] = {
        {.component = TECS_ID(Spark)},
        {.component = TECS_ID(tecs_ttl), .make = choose_lifetime},
    };
    tecs_bundle_desc spark = {.name = "Spark", .with = parts, .with_count = TECS_COUNT_OF(parts)};
    if (tecs_state_create(world, &level).id == 0 || tecs_state_create(world, &menu).id == 0 ||
        tecs_bundle_create(world, &spark) == NULL) {
        return tecs_last_result();
    }
    tecs_observer_desc announcer = {.event = TECS_ON_STATE_ENTER, .run = announce};
    TECS_TRY(tecs_observe(world, &announcer));
    tecs_system_desc sparkler = {
        .phase = TECS_PHASE_UPDATE,
        .tick = spawn_spark,
        .run_if = tecs_run_if_both(tecs_run_if_in_state("level"), tecs_run_if_every(0.1)),
    };
    return tecs_system_add(world, &sparkler);
}

static tecs_result run_two_seconds(tecs_world *world)
{
    for (int frame = 0; frame < 120; frame++) {
        TECS_TRY(tecs_world_update(world, 1.0 / 60));
    }
    printf("two seconds later: %u sparks\n", tecs_world_get_stats(world).entities);
    return TECS_OK;
}

static tecs_result play(tecs_world *world)
{
    TECS_TRY(set_up(world));
    TECS_TRY(tecs_state_push(world, "level"));
    TECS_TRY(run_two_seconds(world));
    TECS_TRY(tecs_state_push(world, "menu"));
    TECS_TRY(run_two_seconds(world));
    TECS_TRY(tecs_state_pop(world));
    TECS_TRY(tecs_state_pop(world));
    printf("left the level\n");
    return run_two_seconds(world);
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    bool failed = world == NULL || play(world) != TECS_OK;
    if (failed) {
        fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_world_destroy(world);
    return failed;
}
