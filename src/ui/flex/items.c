/// Gathers a container's items, and finds their base sizes and minimums (9.2 and 4.5).
#include "ui/flex/internal.h"

tecs_ui_align tecs_flex_alignment(const tecs_flex_node *child)
{
    tecs_ui_align_self own = child->style.align_self;
    return own == TECS_UI_SELF_AUTO ? child->parent->style.align_items : (tecs_ui_align)(own - 1);
}

static void list_items(tecs_flex_run *run)
{
    tecs_flex_node **link = &run->items;
    for (tecs_flex_node *child = run->node->first; child != NULL; child = child->next) {
        if (!tecs_flex_takes_part(child) || child->style.position == TECS_UI_ABSOLUTE) {
            continue;
        }
        tecs_flex_item *item = &child->item;
        tecs_flex_resolve_box(child, run->inner);
        item->align = tecs_flex_alignment(child);
        if (tecs_flex_has_auto_margin(child, run->cross, 0) ||
            tecs_flex_has_auto_margin(child, run->cross, 1)) {
            item->align = TECS_UI_ALIGN_START;
        }
        item->stretches = item->align == TECS_UI_ALIGN_STRETCH &&
            tecs_flex_is_auto(run->cross == TECS_X ? &child->style.width : &child->style.height);
        *link = child;
        link = &item->next;
    }
    *link = NULL;
}

tecs_flex_run tecs_flex_begin(
    tecs_flex_pass *pass, tecs_flex_node *node, const tecs_flex_space *space)
{
    const tecs_ui_style *style = &node->style;
    tecs_ui_direction direction = style->flex_direction;
    bool is_row = direction == TECS_UI_ROW || direction == TECS_UI_ROW_REVERSE;
    tecs_flex_run run = {
        .pass = pass,
        .node = node,
        .space = *space,
        .main = is_row ? TECS_X : TECS_Y,
        .cross = is_row ? TECS_Y : TECS_X,
        .wraps = style->flex_wrap != TECS_UI_NOWRAP,
        .inner = {space->width - tecs_both(space->edge[TECS_X]),
            space->definite_height - tecs_both(space->edge[TECS_Y])},
    };
    run.room = run.inner[TECS_X];
    run.reversed[run.main] = direction >= TECS_UI_ROW_REVERSE;
    run.reversed[run.cross] = style->flex_wrap == TECS_UI_WRAP_REVERSE;
    const tecs_ui_length *row_gap =
        style->row_gap.unit != TECS_UI_UNSET ? &style->row_gap : &style->gap;
    run.gap[TECS_X] = tecs_known_or(tecs_flex_resolve(&style->gap, run.inner[TECS_X]), 0);
    run.gap[TECS_Y] = tecs_known_or(tecs_flex_resolve(row_gap, run.inner[TECS_Y]), 0);
    list_items(&run);
    return run;
}

float tecs_flex_early_cross_size(const tecs_flex_run *run, const tecs_flex_node *child)
{
    const tecs_flex_box *box = &child->item.box;
    float size = box->size[run->cross];
    if (child->item.stretches && !run->wraps) {
        size = run->inner[run->cross] - tecs_both(box->margin[run->cross]);
    }
    return tecs_known(size) ? tecs_flex_clamp(box, run->cross, size) : NAN;
}

/// Measures an item in a column, before it is flexed. Percentages of the column's height do not
/// count yet. The item's own height settles no percentage inside it, but says where it wraps.
static float height_in_column(const tecs_flex_run *run, tecs_flex_node *child, float *width)
{
    tecs_flex_box *box = &child->item.box;
    tecs_flex_resolve_box(child, (const float[]){run->inner[TECS_X], NAN});
    *width = tecs_flex_early_cross_size(run, child);
    if (!tecs_known(*width)) {
        float room = run->room - tecs_both(box->margin[TECS_X]);
        *width = tecs_flex_fit_width(run->pass, child, NAN, room);
    }
    tecs_flex_space space = tecs_flex_space_of(box, *width, NAN);
    space.max_height = tecs_known_or(tecs_flex_definite_height(box, *width), space.max_height);
    float height = tecs_flex_ask(run->pass, child, TECS_FLEX_HEIGHT, space).low;
    tecs_flex_resolve_box(child, run->inner);
    return height;
}

/// Along the main axis: the least that the content needs, and what it would like.
static tecs_flex_range content_sizes(const tecs_flex_run *run, tecs_flex_node *child)
{
    const tecs_flex_box *box = &child->item.box;
    float cross;
    tecs_flex_range sizes;
    if (run->main == TECS_X) {
        cross = tecs_flex_early_cross_size(run, child);
        sizes = tecs_flex_content_widths(run->pass, child, cross);
    } else {
        sizes.low = height_in_column(run, child, &cross);
        sizes.high = sizes.low;
    }
    if (run->main == TECS_Y || !tecs_known(cross)) {
        sizes.low = tecs_flex_clamp_transferred(box, run->main, sizes.low);
        sizes.high = tecs_flex_clamp_transferred(box, run->main, sizes.high);
    }
    if (box->ratio > 0 && tecs_known(cross)) {
        sizes.high = tecs_flex_transfer(box, run->main, cross);
        sizes.low = tecs_larger(sizes.low, sizes.high);
    }
    return sizes;
}

void tecs_flex_find_base_size(const tecs_flex_run *run, tecs_flex_node *child)
{
    tecs_flex_item *item = &child->item;
    const tecs_flex_box *box = &item->box;
    const tecs_ui_style *style = &child->style;
    int main = run->main;
    float basis = tecs_flex_is_auto(&style->flex_basis)
        ? box->size[main]
        : tecs_flex_resolve(&style->flex_basis, run->inner[main]);
    float minimum = child->scrolls ? tecs_known_or(box->minimum[main], 0) : box->minimum[main];
    item->has_definite_basis = tecs_known(basis);

    if (!tecs_known(basis) || !tecs_known(minimum)) {
        tecs_flex_range content = content_sizes(run, child);
        bool has_size =
            tecs_known(box->size[main]) || (main == TECS_Y && !tecs_flex_is_auto(&style->height));
        float specified = has_size ? tecs_known_or(box->size[main], content.high) : INFINITY;
        float most = tecs_smaller(specified, box->maximum[main]);
        basis = tecs_known_or(basis, content.high);
        minimum = tecs_known_or(minimum, tecs_smaller(content.low, most));
    }
    float edges = tecs_both(box->edge[main]);
    item->base = tecs_larger(basis, edges);
    item->minimum = tecs_larger(minimum, edges);
    item->hypothetical = tecs_larger(tecs_smaller(item->base, box->maximum[main]), item->minimum);
}
