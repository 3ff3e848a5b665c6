/// Named actions, each bound to any number of keys, buttons and axes.
///
///     tecs_action_bind(input, "jump", (const char *[]){"key:Space", "pad:south", NULL});
///     if (tecs_action_pressed(input, "jump", TECS_INPUT_BASE)) { jump(); }
///
/// A binding is like "key:Space", "mouse:left", "pad:south", "axis:leftX-", "axis:leftX+" or
/// "axis:leftTrigger". Every gamepad counts. Edges and layers work as they do for keys, and an
/// action that was never bound reads as false or 0.
#ifndef TECS_PLATFORM_ACTIONS_H
#define TECS_PLATFORM_ACTIONS_H

#include "tecs/platform/input.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_ACTIONS 1024U
#define TECS_MAX_ACTION_BINDINGS 32U

/// Replaces the action's bindings. The list ends with null. It makes no edge.
TECS_API tecs_result tecs_action_bind(
    tecs_input *input, const char *action, const char *const *bindings);

/// While any of its bindings is. An axis is down from half way, until it falls below 0.4.
TECS_API bool tecs_action_down(const tecs_input *input, const char *action, tecs_input_layer layer);
/// When the first binding goes down.
TECS_API bool tecs_action_pressed(
    const tecs_input *input, const char *action, tecs_input_layer layer);
/// When the last comes up.
TECS_API bool tecs_action_released(
    const tecs_input *input, const char *action, tecs_input_layer layer);
/// That of its strongest binding, from 0 to 1.
TECS_API float tecs_action_value(
    const tecs_input *input, const char *action, tecs_input_layer layer);

/// At most 1 long, with y down.
typedef struct tecs_direction {
    float x, y;
} tecs_direction;

TECS_API tecs_direction tecs_action_vector(const tecs_input *input, const char *left,
    const char *right, const char *up, const char *down, tecs_input_layer layer);

TECS_API bool tecs_action_exists(const tecs_input *input, const char *action);
/// The actions in the order in which they were first bound. Null past the last.
TECS_API const char *tecs_action_name(const tecs_input *input, uint32_t index);
/// Null past the last. The string lasts until the action is bound again.
TECS_API const char *tecs_action_binding(
    const tecs_input *input, const char *action, uint32_t index);

/// The binding that would match the latest press, for a screen that rebinds. Null until there is
/// one. Pushing or popping a blocking layer forgets it, which is how to wait for the next.
TECS_API const char *tecs_input_last_pressed(const tecs_input *input);

/// What the user's layout prints on a key: "Z" for `TECS_KEY_W` in France. Empty if it has no
/// label. The string lasts until the next call.
TECS_API const char *tecs_key_label(tecs_key key);

TECS_END_DECLARATIONS

#endif
