/// The sizes of one node: its lengths, its limits and its aspect ratio.
#include "ui/flex/internal.h"

/// As in CSS, a border is a whole number of pixels, and a thin one does not vanish.
float tecs_flex_resolve_border(const tecs_ui_length *length, float width)
{
    float border = tecs_known_or(tecs_flex_resolve(length, width), 0);
    return border > 0 ? tecs_larger((float)(int32_t)border, 1) : 0;
}

void tecs_flex_resolve_box(tecs_flex_node *node, const float container[2])
{
    const tecs_ui_style *style = &node->style;
    tecs_flex_box *box = &node->item.box;
    float width = container[TECS_X];
    float height = container[TECS_Y];
    box->size[TECS_X] = tecs_flex_resolve(&style->width, width);
    box->size[TECS_Y] = tecs_flex_resolve(&style->height, height);
    box->minimum[TECS_X] = tecs_flex_resolve(&style->min_width, tecs_known_or(width, 0));
    box->minimum[TECS_Y] = tecs_flex_resolve(&style->min_height, tecs_known_or(height, 0));
    box->maximum[TECS_X] = tecs_known_or(tecs_flex_resolve(&style->max_width, width), INFINITY);
    box->maximum[TECS_Y] = tecs_known_or(tecs_flex_resolve(&style->max_height, height), INFINITY);
    box->ratio = style->aspect_ratio > 0 ? style->aspect_ratio : node->content.aspect_ratio;
    for (int axis = 0; axis < 2; axis++) {
        for (int side = 0; side < 2; side++) {
            float margin = tecs_flex_resolve(tecs_flex_side(&style->margin, axis, side), width);
            float padding = tecs_flex_resolve(tecs_flex_side(&style->padding, axis, side), width);
            box->margin[axis][side] = tecs_known_or(margin, 0);
            box->edge[axis][side] = tecs_known_or(padding, 0) +
                tecs_flex_resolve_border(tecs_flex_side(&style->border, axis, side), width);
        }
    }
}

tecs_flex_space tecs_flex_space_of(const tecs_flex_box *box, float width, float definite_height)
{
    return (tecs_flex_space){
        .width = width,
        .height = NAN,
        .definite_height = definite_height,
        .min_height = tecs_flex_clamp(box, TECS_Y, 0),
        .max_height = tecs_flex_clamp(box, TECS_Y, INFINITY),
        .edge = {{box->edge[0][0], box->edge[0][1]}, {box->edge[1][0], box->edge[1][1]}},
    };
}

float tecs_flex_transfer(const tecs_flex_box *box, int axis, float other)
{
    double size = axis == TECS_X ? (double)other * box->ratio : (double)other / box->ratio;
    return tecs_larger(tecs_flex_snap(size), tecs_both(box->edge[axis]));
}

float tecs_flex_clamp_transferred(const tecs_flex_box *box, int axis, float size)
{
    if (box->ratio == 0) {
        return size;
    }
    float most = tecs_flex_clamp(box, !axis, INFINITY);
    if (most < INFINITY) {
        size = tecs_smaller(size, tecs_flex_transfer(box, axis, most));
    }
    return tecs_larger(size, tecs_flex_transfer(box, axis, tecs_flex_clamp(box, !axis, 0)));
}

tecs_flex_range tecs_flex_content_widths(tecs_flex_pass *pass, tecs_flex_node *node, float height)
{
    tecs_flex_space space = tecs_flex_space_of(&node->item.box, NAN, height);
    return tecs_flex_ask(pass, node, TECS_FLEX_WIDTHS, space);
}

/// A size that comes from an aspect ratio still makes room for the content.
static bool holds_its_content(const tecs_flex_node *node, int axis)
{
    return !node->scrolls && !tecs_known(node->item.box.minimum[axis]);
}

float tecs_flex_least_width(tecs_flex_pass *pass, tecs_flex_node *node, float height)
{
    return holds_its_content(node, TECS_X) ? tecs_flex_content_widths(pass, node, height).low : 0;
}

tecs_flex_range tecs_flex_widths(tecs_flex_pass *pass, tecs_flex_node *node, float height)
{
    const tecs_flex_box *box = &node->item.box;
    tecs_flex_range widths = {box->size[TECS_X], box->size[TECS_X]};
    if (!tecs_known(widths.low) && box->ratio > 0 && tecs_known(height)) {
        float width = tecs_larger(
            tecs_flex_transfer(box, TECS_X, height), tecs_flex_least_width(pass, node, height));
        widths = (tecs_flex_range){width, width};
    } else if (!tecs_known(widths.low)) {
        widths = tecs_flex_content_widths(pass, node, height);
        widths.low = tecs_flex_clamp_transferred(box, TECS_X, widths.low);
        widths.high = tecs_flex_clamp_transferred(box, TECS_X, widths.high);
    }
    return (tecs_flex_range){
        tecs_flex_clamp(box, TECS_X, widths.low), tecs_flex_clamp(box, TECS_X, widths.high)};
}

float tecs_flex_fit_width(tecs_flex_pass *pass, tecs_flex_node *node, float height, float room)
{
    tecs_flex_range widths = tecs_flex_widths(pass, node, height);
    return tecs_larger(widths.low, tecs_smaller(widths.high, room));
}

float tecs_flex_definite_height(const tecs_flex_box *box, float width)
{
    if (tecs_known(box->size[TECS_Y])) {
        return tecs_flex_clamp(box, TECS_Y, box->size[TECS_Y]);
    }
    if (box->ratio > 0 && tecs_known(width)) {
        return tecs_flex_clamp(box, TECS_Y, tecs_flex_transfer(box, TECS_Y, width));
    }
    return NAN;
}

float tecs_flex_height(tecs_flex_pass *pass, tecs_flex_node *node, float width)
{
    const tecs_flex_box *box = &node->item.box;
    float height = tecs_flex_definite_height(box, width);
    bool may_grow = holds_its_content(node, TECS_Y) && tecs_flex_is_auto(&node->style.height) &&
        !tecs_known(box->size[TECS_Y]);
    if (tecs_known(height) && !may_grow) {
        return height;
    }
    tecs_flex_space space = tecs_flex_space_of(box, width, height);
    float content = tecs_flex_ask(pass, node, TECS_FLEX_HEIGHT, space).low;
    return tecs_flex_clamp(box, TECS_Y, tecs_larger(content, tecs_known_or(height, 0)));
}
