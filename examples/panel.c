/// A settings panel, centred in a window of any size. It works by pointer, keyboard and pad.
#include "tecs/tecs.h"
#include "tecs/ui.h"

#include <stdio.h>

static tecs_result print_volume(tecs_world *world, const void *payload, void *user)
{
    (void)world, (void)user;
    const tecs_ui_event *event = payload;
    if (event->kind == TECS_UI_CHANGE) {
        printf("volume %.0f\n", event->value);
    }
    return TECS_OK;
}

static tecs_result quit(tecs_world *world, const void *payload, void *user)
{
    (void)user;
    if (((const tecs_ui_event *)payload)->kind == TECS_UI_ACTIVATE) {
        tecs_app_request_quit(tecs_app_of(world));
    }
    return TECS_OK;
}

static tecs_entity spawn_panel(tecs_world *world)
{
    tecs_ui_style centred = tecs_ui_style_default();
    centred.justify_content = TECS_UI_JUSTIFY_CENTER;
    centred.align_items = TECS_UI_ALIGN_CENTER;
    tecs_entity root =
        TECS_SPAWN(world, TECS_DEFAULT(tecs_ui_root), TECS_VALUE(tecs_ui_style, centred));

    tecs_ui_style column = tecs_ui_style_default();
    column.flex_direction = TECS_UI_COLUMN;
    column.width = tecs_ui_px(380);
    column.gap = tecs_ui_px(12);
    column.padding = tecs_ui_all(tecs_ui_px(26));
    return TECS_SPAWN(world, TECS_VALUE(tecs_child_of, {root}), TECS_VALUE(tecs_ui_style, column),
        TECS_VALUE(tecs_ui_corners, {14}), TECS_VALUE(tecs_tint, {0.11F, 0.12F, 0.18F, 1}));
}

static tecs_result set_up(tecs_world *world, tecs_app *app, void *user)
{
    (void)app, (void)user;
    TECS_TRY(tecs_ui_install(world, NULL));
    tecs_entity panel = spawn_panel(world);
    tecs_ui_spawn_label(
        world, &(tecs_ui_label_desc){.parent = panel, .text = "Settings", .size = 26});
    tecs_ui_spawn_text_field(
        world, &(tecs_ui_text_field_desc){.parent = panel, .placeholder = "Your name"});
    tecs_entity volume = tecs_ui_spawn_slider(
        world, &(tecs_ui_slider_desc){.parent = panel, .value = 70, .maximum = 100, .step = 5});
    tecs_ui_spawn_checkbox(
        world, &(tecs_ui_checkbox_desc){.parent = panel, .label = "Subtitles", .checked = true});
    tecs_entity done = tecs_ui_spawn_button(
        world, &(tecs_ui_button_desc){.parent = panel, .label = "Done", .primary = true});
    if (volume == 0 || done == 0) {
        return tecs_last_result();
    }
    tecs_event event = tecs_ui_event_type();
    TECS_TRY(tecs_observe(
        world, &(tecs_observer_desc){.address = volume, .event = event, .run = print_volume}));
    TECS_TRY(
        tecs_observe(world, &(tecs_observer_desc){.address = done, .event = event, .run = quit}));
    return tecs_ui_focus(world, done, NULL);
}

int main(int argc, char **argv)
{
    return tecs_app_main(argc, argv, &(tecs_app_desc){.plugin = set_up, .window.title = "Panel"});
}
