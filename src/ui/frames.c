/// Maps the units of a root to the world and to target pixels, and back.
#include "tecs/gfx/layer.h"
#include "tecs/gfx/pose.h"
#include "tecs/log.h"
#include "ui/ui.h"

#include <math.h>
#include <string.h>

tecs_point tecs_ui_to_world(const tecs_transform2d *pose, float x, float y)
{
    float cosine = cosf(pose->rotation);
    float sine = sinf(pose->rotation);
    x *= pose->scale_x;
    y *= pose->scale_y;
    return (tecs_point){pose->x + x * cosine - y * sine, pose->y + x * sine + y * cosine};
}

static void frame_in_world(tecs_ui *ui, bool follows_camera, tecs_ui_frame *frame, float size[2])
{
    float width = ui->options.width * ui->options.pixel_density;
    float height = ui->options.height * ui->options.pixel_density;
    tecs_camera2d camera = tecs_camera2d_active(ui->world, width, height);
    tecs_transform2d *pose = &frame->pose;
    if (follows_camera) {
        tecs_point corner = tecs_camera2d_to_world(&camera, (tecs_point){0, 0}, width, height);
        *pose = (tecs_transform2d){corner.x, corner.y, pose->z, pose->layer, camera.rotation, 1, 1};
        size[TECS_X] = width / camera.zoom;
        size[TECS_Y] = height / camera.zoom;
    }
    // A long step, so that little is lost in the subtraction.
    const float span = 1024;
    tecs_point origin =
        tecs_layer_place(pose->layer, tecs_ui_to_world(pose, 0, 0), &camera, width, height);
    tecs_point right =
        tecs_layer_place(pose->layer, tecs_ui_to_world(pose, span, 0), &camera, width, height);
    tecs_point below =
        tecs_layer_place(pose->layer, tecs_ui_to_world(pose, 0, span), &camera, width, height);
    frame->origin = origin;
    frame->across = (tecs_point){(right.x - origin.x) / span, (right.y - origin.y) / span};
    frame->down = (tecs_point){(below.x - origin.x) / span, (below.y - origin.y) / span};
}

/// The other sorts go by position too, which puts a label under the panel that it is on.
static void warn_of_sort(tecs_ui *ui, const tecs_ui_node *root, int32_t layer)
{
    tecs_layer_desc desc;
    layer = TECS_MAX(TECS_MIN(layer, TECS_MAX_LAYERS), 1);
    if (ui->has_warned_of_sort || tecs_layer_describe(layer, &desc) != TECS_OK ||
        desc.sort == TECS_SORT_Z) {
        return;
    }
    ui->has_warned_of_sort = true;
    tecs_log(tecs_logger_get("tecs.ui"), TECS_LOG_WARN,
        "entity %" PRIu64 " is a Root on layer %d, which is not sorted by z, so a panel may cover "
        "what is on it; give it a layer with sort = \"z\" and overlay = true",
        root->entity, layer);
}

/// Between fixed steps, so that a name plate keeps pace with the body that it is over.
static tecs_transform2d drawn_transform(
    const tecs_ui *ui, const tecs_ui_node *root, const tecs_transform2d *own)
{
    tecs_transform2d transform = own != NULL ? *own : tecs_transform2d_at(0, 0);
    tecs_pose2d drawn;
    if (own != NULL && tecs_drawn_pose(ui->world, root->entity, &drawn) == TECS_OK) {
        transform.x = drawn.x;
        transform.y = drawn.y;
        transform.rotation = drawn.rotation;
    }
    return transform;
}

bool tecs_ui_follow_root(tecs_ui *ui, tecs_ui_node *root, float size[2])
{
    const tecs_ui_root *settings = TECS_GET(ui->world, root->entity, tecs_ui_root);
    const tecs_transform2d *own = TECS_GET(ui->world, root->entity, tecs_transform2d);
    tecs_ui_frame frame = {.pose = drawn_transform(ui, root, own)};
    // The hierarchy's system goes by the stored pose, and may have moved raised nodes ahead.
    bool is_between_steps = own != NULL && memcmp(own, &frame.pose, sizeof frame.pose) != 0;
    bool is_manual = settings->sizing == TECS_UI_SIZING_MANUAL;
    size[TECS_X] = is_manual ? settings->width : ui->options.width;
    size[TECS_Y] = is_manual ? settings->height : ui->options.height;
    if (settings->space == TECS_UI_SPACE_WORLD) {
        warn_of_sort(ui, root, frame.pose.layer);
        frame_in_world(ui, !is_manual, &frame, size);
    } else {
        float density = ui->options.pixel_density;
        frame.pose = (tecs_transform2d){0, 0, frame.pose.z, ui->options.layer, 0, density, density};
        frame.across.x = density;
        frame.down.y = density;
    }
    if (memcmp(&frame.pose, &root->frame.pose, sizeof frame.pose) != 0 || is_between_steps) {
        root->frame_moved = true;
        tecs_ui_touch(root);
    }
    bool changed = memcmp(&frame, &root->frame, sizeof frame) != 0;
    root->frame = frame;
    return changed;
}

tecs_point tecs_ui_from_pixels(const tecs_ui_node *root, tecs_point pixel)
{
    const tecs_ui_frame *frame = &root->frame;
    float x = pixel.x - frame->origin.x;
    float y = pixel.y - frame->origin.y;
    // A root that is scaled to nothing gives no number, and so is never hit.
    float area = frame->across.x * frame->down.y - frame->across.y * frame->down.x;
    return (tecs_point){(x * frame->down.y - y * frame->down.x) / area,
        (y * frame->across.x - x * frame->across.y) / area};
}

tecs_point tecs_ui_movement(const tecs_ui_node *root, tecs_point from, tecs_point to)
{
    from = tecs_ui_from_pixels(root, from);
    to = tecs_ui_from_pixels(root, to);
    return (tecs_point){to.x - from.x, to.y - from.y};
}

tecs_rect tecs_ui_to_pixels(const tecs_ui_node *root, tecs_ui_box box)
{
    const tecs_ui_frame *frame = &root->frame;
    tecs_bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        float u = corner & 1 ? box.high[TECS_X] : box.low[TECS_X];
        float v = corner & 2 ? box.high[TECS_Y] : box.low[TECS_Y];
        float x = frame->origin.x + u * frame->across.x + v * frame->down.x;
        float y = frame->origin.y + u * frame->across.y + v * frame->down.y;
        bounds = (tecs_bounds){fminf(bounds.left, x), fminf(bounds.top, y), fmaxf(bounds.right, x),
            fmaxf(bounds.bottom, y)};
    }
    tecs_rect rect = {
        bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top};
    return isfinite(rect.width + rect.height) ? rect : (tecs_rect){0, 0, 0, 0};
}

tecs_result tecs_ui_bounds_of(const tecs_world *world, tecs_entity entity, tecs_rect *bounds)
{
    const tecs_ui *ui = tecs_ui_require(world);
    if (ui == NULL) {
        return tecs_last_result();
    }
    if (bounds == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the bounds of a UI node need a place to go");
    }
    const tecs_ui_node *node = tecs_ui_find(ui, entity);
    if (!tecs_ui_is_shown(node)) {
        return tecs_fail(
            TECS_ERR_NOT_FOUND, "entity %" PRIu64 " is not a UI node that is shown", entity);
    }
    *bounds = tecs_ui_to_pixels(node->place.root, node->place.box);
    return TECS_OK;
}
