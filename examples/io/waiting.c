/// A system waits for three things at once, while the loop that drives its world carries on.
#include <stdio.h>
#include <tecs/ecs.h>
#include <tecs/io.h>

typedef struct part {
    const char *name;
    double seconds;
} part;

static tecs_result load_slowly(void *user)
{
    const part *wanted = user;
    TECS_TRY(tecs_io_sleep(wanted->seconds));
    printf("loaded %s\n", wanted->name);
    return TECS_OK;
}

static tecs_result load(
    TECS_MAYBE_UNUSED tecs_world *world, TECS_MAYBE_UNUSED double dt, TECS_MAYBE_UNUSED void *user)
{
    tecs_io_call calls[] = {
        {load_slowly, &(part){"map", 0.03}},
        {load_slowly, &(part){"music", 0.02}},
        {load_slowly, &(part){"hero", 0.01}},
    };
    return tecs_io_batch(calls, TECS_COUNT_OF(calls));
}

/// An application runs this loop for you, and keeps its window alive meanwhile.
static tecs_result play(tecs_world *world)
{
    TECS_TRY(tecs_system_add(
        world, &(tecs_system_desc){.name = "game.Load", .phase = TECS_PHASE_UPDATE, .tick = load}));
    for (;;) {
        bool finished = false;
        TECS_TRY(tecs_world_try_update(world, 1.0 / 60, &finished));
        if (finished) {
            return TECS_OK;
        }
        printf("still loading\n");
        tecs_io_poll(1.0 / 60);
    }
}

int main(void)
{
    tecs_world *world = tecs_world_create(NULL);
    tecs_result result = play(world);
    if (result != TECS_OK) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_world_destroy(world);
    tecs_io_shutdown();
    return result != TECS_OK;
}
