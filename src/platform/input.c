/// Folds each frame's events into input state, and emits them.
#include "platform/input.h"

#include "tecs/ecs/resource.h"
#include "tecs/ecs/system.h"

#include <string.h>

static const char resource_name[] = "tecs.input";

bool tecs_input_set_switch(tecs_input *input, uint32_t index, bool held)
{
    if (input->held[index] == held) {
        return false;
    }
    input->held[index] = held;
    (held ? input->frame_edges.pressed : input->frame_edges.released)[index] = true;
    (held ? input->step_edges.pressed : input->step_edges.released)[index] = true;
    return held;
}

static void fold_key(tecs_input *input, const tecs_platform_event *event)
{
    input->modifiers = event->modifiers;
    uint32_t key = event->scancode;
    if (key == TECS_KEY_UNKNOWN || key >= TECS_KEY_COUNT) {
        return;
    }
    bool down = event->kind == TECS_EVENT_KEY_DOWN;
    if (down && event->repeated) {
        input->held[key] = true;
    } else if (tecs_input_set_switch(input, key, down)) {
        tecs_control_name((tecs_control){TECS_CONTROL_KEY, key, 0}, input->last_pressed);
    }
    tecs_input_follow_actions(input, !(down && event->repeated));
}

static void fold_button(tecs_input *input, const tecs_platform_event *event)
{
    input->mouse.x = event->x;
    input->mouse.y = event->y;
    uint32_t button = event->button;
    if (button < TECS_MOUSE_LEFT || button > TECS_MOUSE_X2) {
        return;
    }
    bool down = event->kind == TECS_EVENT_MOUSE_DOWN;
    if (tecs_input_set_switch(input, TECS_FIRST_MOUSE_SWITCH + button, down)) {
        tecs_control_name((tecs_control){TECS_CONTROL_MOUSE, button, 0}, input->last_pressed);
    }
    tecs_input_follow_actions(input, true);
}

static void release_everything(tecs_input *input)
{
    input->modifiers = 0;
    input->touch_count = 0;
    tecs_input_centre_axes(input);
    for (uint32_t index = 0; index < TECS_SWITCH_COUNT; index++) {
        (void)tecs_input_set_switch(input, index, false);
    }
}

static int32_t add_ticks(int32_t total, int32_t ticks)
{
    int64_t sum = (int64_t)total + ticks;
    return (int32_t)TECS_MAX(INT32_MIN, TECS_MIN(sum, INT32_MAX));
}

static void fold(tecs_input *input, const tecs_platform_event *event)
{
    tecs_mouse *mouse = &input->mouse;
    switch (event->kind) {
    case TECS_EVENT_KEY_DOWN:
    case TECS_EVENT_KEY_UP:
        fold_key(input, event);
        break;
    case TECS_EVENT_MOUSE_DOWN:
    case TECS_EVENT_MOUSE_UP:
        fold_button(input, event);
        break;
    case TECS_EVENT_MOUSE_MOTION:
        mouse->x = event->x;
        mouse->y = event->y;
        mouse->delta_x += event->dx;
        mouse->delta_y += event->dy;
        break;
    case TECS_EVENT_MOUSE_WHEEL:
        mouse->wheel_x += event->wheel_x;
        mouse->wheel_y += event->wheel_y;
        mouse->wheel_ticks_x = add_ticks(mouse->wheel_ticks_x, event->wheel_ticks_x);
        mouse->wheel_ticks_y = add_ticks(mouse->wheel_ticks_y, event->wheel_ticks_y);
        break;
    case TECS_EVENT_GAMEPAD_ADDED:
    case TECS_EVENT_GAMEPAD_REMOVED:
    case TECS_EVENT_GAMEPAD_BUTTON_DOWN:
    case TECS_EVENT_GAMEPAD_BUTTON_UP:
    case TECS_EVENT_GAMEPAD_AXIS:
        tecs_input_fold_gamepad(input, event);
        tecs_input_follow_actions(input, true);
        break;
    case TECS_EVENT_FINGER_DOWN:
    case TECS_EVENT_FINGER_UP:
    case TECS_EVENT_FINGER_MOTION:
    case TECS_EVENT_FINGER_CANCELED:
        tecs_input_fold_touch(input, event);
        break;
    case TECS_EVENT_TEXT_INPUT:
    case TECS_EVENT_TEXT_EDITING:
        tecs_input_fold_text(input, event);
        break;
    case TECS_EVENT_WINDOW_FOCUS_LOST:
        release_everything(input);
        break;
    default:
        break;
    }
}

/// Null after the batch's last event. Each is folded once, whatever becomes of its observers.
static const tecs_platform_event *fold_next(tecs_input *input)
{
    if (input->folded == input->batch.events.count) {
        return NULL;
    }
    const tecs_platform_event *event = &input->batch.events.items[input->folded++];
    fold(input, event);
    return event;
}

static tecs_result deliver(tecs_world *world, double dt, void *user)
{
    (void)dt;
    tecs_input *input = user;
    for (const tecs_platform_event *event = fold_next(input); event != NULL;
         event = fold_next(input)) {
        TECS_TRY(tecs_emit(world, 0, input->types[event->kind], event));
    }
    return TECS_OK;
}

void tecs_input_fold_rest(tecs_input *input)
{
    while (fold_next(input) != NULL) {
    }
}

static void clear_frame(tecs_input *input)
{
    input->frame_edges = (tecs_input_edges){0};
    input->mouse = (tecs_mouse){.x = input->mouse.x, .y = input->mouse.y};
    input->typing.text.size = 0;
}

void tecs_input_clear_transients(tecs_input *input)
{
    clear_frame(input);
    input->last_pressed[0] = '\0';
    input->step_edges = (tecs_input_edges){0};
}

void tecs_input_inherit(tecs_input *input, const tecs_input *earlier)
{
    memcpy(input->held, earlier->held, TECS_FIRST_ACTION_SWITCH * sizeof *input->held);
    memcpy(input->pads, earlier->pads, sizeof input->pads);
    memcpy(input->touches, earlier->touches, sizeof input->touches);
    input->modifiers = earlier->modifiers;
    input->mouse = earlier->mouse;
    input->last_pad_serial = earlier->last_pad_serial;
    input->touch_count = earlier->touch_count;
    tecs_input_follow_actions(input, false);
}

void tecs_input_begin_frame(tecs_input *input)
{
    clear_frame(input);
    uint64_t steps = tecs_world_fixed_timing(input->world).steps;
    if (steps != input->latched_after) {
        input->step_edges = (tecs_input_edges){0};
        input->latched_after = steps;
    }
    tecs_event_queue_seal(&input->batch);
    input->folded = 0;
}

static void free_input(void *user)
{
    tecs_input *input = user;
    while (tecs_input_pop_layer(input)) {
    }
    tecs_array_free(&input->layers);
    tecs_input_free_actions(input);
    tecs_buffer_free(&input->typing.text);
    tecs_buffer_free(&input->typing.composition);
    tecs_event_batch_free(&input->batch);
    tecs_free(input);
}

static tecs_result register_types(tecs_input *input)
{
    for (int kind = 0; kind < TECS_EVENT_KIND_COUNT; kind++) {
        input->types[kind] = tecs_platform_event_type((tecs_platform_event_kind)kind);
        if (input->types[kind].id == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

tecs_input *tecs_input_install(tecs_world *world, tecs_window *window)
{
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    tecs_input *input = key.id != 0 ? TECS_NEW(tecs_input) : NULL;
    if (input == NULL) {
        return NULL;
    }
    input->world = world;
    input->window = window;
    if (register_types(input) != TECS_OK ||
        tecs_resource_set(world, key, input, free_input) != TECS_OK) {
        free_input(input);
        return NULL;
    }
    tecs_system_desc system = {
        .name = "tecs.DeliverInput", .phase = TECS_PHASE_INGRESS, .tick = deliver, .user = input};
    return tecs_system_add(world, &system) == TECS_OK ? input : NULL;
}

tecs_input *tecs_input_of(const tecs_world *world)
{
    return world != NULL ? tecs_resource_get(world, tecs_resource_key_find(resource_name)) : NULL;
}
