/// Events from the window, the input devices and the operating system.
///
/// They wait in one queue for the process. Each update takes what has arrived as a batch, and in
/// `Ingress` folds each event into the input state and then emits it at address 0:
///
///     tecs_observe(world, &(tecs_observer_desc){
///         .event = tecs_platform_event_type(TECS_EVENT_DROP_FILE), .run = open_dropped});
#ifndef TECS_PLATFORM_EVENTS_H
#define TECS_PLATFORM_EVENTS_H

#include "tecs/ecs/event.h"
#include "tecs/platform/keys.h"

TECS_BEGIN_DECLARATIONS

/// How many events may wait. Past it, only those that release something or end the loop are kept.
#define TECS_EVENT_QUEUE_LIMIT 4096U
/// How many bytes of text they may hold together.
#define TECS_EVENT_TEXT_LIMIT (16U << 20)

typedef enum tecs_platform_event_kind {
    TECS_EVENT_QUIT, ///< The window was closed, or SIGINT or SIGTERM arrived.
    TECS_EVENT_TERMINATING,
    TECS_EVENT_LOW_MEMORY,
    TECS_EVENT_APP_WILL_ENTER_BACKGROUND, ///< Suspends the application.
    TECS_EVENT_APP_DID_ENTER_BACKGROUND,
    TECS_EVENT_APP_WILL_ENTER_FOREGROUND,
    TECS_EVENT_APP_DID_ENTER_FOREGROUND, ///< Resumes it.
    TECS_EVENT_KEY_DOWN,
    TECS_EVENT_KEY_UP,
    TECS_EVENT_TEXT_INPUT,
    TECS_EVENT_TEXT_EDITING,    ///< `data1` and `data2`: the start and length of the selection.
    TECS_EVENT_TEXT_CANDIDATES, ///< One a line in `text`; `data1`: the selected one.
    TECS_EVENT_MOUSE_MOTION,
    TECS_EVENT_MOUSE_DOWN,
    TECS_EVENT_MOUSE_UP,
    TECS_EVENT_MOUSE_WHEEL,
    TECS_EVENT_FINGER_DOWN,
    TECS_EVENT_FINGER_UP,
    TECS_EVENT_FINGER_MOTION,
    TECS_EVENT_FINGER_CANCELED,
    TECS_EVENT_PINCH_BEGIN,
    TECS_EVENT_PINCH_UPDATE,
    TECS_EVENT_PINCH_END,
    TECS_EVENT_PEN_DOWN,
    TECS_EVENT_PEN_UP,
    TECS_EVENT_PEN_MOTION,
    TECS_EVENT_PEN_AXIS,
    /// The name is in `text`. `data1` and `data2` have a bit for each button and axis it lacks.
    TECS_EVENT_GAMEPAD_ADDED,
    TECS_EVENT_GAMEPAD_REMOVED,
    TECS_EVENT_GAMEPAD_BUTTON_DOWN,
    TECS_EVENT_GAMEPAD_BUTTON_UP,
    TECS_EVENT_GAMEPAD_AXIS,
    TECS_EVENT_WINDOW_SHOWN,
    TECS_EVENT_WINDOW_HIDDEN,
    TECS_EVENT_WINDOW_MOVED,              ///< To `data1`, `data2`.
    TECS_EVENT_WINDOW_RESIZED,            ///< To `data1` by `data2` logical units.
    TECS_EVENT_WINDOW_PIXEL_SIZE_CHANGED, ///< To `data1` by `data2` pixels.
    TECS_EVENT_WINDOW_DISPLAY_SCALE_CHANGED,
    TECS_EVENT_WINDOW_MINIMIZED,
    TECS_EVENT_WINDOW_MAXIMIZED,
    TECS_EVENT_WINDOW_RESTORED,
    TECS_EVENT_WINDOW_FOCUS_GAINED,
    TECS_EVENT_WINDOW_FOCUS_LOST,
    TECS_EVENT_WINDOW_CLOSE_REQUESTED,
    TECS_EVENT_DROP_FILE, ///< The path is in `text`.
    TECS_EVENT_DROP_TEXT,
    TECS_EVENT_AUDIO_DEVICE_ADDED, ///< `data1` is 1 for a recording device.
    TECS_EVENT_AUDIO_DEVICE_REMOVED,
    TECS_EVENT_CLIPBOARD_UPDATE,
    TECS_EVENT_USER,    ///< For a game to push.
    TECS_EVENT_UNKNOWN, ///< Any other event of SDL's; `data1` is its type.
    TECS_EVENT_KIND_COUNT,
} tecs_platform_event_kind;

/// The payload of every kind. Fields that do not apply are zero; `tecs_event_describe` lists those
/// that do.
typedef struct tecs_platform_event {
    tecs_platform_event_kind kind;
    double timestamp; ///< Seconds since an arbitrary moment.
    uint32_t which;   ///< The id of the device or window.
    const char *text; ///< UTF-8.
    const char *guid; ///< Of a gamepad that was added.

    tecs_key scancode;
    uint32_t keycode;   ///< What the key means in the user's layout: for most, a code point.
    uint32_t modifiers; ///< Test it with a `tecs_modifier`.
    bool repeated;

    float x, y; ///< In the units of `tecs_mouse`, as are `dx` and `dy`.
    float dx, dy;
    uint32_t button; ///< A `tecs_mouse_button` or a `tecs_pad_button`.
    uint32_t clicks;
    bool synthetic; ///< A mouse event made from a touch.

    float wheel_x, wheel_y; ///< Positive is right or away, whatever `flipped` says.
    int32_t wheel_ticks_x, wheel_ticks_y;
    bool flipped; ///< The user has natural scrolling on.

    uint64_t finger, touch_device;
    float normal_x, normal_y; ///< From 0 to 1 across the window.
    float pressure;

    uint32_t axis;
    float value;
    float scale;
    int32_t data1, data2;
} tecs_platform_event;

/// The type to observe, named like "platform.keyDown". A null handle on failure.
TECS_API tecs_event tecs_platform_event_type(tecs_platform_event_kind kind);

/// Copies an event, text included, into the queue that real input goes through. A `timestamp` of 0
/// means now. Any thread may call this.
TECS_API tecs_result tecs_platform_push(const tecs_platform_event *event);

TECS_END_DECLARATIONS

#endif
