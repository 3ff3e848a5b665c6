/// The parts of the algorithm. Section numbers are those of CSS Flexible Box Layout, level 1.
///
/// Widths are settled before heights. A container asks a child up to four questions, each of which
/// is remembered, and only arranging moves anything. That keeps nesting from multiplying the work.
#ifndef TECS_UI_FLEX_INTERNAL_H
#define TECS_UI_FLEX_INTERNAL_H

#include "base/compiler.h"
#include "ui/flex/flex.h"

#include <math.h>

typedef struct tecs_flex_pass {
    uint32_t id;
    uint32_t depth;
    uint64_t steps;
    tecs_result result;
} tecs_flex_pass;

/// One container, while one question about it is answered.
typedef struct tecs_flex_run {
    tecs_flex_pass *pass;
    tecs_flex_node *node;
    tecs_flex_space space;
    int main, cross;
    bool wraps;
    bool reversed[2];
    float inner[2]; ///< The content box, as far as it is definite.
    float room;     ///< The width that items fit their content to.
    float gap[2];
    tecs_flex_node *items;
    uint32_t line_count;
} tecs_flex_run;

#define TECS_EACH_LINE(line, run) \
    for (tecs_flex_node *line = (run)->items; line != NULL; line = line->item.line.end)
#define TECS_EACH_ITEM(child, first) \
    for (tecs_flex_node *child = (first); child != (first)->item.line.end; child = child->item.next)

static inline bool tecs_known(float length)
{
    return !isnan(length);
}

static inline float tecs_known_or(float length, float fallback)
{
    return isnan(length) ? fallback : length;
}

static inline float tecs_larger(float first, float second)
{
    return first > second ? first : second;
}

static inline float tecs_smaller(float first, float second)
{
    return first < second ? first : second;
}

static inline float tecs_both(const float sides[2])
{
    return sides[0] + sides[1];
}

/// Browsers count in 64ths of a pixel. Doing the same makes sums exact, so that what just fits on
/// a line there fits here. The bound keeps nested percentages finite.
static inline float tecs_flex_snap(double length)
{
    const double most = 1 << 25;
    length = length < most ? length : most;
    return (float)(int64_t)((length > -most ? length : -most) * 64) / 64;
}

static inline const tecs_ui_length *tecs_flex_side(const tecs_ui_sides *sides, int axis, int side)
{
    if (axis == TECS_X) {
        return side == 0 ? &sides->left : &sides->right;
    }
    return side == 0 ? &sides->top : &sides->bottom;
}

static inline bool tecs_flex_is_auto(const tecs_ui_length *length)
{
    return length->unit != TECS_UI_PIXELS && length->unit != TECS_UI_PERCENT;
}

static inline bool tecs_flex_has_auto_margin(const tecs_flex_node *node, int axis, int side)
{
    return tecs_flex_side(&node->style.margin, axis, side)->unit == TECS_UI_AUTO;
}

static inline float tecs_flex_resolve(const tecs_ui_length *length, float whole)
{
    if (length->unit == TECS_UI_PIXELS) {
        return tecs_flex_snap(length->value);
    }
    bool resolves = length->unit == TECS_UI_PERCENT && tecs_known(whole);
    return resolves ? tecs_flex_snap(whole * length->value / 100) : NAN;
}

/// Applies the minimum, the maximum, and the floor that borders and padding make.
static inline float tecs_flex_clamp(const tecs_flex_box *box, int axis, float size)
{
    size =
        tecs_larger(tecs_smaller(size, box->maximum[axis]), tecs_known_or(box->minimum[axis], 0));
    return tecs_larger(size, tecs_both(box->edge[axis]));
}

static inline float tecs_flex_outer(const tecs_flex_node *child, int axis)
{
    return child->item.size[axis] + tecs_both(child->item.box.margin[axis]);
}

// ask.c

tecs_flex_range tecs_flex_ask(
    tecs_flex_pass *pass, tecs_flex_node *node, tecs_flex_question question, tecs_flex_space space);

// box.c: the sizes of one node, from `node->item.box`. A height given to these is definite, or NaN.

void tecs_flex_resolve_box(tecs_flex_node *node, const float container[2]);
float tecs_flex_resolve_border(const tecs_ui_length *length, float width);
tecs_flex_space tecs_flex_space_of(const tecs_flex_box *box, float width, float definite_height);
/// The size along `axis` that the aspect ratio gives to a size along the other.
float tecs_flex_transfer(const tecs_flex_box *box, int axis, float other);
/// Applies the other axis's limits, through the aspect ratio.
float tecs_flex_clamp_transferred(const tecs_flex_box *box, int axis, float size);
tecs_flex_range tecs_flex_content_widths(tecs_flex_pass *pass, tecs_flex_node *node, float height);
/// What the content needs, where an aspect ratio gives the width.
float tecs_flex_least_width(tecs_flex_pass *pass, tecs_flex_node *node, float height);
/// The width in the least and in the most room, with every limit applied.
tecs_flex_range tecs_flex_widths(tecs_flex_pass *pass, tecs_flex_node *node, float height);
float tecs_flex_fit_width(tecs_flex_pass *pass, tecs_flex_node *node, float height, float room);
/// The height that is known without looking inside, or NaN. `width` may be NaN.
float tecs_flex_definite_height(const tecs_flex_box *box, float width);
float tecs_flex_height(tecs_flex_pass *pass, tecs_flex_node *node, float width);

// items.c

/// Lists the children in the flow, and resolves their boxes.
tecs_flex_run tecs_flex_begin(
    tecs_flex_pass *pass, tecs_flex_node *node, const tecs_flex_space *space);
tecs_ui_align tecs_flex_alignment(const tecs_flex_node *child);
/// The cross size that an item has before its line is known, or NaN.
float tecs_flex_early_cross_size(const tecs_flex_run *run, const tecs_flex_node *child);
void tecs_flex_find_base_size(const tecs_flex_run *run, tecs_flex_node *child);

// lines.c

/// Finds base sizes and breaks lines. Returns the length of the longest.
float tecs_flex_break_lines(tecs_flex_run *run);
void tecs_flex_resolve_lengths(const tecs_flex_run *run, tecs_flex_node *line, float length);

// align.c

void tecs_flex_find_cross_sizes(const tecs_flex_run *run);
/// Gives lines their cross sizes from those of the items. Returns their sum, with the gaps.
float tecs_flex_measure_lines(const tecs_flex_run *run);
/// Stretches and positions the items in a content box of this size.
void tecs_flex_align(const tecs_flex_run *run, const float inner[2]);
tecs_flex_space tecs_flex_item_space(const tecs_flex_node *child);
/// From its top; its bottom edge if it has none.
float tecs_flex_item_baseline(const tecs_flex_run *run, tecs_flex_node *child);

// absolute.c, widths.c and container.c

void tecs_flex_place_absolute(const tecs_flex_run *run, tecs_flex_node *child);
tecs_flex_range tecs_flex_find_widths(tecs_flex_run *run);
tecs_flex_range tecs_flex_answer(tecs_flex_pass *pass, tecs_flex_node *node,
    tecs_flex_question question, const tecs_flex_space *space);

#endif
