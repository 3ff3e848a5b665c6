/// Describes each kind of platform event to the ECS.
#include "platform/events.h"

#include "base/lock.h"

#include <stdio.h>

enum {
    TYPE_NAME_CAPACITY = 64
};

const char *const tecs_platform_event_names[TECS_EVENT_KIND_COUNT + 1] = {
    [TECS_EVENT_QUIT] = "quit",
    [TECS_EVENT_TERMINATING] = "terminating",
    [TECS_EVENT_LOW_MEMORY] = "lowMemory",
    [TECS_EVENT_APP_WILL_ENTER_BACKGROUND] = "appWillEnterBackground",
    [TECS_EVENT_APP_DID_ENTER_BACKGROUND] = "appDidEnterBackground",
    [TECS_EVENT_APP_WILL_ENTER_FOREGROUND] = "appWillEnterForeground",
    [TECS_EVENT_APP_DID_ENTER_FOREGROUND] = "appDidEnterForeground",
    [TECS_EVENT_KEY_DOWN] = "keyDown",
    [TECS_EVENT_KEY_UP] = "keyUp",
    [TECS_EVENT_TEXT_INPUT] = "textInput",
    [TECS_EVENT_TEXT_EDITING] = "textEditing",
    [TECS_EVENT_TEXT_CANDIDATES] = "textCandidates",
    [TECS_EVENT_MOUSE_MOTION] = "mouseMotion",
    [TECS_EVENT_MOUSE_DOWN] = "mouseDown",
    [TECS_EVENT_MOUSE_UP] = "mouseUp",
    [TECS_EVENT_MOUSE_WHEEL] = "mouseWheel",
    [TECS_EVENT_FINGER_DOWN] = "fingerDown",
    [TECS_EVENT_FINGER_UP] = "fingerUp",
    [TECS_EVENT_FINGER_MOTION] = "fingerMotion",
    [TECS_EVENT_FINGER_CANCELED] = "fingerCanceled",
    [TECS_EVENT_PINCH_BEGIN] = "pinchBegin",
    [TECS_EVENT_PINCH_UPDATE] = "pinchUpdate",
    [TECS_EVENT_PINCH_END] = "pinchEnd",
    [TECS_EVENT_PEN_DOWN] = "penDown",
    [TECS_EVENT_PEN_UP] = "penUp",
    [TECS_EVENT_PEN_MOTION] = "penMotion",
    [TECS_EVENT_PEN_AXIS] = "penAxis",
    [TECS_EVENT_GAMEPAD_ADDED] = "gamepadAdded",
    [TECS_EVENT_GAMEPAD_REMOVED] = "gamepadRemoved",
    [TECS_EVENT_GAMEPAD_BUTTON_DOWN] = "gamepadButtonDown",
    [TECS_EVENT_GAMEPAD_BUTTON_UP] = "gamepadButtonUp",
    [TECS_EVENT_GAMEPAD_AXIS] = "gamepadAxis",
    [TECS_EVENT_WINDOW_SHOWN] = "windowShown",
    [TECS_EVENT_WINDOW_HIDDEN] = "windowHidden",
    [TECS_EVENT_WINDOW_MOVED] = "windowMoved",
    [TECS_EVENT_WINDOW_RESIZED] = "windowResized",
    [TECS_EVENT_WINDOW_PIXEL_SIZE_CHANGED] = "windowPixelSizeChanged",
    [TECS_EVENT_WINDOW_DISPLAY_SCALE_CHANGED] = "windowDisplayScaleChanged",
    [TECS_EVENT_WINDOW_MINIMIZED] = "windowMinimized",
    [TECS_EVENT_WINDOW_MAXIMIZED] = "windowMaximized",
    [TECS_EVENT_WINDOW_RESTORED] = "windowRestored",
    [TECS_EVENT_WINDOW_FOCUS_GAINED] = "windowFocusGained",
    [TECS_EVENT_WINDOW_FOCUS_LOST] = "windowFocusLost",
    [TECS_EVENT_WINDOW_CLOSE_REQUESTED] = "windowCloseRequested",
    [TECS_EVENT_DROP_FILE] = "dropFile",
    [TECS_EVENT_DROP_TEXT] = "dropText",
    [TECS_EVENT_AUDIO_DEVICE_ADDED] = "audioDeviceAdded",
    [TECS_EVENT_AUDIO_DEVICE_REMOVED] = "audioDeviceRemoved",
    [TECS_EVENT_CLIPBOARD_UPDATE] = "clipboardUpdate",
    [TECS_EVENT_USER] = "user",
    [TECS_EVENT_UNKNOWN] = "unknown",
};

typedef tecs_platform_event tecs_described;

#define COMMON_FIELDS                                         \
    TECS_ENUM_FIELD(kind, "kind", tecs_platform_event_names), \
        TECS_RANGE_FIELD(timestamp, "timestamp", 0, DBL_MAX)
#define POSITION_FIELDS TECS_FINITE_FIELD(x, "x"), TECS_FINITE_FIELD(y, "y")
#define MOTION_FIELDS TECS_FINITE_FIELD(dx, "dx"), TECS_FINITE_FIELD(dy, "dy")
#define AXIS_FIELDS TECS_FIELD(axis), TECS_FINITE_FIELD(value, "value")
#define DATA_FIELDS TECS_FIELD(data1), TECS_FIELD(data2)
#define MOUSE_FIELDS COMMON_FIELDS, TECS_FIELD(which), POSITION_FIELDS, TECS_FIELD(synthetic)

static const tecs_field plain_fields[] = {COMMON_FIELDS};
static const tecs_field key_fields[] = {COMMON_FIELDS, TECS_FIELD(which),
    TECS_NAMED_FIELD(scancode, "scancode", &tecs_key_names), TECS_FIELD(keycode),
    TECS_FIELD(modifiers), TECS_FIELD(repeated)};
static const tecs_field text_fields[] = {COMMON_FIELDS, TECS_FIELD(text), DATA_FIELDS};
static const tecs_field motion_fields[] = {MOUSE_FIELDS, MOTION_FIELDS};
static const tecs_field button_fields[] = {
    MOUSE_FIELDS, TECS_NAMED_FIELD(button, "button", &tecs_mouse_button_names), TECS_FIELD(clicks)};
static const tecs_field wheel_fields[] = {MOUSE_FIELDS, TECS_FINITE_FIELD(wheel_x, "wheelX"),
    TECS_FINITE_FIELD(wheel_y, "wheelY"), TECS_FIELD_AS(wheel_ticks_x, "wheelTicksX"),
    TECS_FIELD_AS(wheel_ticks_y, "wheelTicksY"), TECS_FIELD(flipped)};
static const tecs_field finger_fields[] = {COMMON_FIELDS, TECS_FIELD(finger),
    TECS_FIELD_AS(touch_device, "touchDevice"), POSITION_FIELDS, MOTION_FIELDS,
    TECS_FINITE_FIELD(normal_x, "normalX"), TECS_FINITE_FIELD(normal_y, "normalY"),
    TECS_FINITE_FIELD(pressure, "pressure")};
static const tecs_field pinch_fields[] = {COMMON_FIELDS, TECS_FINITE_FIELD(scale, "scale")};
static const tecs_field pen_fields[] = {
    COMMON_FIELDS, TECS_FIELD(which), POSITION_FIELDS, AXIS_FIELDS};
static const tecs_field gamepad_fields[] = {COMMON_FIELDS, TECS_FIELD(which),
    TECS_NAMED_FIELD(button, "button", &tecs_pad_button_names),
    TECS_NAMED_FIELD(axis, "axis", &tecs_pad_axis_names), TECS_FINITE_FIELD(value, "value")};
static const tecs_field added_fields[] = {
    COMMON_FIELDS, TECS_FIELD(which), TECS_FIELD(text), TECS_FIELD(guid), DATA_FIELDS};
static const tecs_field source_fields[] = {COMMON_FIELDS, TECS_FIELD(which), DATA_FIELDS};
static const tecs_field drop_fields[] = {COMMON_FIELDS, TECS_FIELD(text), POSITION_FIELDS};
static const tecs_field user_fields[] = {COMMON_FIELDS, TECS_FIELD(which), TECS_FIELD(text),
    TECS_FINITE_FIELD(value, "value"), DATA_FIELDS};

#define FIELDS(list)              \
    {                             \
        list, TECS_COUNT_OF(list) \
    }

static const struct {
    const tecs_field *fields;
    uint32_t count;
} fields_by_kind[TECS_EVENT_KIND_COUNT] = {
    [TECS_EVENT_QUIT] = FIELDS(plain_fields),
    [TECS_EVENT_TERMINATING] = FIELDS(plain_fields),
    [TECS_EVENT_LOW_MEMORY] = FIELDS(plain_fields),
    [TECS_EVENT_APP_WILL_ENTER_BACKGROUND] = FIELDS(plain_fields),
    [TECS_EVENT_APP_DID_ENTER_BACKGROUND] = FIELDS(plain_fields),
    [TECS_EVENT_APP_WILL_ENTER_FOREGROUND] = FIELDS(plain_fields),
    [TECS_EVENT_APP_DID_ENTER_FOREGROUND] = FIELDS(plain_fields),
    [TECS_EVENT_KEY_DOWN] = FIELDS(key_fields),
    [TECS_EVENT_KEY_UP] = FIELDS(key_fields),
    [TECS_EVENT_TEXT_INPUT] = FIELDS(text_fields),
    [TECS_EVENT_TEXT_EDITING] = FIELDS(text_fields),
    [TECS_EVENT_TEXT_CANDIDATES] = FIELDS(text_fields),
    [TECS_EVENT_MOUSE_MOTION] = FIELDS(motion_fields),
    [TECS_EVENT_MOUSE_DOWN] = FIELDS(button_fields),
    [TECS_EVENT_MOUSE_UP] = FIELDS(button_fields),
    [TECS_EVENT_MOUSE_WHEEL] = FIELDS(wheel_fields),
    [TECS_EVENT_FINGER_DOWN] = FIELDS(finger_fields),
    [TECS_EVENT_FINGER_UP] = FIELDS(finger_fields),
    [TECS_EVENT_FINGER_MOTION] = FIELDS(finger_fields),
    [TECS_EVENT_FINGER_CANCELED] = FIELDS(finger_fields),
    [TECS_EVENT_PINCH_BEGIN] = FIELDS(pinch_fields),
    [TECS_EVENT_PINCH_UPDATE] = FIELDS(pinch_fields),
    [TECS_EVENT_PINCH_END] = FIELDS(pinch_fields),
    [TECS_EVENT_PEN_DOWN] = FIELDS(pen_fields),
    [TECS_EVENT_PEN_UP] = FIELDS(pen_fields),
    [TECS_EVENT_PEN_MOTION] = FIELDS(pen_fields),
    [TECS_EVENT_PEN_AXIS] = FIELDS(pen_fields),
    [TECS_EVENT_GAMEPAD_ADDED] = FIELDS(added_fields),
    [TECS_EVENT_GAMEPAD_REMOVED] = FIELDS(source_fields),
    [TECS_EVENT_GAMEPAD_BUTTON_DOWN] = FIELDS(gamepad_fields),
    [TECS_EVENT_GAMEPAD_BUTTON_UP] = FIELDS(gamepad_fields),
    [TECS_EVENT_GAMEPAD_AXIS] = FIELDS(gamepad_fields),
    [TECS_EVENT_WINDOW_SHOWN] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_HIDDEN] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_MOVED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_RESIZED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_PIXEL_SIZE_CHANGED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_DISPLAY_SCALE_CHANGED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_MINIMIZED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_MAXIMIZED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_RESTORED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_FOCUS_GAINED] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_FOCUS_LOST] = FIELDS(source_fields),
    [TECS_EVENT_WINDOW_CLOSE_REQUESTED] = FIELDS(source_fields),
    [TECS_EVENT_DROP_FILE] = FIELDS(drop_fields),
    [TECS_EVENT_DROP_TEXT] = FIELDS(drop_fields),
    [TECS_EVENT_AUDIO_DEVICE_ADDED] = FIELDS(source_fields),
    [TECS_EVENT_AUDIO_DEVICE_REMOVED] = FIELDS(source_fields),
    [TECS_EVENT_CLIPBOARD_UPDATE] = FIELDS(plain_fields),
    [TECS_EVENT_USER] = FIELDS(user_fields),
    [TECS_EVENT_UNKNOWN] = FIELDS(user_fields),
};

tecs_result tecs_platform_event_check_kind(tecs_platform_event_kind kind)
{
    if ((unsigned)kind >= TECS_EVENT_KIND_COUNT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a kind of platform event", (int)kind);
    }
    return TECS_OK;
}

tecs_struct tecs_platform_event_layout(tecs_platform_event_kind kind)
{
    return (tecs_struct){
        .name = tecs_platform_event_names[kind],
        .size = sizeof(tecs_platform_event),
        .alignment = TECS_ALIGNOF(tecs_platform_event),
        .fields = fields_by_kind[kind].fields,
        .field_count = fields_by_kind[kind].count,
    };
}

tecs_event tecs_platform_event_type(tecs_platform_event_kind kind)
{
    static tecs_lock lock = TECS_LOCK_INITIALIZER;
    static tecs_event types[TECS_EVENT_KIND_COUNT];

    if (tecs_platform_event_check_kind(kind) != TECS_OK) {
        return (tecs_event){0};
    }
    tecs_lock_acquire(&lock);
    if (types[kind].id == 0) {
        char name[TYPE_NAME_CAPACITY];
        (void)snprintf(name, sizeof name, "platform.%s", tecs_platform_event_names[kind]);
        types[kind] = tecs_event_register(
            &(tecs_event_desc){.name = name, .layout = tecs_platform_event_layout(kind)});
    }
    tecs_event type = types[kind];
    tecs_lock_release(&lock);
    return type;
}
