/// Plays each tag of an Aseprite export side by side.
#include "tecs/gfx/animation.h"
#include "tecs/tecs.h"

enum {
    CELL = 48
};

static tecs_result set_up(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    tecs_sheet fox = tecs_sheet_load(EXAMPLE_FOLDER "/fox.json", NULL);
    if (fox.id == 0) {
        return tecs_last_result();
    }
    tecs_sheet_tag tag;
    for (uint32_t index = 0; tecs_sheet_tag_at(fox, index, &tag); index++) {
        tecs_animation animation;
        TECS_TRY(tecs_animation_of(fox, tag.name, NULL, &animation));
        tecs_transform2d at = tecs_transform2d_at(((float)index + 0.5F) * CELL, 0.5F * CELL);
        if (TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, at),
                TECS_VALUE(tecs_animation, animation)) == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

int main(int argc, char **argv)
{
    tecs_app_desc desc = {
        .plugin = set_up,
        .window.title = "Animation",
        .renderer.resolution = tecs_resolution_of(3 * CELL, CELL),
    };
    return tecs_app_main(argc, argv, &desc);
}
