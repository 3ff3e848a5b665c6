/// Answers questions about gamepads.
#include "platform/gamepad_devices.h"
#include "platform/input.h"

#include <math.h>

static const double longest_rumble = 65;

static const tecs_pad *find(const tecs_input *input, tecs_gamepad pad)
{
    for (uint32_t place = 0; input != NULL && pad.serial != 0 && place < TECS_MAX_GAMEPADS;
         place++) {
        if (input->pads[place].serial == pad.serial) {
            return &input->pads[place];
        }
    }
    return NULL;
}

static const tecs_pad *find_connected(const tecs_input *input, tecs_gamepad pad)
{
    const tecs_pad *found = find(input, pad);
    return found != NULL && found->connected ? found : NULL;
}

/// The pad that connected next after `previous`, or with a null handle the first.
static tecs_gamepad next_pad(const tecs_input *input, tecs_gamepad previous)
{
    tecs_gamepad next = {0};
    for (uint32_t place = 0; input != NULL && place < TECS_MAX_GAMEPADS; place++) {
        const tecs_pad *pad = &input->pads[place];
        if (pad->connected && pad->serial > previous.serial &&
            (next.serial == 0 || pad->serial < next.serial)) {
            next.serial = pad->serial;
        }
    }
    return next;
}

uint32_t tecs_gamepad_count(const tecs_input *input)
{
    uint32_t count = 0;
    for (uint32_t place = 0; input != NULL && place < TECS_MAX_GAMEPADS; place++) {
        count += input->pads[place].connected ? 1 : 0;
    }
    return count;
}

tecs_gamepad tecs_gamepad_at(const tecs_input *input, uint32_t index)
{
    tecs_gamepad pad = next_pad(input, (tecs_gamepad){0});
    for (; index > 0 && pad.serial != 0; index--) {
        pad = next_pad(input, pad);
    }
    return pad;
}

tecs_gamepad tecs_gamepad_by_id(const tecs_input *input, uint32_t id)
{
    for (uint32_t place = 0; input != NULL && place < TECS_MAX_GAMEPADS; place++) {
        if (input->pads[place].connected && input->pads[place].id == id) {
            return (tecs_gamepad){input->pads[place].serial};
        }
    }
    return (tecs_gamepad){0};
}

tecs_gamepad_info tecs_gamepad_describe(const tecs_input *input, tecs_gamepad pad)
{
    const tecs_pad *found = find(input, pad);
    if (found == NULL) {
        return (tecs_gamepad_info){.name = "", .guid = ""};
    }
    return (tecs_gamepad_info){found->id, found->name, found->guid, found->connected};
}

bool tecs_gamepad_has_button(const tecs_input *input, tecs_gamepad pad, tecs_pad_button button)
{
    const tecs_pad *found = find_connected(input, pad);
    return found != NULL && (uint32_t)button < TECS_PAD_BUTTON_COUNT &&
        (found->missing_buttons & (1U << button)) == 0;
}

bool tecs_gamepad_has_axis(const tecs_input *input, tecs_gamepad pad, tecs_pad_axis axis)
{
    const tecs_pad *found = find_connected(input, pad);
    return found != NULL && (uint32_t)axis < TECS_AXIS_COUNT &&
        (found->missing_axes & (1U << axis)) == 0;
}

static uint32_t switch_of(const tecs_input *input, tecs_gamepad pad, tecs_pad_button button)
{
    const tecs_pad *found = find(input, pad);
    if (found == NULL || (uint32_t)button >= TECS_PAD_BUTTON_COUNT) {
        return TECS_NO_SWITCH;
    }
    return tecs_pad_switch((uint32_t)(found - input->pads), button);
}

bool tecs_gamepad_down(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer)
{
    return tecs_input_can_read(input, layer) && input->held[switch_of(input, pad, button)];
}

bool tecs_gamepad_pressed(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->pressed[switch_of(input, pad, button)];
}

bool tecs_gamepad_released(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->released[switch_of(input, pad, button)];
}

float tecs_pad_value(const tecs_pad *pad, tecs_pad_axis axis, float dead_zone)
{
    float own = pad->axes[axis];
    float other = axis < TECS_AXIS_LEFT_TRIGGER ? pad->axes[(uint32_t)axis ^ 1U] : 0;
    float length = sqrtf(own * own + other * other);
    if (length <= dead_zone || dead_zone >= 1) {
        return 0;
    }
    return own / length * ((fminf(length, 1) - dead_zone) / (1 - dead_zone));
}

float tecs_gamepad_value(const tecs_input *input, tecs_gamepad pad, tecs_pad_axis axis,
    float dead_zone, tecs_input_layer layer)
{
    const tecs_pad *found = tecs_input_can_read(input, layer) ? find(input, pad) : NULL;
    if (found == NULL || (uint32_t)axis >= TECS_AXIS_COUNT) {
        return 0;
    }
    return tecs_pad_value(found, axis, fmaxf(dead_zone, 0));
}

tecs_power tecs_gamepad_power(const tecs_input *input, tecs_gamepad pad)
{
    const tecs_pad *found = find_connected(input, pad);
    return tecs_gamepad_device_power(found != NULL ? found->id : 0);
}

static bool within(double value, double highest)
{
    return value >= 0 && value <= highest;
}

tecs_result tecs_gamepad_rumble(
    const tecs_input *input, tecs_gamepad pad, float low, float high, double seconds)
{
    if (!within(low, 1) || !within(high, 1) || !within(seconds, longest_rumble)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "rumble: got %g and %g for %g seconds; use strengths of 0 to 1 and 0 to %g seconds",
            (double)low, (double)high, seconds, longest_rumble);
    }
    const tecs_pad *found = find_connected(input, pad);
    if (found == NULL) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot rumble: the gamepad is not connected");
    }
    return tecs_gamepad_device_rumble(found->id, low, high, seconds);
}
