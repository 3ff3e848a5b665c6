/// The min-content and max-content widths of a container (9.9).
#include "ui/flex/internal.h"

static tecs_flex_range contribution(const tecs_flex_run *run, tecs_flex_node *child)
{
    float height = run->main == TECS_X ? tecs_flex_early_cross_size(run, child)
                                       : tecs_flex_definite_height(&child->item.box, NAN);
    return tecs_flex_widths(run->pass, child, height);
}

/// An item that cannot flex to the width that it would contribute keeps its own.
static float reachable(const tecs_flex_node *child, float width)
{
    const tecs_flex_item *item = &child->item;
    bool is_stuck = (child->style.flex_shrink == 0 && item->base > width) ||
        (child->style.flex_grow == 0 && item->base < width);
    return is_stuck && item->has_definite_basis ? item->hypothetical : width;
}

static tecs_flex_range widths_of_row(const tecs_flex_run *run)
{
    float gap = run->gap[TECS_X];
    tecs_flex_range total = {-gap, -gap};
    float widest = 0;
    for (tecs_flex_node *child = run->items; child != NULL; child = child->item.next) {
        tecs_flex_range widths = contribution(run, child);
        float margins = tecs_both(child->item.box.margin[TECS_X]);
        tecs_flex_find_base_size(run, child);
        widest = tecs_larger(widest, widths.low + margins);
        total.low += gap + margins + reachable(child, widths.low);
        total.high += gap + margins + reachable(child, widths.high);
    }
    total.low = run->wraps ? widest : total.low;
    return total;
}

static tecs_flex_range widths_of_column(tecs_flex_run *run)
{
    tecs_flex_range widest = {0, 0};
    for (tecs_flex_node *child = run->items; child != NULL; child = child->item.next) {
        tecs_flex_range widths = contribution(run, child);
        float margins = tecs_both(child->item.box.margin[TECS_X]);
        child->item.size[TECS_X] = widths.high;
        widest.low = tecs_larger(widest.low, widths.low + margins);
        widest.high = tecs_larger(widest.high, widths.high + margins);
    }
    if (run->wraps) {
        run->room = widest.high;
        tecs_flex_break_lines(run);
        widest.high = tecs_flex_measure_lines(run);
    }
    return widest;
}

tecs_flex_range tecs_flex_find_widths(tecs_flex_run *run)
{
    tecs_flex_range widths = {run->node->content.min_width, run->node->content.max_width};
    if (run->items != NULL) {
        widths = run->main == TECS_X ? widths_of_row(run) : widths_of_column(run);
    }
    float edges = tecs_both(run->space.edge[TECS_X]);
    widths.low = tecs_larger(widths.low, 0);
    widths.high = tecs_larger(widths.high, widths.low);
    return (tecs_flex_range){
        tecs_flex_snap(widths.low + edges), tecs_flex_snap(widths.high + edges)};
}
