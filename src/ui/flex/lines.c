/// Breaks items into lines (9.3), and grows or shrinks them to fill each (9.7).
#include "ui/flex/internal.h"

static float line_limit(const tecs_flex_run *run)
{
    if (!run->wraps) {
        return INFINITY;
    }
    if (run->main == TECS_X) {
        return run->inner[TECS_X];
    }
    const tecs_flex_space *space = &run->space;
    float height = tecs_known_or(space->definite_height, space->height);
    return tecs_known_or(height, space->max_height) - tecs_both(space->edge[TECS_Y]);
}

float tecs_flex_break_lines(tecs_flex_run *run)
{
    float limit = line_limit(run);
    float longest = 0;
    tecs_flex_item *first = NULL;
    for (tecs_flex_node *child = run->items; child != NULL; child = child->item.next) {
        tecs_flex_item *item = &child->item;
        tecs_flex_find_base_size(run, child);
        float outer = item->hypothetical + tecs_both(item->box.margin[run->main]);
        if (first == NULL || first->line.main + run->gap[run->main] + outer > limit) {
            first = item;
            first->line.count = 0;
            first->line.main = -run->gap[run->main];
            run->line_count++;
        }
        first->line.count++;
        first->line.main += run->gap[run->main] + outer;
        first->line.end = item->next;
    }
    TECS_EACH_LINE(line, run)
    {
        longest = tecs_larger(longest, line->item.line.main);
    }
    return longest;
}

typedef struct flexing {
    tecs_flex_node *line;
    int axis;
    bool grows;
    double room; ///< For the items' border boxes.
} flexing;

static float factor_of(const flexing *state, const tecs_flex_node *child)
{
    return state->grows ? child->style.flex_grow : child->style.flex_shrink;
}

/// A larger item gives up more.
static double weight_of(const flexing *state, const tecs_flex_node *child)
{
    const tecs_flex_item *item = &child->item;
    double inner = item->base - tecs_both(item->box.edge[state->axis]);
    return state->grows ? child->style.flex_grow : child->style.flex_shrink * inner;
}

static double free_space(const flexing *state)
{
    double space = state->room;
    TECS_EACH_ITEM(child, state->line)
    {
        space -= child->item.frozen ? child->item.size[state->axis] : child->item.base;
    }
    return space;
}

static float limited(const tecs_flex_item *item, int axis)
{
    return tecs_larger(tecs_smaller(item->size[axis], item->box.maximum[axis]), item->minimum);
}

/// Shares the free space among the unfrozen items. Returns how much their limits would add.
static double share_out(const flexing *state, double initial_space)
{
    double factors = 0;
    double weights = 0;
    TECS_EACH_ITEM(child, state->line)
    {
        if (!child->item.frozen) {
            factors += factor_of(state, child);
            weights += weight_of(state, child);
        }
    }
    double space = free_space(state);
    if (factors < 1 && fabs(initial_space * factors) < fabs(space)) {
        space = initial_space * factors;
    }
    bool flexes = weights > 0 && (space > 0) == state->grows;
    double violation = 0;
    TECS_EACH_ITEM(child, state->line)
    {
        tecs_flex_item *item = &child->item;
        if (!item->frozen) {
            double share = flexes ? space * weight_of(state, child) / weights : 0;
            item->size[state->axis] =
                item->base + tecs_flex_snap(share + copysign(1. / 128, share));
            violation += limited(item, state->axis) - item->size[state->axis];
        }
    }
    return violation;
}

void tecs_flex_resolve_lengths(const tecs_flex_run *run, tecs_flex_node *line, float length)
{
    int axis = run->main;
    flexing state = {line, axis, line->item.line.main < length, length + run->gap[axis]};
    bool any_flexible = false;
    TECS_EACH_ITEM(child, line)
    {
        tecs_flex_item *item = &child->item;
        state.room -= run->gap[axis] + tecs_both(item->box.margin[axis]);
        item->size[axis] = item->hypothetical;
        item->frozen = factor_of(&state, child) == 0 ||
            (state.grows ? item->base > item->hypothetical : item->base < item->hypothetical);
        any_flexible |= !item->frozen;
    }
    double initial_space = free_space(&state);
    while (any_flexible) {
        double violation = share_out(&state, initial_space);
        any_flexible = false;
        TECS_EACH_ITEM(child, line)
        {
            tecs_flex_item *item = &child->item;
            if (!item->frozen) {
                float size = limited(item, axis);
                item->frozen = violation == 0 || (size - item->size[axis]) * violation > 0;
                item->size[axis] = size;
                any_flexible |= !item->frozen;
            }
        }
    }
}
