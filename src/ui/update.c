/// One pass over a UI: sync, layout, placement.
#include "platform/surface.h"
#include "ui/ui.h"

static void follow_surface(tecs_ui *ui)
{
    tecs_surface surface;
    if (tecs_surface_of(ui->world, &surface) && surface.density > 0) {
        ui->options.width = (float)surface.width / surface.density;
        ui->options.height = (float)surface.height / surface.density;
        ui->options.pixel_density = surface.density;
    }
}

/// Sets `*remapped` if any root has come to cover other pixels.
static tecs_result lay_out_roots(tecs_ui *ui, bool *remapped)
{
    uint64_t steps = ui->steps;
    for (tecs_flex_node *flex = ui->top.flex.first; flex != NULL; flex = flex->next) {
        tecs_ui_node *root = tecs_ui_node_of(flex);
        if (!root->is_root || !tecs_flex_takes_part(flex)) {
            continue;
        }
        float size[2];
        *remapped |= tecs_ui_follow_root(ui, root, size);
        TECS_TRY(tecs_flex_lay_out(flex, size[TECS_X], size[TECS_Y], &ui->steps));
        if (flex->rearranged) {
            tecs_ui_touch(root);
        }
    }
    ui->layouts += ui->steps != steps;
    return TECS_OK;
}

static tecs_result update(tecs_ui *ui)
{
    bool changed = false;
    TECS_TRY(tecs_ui_sync(ui));
    TECS_TRY(lay_out_roots(ui, &changed));
    changed |= ui->top.touched_below;
    tecs_result result = tecs_ui_place_nodes(ui);
    // No game code has run since the sync, so every write after it was the UI's own.
    ui->since = tecs_world_write_counter(ui->world);
    if (changed) {
        ui->hover_is_stale = true;
        TECS_TRY(tecs_ui_publish_regions(ui));
    }
    return result;
}

tecs_result tecs_ui_update(tecs_ui *ui)
{
    follow_surface(ui);
    TECS_TRY(update(ui));
    const tecs_ui_node *wanted = ui->to_reveal != 0 ? tecs_ui_find(ui, ui->to_reveal) : NULL;
    if (wanted == NULL) {
        return TECS_OK;
    }
    ui->to_reveal = 0;
    tecs_ui_scroll_to_show(ui, wanted, ui->reveal_align);
    return update(ui);
}

tecs_result tecs_ui_reveal(tecs_world *world, tecs_entity node, tecs_ui_reveal_align align)
{
    tecs_ui *ui = tecs_ui_require(world);
    if (ui == NULL) {
        return tecs_last_result();
    }
    if ((uint32_t)align > TECS_UI_REVEAL_END) {
        return tecs_fail(TECS_ERR_ARGUMENT, "reveal: %d is not an alignment", (int)align);
    }
    if (!TECS_HAS(world, node, tecs_ui_style)) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "reveal: entity %" PRIu64 " is not a UI node", node);
    }
    ui->to_reveal = node;
    ui->reveal_align = align;
    return tecs_ui_update(ui);
}
