/// Folds events into the state of the gamepads.
#include "platform/input.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>
#include <string.h>

/// No device has this id, so a pushed event that names no pad can stand for one.
static const uint32_t imaginary_id = 0;

// The gap between the two keeps a trembling thumb from pressing again and again.
static const float press_threshold = 0.5F;
static const float release_threshold = 0.4F;

static uint32_t place_of(const tecs_input *input, const tecs_pad *pad)
{
    return (uint32_t)(pad - input->pads);
}

static tecs_pad *find_connected(tecs_input *input, uint32_t id)
{
    for (tecs_pad *pad = input->pads; pad < input->pads + TECS_MAX_GAMEPADS; pad++) {
        if (pad->connected && pad->id == id) {
            return pad;
        }
    }
    return NULL;
}

/// The first that was never used, or else that of the oldest pad that has gone.
static tecs_pad *find_free(tecs_input *input)
{
    tecs_pad *oldest = NULL;
    for (tecs_pad *pad = input->pads; pad < input->pads + TECS_MAX_GAMEPADS; pad++) {
        if (!pad->connected && (oldest == NULL || pad->serial < oldest->serial)) {
            oldest = pad;
        }
    }
    return oldest;
}

static void forget_edges(tecs_input_edges *edges, uint32_t place)
{
    memset(&edges->pressed[tecs_pad_switch(place, 0)], 0, TECS_PAD_BUTTON_COUNT * sizeof(bool));
    memset(&edges->released[tecs_pad_switch(place, 0)], 0, TECS_PAD_BUTTON_COUNT * sizeof(bool));
}

static tecs_pad *connect(tecs_input *input, const tecs_platform_event *event)
{
    tecs_pad *pad = find_free(input);
    if (pad == NULL) {
        return NULL;
    }
    *pad = (tecs_pad){
        .serial = ++input->last_pad_serial,
        .id = event->which,
        .connected = true,
        .missing_buttons = (uint32_t)event->data1,
        .missing_axes = (uint32_t)event->data2,
    };
    const char *guid = event->guid != NULL ? event->guid : "00000000000000000000000000000000";
    (void)SDL_utf8strlcpy(pad->guid, guid, sizeof pad->guid);
    (void)SDL_utf8strlcpy(
        pad->name, event->text != NULL ? event->text : "Gamepad", sizeof pad->name);
    forget_edges(&input->frame_edges, place_of(input, pad));
    forget_edges(&input->step_edges, place_of(input, pad));
    return pad;
}

static void centre(tecs_pad *pad)
{
    memset(pad->axes, 0, sizeof pad->axes);
    memset(pad->leaning, 0, sizeof pad->leaning);
}

void tecs_input_centre_axes(tecs_input *input)
{
    for (uint32_t place = 0; place < TECS_MAX_GAMEPADS; place++) {
        centre(&input->pads[place]);
    }
}

static void disconnect(tecs_input *input, tecs_pad *pad)
{
    pad->connected = false;
    centre(pad);
    for (uint32_t button = 0; button < TECS_PAD_BUTTON_COUNT; button++) {
        (void)tecs_input_set_switch(input, tecs_pad_switch(place_of(input, pad), button), false);
    }
}

static void fold_button(tecs_input *input, const tecs_pad *pad, const tecs_platform_event *event)
{
    if (event->button < TECS_PAD_BUTTON_COUNT &&
        tecs_input_set_switch(input, tecs_pad_switch(place_of(input, pad), event->button),
            event->kind == TECS_EVENT_GAMEPAD_BUTTON_DOWN)) {
        tecs_control_name((tecs_control){TECS_CONTROL_PAD, event->button, 0}, input->last_pressed);
    }
}

static void fold_axis(tecs_input *input, tecs_pad *pad, uint32_t axis, float value)
{
    value = fminf(fmaxf(value, axis < TECS_AXIS_LEFT_TRIGGER ? -1.0F : 0.0F), 1);
    pad->axes[axis] = value;
    if (value * (float)pad->leaning[axis] >= release_threshold) {
        return;
    }
    pad->leaning[axis] = 0;
    if (fabsf(value) >= press_threshold) {
        pad->leaning[axis] = value < 0 ? -1 : 1;
        tecs_control_name(
            (tecs_control){TECS_CONTROL_AXIS, axis, pad->leaning[axis]}, input->last_pressed);
    }
}

void tecs_input_fold_gamepad(tecs_input *input, const tecs_platform_event *event)
{
    tecs_pad *pad = find_connected(input, event->which);
    if (pad == NULL && event->kind == TECS_EVENT_GAMEPAD_ADDED) {
        pad = connect(input, event);
    } else if (pad == NULL && event->which == imaginary_id &&
        event->kind != TECS_EVENT_GAMEPAD_REMOVED) {
        pad = connect(input, &(tecs_platform_event){.which = imaginary_id});
    }
    if (pad == NULL || event->kind == TECS_EVENT_GAMEPAD_ADDED) {
        return;
    }
    if (event->kind == TECS_EVENT_GAMEPAD_REMOVED) {
        disconnect(input, pad);
    } else if (event->kind != TECS_EVENT_GAMEPAD_AXIS) {
        fold_button(input, pad, event);
    } else if (event->axis < TECS_AXIS_COUNT) {
        fold_axis(input, pad, event->axis, event->value);
    }
}
