/// Takes platform events from the input, and routes each to what acts on it.
#include "platform/input.h"

#include "tecs/platform/gamepad.h"
#include "ui/widgets/widgets.h"

#include <math.h>

/// The input's world may be another, and either may end first. This outlasts both.
struct tecs_ui_listener {
    tecs_ui *ui;
    uint32_t holders;
};

static const tecs_platform_event_kind heard[] = {TECS_EVENT_MOUSE_MOTION, TECS_EVENT_MOUSE_DOWN,
    TECS_EVENT_MOUSE_UP, TECS_EVENT_MOUSE_WHEEL, TECS_EVENT_FINGER_DOWN, TECS_EVENT_FINGER_UP,
    TECS_EVENT_FINGER_MOTION, TECS_EVENT_FINGER_CANCELED, TECS_EVENT_KEY_DOWN, TECS_EVENT_KEY_UP,
    TECS_EVENT_TEXT_INPUT, TECS_EVENT_TEXT_EDITING, TECS_EVENT_GAMEPAD_BUTTON_DOWN,
    TECS_EVENT_GAMEPAD_AXIS, TECS_EVENT_GAMEPAD_REMOVED, TECS_EVENT_WINDOW_FOCUS_LOST};

static tecs_result move_focus_to(tecs_ui *ui, tecs_entity next, const tecs_ui_key *key)
{
    return next != 0 ? tecs_ui_move_focus(ui, next, key->source) : TECS_OK;
}

static tecs_result press_key(tecs_ui *ui, const tecs_ui_key *key)
{
    bool taken = false;
    TECS_TRY(tecs_ui_widget_key(ui, key, &taken));
    // Alt-Tab, Alt-Enter and their like belong to the desktop or the game.
    if (taken || (key->modifiers & (TECS_MODIFIER_CTRL | TECS_MODIFIER_ALT | TECS_MODIFIER_GUI))) {
        return TECS_OK;
    }
    switch (key->key) {
    case TECS_KEY_TAB:
        TECS_TRY(tecs_ui_update(ui));
        return move_focus_to(
            ui, tecs_ui_next_in_tab_order(ui, (key->modifiers & TECS_MODIFIER_SHIFT) != 0), key);
    case TECS_KEY_LEFT:
    case TECS_KEY_RIGHT:
    case TECS_KEY_UP:
    case TECS_KEY_DOWN: {
        int axis = key->key == TECS_KEY_LEFT || key->key == TECS_KEY_RIGHT ? TECS_X : TECS_Y;
        float sign = key->key == TECS_KEY_LEFT || key->key == TECS_KEY_UP ? -1 : 1;
        TECS_TRY(tecs_ui_update(ui));
        return move_focus_to(ui, tecs_ui_next_in_direction(ui, axis, sign), key);
    }
    case TECS_KEY_RETURN:
    case TECS_KEY_KEYPAD_ENTER:
    case TECS_KEY_SPACE:
        return ui->focus != 0 && !key->repeated
            ? tecs_ui_send_plain(ui, TECS_UI_ACTIVATE, ui->focus, key->source)
            : TECS_OK;
    default:
        return TECS_OK;
    }
}

static tecs_result press_button(tecs_ui *ui, uint32_t button)
{
    static const tecs_key keys[TECS_PAD_BUTTON_COUNT] = {
        [TECS_PAD_SOUTH] = TECS_KEY_RETURN,
        [TECS_PAD_DPAD_UP] = TECS_KEY_UP,
        [TECS_PAD_DPAD_DOWN] = TECS_KEY_DOWN,
        [TECS_PAD_DPAD_LEFT] = TECS_KEY_LEFT,
        [TECS_PAD_DPAD_RIGHT] = TECS_KEY_RIGHT,
    };
    tecs_ui_key key = {.key = button < TECS_COUNT_OF(keys) ? keys[button] : TECS_KEY_UNKNOWN,
        .source = TECS_UI_BY_CONTROLLER};
    return press_key(ui, &key);
}

/// A push of the left stick is one press of the D-pad. It must come back before the next, and the
/// first pad and axis to be pushed are followed until then, so that a diagonal moves only once.
static tecs_result lean_stick(tecs_ui *ui, const tecs_platform_event *event)
{
    static const float pushed = 0.6F;
    static const float returned = 0.4F;
    if (event->axis != TECS_AXIS_LEFT_X && event->axis != TECS_AXIS_LEFT_Y) {
        return TECS_OK;
    }
    tecs_ui_stick *stick = &ui->stick;
    if (stick->pad == event->which && stick->axis == event->axis &&
        event->value * stick->way < returned) {
        stick->way = 0;
    }
    if (stick->way != 0 || !(fabsf(event->value) >= pushed)) {
        return TECS_OK;
    }
    *stick = (tecs_ui_stick){event->which, event->axis, copysignf(1, event->value)};
    if (event->axis == TECS_AXIS_LEFT_X) {
        return press_button(ui, stick->way < 0 ? TECS_PAD_DPAD_LEFT : TECS_PAD_DPAD_RIGHT);
    }
    return press_button(ui, stick->way < 0 ? TECS_PAD_DPAD_UP : TECS_PAD_DPAD_DOWN);
}

static tecs_result route(tecs_ui *ui, const tecs_platform_event *event)
{
    switch (event->kind) {
    case TECS_EVENT_MOUSE_MOTION:
    case TECS_EVENT_MOUSE_DOWN:
    case TECS_EVENT_MOUSE_UP:
        return tecs_ui_handle_mouse(ui, event);
    case TECS_EVENT_MOUSE_WHEEL:
        return tecs_ui_handle_wheel(ui, event);
    case TECS_EVENT_FINGER_DOWN:
    case TECS_EVENT_FINGER_UP:
    case TECS_EVENT_FINGER_MOTION:
    case TECS_EVENT_FINGER_CANCELED:
        return tecs_ui_handle_finger(ui, event);
    case TECS_EVENT_KEY_DOWN:
        return press_key(ui,
            &(tecs_ui_key){event->scancode, event->keycode, event->modifiers, event->repeated,
                TECS_UI_BY_KEYBOARD});
    case TECS_EVENT_GAMEPAD_BUTTON_DOWN:
        return press_button(ui, event->button);
    case TECS_EVENT_GAMEPAD_AXIS:
        return lean_stick(ui, event);
    case TECS_EVENT_TEXT_INPUT:
    case TECS_EVENT_TEXT_EDITING:
        return tecs_ui_field_type(ui, event);
    case TECS_EVENT_WINDOW_FOCUS_LOST:
        return tecs_ui_settle_pointers(ui, true);
    default:
        return TECS_OK;
    }
}

static bool is_blocked(const tecs_ui *ui)
{
    const tecs_ui_options *options = &ui->options;
    return options->input != NULL && !tecs_input_can_read(options->input, options->input_layer);
}

tecs_result tecs_ui_settle(tecs_ui *ui)
{
    bool blocked = is_blocked(ui);
    uint64_t writes = tecs_world_write_counter(ui->world);
    if (blocked == ui->was_blocked && writes == ui->settled_at && !ui->hover_is_stale) {
        return TECS_OK;
    }
    ui->settled_at = writes;
    if (blocked != ui->was_blocked) {
        ui->was_blocked = blocked;
        ui->stick.way = 0;
        TECS_TRY(tecs_ui_follow_typing(ui));
    }
    TECS_TRY(tecs_ui_settle_focus(ui));
    return tecs_ui_settle_pointers(ui, blocked);
}

static tecs_result handle(tecs_ui *ui, const tecs_platform_event *event)
{
    if (event->kind == TECS_EVENT_KEY_DOWN || event->kind == TECS_EVENT_KEY_UP ||
        event->kind == TECS_EVENT_WINDOW_FOCUS_LOST) {
        ui->modifiers = event->modifiers;
    }
    if (event->kind == TECS_EVENT_WINDOW_FOCUS_LOST ||
        (event->kind == TECS_EVENT_GAMEPAD_REMOVED && event->which == ui->stick.pad)) {
        ui->stick.way = 0;
    }
    // A load leaves no boxes, and an event may come before the next frame has found them.
    TECS_TRY(ui->is_newly_loaded ? tecs_ui_update(ui) : TECS_OK);
    // A despawn that is only staged moves no counter.
    ui->settled_at = 0;
    TECS_TRY(tecs_ui_settle(ui));
    return is_blocked(ui) ? TECS_OK : route(ui, event);
}

tecs_result tecs_ui_handle(tecs_world *world, const tecs_platform_event *event)
{
    tecs_ui *ui = tecs_ui_require(world);
    if (ui == NULL) {
        return tecs_last_result();
    }
    return event != NULL ? handle(ui, event)
                         : tecs_fail(TECS_ERR_ARGUMENT, "the UI was given no event to handle");
}

static tecs_result hear(tecs_world *world, const void *payload, void *user)
{
    (void)world;
    const tecs_ui_listener *listener = user;
    return listener->ui != NULL ? handle(listener->ui, payload) : TECS_OK;
}

static void release(void *user)
{
    tecs_ui_listener *listener = user;
    if (listener->ui != NULL) {
        listener->ui->options.input = NULL;
    }
    if (--listener->holders == 0) {
        tecs_free(listener);
    }
}

static tecs_observer_desc observer_of(tecs_ui_listener *listener, size_t index)
{
    return (tecs_observer_desc){.event = tecs_platform_event_type(heard[index]),
        .run = hear,
        .user = listener,
        .release = release};
}

tecs_result tecs_ui_listen(tecs_ui *ui)
{
    if (ui->options.input == NULL) {
        return TECS_OK;
    }
    ui->listener = TECS_NEW(tecs_ui_listener);
    if (ui->listener == NULL) {
        return TECS_ERR_MEMORY;
    }
    *ui->listener = (tecs_ui_listener){ui, 1};
    for (size_t index = 0; index < TECS_COUNT_OF(heard); index++) {
        tecs_observer_desc observer = observer_of(ui->listener, index);
        TECS_TRY(tecs_observe(ui->options.input->world, &observer));
        ui->listener->holders++;
    }
    return TECS_OK;
}

void tecs_ui_stop_listening(tecs_ui *ui)
{
    tecs_ui_listener *listener = ui->listener;
    if (listener == NULL) {
        return;
    }
    listener->ui = NULL;
    tecs_input *input = ui->options.input;
    if (input != NULL && input->world != ui->world) {
        for (size_t index = 0; index < TECS_COUNT_OF(heard); index++) {
            tecs_observer_desc observer = observer_of(listener, index);
            tecs_bus_stop_observing(tecs_world_bus(input->world), &observer);
        }
        if (ui->typing != 0) {
            tecs_input_stop_text(input);
        }
    }
    release(listener);
}
