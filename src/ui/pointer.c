/// The mouse and fingers: hovering, capture, clicks, drags and the wheel.
#include "ui/ui.h"

#include <math.h>

static bool is_mouse(const tecs_ui *ui, const tecs_ui_pointer *pointer)
{
    return pointer == &ui->pointers[0];
}

static tecs_ui_event event_from(
    const tecs_ui *ui, const tecs_ui_pointer *pointer, tecs_ui_event_kind kind, tecs_entity target)
{
    return (tecs_ui_event){
        .kind = kind,
        .target = target,
        .x = pointer->at.x,
        .y = pointer->at.y,
        .pointer_id = (uint32_t)(pointer - ui->pointers),
        .pointer_type = is_mouse(ui, pointer) ? TECS_UI_MOUSE : TECS_UI_TOUCH,
        .source = TECS_UI_BY_POINTER,
    };
}

/// Sends nothing without a target.
static tecs_result send(tecs_ui *ui, const tecs_ui_pointer *pointer, tecs_ui_event_kind kind,
    tecs_entity target, uint32_t button)
{
    tecs_ui_event event = event_from(ui, pointer, kind, target);
    event.button = button;
    return target != 0 ? tecs_ui_send(ui, &event) : TECS_OK;
}

static tecs_result send_motion(
    tecs_ui *ui, const tecs_ui_pointer *pointer, tecs_ui_event_kind kind, tecs_point from)
{
    tecs_entity target = pointer->captured != 0 ? pointer->captured : pointer->hovered;
    tecs_ui_event event = event_from(ui, pointer, kind, target);
    event.delta_x = pointer->at.x - from.x;
    event.delta_y = pointer->at.y - from.y;
    event.button = pointer->captured != 0 ? TECS_MOUSE_LEFT : 0;
    return target != 0 ? tecs_ui_send(ui, &event) : TECS_OK;
}

static tecs_result hover(tecs_ui *ui, tecs_ui_pointer *pointer, tecs_entity target)
{
    tecs_entity left = pointer->hovered;
    if (left == target) {
        return TECS_OK;
    }
    pointer->hovered = target;
    tecs_ui_show_state(ui, left);
    tecs_ui_show_state(ui, target);
    TECS_TRY(send(ui, pointer, TECS_UI_POINTER_LEAVE, left, 0));
    return send(ui, pointer, TECS_UI_POINTER_ENTER, target, 0);
}

/// Returns what was captured.
static tecs_entity let_go(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    tecs_entity captured = pointer->captured;
    pointer->captured = 0;
    pointer->dragging = false;
    tecs_ui_show_state(ui, captured);
    return captured;
}

static tecs_result cancel(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    bool was_dragging = pointer->dragging;
    tecs_entity captured = let_go(ui, pointer);
    return send(ui, pointer, TECS_UI_DRAG_CANCEL, was_dragging ? captured : 0, TECS_MOUSE_LEFT);
}

static tecs_result lift(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    pointer->in_use = false;
    pointer->panned = 0;
    pointer->panning = false;
    TECS_TRY(cancel(ui, pointer));
    return hover(ui, pointer, 0);
}

static bool has_left_press(const tecs_ui *ui, const tecs_ui_pointer *pointer)
{
    float distance =
        hypotf(pointer->at.x - pointer->pressed_at.x, pointer->at.y - pointer->pressed_at.y);
    return distance > 0 && distance >= ui->options.drag_threshold * ui->options.pixel_density;
}

static tecs_result drag(tecs_ui *ui, tecs_ui_pointer *pointer, tecs_point from)
{
    if (pointer->dragging) {
        return send_motion(ui, pointer, TECS_UI_DRAG_MOVE, from);
    }
    if (!has_left_press(ui, pointer)) {
        return TECS_OK;
    }
    pointer->dragging = true;
    tecs_ui_show_state(ui, pointer->captured);
    return send_motion(ui, pointer, TECS_UI_DRAG_START, pointer->pressed_at);
}

static bool can_scroll(const tecs_ui_node *node, int axis)
{
    while (node != NULL && !(node->flex.scrolls && tecs_ui_scroll_range(node, axis) > 0)) {
        node = tecs_ui_parent_of(node);
    }
    return node != NULL;
}

/// A finger that slides over content that can scroll that way moves it, and so does not click.
static tecs_result pan(tecs_ui *ui, tecs_ui_pointer *pointer, tecs_point from)
{
    const tecs_ui_node *node = tecs_ui_find(ui, pointer->panned);
    if (!tecs_ui_is_shown(node) || !(pointer->panning || has_left_press(ui, pointer))) {
        return TECS_OK;
    }
    tecs_point amount = tecs_ui_movement(
        node->place.root, pointer->at, pointer->panning ? from : pointer->pressed_at);
    pointer->panning |= can_scroll(node, fabsf(amount.x) > fabsf(amount.y) ? TECS_X : TECS_Y);
    if (!pointer->panning) {
        return TECS_OK;
    }
    tecs_ui_scroll_chain(ui, pointer->panned, amount);
    return cancel(ui, pointer);
}

/// Returns false, and stays put, for a position that is no number.
static bool go_to(tecs_ui *ui, tecs_ui_pointer *pointer, const tecs_platform_event *event)
{
    float density = ui->options.pixel_density;
    tecs_point at = {event->x * density, event->y * density};
    if (!isfinite(at.x + at.y)) {
        return false;
    }
    pointer->at = at;
    pointer->in_use = true;
    return true;
}

static tecs_result follow(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    return hover(ui, pointer, pointer->panning ? 0 : tecs_ui_find_hit(ui, pointer->at));
}

static tecs_result move(tecs_ui *ui, tecs_ui_pointer *pointer, tecs_point from)
{
    TECS_TRY(follow(ui, pointer));
    TECS_TRY(send_motion(ui, pointer, TECS_UI_POINTER_MOVE, from));
    const tecs_ui_interaction *held = TECS_GET(ui->world, pointer->captured, tecs_ui_interaction);
    if (held != NULL && (held->draggable || pointer->dragging)) {
        return drag(ui, pointer, from);
    }
    return pan(ui, pointer, from);
}

static tecs_result press(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    TECS_TRY(cancel(ui, pointer));
    TECS_TRY(follow(ui, pointer));
    tecs_entity target = pointer->hovered;
    pointer->pressed_at = pointer->at;
    pointer->captured = target;
    pointer->panned = is_mouse(ui, pointer) ? 0 : tecs_ui_find_scrolled(ui, pointer->at);
    tecs_ui_show_state(ui, target);
    if (target == 0 || tecs_ui_is_focusable(ui, target)) {
        TECS_TRY(tecs_ui_move_focus(ui, target, TECS_UI_BY_POINTER));
    }
    return send(ui, pointer, TECS_UI_POINTER_DOWN, target, TECS_MOUSE_LEFT);
}

static tecs_result release(tecs_ui *ui, tecs_ui_pointer *pointer)
{
    TECS_TRY(follow(ui, pointer));
    bool was_dragging = pointer->dragging;
    tecs_entity target = let_go(ui, pointer);
    bool clicks = !was_dragging && target == pointer->hovered;
    TECS_TRY(send(ui, pointer, TECS_UI_POINTER_UP, target, TECS_MOUSE_LEFT));
    if (was_dragging) {
        return send(ui, pointer, TECS_UI_DRAG_END, target, TECS_MOUSE_LEFT);
    }
    if (clicks && tecs_ui_is_enabled(ui, target)) {
        TECS_TRY(send(ui, pointer, TECS_UI_CLICK, target, TECS_MOUSE_LEFT));
    }
    if (clicks && tecs_ui_is_enabled(ui, target)) {
        TECS_TRY(send(ui, pointer, TECS_UI_ACTIVATE, target, TECS_MOUSE_LEFT));
    }
    return TECS_OK;
}

tecs_result tecs_ui_handle_mouse(tecs_ui *ui, const tecs_platform_event *event)
{
    tecs_ui_pointer *mouse = &ui->pointers[0];
    bool was_known = mouse->in_use;
    tecs_point from = mouse->at;
    // The touch that a synthetic event was made from is handled as a finger.
    if (event->synthetic || !go_to(ui, mouse, event)) {
        return TECS_OK;
    }
    if (event->kind == TECS_EVENT_MOUSE_MOTION) {
        return move(ui, mouse, was_known ? from : mouse->at);
    }
    bool is_down = event->kind == TECS_EVENT_MOUSE_DOWN;
    if (event->button == TECS_MOUSE_LEFT) {
        return is_down ? press(ui, mouse) : release(ui, mouse);
    }
    TECS_TRY(follow(ui, mouse));
    return send(ui, mouse, is_down ? TECS_UI_POINTER_DOWN : TECS_UI_POINTER_UP, mouse->hovered,
        event->button);
}

/// The finger's pointer, or for one that has just landed, a free one. Null if there is neither.
static tecs_ui_pointer *find_finger(tecs_ui *ui, const tecs_platform_event *event)
{
    tecs_ui_pointer *spare = NULL;
    for (size_t index = TECS_COUNT_OF(ui->pointers) - 1; index > 0; index--) {
        tecs_ui_pointer *pointer = &ui->pointers[index];
        if (!pointer->in_use) {
            spare = pointer;
        } else if (pointer->finger == event->finger && pointer->device == event->touch_device) {
            return pointer;
        }
    }
    return event->kind == TECS_EVENT_FINGER_DOWN ? spare : NULL;
}

tecs_result tecs_ui_handle_finger(tecs_ui *ui, const tecs_platform_event *event)
{
    tecs_ui_pointer *finger = find_finger(ui, event);
    if (finger == NULL) {
        return TECS_OK;
    }
    tecs_point from = finger->at;
    if (event->kind == TECS_EVENT_FINGER_CANCELED || !go_to(ui, finger, event)) {
        return lift(ui, finger);
    }
    finger->finger = event->finger;
    finger->device = event->touch_device;
    if (event->kind == TECS_EVENT_FINGER_UP) {
        finger->in_use = false;
        TECS_TRY(release(ui, finger));
        return lift(ui, finger);
    }
    return event->kind == TECS_EVENT_FINGER_DOWN ? press(ui, finger) : move(ui, finger, from);
}

tecs_result tecs_ui_handle_wheel(tecs_ui *ui, const tecs_platform_event *event)
{
    tecs_ui_pointer *mouse = &ui->pointers[0];
    // A pushed event may have no position, and then the mouse is where it was.
    if (event->x != 0 || event->y != 0) {
        go_to(ui, mouse, event);
    }
    tecs_entity target = tecs_ui_find_scrolled(ui, mouse->at);
    if (target == 0) {
        return TECS_OK;
    }
    tecs_ui_event wheel = event_from(ui, mouse, TECS_UI_WHEEL, target);
    float down = -event->wheel_y * ui->options.wheel_step;
    bool sideways = ((ui->modifiers | event->modifiers) & TECS_MODIFIER_SHIFT) != 0;
    wheel.delta_x = event->wheel_x * ui->options.wheel_step + (sideways ? down : 0);
    wheel.delta_y = sideways ? 0 : down;
    TECS_TRY(tecs_ui_send(ui, &wheel));
    if (!wheel.consumed) {
        tecs_ui_scroll_chain(ui, target, (tecs_point){wheel.delta_x, wheel.delta_y});
    }
    return TECS_OK;
}

tecs_result tecs_ui_settle_pointers(tecs_ui *ui, bool cancel_all)
{
    bool rehit = ui->hover_is_stale;
    ui->hover_is_stale = false;
    for (size_t index = 0; index < TECS_COUNT_OF(ui->pointers); index++) {
        tecs_ui_pointer *pointer = &ui->pointers[index];
        if (cancel_all || !pointer->in_use) {
            TECS_TRY(lift(ui, pointer));
            continue;
        }
        if (pointer->captured != 0 && !tecs_ui_is_enabled(ui, pointer->captured)) {
            TECS_TRY(cancel(ui, pointer));
        }
        if (rehit || (pointer->hovered != 0 && !tecs_ui_is_enabled(ui, pointer->hovered))) {
            TECS_TRY(follow(ui, pointer));
        }
    }
    return TECS_OK;
}
