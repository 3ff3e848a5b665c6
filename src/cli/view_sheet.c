/// Shows a sprite sheet: a row for each tag, which plays beside its frames.
#include "cli/view.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"
#include "tecs/gfx/animation.h"
#include "tecs/gfx/text.h"

#include <math.h>

enum {
    FRAMES_ACROSS = 12,
    LEAST_CELL = 64,
    GAP = 8,
    LABEL_SIZE = 14,
    LABEL_ROOM = 22
};

static const tecs_tint label_color = {0.75F, 0.8F, 0.9F, 1.0F};
static const tecs_tint playing_color = {0.2F, 0.24F, 0.33F, 1.0F};
static const tecs_tint still_color = {0.11F, 0.125F, 0.16F, 1.0F};

/// Lays the rows out, and spawns them if it has a world.
typedef struct board {
    tecs_world *world;
    tecs_sheet sheet;
    tecs_size2d cell;
    float scale; ///< Small frames are magnified by a whole factor.
    float right, bottom;
} board;

static tecs_result measure_cells(board *layout)
{
    uint32_t count = tecs_sheet_describe(layout->sheet).frame_count;
    tecs_size2d largest = {1, 1};
    for (uint32_t frame = 1; frame <= count; frame++) {
        tecs_frame_info info;
        TECS_TRY(tecs_sheet_get_frame(layout->sheet, frame, &info));
        largest.width = fmaxf(largest.width, info.source.width);
        largest.height = fmaxf(largest.height, info.source.height);
    }
    layout->scale = ceilf(LEAST_CELL / fmaxf(largest.width, largest.height));
    layout->cell = (tecs_size2d){largest.width * layout->scale, largest.height * layout->scale};
    return TECS_OK;
}

static tecs_result add_cell(board *layout, uint32_t column, const tecs_animation *animation)
{
    tecs_size2d cell = layout->cell;
    tecs_transform2d at =
        tecs_transform2d_at(GAP + (float)column * (cell.width + GAP) + cell.width / 2,
            layout->bottom + cell.height / 2);
    layout->right = fmaxf(layout->right, at.x + cell.width / 2 + GAP);
    if (layout->world == NULL) {
        return TECS_OK;
    }
    tecs_entity card =
        TECS_SPAWN(layout->world, TECS_VALUE(tecs_transform2d, at), TECS_VALUE(tecs_size2d, cell),
            TECS_VALUE(tecs_tint, column == 0 ? playing_color : still_color));
    at.layer = 2;
    at.scale_x = layout->scale;
    at.scale_y = layout->scale;
    tecs_entity sprite = TECS_SPAWN(layout->world, TECS_VALUE(tecs_transform2d, at),
        tecs_value_of(TECS_ID(tecs_animation), animation), TECS_DEFAULT(tecs_blend));
    return card != 0 && sprite != 0 ? TECS_OK : tecs_last_result();
}

/// A paused animation shows a trimmed frame in its place, which a plain sprite would not.
static tecs_result add_frames(board *layout, const tecs_sheet_tag *tag)
{
    tecs_animation_options still = tecs_animation_defaults();
    still.playing = false;
    double start = 0;
    for (uint32_t frame = 1; frame <= tag->to; frame++) {
        tecs_frame_info info;
        TECS_TRY(tecs_sheet_get_frame(layout->sheet, frame, &info));
        still.time = start + info.duration / 2;
        start += info.duration;
        if (frame < tag->from) {
            continue;
        }
        uint32_t column = (frame - tag->from) % FRAMES_ACROSS;
        layout->bottom += column == 0 && frame > tag->from ? layout->cell.height + GAP : 0;
        tecs_animation animation;
        TECS_TRY(tecs_animation_of(layout->sheet, NULL, &still, &animation));
        TECS_TRY(add_cell(layout, column + 1, &animation));
    }
    layout->bottom += layout->cell.height + GAP;
    return TECS_OK;
}

/// A tag with no name is the whole sheet.
static tecs_result add_row(board *layout, const tecs_sheet_tag *tag)
{
    tecs_text label = tecs_text_of(tag->name != NULL ? tag->name : "all frames", LABEL_SIZE);
    if (layout->world != NULL &&
        TECS_SPAWN(layout->world,
            TECS_VALUE(tecs_transform2d, tecs_transform2d_at(GAP, layout->bottom)),
            TECS_VALUE(tecs_text, label), TECS_VALUE(tecs_tint, label_color)) == 0) {
        return tecs_last_result();
    }
    layout->bottom += LABEL_ROOM;
    tecs_animation animation;
    TECS_TRY(tecs_animation_of(layout->sheet, tag->name, NULL, &animation));
    TECS_TRY(add_cell(layout, 0, &animation));
    return add_frames(layout, tag);
}

static tecs_result lay_out(tecs_world *world, tecs_viewing *viewing)
{
    board layout = {.world = world, .sheet = {viewing->handle}, .bottom = GAP};
    TECS_TRY(measure_cells(&layout));
    tecs_sheet_tag tag = {.from = 1, .to = tecs_sheet_describe(layout.sheet).frame_count};
    uint32_t next = 0;
    do {
        TECS_TRY(add_row(&layout, &tag));
    } while (tecs_sheet_tag_at(layout.sheet, next++, &tag));
    tecs_viewing_set_bounds(viewing, (tecs_bounds){0, 0, layout.right, layout.bottom});
    return TECS_OK;
}

static tecs_result open_sheet(tecs_viewing *viewing)
{
    viewing->handle = tecs_sheet_load(viewing->path, NULL).id;
    return viewing->handle != 0 ? lay_out(NULL, viewing) : tecs_last_result();
}

static tecs_result show_sheet(tecs_app *app, tecs_viewing *viewing)
{
    TECS_TRY(lay_out(tecs_app_world(app), viewing));
    return tecs_viewing_add_camera2d(app, viewing);
}

const tecs_viewer tecs_sheet_viewer = {"a sprite sheet", ".json ", open_sheet, show_sheet, NULL};
