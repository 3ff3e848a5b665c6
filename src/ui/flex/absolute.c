/// Sizes and places a child that is out of the flow (4.1, and CSS Positioned Layout).
#include "ui/flex/internal.h"

/// The part of the parent's padding box that the child goes in, along one axis.
typedef struct slot {
    float start, length;
    float bias;  ///< The share of the spare room that comes before the child.
    bool pinned; ///< Both insets are given.
} slot;

/// Where the child would be as the only item.
static float static_bias(const tecs_flex_run *run, const tecs_flex_node *child, int axis)
{
    static const float justified[] = {0, 0.5F, 1, 0, 0.5F, 0.5F};
    static const float aligned[] = {0, 0, 0.5F, 1, 0};
    tecs_ui_align align = tecs_flex_alignment(child);
    if (axis == run->cross && align == TECS_UI_ALIGN_BASELINE) {
        return 0;
    }
    float bias = axis == run->main ? justified[run->node->style.justify_content] : aligned[align];
    return run->reversed[axis] ? 1 - bias : bias;
}

static slot static_slot(
    const tecs_flex_run *run, const tecs_flex_node *child, int axis, float container)
{
    const float *border = run->node->border[axis];
    float start = run->space.edge[axis][0] - border[0];
    float end = container - (run->space.edge[axis][1] - border[1]);
    float bias = static_bias(run, child, axis);
    if (bias == 0) {
        return (slot){start, container - start, bias, false};
    }
    if (bias == 1) {
        return (slot){0, end, bias, false};
    }
    float centre = (start + end) / 2;
    float half = tecs_smaller(centre, container - centre);
    return (slot){centre - half, 2 * half, bias, false};
}

static slot find_slot(
    const tecs_flex_run *run, const tecs_flex_node *child, int axis, float container)
{
    float before = tecs_flex_resolve(tecs_flex_side(&child->style.inset, axis, 0), container);
    float after = tecs_flex_resolve(tecs_flex_side(&child->style.inset, axis, 1), container);
    if (!tecs_known(before) && !tecs_known(after)) {
        return static_slot(run, child, axis, container);
    }
    slot found = {tecs_known_or(before, 0), 0, tecs_known(before) ? 0.0F : 1.0F,
        tecs_known(before) && tecs_known(after)};
    found.length = container - found.start - tecs_known_or(after, 0);
    if (found.pinned) {
        found.length = tecs_larger(found.length, 0);
    }
    return found;
}

/// Between two insets, `align_self` works down the page whatever the parent's direction. A child
/// that does not fit stays within the parent as far as it can.
static float align_between_insets(
    const tecs_flex_run *run, const tecs_flex_node *child, slot place, float container)
{
    tecs_ui_align_self how = child->style.align_self;
    float outer = tecs_flex_outer(child, TECS_Y);
    float bias = how == TECS_UI_SELF_CENTER ? 0.5F : how == TECS_UI_SELF_END ? 1.0F : 0.0F;
    float start = place.start + bias * (place.length - outer);
    if (how == TECS_UI_SELF_AUTO || outer <= place.length) {
        return start;
    }
    float last = tecs_larger(container, place.start + place.length) - outer;
    float first = tecs_smaller(place.start, 0);
    if (run->node->scrolls) {
        first = run->reversed[TECS_Y] ? -INFINITY : first;
        last = run->reversed[TECS_Y] ? last : INFINITY;
    }
    return tecs_larger(tecs_smaller(start, last), first);
}

/// Of the margin box.
static float offset_in(
    const tecs_flex_run *run, const tecs_flex_node *child, int axis, slot place, float container)
{
    float space = place.length - tecs_flex_outer(child, axis);
    bool auto_before = place.pinned && tecs_flex_has_auto_margin(child, axis, 0);
    bool auto_after = place.pinned && tecs_flex_has_auto_margin(child, axis, 1);
    if (auto_before && auto_after) {
        return place.start + (axis == TECS_X ? tecs_larger(space, 0) : space) / 2;
    }
    if (auto_before || auto_after) {
        return place.start + (auto_before ? space : 0);
    }
    if (place.pinned && axis == TECS_Y) {
        return align_between_insets(run, child, place, container);
    }
    return place.start + place.bias * space;
}

static void find_size(tecs_flex_pass *pass, tecs_flex_node *child, const slot slots[2])
{
    tecs_flex_item *item = &child->item;
    tecs_flex_box *box = &item->box;
    float room_across = slots[TECS_X].length - tecs_both(box->margin[TECS_X]);
    float room_down = slots[TECS_Y].length - tecs_both(box->margin[TECS_Y]);
    tecs_ui_align_self align = child->style.align_self;
    bool has_width = tecs_known(box->size[TECS_X]) || slots[TECS_X].pinned;
    bool stretches = align == TECS_UI_SELF_STRETCH ||
        (align == TECS_UI_SELF_AUTO && !(box->ratio > 0 && has_width));
    float own_height = box->size[TECS_Y];
    if (slots[TECS_Y].pinned && stretches) {
        box->size[TECS_Y] = tecs_known_or(box->size[TECS_Y], room_down);
    }
    float height = tecs_flex_definite_height(box, NAN);
    if (slots[TECS_X].pinned && !tecs_known(box->size[TECS_X]) &&
        !(box->ratio > 0 && tecs_known(height))) {
        float width = tecs_flex_clamp_transferred(box, TECS_X, room_across);
        item->size[TECS_X] = tecs_flex_clamp(box, TECS_X, width);
    } else {
        item->size[TECS_X] = tecs_flex_fit_width(pass, child, height, room_across);
    }
    if (slots[TECS_Y].pinned && !slots[TECS_X].pinned && align == TECS_UI_SELF_AUTO) {
        height = tecs_known_or(height, tecs_flex_clamp(box, TECS_Y, room_down));
    }
    if (box->ratio > 0 && tecs_known(height)) {
        float least = tecs_flex_least_width(pass, child, height);
        item->size[TECS_X] = tecs_flex_clamp(box, TECS_X, tecs_larger(item->size[TECS_X], least));
    }
    if (box->ratio > 0 && align == TECS_UI_SELF_AUTO) {
        box->size[TECS_Y] = own_height;
    }
    item->size[TECS_Y] = tecs_flex_height(pass, child, item->size[TECS_X]);
    item->definite_height = tecs_flex_definite_height(box, item->size[TECS_X]);
}

void tecs_flex_place_absolute(const tecs_flex_run *run, tecs_flex_node *child)
{
    const tecs_flex_node *parent = run->node;
    const float container[2] = {run->space.width - tecs_both(parent->border[TECS_X]),
        run->space.height - tecs_both(parent->border[TECS_Y])};
    tecs_flex_resolve_box(child, container);
    const slot slots[2] = {find_slot(run, child, TECS_X, container[TECS_X]),
        find_slot(run, child, TECS_Y, container[TECS_Y])};
    find_size(run->pass, child, slots);
    for (int axis = 0; axis < 2; axis++) {
        child->item.at[axis] = parent->border[axis][0] + child->item.box.margin[axis][0] +
            offset_in(run, child, axis, slots[axis], container[axis]);
    }
}
