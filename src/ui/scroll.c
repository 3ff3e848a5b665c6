/// Viewports: their clip regions, their thumbs, and moving their content.
#include "ui/ui.h"

#include <math.h>

void tecs_ui_release_region(tecs_ui *ui, tecs_ui_node *node)
{
    if (node->region != 0) {
        (void)tecs_clip_clear_region(node->region);
        ui->region_holders[node->region] = NULL;
        node->region = 0;
    }
}

static uint32_t first_choice(const tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_ui_options *options = &ui->options;
    for (uint32_t region = options->first_clip; ui->is_newly_loaded && region <= options->last_clip;
         region++) {
        if (ui->region_claims[region] == node->entity) {
            return region;
        }
    }
    return options->first_clip;
}

tecs_result tecs_ui_take_region(tecs_ui *ui, tecs_ui_node *node)
{
    const tecs_ui_options *options = &ui->options;
    for (uint32_t region = first_choice(ui, node); node->region == 0; region++) {
        if (region > options->last_clip) {
            return tecs_fail(TECS_ERR_LIMIT,
                "entity %" PRIu64 ": no clip region is left for this Scroll; regions %u to %u "
                "allow %u shown viewports",
                node->entity, options->first_clip, options->last_clip,
                options->last_clip - options->first_clip + 1);
        }
        tecs_entity claim = ui->region_claims[region];
        if (ui->region_holders[region] == NULL && (claim == 0 || claim == node->entity)) {
            ui->region_holders[region] = node;
            node->region = region;
        }
    }
    return TECS_OK;
}

tecs_result tecs_ui_publish_regions(const tecs_ui *ui)
{
    for (uint32_t region = ui->options.first_clip; region <= ui->options.last_clip; region++) {
        const tecs_ui_node *node = ui->region_holders[region];
        if (tecs_ui_is_shown(node)) {
            TECS_TRY(tecs_clip_set_region(
                region, tecs_ui_to_pixels(node->place.root, node->place.inner_clip)));
        }
    }
    return TECS_OK;
}

/// Within its range, whatever the component holds.
static float offset_of(const tecs_ui_node *viewport, int axis)
{
    const tecs_ui_scroll *scroll = TECS_GET(viewport->world, viewport->entity, tecs_ui_scroll);
    float offset = scroll == NULL ? 0 : axis == TECS_X ? scroll->x : scroll->y;
    return fminf(fmaxf(offset, 0), tecs_ui_scroll_range(viewport, axis));
}

/// Returns how far it moved.
static float scroll_to(tecs_ui *ui, const tecs_ui_node *viewport, int axis, float offset)
{
    float before = offset_of(viewport, axis);
    offset = fminf(fmaxf(offset, 0), tecs_ui_scroll_range(viewport, axis));
    tecs_ui_scroll *scroll =
        offset != before ? TECS_GET_MUT(ui->world, viewport->entity, tecs_ui_scroll) : NULL;
    if (scroll != NULL) {
        *(axis == TECS_X ? &scroll->x : &scroll->y) = offset;
    }
    return offset - before;
}

static int axis_of(const tecs_ui_scrollbar *bar)
{
    return bar->axis == TECS_UI_HORIZONTAL ? TECS_X : TECS_Y;
}

tecs_ui_box tecs_ui_thumb_box(const tecs_ui_node *thumb, float *travel)
{
    const tecs_ui_scrollbar *bar = TECS_GET(thumb->world, thumb->entity, tecs_ui_scrollbar);
    const tecs_ui_node *viewport = tecs_ui_parent_of(thumb);
    const tecs_flex_node *flex = &viewport->flex;
    int axis = axis_of(bar);
    float start = flex->border[axis][0] + bar->inset;
    float track = fmaxf(flex->size[axis] - start - flex->border[axis][1] - bar->inset, 0);
    float range = tecs_ui_scroll_range(viewport, axis);
    float length = 0;
    if (range > 0) {
        length = track * flex->size[axis] / (flex->size[axis] + range);
        length = roundf(fminf(fmaxf(length, bar->min_length), track));
        start += (track - length) * offset_of(viewport, axis) / range;
    }
    *travel = track - length;
    tecs_ui_box box;
    box.low[axis] = start;
    box.high[axis] = start + length;
    box.high[!axis] = flex->size[!axis] - flex->border[!axis][1] - bar->inset;
    box.low[!axis] = box.high[!axis] - bar->thickness;
    return box;
}

void tecs_ui_drag_thumb(tecs_ui *ui, const tecs_ui_event *event)
{
    const tecs_ui_scrollbar *bar = TECS_GET(ui->world, event->target, tecs_ui_scrollbar);
    const tecs_ui_node *thumb = bar != NULL ? tecs_ui_find(ui, event->target) : NULL;
    if (!tecs_ui_is_shown(thumb) || tecs_ui_parent_of(thumb) == NULL) {
        return;
    }
    const tecs_ui_node *viewport = tecs_ui_parent_of(thumb);
    int axis = axis_of(bar);
    if (event->kind == TECS_UI_POINTER_DOWN && event->button == TECS_MOUSE_LEFT) {
        ui->scroll_at_press[axis] = offset_of(viewport, axis);
    } else if (event->kind == TECS_UI_DRAG_START || event->kind == TECS_UI_DRAG_MOVE) {
        float travel;
        tecs_ui_thumb_box(thumb, &travel);
        tecs_point moved = tecs_ui_movement(thumb->place.root,
            ui->pointers[event->pointer_id].pressed_at, (tecs_point){event->x, event->y});
        float share = travel > 0 ? (axis == TECS_X ? moved.x : moved.y) / travel : 0;
        scroll_to(ui, viewport, axis,
            ui->scroll_at_press[axis] + share * tecs_ui_scroll_range(viewport, axis));
    }
}

void tecs_ui_scroll_chain(tecs_ui *ui, tecs_entity entity, tecs_point amount)
{
    const tecs_ui_node *node = tecs_ui_find(ui, entity);
    if (!isfinite(amount.x + amount.y)) {
        return;
    }
    tecs_entity scope = ui->scopes.count > 0 ? ui->scopes.items[ui->scopes.count - 1].entity : 0;
    while (tecs_ui_is_shown(node)) {
        if (node->flex.scrolls) {
            amount.x -= scroll_to(ui, node, TECS_X, offset_of(node, TECS_X) + amount.x);
            amount.y -= scroll_to(ui, node, TECS_Y, offset_of(node, TECS_Y) + amount.y);
        }
        node = node->entity != scope ? tecs_ui_parent_of(node) : NULL;
    }
}

/// `before` and `after` are how far the start and the end of a box lie past those of the view.
static float distance_to_show(float before, float after, tecs_ui_reveal_align align)
{
    switch (align) {
    case TECS_UI_REVEAL_START:
        return before;
    case TECS_UI_REVEAL_CENTER:
        return (before + after) / 2;
    case TECS_UI_REVEAL_END:
        return after;
    default:
        // A box that is inside the view, or covers it, needs nothing.
        return before * after <= 0 ? 0 : fabsf(before) < fabsf(after) ? before : after;
    }
}

void tecs_ui_scroll_to_show(tecs_ui *ui, const tecs_ui_node *node, tecs_ui_reveal_align align)
{
    if (!tecs_ui_is_shown(node)) {
        return;
    }
    tecs_ui_box box = node->place.box;
    while ((node = tecs_ui_parent_of(node)) != NULL) {
        for (int axis = 0; axis < 2 && node->flex.scrolls; axis++) {
            const float *border = node->flex.border[axis];
            float distance =
                distance_to_show(box.low[axis] - (node->place.box.low[axis] + border[0]),
                    box.high[axis] - (node->place.box.high[axis] - border[1]), align);
            float moved = scroll_to(ui, node, axis, offset_of(node, axis) + distance);
            box.low[axis] -= moved;
            box.high[axis] -= moved;
        }
    }
}
