/// The names of keys, modifiers and mouse buttons.
#ifndef TECS_PLATFORM_KEYS_H
#define TECS_PLATFORM_KEYS_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// A physical key, named after its label on a US keyboard. The numbers are SDL's scancodes, so
/// keys without a constant here work too: see `tecs_key_named`.
typedef enum tecs_key {
    TECS_KEY_UNKNOWN,
    TECS_KEY_A = 4,
    TECS_KEY_B,
    TECS_KEY_C,
    TECS_KEY_D,
    TECS_KEY_E,
    TECS_KEY_F,
    TECS_KEY_G,
    TECS_KEY_H,
    TECS_KEY_I,
    TECS_KEY_J,
    TECS_KEY_K,
    TECS_KEY_L,
    TECS_KEY_M,
    TECS_KEY_N,
    TECS_KEY_O,
    TECS_KEY_P,
    TECS_KEY_Q,
    TECS_KEY_R,
    TECS_KEY_S,
    TECS_KEY_T,
    TECS_KEY_U,
    TECS_KEY_V,
    TECS_KEY_W,
    TECS_KEY_X,
    TECS_KEY_Y,
    TECS_KEY_Z,
    TECS_KEY_1,
    TECS_KEY_2,
    TECS_KEY_3,
    TECS_KEY_4,
    TECS_KEY_5,
    TECS_KEY_6,
    TECS_KEY_7,
    TECS_KEY_8,
    TECS_KEY_9,
    TECS_KEY_0,
    TECS_KEY_RETURN,
    TECS_KEY_ESCAPE,
    TECS_KEY_BACKSPACE,
    TECS_KEY_TAB,
    TECS_KEY_SPACE,
    TECS_KEY_MINUS,
    TECS_KEY_EQUALS,
    TECS_KEY_LEFT_BRACKET,
    TECS_KEY_RIGHT_BRACKET,
    TECS_KEY_BACKSLASH,
    TECS_KEY_SEMICOLON = 51,
    TECS_KEY_APOSTROPHE,
    TECS_KEY_GRAVE,
    TECS_KEY_COMMA,
    TECS_KEY_PERIOD,
    TECS_KEY_SLASH,
    TECS_KEY_CAPS_LOCK,
    TECS_KEY_F1,
    TECS_KEY_F2,
    TECS_KEY_F3,
    TECS_KEY_F4,
    TECS_KEY_F5,
    TECS_KEY_F6,
    TECS_KEY_F7,
    TECS_KEY_F8,
    TECS_KEY_F9,
    TECS_KEY_F10,
    TECS_KEY_F11,
    TECS_KEY_F12,
    TECS_KEY_PRINT_SCREEN,
    TECS_KEY_SCROLL_LOCK,
    TECS_KEY_PAUSE,
    TECS_KEY_INSERT,
    TECS_KEY_HOME,
    TECS_KEY_PAGE_UP,
    TECS_KEY_DELETE,
    TECS_KEY_END,
    TECS_KEY_PAGE_DOWN,
    TECS_KEY_RIGHT,
    TECS_KEY_LEFT,
    TECS_KEY_DOWN,
    TECS_KEY_UP,
    TECS_KEY_NUM_LOCK,
    TECS_KEY_KEYPAD_DIVIDE,
    TECS_KEY_KEYPAD_MULTIPLY,
    TECS_KEY_KEYPAD_MINUS,
    TECS_KEY_KEYPAD_PLUS,
    TECS_KEY_KEYPAD_ENTER,
    TECS_KEY_KEYPAD_1,
    TECS_KEY_KEYPAD_2,
    TECS_KEY_KEYPAD_3,
    TECS_KEY_KEYPAD_4,
    TECS_KEY_KEYPAD_5,
    TECS_KEY_KEYPAD_6,
    TECS_KEY_KEYPAD_7,
    TECS_KEY_KEYPAD_8,
    TECS_KEY_KEYPAD_9,
    TECS_KEY_KEYPAD_0,
    TECS_KEY_KEYPAD_PERIOD,
    TECS_KEY_LEFT_CTRL = 224,
    TECS_KEY_LEFT_SHIFT,
    TECS_KEY_LEFT_ALT,
    TECS_KEY_LEFT_GUI,
    TECS_KEY_RIGHT_CTRL,
    TECS_KEY_RIGHT_SHIFT,
    TECS_KEY_RIGHT_ALT,
    TECS_KEY_RIGHT_GUI,
    TECS_KEY_COUNT = 512,
} tecs_key;

/// Masks for an event's `modifiers`. Each but the last covers the left key and the right.
typedef enum tecs_modifier {
    TECS_MODIFIER_SHIFT = 0x0003,
    TECS_MODIFIER_CTRL = 0x00C0,
    TECS_MODIFIER_ALT = 0x0300,
    TECS_MODIFIER_GUI = 0x0C00,
    TECS_MODIFIER_CAPS_LOCK = 0x2000,
} tecs_modifier;

typedef enum tecs_mouse_button {
    TECS_MOUSE_LEFT = 1,
    TECS_MOUSE_MIDDLE,
    TECS_MOUSE_RIGHT,
    TECS_MOUSE_X1, ///< Back.
    TECS_MOUSE_X2, ///< Forward.
} tecs_mouse_button;

/// By SDL's name in any case, such as "a", "Left" or "Left Shift". `TECS_KEY_UNKNOWN` on failure.
TECS_API tecs_key tecs_key_named(const char *name);

TECS_END_DECLARATIONS

#endif
