/// Walks down from what changed, and works out where each node ends up.
#include "ui/ui.h"

#include <math.h>
#include <string.h>

static float whole(double position)
{
    return (float)floor(position + 0.5);
}

float tecs_ui_scroll_range(const tecs_ui_node *node, int axis)
{
    return fmaxf(whole(node->flex.extent[axis] - node->flex.size[axis]), 0);
}

static bool is_hidden(const tecs_ui_node *node, const tecs_ui_node *parent)
{
    if (node->is_disabled || node->flex.style.display == TECS_UI_DISPLAY_NONE) {
        return true;
    }
    if (parent == NULL) {
        return !node->is_root;
    }
    return !tecs_ui_is_shown(parent) || parent->is_thumb ||
        (node->is_thumb && !parent->flex.scrolls);
}

/// Edges are rounded, and not sizes, so that neighbours that touch still do.
static void find_box(const tecs_ui_node *node, const tecs_ui_place *above, tecs_ui_place *place)
{
    float travel;
    tecs_ui_box thumb = node->is_thumb ? tecs_ui_thumb_box(node, &travel) : (tecs_ui_box){0};
    for (int axis = 0; axis < 2; axis++) {
        float at = node->is_thumb ? thumb.low[axis] : node->flex.at[axis];
        float size = node->is_thumb ? tecs_ui_box_length(&thumb, axis) : node->flex.size[axis];
        place->corner[axis] = above->corner[axis] + at;
        place->shift[axis] =
            node->is_thumb ? whole(above->corner[axis]) - above->box.low[axis] : above->shift[axis];
        place->box.low[axis] = whole(place->corner[axis]) - place->shift[axis];
        place->box.high[axis] = whole(place->corner[axis] + size) - place->shift[axis];
    }
}

static void scroll_and_clip(tecs_ui *ui, const tecs_ui_node *node, tecs_ui_place *place)
{
    const tecs_ui_scroll *scroll = TECS_GET(ui->world, node->entity, tecs_ui_scroll);
    // This also turns NaN into 0.
    tecs_ui_scroll clamped = {fminf(fmaxf(scroll->x, 0), tecs_ui_scroll_range(node, TECS_X)),
        fminf(fmaxf(scroll->y, 0), tecs_ui_scroll_range(node, TECS_Y))};
    if (clamped.x != scroll->x || clamped.y != scroll->y) {
        *TECS_GET_MUT(ui->world, node->entity, tecs_ui_scroll) = clamped;
    }
    place->shift[TECS_X] += whole(clamped.x);
    place->shift[TECS_Y] += whole(clamped.y);
    place->inner_region = node->region;
    tecs_ui_box *clip = &place->inner_clip;
    for (int axis = 0; axis < 2; axis++) {
        const float *border = node->flex.border[axis];
        clip->low[axis] = fmaxf(clip->low[axis], place->box.low[axis] + border[0]);
        clip->high[axis] = fminf(clip->high[axis], place->box.high[axis] - border[1]);
        clip->high[axis] = fmaxf(clip->high[axis], clip->low[axis]);
    }
}

static tecs_ui_place find_place(tecs_ui *ui, const tecs_ui_node *node, const tecs_ui_node *parent)
{
    static const tecs_ui_place outside = {
        .inner_clip = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}};
    const tecs_ui_place *above = parent != NULL ? &parent->place : &outside;
    tecs_ui_place place = {
        .root = parent != NULL ? above->root : node,
        .clip = above->inner_clip,
        .inner_clip = above->inner_clip,
        .region = above->inner_region,
        .inner_region = above->inner_region,
        .z = parent != NULL ? above->z : node->frame.pose.z,
    };
    const tecs_relative_transform2d *relative =
        TECS_GET(ui->world, node->entity, tecs_relative_transform2d);
    if (parent != NULL && relative != NULL && isfinite(relative->z)) {
        place.z += relative->z;
    }
    find_box(node, above, &place);
    if (node->flex.scrolls && !node->is_thumb) {
        scroll_and_clip(ui, node, &place);
    }
    place.transform = tecs_ui_transform_of(node, &place);
    return place;
}

/// Whether a node that nothing was done to is still where it was. That takes no look-up.
static bool has_stayed(const tecs_ui_node *node, const tecs_ui_node *parent)
{
    if (node->touched || node->flex.rearranged || node->is_thumb) {
        return false;
    }
    if (parent == NULL) {
        return true;
    }
    const double *corner = parent->place.corner;
    return !parent->moved &&
        (!tecs_ui_is_shown(node) ||
            (node->place.corner[TECS_X] == corner[TECS_X] + node->flex.at[TECS_X] &&
                node->place.corner[TECS_Y] == corner[TECS_Y] + node->flex.at[TECS_Y]));
}

/// The hierarchy's system may have moved it since it was placed, and its children along with it.
static bool was_disturbed(const tecs_ui_node *node)
{
    const tecs_transform2d *stored = TECS_GET(node->world, node->entity, tecs_transform2d);
    if (stored == NULL || !tecs_ui_is_shown(node)) {
        return stored != NULL && (stored->scale_x != 0 || stored->scale_y != 0);
    }
    return memcmp(stored, &node->place.transform, sizeof *stored) != 0;
}

static tecs_result place_node(tecs_ui *ui, tecs_ui_node *node)
{
    const tecs_ui_node *parent = tecs_ui_parent_of(node);
    node->moved = false;
    if (has_stayed(node, parent)) {
        return TECS_OK;
    }
    ui->placements++;
    bool hidden = is_hidden(node, parent);
    tecs_result taken = TECS_OK;
    if (hidden || !node->flex.scrolls) {
        tecs_ui_release_region(ui, node);
    } else {
        taken = tecs_ui_take_region(ui, node);
    }
    tecs_ui_place place = hidden ? (tecs_ui_place){0} : find_place(ui, node, parent);
    node->moved =
        memcmp(&place, &node->place, sizeof place) != 0 || node->frame_moved || was_disturbed(node);
    node->frame_moved = false;
    node->place = place;
    TECS_TRY(tecs_ui_write(ui, node));
    return taken;
}

/// A node that fails stays touched, and the rest are placed all the same.
static tecs_result place_all(tecs_ui *ui)
{
    tecs_result result = TECS_OK;
    tecs_flex_node *flex = ui->top.touched_below ? ui->top.flex.first : NULL;
    ui->top.touched_below = false;
    while (flex != NULL) {
        tecs_ui_node *node = tecs_ui_node_of(flex);
        tecs_result placed = place_node(ui, node);
        bool descend = node->moved || node->touched_below || flex->rearranged ||
            (node->touched && flex->scrolls);
        node->touched = false;
        node->touched_below = false;
        flex->rearranged = false;
        if (placed != TECS_OK) {
            result = placed;
            tecs_ui_touch(node);
        }
        flex = tecs_flex_walk(&ui->top.flex, flex, descend);
    }
    return result;
}

tecs_result tecs_ui_place_nodes(tecs_ui *ui)
{
    tecs_result result = place_all(ui);
    if (ui->is_newly_loaded) {
        ui->is_newly_loaded = false;
        memset(ui->region_claims, 0, sizeof ui->region_claims);
    }
    // A viewport that was hidden later in the walk may have left a region free.
    return result == TECS_ERR_LIMIT ? place_all(ui) : result;
}
