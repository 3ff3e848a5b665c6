/// Pointers, focus, and the events that nodes get.
#ifndef TECS_UI_EVENTS_H
#define TECS_UI_EVENTS_H

#include "tecs/gfx/types.h"
#include "tecs/platform/events.h"

TECS_BEGIN_DECLARATIONS

/// "ui.Interaction": makes the visible part of a node's box hittable. Start from
/// `tecs_ui_interaction_default`.
typedef struct tecs_ui_interaction {
    bool enabled;
    bool focusable;
    int32_t tab_index; ///< Tab visits lower ones first, and skips negative ones.
    int32_t order;     ///< The highest is hit; then the highest z; then the latest spawned.
    bool draggable;
} tecs_ui_interaction;

static inline tecs_ui_interaction tecs_ui_interaction_default(void)
{
    tecs_ui_interaction interaction = {true, true, 0, 0, false};
    return interaction;
}

/// "ui.InteractionState": comes with `Interaction`, is written by the UI and is not saved.
typedef struct tecs_ui_interaction_state {
    bool hovered, pressed, focused, dragging;
} tecs_ui_interaction_state;

TECS_ENGINE_COMPONENT_(tecs_ui_interaction);
TECS_ENGINE_COMPONENT_(tecs_ui_interaction_state);
TECS_ENGINE_COMPONENT_(tecs_ui_focus_scope); ///< Tag "ui.FocusScope".

typedef enum tecs_ui_event_kind {
    TECS_UI_POINTER_ENTER,
    TECS_UI_POINTER_LEAVE,
    TECS_UI_POINTER_MOVE,
    TECS_UI_POINTER_DOWN,
    TECS_UI_POINTER_UP,
    TECS_UI_CLICK,
    TECS_UI_ACTIVATE, ///< After a click, or for Enter, Space or the south button.
    TECS_UI_DRAG_START,
    TECS_UI_DRAG_MOVE,
    TECS_UI_DRAG_END,
    TECS_UI_DRAG_CANCEL,
    TECS_UI_WHEEL, ///< The deltas are logical pixels to scroll by.
    TECS_UI_FOCUS,
    TECS_UI_BLUR,
    TECS_UI_CHANGE, ///< The user changed a checkbox, slider or text field.
    TECS_UI_SUBMIT, ///< Enter or the south button in a text field.
} tecs_ui_event_kind;

typedef enum tecs_ui_pointer_type {
    TECS_UI_NO_POINTER,
    TECS_UI_MOUSE,
    TECS_UI_TOUCH,
} tecs_ui_pointer_type;

typedef enum tecs_ui_event_source {
    TECS_UI_BY_POINTER,
    TECS_UI_BY_KEYBOARD,
    TECS_UI_BY_CONTROLLER,
    TECS_UI_BY_PROGRAM,
} tecs_ui_event_source;

/// The payload of "ui.Event". It goes to the target, its ancestors and then address 0.
typedef struct tecs_ui_event {
    tecs_ui_event_kind kind;
    tecs_entity target;
    tecs_entity current_target;
    float x, y;             ///< Target pixels.
    float delta_x, delta_y; ///< Since the pointer's last event; for a drag's start, its press.
    uint32_t button;        ///< A `tecs_mouse_button`, or 0. A touch counts as the left one.
    uint32_t pointer_id;    ///< 0 for the mouse; from 1 for the fingers that are down.
    tecs_ui_pointer_type pointer_type;
    tecs_ui_event_source source;
    double value; ///< Of a change: the slider's value, or 1 for a checked box.
    bool consumed;
} tecs_ui_event;

/// A null handle on failure.
TECS_API tecs_event tecs_ui_event_type(void);

/// In an observer: the event goes no further, and does not scroll or work a widget. Does nothing
/// once the event has been delivered.
TECS_API void tecs_ui_consume(tecs_world *world, const tecs_ui_event *event);

/// Acts on one event, whose position is in logical pixels. The UI does this for its input's
/// events by itself; call it to drive a world that has no input.
TECS_API tecs_result tecs_ui_handle(tecs_world *world, const tecs_platform_event *event);

/// The node that a press at this target pixel would reach, or 0.
TECS_API tecs_entity tecs_ui_hit(const tecs_world *world, float x, float y);

/// In the four calls below, `done` may be null. A failure is that of an observer, or of a world
/// with no UI; a request that does not apply only leaves `*done` false.

/// Focuses and reveals a shown, enabled and focusable node. `*done`: focus changed.
TECS_API tecs_result tecs_ui_focus(tecs_world *world, tecs_entity node, bool *done);
TECS_API tecs_result tecs_ui_blur(tecs_world *world, bool *done);

/// Blurs, then confines focus and hits to the subtree of a node with the tag `FocusScope`.
TECS_API tecs_result tecs_ui_push_focus_scope(tecs_world *world, tecs_entity scope, bool *done);
/// Ends the latest scope, which must be this one, and restores the earlier focus. So does
/// despawning it.
TECS_API tecs_result tecs_ui_pop_focus_scope(tecs_world *world, tecs_entity scope, bool *done);

/// 0 if nothing has the focus.
TECS_API tecs_entity tecs_ui_focused(const tecs_world *world);

TECS_END_DECLARATIONS

#endif
