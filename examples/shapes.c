/// Every builtin shape, with its parameter growing from top to bottom.
#include "tecs/tecs.h"

enum {
    COLUMNS = 10,
    ROWS = 3,
    CELL = 96,
    SIDE = 76,
};

static const char *const shapes[COLUMNS] = {
    "circle", "ellipse", "capsule", "rounded", "ring", "frame", "line", "pie", "star", "triangle"};

static tecs_result set_up(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    (void)user;
    for (int column = 0; column < COLUMNS; column++) {
        for (int row = 0; row < ROWS; row++) {
            float across = (float)column / COLUMNS;
            float param = 0.15F + 0.25F * (float)row;
            tecs_transform2d at =
                tecs_transform2d_at(((float)column + 0.5F) * CELL, ((float)row + 0.5F) * CELL);
            tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, at),
                TECS_VALUE(tecs_size2d, {SIDE, SIDE}),
                TECS_VALUE(tecs_material, {tecs_material_id(shapes[column]), param}),
                TECS_VALUE(tecs_tint,
                    {1.0F - 0.8F * across, 0.3F + 0.7F * param, 0.3F + 0.7F * across, 1}),
                // Blending gives smooth edges.
                TECS_DEFAULT(tecs_blend));
            if (entity == 0) {
                return tecs_last_result();
            }
        }
    }
    return TECS_OK;
}

int main(int argc, char **argv)
{
    tecs_app_desc desc = {
        .plugin = set_up,
        .window = {.title = "Shapes", .width = CELL * COLUMNS, .height = CELL * ROWS},
    };
    return tecs_app_main(argc, argv, &desc);
}
