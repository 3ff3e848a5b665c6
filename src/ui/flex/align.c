/// Cross sizes (9.4), and where items and lines go (9.5 and 9.6).
#include "ui/flex/internal.h"

tecs_flex_space tecs_flex_item_space(const tecs_flex_node *child)
{
    const tecs_flex_item *item = &child->item;
    tecs_flex_space space =
        tecs_flex_space_of(&item->box, item->size[TECS_X], item->definite_height);
    space.height = item->size[TECS_Y];
    return space;
}

float tecs_flex_item_baseline(const tecs_flex_run *run, tecs_flex_node *child)
{
    float height = child->item.size[TECS_Y];
    float baseline =
        tecs_flex_ask(run->pass, child, TECS_FLEX_BASELINE, tecs_flex_item_space(child)).low;
    baseline = tecs_known_or(baseline, height);
    return child->scrolls ? tecs_larger(0, tecs_smaller(baseline, height)) : baseline;
}

static void find_height_in_row(const tecs_flex_run *run, tecs_flex_node *child)
{
    tecs_flex_item *item = &child->item;
    item->definite_height = tecs_flex_early_cross_size(run, child);
    item->size[TECS_Y] = item->definite_height;
    if (!tecs_known(item->definite_height)) {
        item->definite_height = tecs_flex_definite_height(&item->box, item->size[TECS_X]);
        item->size[TECS_Y] = tecs_flex_height(run->pass, child, item->size[TECS_X]);
    }
}

static float fit_flexed_width(const tecs_flex_run *run, tecs_flex_node *child, float room)
{
    const tecs_flex_item *item = &child->item;
    const tecs_flex_box *box = &item->box;
    if (box->ratio > 0 && !tecs_known(box->size[TECS_X]) &&
        tecs_flex_is_auto(&child->style.height)) {
        return tecs_flex_clamp(box, TECS_X, tecs_flex_transfer(box, TECS_X, item->size[TECS_Y]));
    }
    return tecs_flex_fit_width(run->pass, child, item->definite_height, room);
}

static void find_width_in_column(const tecs_flex_run *run, tecs_flex_node *child)
{
    tecs_flex_item *item = &child->item;
    bool is_definite = tecs_known(run->inner[TECS_Y]) || item->has_definite_basis;
    item->definite_height = is_definite || item->box.ratio > 0 ? item->size[TECS_Y] : NAN;
    item->size[TECS_X] = tecs_flex_early_cross_size(run, child);
    if (!tecs_known(item->size[TECS_X])) {
        float room = run->room - tecs_both(item->box.margin[TECS_X]);
        item->size[TECS_X] = fit_flexed_width(run, child, room);
    }
}

void tecs_flex_find_cross_sizes(const tecs_flex_run *run)
{
    for (tecs_flex_node *child = run->items; child != NULL; child = child->item.next) {
        (run->main == TECS_X ? find_height_in_row : find_width_in_column)(run, child);
    }
}

static void measure_line(const tecs_flex_run *run, tecs_flex_node *line)
{
    float cross = 0;
    float ascent = -INFINITY;
    float descent = -INFINITY;
    TECS_EACH_ITEM(child, line)
    {
        tecs_flex_item *item = &child->item;
        float outer = tecs_flex_outer(child, run->cross);
        if (item->align == TECS_UI_ALIGN_BASELINE) {
            // Across a column there is no baseline, and the left edge stands in for it.
            item->ascent = item->box.margin[run->cross][0] +
                (run->main == TECS_X ? tecs_flex_item_baseline(run, child) : 0);
            ascent = tecs_larger(ascent, item->ascent);
            descent = tecs_larger(descent, outer - item->ascent);
        }
        cross = tecs_larger(cross, outer);
    }
    line->item.line.cross = tecs_larger(cross, ascent + descent);
    line->item.line.ascent = ascent;
    line->item.line.descent = descent;
}

static float lines_together(const tecs_flex_run *run)
{
    float total = run->items != NULL ? -run->gap[run->cross] : 0;
    TECS_EACH_LINE(line, run)
    {
        total += run->gap[run->cross] + line->item.line.cross;
    }
    return total;
}

float tecs_flex_measure_lines(const tecs_flex_run *run)
{
    TECS_EACH_LINE(line, run)
    {
        measure_line(run, line);
    }
    return lines_together(run);
}

/// From the edge at which the flow starts.
typedef struct spacing {
    double before, between;
} spacing;

static spacing distribute(tecs_ui_justify how, double space, uint32_t count, bool reversed)
{
    // What is spread out and does not fit hangs over the right or the bottom, where it can be
    // scrolled to.
    spacing overflowing = {reversed ? space : 0, 0};
    switch (how) {
    case TECS_UI_JUSTIFY_CENTER:
        return (spacing){space / 2, 0};
    case TECS_UI_JUSTIFY_END:
        return (spacing){space, 0};
    case TECS_UI_JUSTIFY_SPACE_BETWEEN:
        return (spacing){0, space > 0 && count > 1 ? space / (count - 1) : 0};
    case TECS_UI_JUSTIFY_SPACE_AROUND:
        return space > 0 ? (spacing){space / count / 2, space / count} : overflowing;
    case TECS_UI_JUSTIFY_SPACE_EVENLY:
        return space > 0 ? (spacing){space / (count + 1), space / (count + 1)} : overflowing;
    default:
        return (spacing){0, 0};
    }
}

/// Turns an offset along the flow into one from the left or the top of the border box.
static float from_corner(
    const tecs_flex_run *run, int axis, float inner, double offset, double length)
{
    double at = run->reversed[axis] ? inner - offset - length : offset;
    return (float)(run->space.edge[axis][0] + at);
}

static void justify(const tecs_flex_run *run, tecs_flex_node *line, float inner)
{
    int axis = run->main;
    double space = inner + run->gap[axis];
    uint32_t auto_margins = 0;
    TECS_EACH_ITEM(child, line)
    {
        space -= run->gap[axis] + tecs_flex_outer(child, axis);
        auto_margins += tecs_flex_has_auto_margin(child, axis, 0);
        auto_margins += tecs_flex_has_auto_margin(child, axis, 1);
    }
    double share = space > 0 && auto_margins > 0 ? space / auto_margins : 0;
    spacing spread = distribute(run->node->style.justify_content, share > 0 ? 0 : space,
        line->item.line.count, run->reversed[axis]);
    double offset = spread.before;
    TECS_EACH_ITEM(child, line)
    {
        double before = share * tecs_flex_has_auto_margin(child, axis, 0);
        double after = share * tecs_flex_has_auto_margin(child, axis, 1);
        double outer = before + tecs_flex_outer(child, axis) + after;
        child->item.at[axis] = from_corner(run, axis, inner, offset, outer) + (float)before +
            child->item.box.margin[axis][0];
        offset += outer + run->gap[axis] + spread.between;
    }
}

/// Of the margin box, from the line's left or top.
static float offset_in_line(
    const tecs_flex_run *run, const tecs_flex_node *line, const tecs_flex_node *child)
{
    int axis = run->cross;
    float space = line->item.line.cross - tecs_flex_outer(child, axis);
    bool auto_before = tecs_flex_has_auto_margin(child, axis, 0);
    bool auto_after = tecs_flex_has_auto_margin(child, axis, 1);
    if (auto_before || auto_after) {
        return auto_before ? tecs_larger(space, 0) / (auto_after ? 2.0F : 1.0F) : 0;
    }
    bool reversed = run->reversed[axis];
    switch (child->item.align) {
    case TECS_UI_ALIGN_CENTER:
        return space / 2;
    case TECS_UI_ALIGN_END:
        return reversed ? 0 : space;
    case TECS_UI_ALIGN_BASELINE:
        return (reversed ? line->item.line.cross - line->item.line.descent
                         : line->item.line.ascent) -
            child->item.ascent;
    default:
        return reversed ? space : 0;
    }
}

static void align_line(const tecs_flex_run *run, tecs_flex_node *line, float start)
{
    int axis = run->cross;
    TECS_EACH_ITEM(child, line)
    {
        tecs_flex_item *item = &child->item;
        float room = line->item.line.cross - tecs_both(item->box.margin[axis]);
        if (item->stretches) {
            float size = tecs_flex_clamp(&item->box, axis, room);
            if (axis == TECS_Y &&
                (size != item->size[axis] || !tecs_known(item->definite_height))) {
                item->definite_height = size;
            }
            item->size[axis] = size;
        } else if (axis == TECS_X && run->wraps) {
            item->size[axis] = fit_flexed_width(run, child, room);
        }
        item->at[axis] = start + offset_in_line(run, line, child) + item->box.margin[axis][0];
    }
}

void tecs_flex_align(const tecs_flex_run *run, const float inner[2])
{
    int axis = run->cross;
    if (!run->wraps) {
        run->items->item.line.cross = inner[axis];
    }
    float space = inner[axis] - lines_together(run);
    tecs_ui_align_content how = run->node->style.align_content;
    spacing spread = {0, 0};
    float growth = 0;
    if (how != TECS_UI_CONTENT_STRETCH) {
        spread =
            distribute((tecs_ui_justify)(how - 1), space, run->line_count, run->reversed[axis]);
    } else if (space > 0) {
        growth = tecs_flex_snap((double)space / run->line_count);
    }
    double offset = spread.before;
    TECS_EACH_LINE(line, run)
    {
        float cross = line->item.line.cross + growth;
        line->item.line.cross = cross;
        justify(run, line, inner[run->main]);
        align_line(run, line, from_corner(run, axis, inner[axis], offset, cross));
        offset += cross + run->gap[axis] + spread.between;
    }
}
