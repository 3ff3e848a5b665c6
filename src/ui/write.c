/// Writes a node's place into its components. What is unchanged stays unmarked.
#include "tecs/gfx/draw.h"
#include "tecs/gfx/text.h"
#include "ui/ui.h"

#include <math.h>
#include <string.h>

/// Too small to see. It keeps the scale of an empty box invertible, for its children's sake.
static const float least_size = 1.0F / 4096;

/// The size of the entity's quad at a scale of 1.
static tecs_point quad_size(const tecs_ui_node *node)
{
    const tecs_size2d *size = TECS_GET(node->world, node->entity, tecs_size2d);
    tecs_point found = size != NULL ? (tecs_point){size->width, size->height} : node->sprite_size;
    return (tecs_point){
        isnormal(found.x) ? fabsf(found.x) : 1, isnormal(found.y) ? fabsf(found.y) : 1};
}

static tecs_point pivot_of(const tecs_ui_node *node, float usual)
{
    const tecs_pivot *pivot = TECS_GET(node->world, node->entity, tecs_pivot);
    return pivot != NULL ? (tecs_point){pivot->x, pivot->y} : (tecs_point){usual, usual};
}

/// In the units of the root: a quad over its box, text inside its padding, the rest at its corner.
static tecs_transform2d local_transform(const tecs_ui_node *node, const tecs_ui_box *box)
{
    tecs_transform2d local = tecs_transform2d_at(box->low[TECS_X], box->low[TECS_Y]);
    tecs_point size = {tecs_ui_box_length(box, TECS_X), tecs_ui_box_length(box, TECS_Y)};
    const tecs_ui_paint *paint = TECS_GET(node->world, node->entity, tecs_ui_paint);
    tecs_point pivot = {0, 0};
    if (TECS_HAS(node->world, node->entity, tecs_text)) {
        const tecs_flex_space *space = &node->flex.arranged_in;
        local.x += roundf(space->edge[TECS_X][0]);
        local.y += roundf(space->edge[TECS_Y][0]);
        size.x -= space->edge[TECS_X][0] + space->edge[TECS_X][1];
        size.y -= space->edge[TECS_Y][0] + space->edge[TECS_Y][1];
        local.scale_x = node->intrinsic.source == TECS_UI_SOURCE_TEXT ? node->intrinsic.scale : 1;
        local.scale_y = local.scale_x;
        pivot = pivot_of(node, 0);
    } else if (paint != NULL && paint->value) {
        tecs_point quad = quad_size(node);
        local.scale_x = fmaxf(size.x, least_size) / quad.x;
        local.scale_y = fmaxf(size.y, least_size) / quad.y;
        pivot = pivot_of(node, 0.5F);
    }
    local.x += pivot.x * size.x;
    local.y += pivot.y * size.y;
    return local;
}

/// The transform of such a root is the game's, and says where the tree is.
static bool is_anchor(const tecs_ui_node *node)
{
    const tecs_ui_root *root =
        node->is_root ? TECS_GET(node->world, node->entity, tecs_ui_root) : NULL;
    return root != NULL && root->space == TECS_UI_SPACE_WORLD &&
        root->sizing == TECS_UI_SIZING_MANUAL;
}

static float finite_or_zero(float number)
{
    return isfinite(number) ? number : 0;
}

tecs_transform2d tecs_ui_transform_of(const tecs_ui_node *node, const tecs_ui_place *place)
{
    const tecs_transform2d *pose = &place->root->frame.pose;
    if (is_anchor(node)) {
        return *pose;
    }
    tecs_transform2d local = local_transform(node, &place->box);
    tecs_point at = tecs_ui_to_world(pose, local.x, local.y);
    return (tecs_transform2d){finite_or_zero(at.x), finite_or_zero(at.y), finite_or_zero(place->z),
        pose->layer, finite_or_zero(pose->rotation), finite_or_zero(local.scale_x * pose->scale_x),
        finite_or_zero(local.scale_y * pose->scale_y)};
}

static void store(tecs_ui *ui, const tecs_ui_node *node, tecs_value value, size_t size)
{
    const void *stored = tecs_get(ui->world, node->entity, value.component);
    if (stored != NULL && memcmp(stored, value.data, size) != 0) {
        memcpy(tecs_get_mut(ui->world, node->entity, value.component), value.data, size);
    }
}

#define STORE(ui, node, Type, ...) store(ui, node, TECS_VALUE(Type, __VA_ARGS__), sizeof(Type))

static void write_layout(tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_ui_node *parent = tecs_ui_parent_of(node);
    const tecs_ui_place *place = &node->place;
    float at[2] = {0, 0};
    float content[2] = {0, 0};
    for (int axis = 0; axis < 2 && tecs_ui_is_shown(node); axis++) {
        double origin = parent != NULL ? floor(parent->place.corner[axis] + 0.5) : 0;
        at[axis] = (float)(floor(place->corner[axis] + 0.5) - origin);
        // The same as the range of scrolling, when there is any.
        float spare = roundf(node->flex.extent[axis] - node->flex.size[axis]);
        content[axis] =
            node->is_thumb ? 0 : fmaxf(tecs_ui_box_length(&place->box, axis) + spare, 0);
    }
    STORE(ui, node, tecs_ui_layout,
        {at[TECS_X], at[TECS_Y], tecs_ui_box_length(&place->box, TECS_X),
            tecs_ui_box_length(&place->box, TECS_Y), content[TECS_X], content[TECS_Y]});
}

/// Makes the hierarchy's own system arrive at the transform that the layout gave.
static void write_relative(tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_relative_transform2d *stored =
        TECS_GET(ui->world, node->entity, tecs_relative_transform2d);
    const tecs_ui_node *parent = tecs_ui_parent_of(node);
    if (stored == NULL || parent == NULL) {
        return;
    }
    const tecs_transform2d *own = &node->place.transform;
    const tecs_transform2d *above = &parent->place.transform;
    tecs_transform2d back = {.rotation = -above->rotation, .scale_x = 1, .scale_y = 1};
    tecs_point offset = tecs_ui_to_world(&back, own->x - above->x, own->y - above->y);
    STORE(ui, node, tecs_relative_transform2d,
        {finite_or_zero(offset.x / above->scale_x), finite_or_zero(offset.y / above->scale_y),
            stored->z, 0, finite_or_zero(own->scale_x / above->scale_x),
            finite_or_zero(own->scale_y / above->scale_y), stored->origin_x, stored->origin_y});
}

static void write_transform(tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_transform2d *stored = TECS_GET(ui->world, node->entity, tecs_transform2d);
    if (stored == NULL || is_anchor(node)) {
        return;
    }
    tecs_transform2d transform = node->place.transform;
    if (!tecs_ui_is_shown(node)) {
        // Nothing has to be added or removed to hide it this way, or to show it again.
        transform = *stored;
        transform.scale_x = 0;
        transform.scale_y = 0;
    }
    STORE(ui, node, tecs_transform2d, transform);
    write_relative(ui, node);
}

/// A region outside the UI's range is the game's own, and stays unless a viewport needs the place.
static tecs_result write_clip(tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_clip *clip = TECS_GET(ui->world, node->entity, tecs_clip);
    uint32_t region = node->place.region;
    if (clip == NULL) {
        bool needs_one = region != 0 && TECS_HAS(ui->world, node->entity, tecs_tint) &&
            !tecs_is_despawning(ui->world, node->entity);
        return needs_one ? TECS_SET(ui->world, node->entity, tecs_clip, {region}) : TECS_OK;
    }
    if (region != 0 ||
        (clip->index >= ui->options.first_clip && clip->index <= ui->options.last_clip)) {
        STORE(ui, node, tecs_clip, {region});
    }
    return TECS_OK;
}

static void write_corners(tecs_ui *ui, const tecs_ui_node *node)
{
    const tecs_ui_corners *corners = TECS_GET(ui->world, node->entity, tecs_ui_corners);
    if (corners != NULL) {
        const tecs_ui_box *box = &node->place.box;
        float side = fminf(tecs_ui_box_length(box, TECS_X), tecs_ui_box_length(box, TECS_Y));
        STORE(ui, node, tecs_material,
            {tecs_material_find("rounded"), fminf(corners->radius / fmaxf(side, 1), 0.5F)});
    }
}

static void write_wrap_width(tecs_ui *ui, const tecs_ui_node *node)
{
    if (node->intrinsic.source != TECS_UI_SOURCE_TEXT || !node->intrinsic.wrap) {
        return;
    }
    const tecs_flex_space *space = &node->flex.arranged_in;
    float inner = space->width - (space->edge[TECS_X][0] + space->edge[TECS_X][1]);
    float width = tecs_ui_wrap_width(node, inner);
    if (TECS_GET(ui->world, node->entity, tecs_text)->wrap_width != width) {
        TECS_GET_MUT(ui->world, node->entity, tecs_text)->wrap_width = width;
    }
}

tecs_result tecs_ui_write(tecs_ui *ui, const tecs_ui_node *node)
{
    write_layout(ui, node);
    write_transform(ui, node);
    if (!tecs_ui_is_shown(node)) {
        return TECS_OK;
    }
    write_corners(ui, node);
    write_wrap_width(ui, node);
    return write_clip(ui, node);
}
