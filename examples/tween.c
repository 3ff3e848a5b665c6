/// A program that plays a timeline, waits for it, and calls the game.
#include <stdio.h>
#include <tecs/tecs.h>

static tecs_result report(tecs_world *world, const tecs_sequence_cursor *cursor, void *user)
{
    (void)user;
    printf("%s at x = %g\n", tecs_datum_at(cursor->data, 0)->text,
        TECS_GET(world, cursor->owner, tecs_transform2d)->x);
    return TECS_OK;
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    tecs_tween_entries slide = TECS_TWEENS({.kind = TECS_TWEEN_TO,
        .seconds = 0.5,
        .easing = "quadOut",
        .target.component = "transform.x",
        .values = {300}});
    tecs_steps steps =
        TECS_STEPS({.kind = TECS_STEP_PLAY_TWEEN, .name = "slide"}, {.kind = TECS_STEP_WAIT_TWEEN},
            {.kind = TECS_STEP_CALL, .name = "report", .data = TECS_TABLE(TECS_STRING("arrived"))});
    const tecs_program *walk = tecs_sequence_define("walk", TECS_CLOCK_DEFAULT, steps);
    if (walk == NULL || tecs_timeline_define("slide", TECS_CLOCK_DEFAULT, slide) == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_sequence_register_action(
        world, &(tecs_sequence_action){.name = "report", .run = report}));

    tecs_play_desc play = {.owner = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d))};
    return tecs_sequence_play(world, walk, &play).id != 0 ? TECS_OK : tecs_last_result();
}

int main(int argc, char **argv)
{
    return tecs_app_main(
        argc, argv, &(tecs_app_desc){.plugin = install, .headless = true, .max_frames = 60});
}
