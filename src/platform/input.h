/// Input state, and how the application feeds it. All of it follows from the events alone.
#ifndef TECS_PLATFORM_INPUT_INTERNAL_H
#define TECS_PLATFORM_INPUT_INTERNAL_H

#include "platform/control.h"
#include "platform/event_queue.h"
#include "tecs/buffer.h"
#include "tecs/platform/actions.h"
#include "tecs/platform/gamepad.h"
#include "tecs/platform/window.h"

/// Whatever can be held is a switch: keys, mouse buttons, each pad's buttons, and actions.
enum {
    TECS_NO_SWITCH = TECS_KEY_UNKNOWN, ///< Never pressed.
    TECS_FIRST_MOUSE_SWITCH = TECS_KEY_COUNT,
    TECS_FIRST_PAD_SWITCH = TECS_FIRST_MOUSE_SWITCH + TECS_MOUSE_X2 + 1,
    TECS_FIRST_ACTION_SWITCH = TECS_FIRST_PAD_SWITCH + TECS_MAX_GAMEPADS * TECS_PAD_BUTTON_COUNT,
    TECS_SWITCH_COUNT = TECS_FIRST_ACTION_SWITCH + TECS_MAX_ACTIONS,

    TECS_PAD_NAME_CAPACITY = 128,
    TECS_PAD_GUID_CAPACITY = 33,
};

typedef struct tecs_input_edges {
    bool pressed[TECS_SWITCH_COUNT];
    bool released[TECS_SWITCH_COUNT];
} tecs_input_edges;

typedef struct tecs_input_layer_entry {
    uint32_t id;
    bool blocking;
    char *name;
} tecs_input_layer_entry;

/// It outlasts its pad until another needs the place, so that the last releases can be read.
typedef struct tecs_pad {
    uint32_t serial;
    uint32_t id;
    bool connected;
    uint32_t missing_buttons, missing_axes; ///< A bit each.
    float axes[TECS_AXIS_COUNT];
    int8_t leaning[TECS_AXIS_COUNT]; ///< The direction in which each axis counts as down, or 0.
    char name[TECS_PAD_NAME_CAPACITY];
    char guid[TECS_PAD_GUID_CAPACITY];
} tecs_pad;

typedef struct tecs_action {
    char *name;
    uint32_t count;
    struct tecs_action_binding {
        tecs_control source;
        char name[TECS_CONTROL_NAME_CAPACITY];
    } * bindings;
} tecs_action;

typedef struct tecs_text_entry {
    bool active;
    tecs_input_layer layer;
    tecs_buffer text, composition; ///< A zero byte follows what each holds.
    int32_t composition_start, composition_length;
} tecs_text_entry;

struct tecs_input {
    tecs_world *world;
    tecs_window *window;
    tecs_event types[TECS_EVENT_KIND_COUNT];

    tecs_event_batch batch;
    uint32_t folded; ///< How many of the batch's events are in the state below.

    bool held[TECS_SWITCH_COUNT];
    uint32_t modifiers;
    tecs_mouse mouse;
    tecs_input_edges frame_edges;
    /// Gathered since the world finished its fixed step number `latched_after`.
    tecs_input_edges step_edges;
    uint64_t latched_after;

    tecs_pad pads[TECS_MAX_GAMEPADS];
    uint32_t last_pad_serial;
    tecs_touch touches[TECS_MAX_TOUCHES];
    uint32_t touch_count;
    tecs_text_entry typing;

    TECS_ARRAY(tecs_action) actions;
    char last_pressed[TECS_CONTROL_NAME_CAPACITY];

    TECS_ARRAY(tecs_input_layer_entry) layers; ///< Above the base, from the lowest.
    uint32_t last_layer_id;
};

/// Gives the world its input, which the world owns, and the system that delivers it in `Ingress`.
tecs_input *tecs_input_install(tecs_world *world, tecs_window *window);

/// Starts a frame: takes the events that have arrived as its batch.
void tecs_input_begin_frame(tecs_input *input);

/// Folds what `Ingress` has not delivered, without emitting it.
void tecs_input_fold_rest(tecs_input *input);

/// Takes over what is held and plugged in, which no event would tell it again. It makes no edge.
void tecs_input_inherit(tecs_input *input, const tecs_input *earlier);

/// Forgets edges, deltas and text, and leaves what is held.
void tecs_input_clear_transients(tecs_input *input);

/// Makes an edge if that is a change. Returns whether it was a press.
bool tecs_input_set_switch(tecs_input *input, uint32_t index, bool held);

/// The edges that `layer` sees now.
const tecs_input_edges *tecs_input_edges_for(const tecs_input *input, tecs_input_layer layer);

static inline uint32_t tecs_pad_switch(uint32_t place, uint32_t button)
{
    return TECS_FIRST_PAD_SWITCH + place * TECS_PAD_BUTTON_COUNT + button;
}

void tecs_input_fold_gamepad(tecs_input *input, const tecs_platform_event *event);
void tecs_input_centre_axes(tecs_input *input);
float tecs_pad_value(const tecs_pad *pad, tecs_pad_axis axis, float dead_zone);

void tecs_input_fold_touch(tecs_input *input, const tecs_platform_event *event);
void tecs_input_fold_text(tecs_input *input, const tecs_platform_event *event);

/// Brings the actions' switches into line with what they are bound to.
void tecs_input_follow_actions(tecs_input *input, bool with_edges);
void tecs_input_free_actions(tecs_input *input);

#endif
