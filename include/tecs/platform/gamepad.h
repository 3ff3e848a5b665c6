/// Gamepads, with every make mapped to one layout.
///
///     tecs_gamepad pad = tecs_gamepad_at(input, 0);
///     float steer = tecs_gamepad_value(input, pad, TECS_AXIS_LEFT_X, TECS_DEAD_ZONE, layer);
///
/// Edges and layers work as they do for keys. A null handle, or that of a pad that has been
/// unplugged, reads as neutral. Plugging the same device in again makes a new pad.
#ifndef TECS_PLATFORM_GAMEPAD_H
#define TECS_PLATFORM_GAMEPAD_H

#include "tecs/platform/input.h"

TECS_BEGIN_DECLARATIONS

/// Pads that connect while there are this many are ignored.
#define TECS_MAX_GAMEPADS 16U
/// Hides the drift of most sticks at rest. Actions use it.
#define TECS_DEAD_ZONE 0.15F

typedef struct tecs_gamepad {
    uint32_t serial; ///< Never used twice. 0 is null.
} tecs_gamepad;

/// The four on the right go by their place, whatever is printed on them.
typedef enum tecs_pad_button {
    TECS_PAD_SOUTH,
    TECS_PAD_EAST,
    TECS_PAD_WEST,
    TECS_PAD_NORTH,
    TECS_PAD_BACK,
    TECS_PAD_GUIDE,
    TECS_PAD_START,
    TECS_PAD_LEFT_STICK,
    TECS_PAD_RIGHT_STICK,
    TECS_PAD_LEFT_SHOULDER,
    TECS_PAD_RIGHT_SHOULDER,
    TECS_PAD_DPAD_UP,
    TECS_PAD_DPAD_DOWN,
    TECS_PAD_DPAD_LEFT,
    TECS_PAD_DPAD_RIGHT,
    TECS_PAD_BUTTON_COUNT,
} tecs_pad_button;

/// Sticks run from -1 to 1, with y down, and triggers from 0 to 1.
typedef enum tecs_pad_axis {
    TECS_AXIS_LEFT_X,
    TECS_AXIS_LEFT_Y,
    TECS_AXIS_RIGHT_X,
    TECS_AXIS_RIGHT_Y,
    TECS_AXIS_LEFT_TRIGGER,
    TECS_AXIS_RIGHT_TRIGGER,
    TECS_AXIS_COUNT,
} tecs_pad_axis;

/// The connected pads, from 0 in the order in which they connected.
TECS_API uint32_t tecs_gamepad_count(const tecs_input *input);
TECS_API tecs_gamepad tecs_gamepad_at(const tecs_input *input, uint32_t index);
/// By the `which` of its events. Null unless it is connected.
TECS_API tecs_gamepad tecs_gamepad_by_id(const tecs_input *input, uint32_t id);

/// The strings are never null, and last until the next update.
typedef struct tecs_gamepad_info {
    uint32_t id;
    const char *name;
    const char *guid; ///< Names the model: 32 hexadecimal digits.
    bool connected;
} tecs_gamepad_info;

TECS_API tecs_gamepad_info tecs_gamepad_describe(const tecs_input *input, tecs_gamepad pad);
TECS_API bool tecs_gamepad_has_button(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button);
TECS_API bool tecs_gamepad_has_axis(const tecs_input *input, tecs_gamepad pad, tecs_pad_axis axis);

TECS_API bool tecs_gamepad_down(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer);
TECS_API bool tecs_gamepad_pressed(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer);
/// Unplugging releases what was held.
TECS_API bool tecs_gamepad_released(
    const tecs_input *input, tecs_gamepad pad, tecs_pad_button button, tecs_input_layer layer);

/// 0 inside the dead zone, which is round for a stick, and rescaled to reach 1 outside it.
TECS_API float tecs_gamepad_value(const tecs_input *input, tecs_gamepad pad, tecs_pad_axis axis,
    float dead_zone, tecs_input_layer layer);

typedef enum tecs_power_state {
    TECS_POWER_UNKNOWN,
    TECS_POWER_ON_BATTERY,
    TECS_POWER_NO_BATTERY,
    TECS_POWER_CHARGING,
    TECS_POWER_CHARGED,
} tecs_power_state;

typedef struct tecs_power {
    tecs_power_state state;
    int32_t percent; ///< -1 if it is not known.
} tecs_power;

/// Asks the device itself, so it is unknown for a pad made of pushed events.
TECS_API tecs_power tecs_gamepad_power(const tecs_input *input, tecs_gamepad pad);

/// Runs the low and the high motor, each from 0 to 1, for up to 65 seconds. It replaces any rumble
/// before it. Fails with `TECS_ERR_DEVICE` if the pad has no motors or has been unplugged.
TECS_API tecs_result tecs_gamepad_rumble(
    const tecs_input *input, tecs_gamepad pad, float low, float high, double seconds);

TECS_END_DECLARATIONS

#endif
