/// A title in the built-in font, and a line that changes once a second.
#include "tecs/gfx/text.h"
#include "tecs/tecs.h"

#include <stdio.h>

typedef struct Stopwatch {
    float seconds;
} Stopwatch;
TECS_COMPONENT(Stopwatch, TECS_FIELD(seconds));

/// Setting the same string again costs no layout and no upload.
static void show_time(tecs_rows *rows, float dt)
{
    Stopwatch *watches = TECS_WRITE(rows, Stopwatch);
    for (uint32_t row = 0; row < rows->count; row++) {
        watches[row].seconds += dt;
        char line[64];
        (void)snprintf(line, sizeof line, "Running for %d s", (int)watches[row].seconds);
        (void)TECS_SET(rows->world, rows->entities[row], tecs_text, tecs_text_of(line, 24));
    }
}

static tecs_result set_up(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    tecs_text title = tecs_text_of("Héllo, мир!", 96);
    title.outline = 5;
    title.outline_color = (tecs_tint){0.75F, 0.2F, 0.3F, 1};
    if (TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(360, 120)),
            TECS_VALUE(tecs_text, title), TECS_DEFAULT(tecs_pivot)) == 0 ||
        TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(360, 220)),
            TECS_DEFAULT(tecs_text), TECS_DEFAULT(tecs_pivot), TECS_DEFAULT(Stopwatch)) == 0) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "text.ShowTime",
            .phase = TECS_PHASE_UPDATE,
            .query = {.write = {TECS_ID(Stopwatch), TECS_ID(tecs_text)}},
            .run = show_time});
}

int main(int argc, char **argv)
{
    tecs_app_desc desc = {
        .plugin = set_up, .window = {.title = "Text", .width = 720, .height = 300}};
    return tecs_app_main(argc, argv, &desc);
}
