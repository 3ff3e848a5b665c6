/// The state of the keyboard, the mouse, touches and typed text, as of the current update.
///
///     if (tecs_key_pressed(tecs_input_of(world), TECS_KEY_SPACE, TECS_INPUT_BASE)) { jump(); }
///
/// "Pressed" and "released" are edges. Outside the fixed phases an edge lasts one frame. Inside
/// them it shows in exactly one step, however many frames pass between steps.
///
/// Every query takes a null `input`, and reads false or zero from it.
#ifndef TECS_PLATFORM_INPUT_H
#define TECS_PLATFORM_INPUT_H

#include "tecs/ecs/types.h"
#include "tecs/platform/keys.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_INPUT_LAYERS 256U
/// Fingers that land while there are this many are ignored.
#define TECS_MAX_TOUCHES 32U

typedef struct tecs_input tecs_input;

/// Who is asking. Keys and buttons read as up below the highest blocking layer, and for a layer
/// that has been popped.
typedef struct tecs_input_layer {
    uint32_t id;
} tecs_input_layer;

static inline tecs_input_layer tecs_input_layer_from_id(uint32_t id)
{
    tecs_input_layer layer = {id};
    return layer;
}

#define TECS_INPUT_BASE tecs_input_layer_from_id(0)

/// Null unless the world is an application's.
TECS_API tecs_input *tecs_input_of(const tecs_world *world);

/// Auto-repeat is no press.
TECS_API bool tecs_key_down(const tecs_input *input, tecs_key key, tecs_input_layer layer);
TECS_API bool tecs_key_pressed(const tecs_input *input, tecs_key key, tecs_input_layer layer);
TECS_API bool tecs_key_released(const tecs_input *input, tecs_key key, tecs_input_layer layer);
TECS_API bool tecs_modifier_down(
    const tecs_input *input, tecs_modifier modifier, tecs_input_layer layer);

TECS_API bool tecs_mouse_down(
    const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer);
TECS_API bool tecs_mouse_pressed(
    const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer);
TECS_API bool tecs_mouse_released(
    const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer);

/// The position persists; the rest is summed over the frame. Every layer sees the same values.
typedef struct tecs_mouse {
    /// In the window's logical units, or with a fixed resolution in its pixels. So is the delta.
    float x, y;
    float delta_x, delta_y;
    float wheel_x, wheel_y;               ///< Positive is right or away.
    int32_t wheel_ticks_x, wheel_ticks_y; ///< Whole notches.
} tecs_mouse;

TECS_API tecs_mouse tecs_input_mouse(const tecs_input *input);

typedef struct tecs_touch {
    uint64_t device, finger;
    float x, y;               ///< In the units of `tecs_mouse`.
    float normal_x, normal_y; ///< From 0 to 1 across the window.
    float pressure;
} tecs_touch;

typedef struct tecs_touch_list {
    const tecs_touch *items;
    uint32_t count;
} tecs_touch_list;

/// The fingers that are down, oldest first. The list lasts until the next event is folded.
TECS_API tecs_touch_list tecs_input_touches(const tecs_input *input, tecs_input_layer layer);

/// Where text is typed, in the units of `tecs_mouse`, so that an input method opens beside it.
typedef struct tecs_text_area {
    float x, y, width, height;
    float cursor; ///< From `x`.
} tecs_text_area;

/// Turns text on for `layer`, until it is stopped or the layer is popped. `area` may be null. Call
/// it again to move the area. While the layer is blocked, what is typed is dropped.
TECS_API tecs_result tecs_input_start_text(
    tecs_input *input, tecs_input_layer layer, const tecs_text_area *area);
TECS_API void tecs_input_stop_text(tecs_input *input);

/// The strings are UTF-8, are never null, and last until the next event is folded.
typedef struct tecs_typing {
    bool active;
    const char *text;        ///< Committed in this frame.
    const char *composition; ///< What an input method has yet to commit.
    /// Its cursor, and the length of its selection, in characters from 0.
    int32_t composition_start, composition_length;
} tecs_typing;

TECS_API tecs_typing tecs_input_typing(const tecs_input *input);

/// Forgets this frame's edges, deltas and text, and the edges that wait for a fixed step, so that a
/// press that has been acted on does nothing else. What is held stays held.
TECS_API void tecs_input_clear_edges(tecs_input *input);

/// Pushing or popping a blocking layer clears edges, deltas and text, so that the press that opens
/// a menu does not also act in it. What is held stays held. Returns the base on failure.
TECS_API tecs_input_layer tecs_input_push_layer(tecs_input *input, const char *name, bool blocking);
/// False at the base.
TECS_API bool tecs_input_pop_layer(tecs_input *input);
TECS_API tecs_input_layer tecs_input_top_layer(const tecs_input *input);
TECS_API bool tecs_input_can_read(const tecs_input *input, tecs_input_layer layer);
/// "base" for the base, and null for a layer that has been popped.
TECS_API const char *tecs_input_layer_name(const tecs_input *input, tecs_input_layer layer);

TECS_END_DECLARATIONS

#endif
