/// Chooses where the focus goes for Tab and for a direction.
#include "ui/ui.h"

#include <math.h>

/// Lower is better, and `major` counts first.
typedef struct rank {
    double major, minor;
} rank;

/// Returns false for a node that is no candidate.
typedef bool (*rank_fn)(const tecs_ui_node *node, int32_t tab_index, const void *user, rank *found);

static bool precedes(rank first, rank second)
{
    return first.major != second.major ? first.major < second.major : first.minor < second.minor;
}

static tecs_entity find_best(const tecs_ui *ui, rank_fn rank_of, const void *user)
{
    tecs_entity best = 0;
    rank best_rank = {INFINITY, INFINITY};
    tecs_rows rows = tecs_query_rows(ui->interaction_query);
    while (tecs_rows_next(&rows)) {
        const tecs_ui_interaction *interactions = TECS_READ(&rows, tecs_ui_interaction);
        for (uint32_t row = 0; row < rows.count; row++) {
            const tecs_ui_node *node = tecs_ui_find(ui, rows.entities[row]);
            rank found;
            if (tecs_ui_is_shown(node) &&
                rank_of(node, interactions[row].tab_index, user, &found) &&
                precedes(found, best_rank) && tecs_ui_is_focusable(ui, node->entity)) {
                best = node->entity;
                best_rank = found;
            }
        }
    }
    return best;
}

typedef struct tabbing {
    double sign;
    rank after;
} tabbing;

static bool rank_by_tab(const tecs_ui_node *node, int32_t tab_index, const void *user, rank *found)
{
    const tabbing *tab = user;
    *found = (rank){tab->sign * tab_index, tab->sign * node->spawn_order};
    return tab_index >= 0 && precedes(tab->after, *found);
}

tecs_entity tecs_ui_next_in_tab_order(const tecs_ui *ui, bool backwards)
{
    tabbing from_start = {backwards ? -1 : 1, {-INFINITY, 0}};
    tabbing from_focus = from_start;
    const tecs_ui_interaction *focused = TECS_GET(ui->world, ui->focus, tecs_ui_interaction);
    if (focused != NULL) {
        from_focus.after = (rank){from_focus.sign * TECS_MAX(focused->tab_index, 0),
            from_focus.sign * tecs_spawn_order(ui->world, ui->focus)};
    }
    tecs_entity next = find_best(ui, rank_by_tab, &from_focus);
    return next != 0 ? next : find_best(ui, rank_by_tab, &from_start);
}

typedef struct heading {
    const tecs_ui_node *from;
    tecs_ui_box box;
    int axis;
    float sign;
} heading;

static tecs_ui_box box_in_pixels(const tecs_ui_node *node)
{
    tecs_rect rect = tecs_ui_to_pixels(node->place.root, node->place.box);
    return (tecs_ui_box){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}

static float gap_between(const tecs_ui_box *first, const tecs_ui_box *second, int axis)
{
    return fmaxf(first->low[axis] - second->high[axis], second->low[axis] - first->high[axis]);
}

static float centre_of(const tecs_ui_box *box, int axis)
{
    return (box->low[axis] + box->high[axis]) / 2;
}

static bool is_scrolled_away(const tecs_ui_node *node)
{
    return gap_between(&node->place.box, &node->place.clip, TECS_X) >= 0 ||
        gap_between(&node->place.box, &node->place.clip, TECS_Y) >= 0;
}

static bool rank_by_distance(
    const tecs_ui_node *node, int32_t tab_index, const void *user, rank *found)
{
    (void)tab_index;
    const heading *way = user;
    tecs_ui_box box = box_in_pixels(node);
    int axis = way->axis;
    // Both of its edges lie further that way, so a wide node below is not also to the right.
    if ((box.low[axis] - way->box.low[axis]) * way->sign <= 0 ||
        (box.high[axis] - way->box.high[axis]) * way->sign <= 0) {
        return false;
    }
    float ahead = fmaxf(gap_between(&box, &way->box, axis), 0);
    float aside = fmaxf(gap_between(&box, &way->box, !axis), 0);
    float off_centre = fabsf(centre_of(&box, !axis) - centre_of(&way->box, !axis));
    // A list is walked to its end before the focus leaves it, and entered where it shows.
    bool is_in_same_view = node->place.region == way->from->place.region;
    bool is_in_line = is_in_same_view && node->place.region != 0 && aside == 0;
    double tier = is_in_line ? 0 : is_in_same_view || !is_scrolled_away(node) ? 1 : 2;
    *found = (rank){tier, ahead + 3.0 * aside + off_centre / 1024.0 + node->spawn_order * 1e-12};
    return true;
}

tecs_entity tecs_ui_next_in_direction(const tecs_ui *ui, int axis, float sign)
{
    const tecs_ui_node *from = tecs_ui_find(ui, ui->focus);
    if (!tecs_ui_is_shown(from)) {
        return tecs_ui_next_in_tab_order(ui, false);
    }
    return find_best(ui, rank_by_distance, &(heading){from, box_in_pixels(from), axis, sign});
}
