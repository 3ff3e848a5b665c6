/// Runs the steps of the algorithm on one container, as far as a question needs them.
#include "ui/flex/internal.h"

static float inner_size(const tecs_flex_run *run, int axis)
{
    float size = axis == TECS_X ? run->space.width : run->space.height;
    return size - tecs_both(run->space.edge[axis]);
}

static float own_content_height(const tecs_flex_run *run)
{
    const tecs_flex_content *content = &run->node->content;
    return content->height_at != NULL ? content->height_at(run->node, run->inner[TECS_X])
                                      : content->height;
}

/// Returns the cross size of the lines.
static float size_items(tecs_flex_run *run)
{
    tecs_flex_break_lines(run);
    TECS_EACH_LINE(line, run)
    {
        tecs_flex_resolve_lengths(run, line, inner_size(run, run->main));
    }
    tecs_flex_find_cross_sizes(run);
    return tecs_flex_measure_lines(run);
}

static float find_height(tecs_flex_run *run)
{
    float height;
    if (run->items == NULL) {
        height = own_content_height(run);
    } else {
        height = run->main == TECS_X ? size_items(run) : tecs_flex_break_lines(run);
    }
    return tecs_flex_snap(height + tecs_both(run->space.edge[TECS_Y]));
}

static void position_items(tecs_flex_run *run)
{
    size_items(run);
    tecs_flex_align(run, (const float[]){inner_size(run, TECS_X), inner_size(run, TECS_Y)});
}

/// That of the top or left line: its shared one, or else that of its left or top item (8.5).
static float find_baseline(tecs_flex_run *run)
{
    if (run->items == NULL) {
        float baseline = run->node->content.baseline;
        return baseline > 0 ? run->space.edge[TECS_Y][0] + baseline : NAN;
    }
    position_items(run);
    tecs_flex_node *line = run->items;
    while (run->reversed[run->cross] && line->item.line.end != NULL) {
        line = line->item.line.end;
    }
    tecs_flex_node *chosen = line;
    TECS_EACH_ITEM(child, line)
    {
        const tecs_flex_item *item = &child->item;
        if (run->main == TECS_X && item->align == TECS_UI_ALIGN_BASELINE) {
            return item->at[TECS_Y] - item->box.margin[TECS_Y][0] + item->ascent;
        }
        chosen = run->reversed[run->main] ? child : chosen;
    }
    return chosen->item.at[TECS_Y] + tecs_flex_item_baseline(run, chosen);
}

static float relative_shift(const tecs_flex_run *run, const tecs_flex_node *child, int axis)
{
    const tecs_ui_sides *inset = &child->style.inset;
    float before = tecs_flex_resolve(tecs_flex_side(inset, axis, 0), run->inner[axis]);
    float after = tecs_flex_resolve(tecs_flex_side(inset, axis, 1), run->inner[axis]);
    return tecs_known_or(before, -tecs_known_or(after, 0));
}

static void arrange_child(const tecs_flex_run *run, tecs_flex_node *child)
{
    tecs_flex_node *node = run->node;
    tecs_flex_item *item = &child->item;
    bool is_absolute = child->style.position == TECS_UI_ABSOLUTE;
    float container_width = run->inner[TECS_X];
    if (is_absolute) {
        tecs_flex_place_absolute(run, child);
        container_width = run->space.width - tecs_both(node->border[TECS_X]);
    }
    for (int axis = 0; axis < 2; axis++) {
        child->at[axis] = item->at[axis] + (is_absolute ? 0 : relative_shift(run, child, axis));
        child->size[axis] = item->size[axis];
        for (int side = 0; side < 2; side++) {
            child->border[axis][side] = tecs_flex_resolve_border(
                tecs_flex_side(&child->style.border, axis, side), container_width);
        }
    }
    tecs_flex_ask(run->pass, child, TECS_FLEX_ARRANGE, tecs_flex_item_space(child));
    for (int axis = 0; axis < 2; axis++) {
        float after = is_absolute ? node->border[axis][1]
                                  : item->box.margin[axis][1] + run->space.edge[axis][1];
        float overflow = child->scrolls ? 0 : child->extent[axis] + node->border[axis][1];
        float reach = child->at[axis] + tecs_larger(child->size[axis] + after, overflow);
        node->extent[axis] = tecs_larger(node->extent[axis], reach);
    }
}

static void arrange(tecs_flex_run *run)
{
    tecs_flex_node *node = run->node;
    node->rearranged = true;
    node->extent[TECS_X] = tecs_both(run->space.edge[TECS_X]);
    node->extent[TECS_Y] = tecs_both(run->space.edge[TECS_Y]);
    if (run->items != NULL) {
        position_items(run);
    } else if (node->content.aspect_ratio == 0) {
        const tecs_flex_content *content = &node->content;
        node->extent[TECS_X] +=
            tecs_larger(content->min_width, tecs_smaller(content->max_width, run->inner[TECS_X]));
        node->extent[TECS_Y] += own_content_height(run);
    }
    for (tecs_flex_node *child = node->first; child != NULL; child = child->next) {
        if (tecs_flex_takes_part(child)) {
            arrange_child(run, child);
        }
    }
}

tecs_flex_range tecs_flex_answer(tecs_flex_pass *pass, tecs_flex_node *node,
    tecs_flex_question question, const tecs_flex_space *space)
{
    tecs_flex_run run = tecs_flex_begin(pass, node, space);
    switch (question) {
    case TECS_FLEX_WIDTHS:
        return tecs_flex_find_widths(&run);
    case TECS_FLEX_HEIGHT:
        return (tecs_flex_range){find_height(&run), 0};
    case TECS_FLEX_BASELINE:
        return (tecs_flex_range){find_baseline(&run), 0};
    default:
        arrange(&run);
        return (tecs_flex_range){0, 0};
    }
}
