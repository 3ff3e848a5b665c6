/// Translates between the numbers and names of keys and mouse buttons.
#include "platform/events.h"

#include "tecs/platform/actions.h"

#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_mouse.h>
#include <assert.h>

#define SAME(ours, theirs) static_assert((int)(ours) == (int)(theirs), #ours " follows SDL")

// The last of each run of consecutive numbers.
SAME(TECS_KEY_BACKSLASH, SDL_SCANCODE_BACKSLASH);
SAME(TECS_KEY_KEYPAD_PERIOD, SDL_SCANCODE_KP_PERIOD);
SAME(TECS_KEY_RIGHT_GUI, SDL_SCANCODE_RGUI);
SAME(TECS_KEY_COUNT, SDL_SCANCODE_COUNT);
SAME(TECS_MOUSE_X2, SDL_BUTTON_X2);
SAME(TECS_MODIFIER_SHIFT, SDL_KMOD_SHIFT);
SAME(TECS_MODIFIER_CTRL, SDL_KMOD_CTRL);
SAME(TECS_MODIFIER_ALT, SDL_KMOD_ALT);
SAME(TECS_MODIFIER_GUI, SDL_KMOD_GUI);
SAME(TECS_MODIFIER_CAPS_LOCK, SDL_KMOD_CAPS);

tecs_key tecs_key_named(const char *name)
{
    tecs_key key = name != NULL ? (tecs_key)SDL_GetScancodeFromName(name) : TECS_KEY_UNKNOWN;
    if (key == TECS_KEY_UNKNOWN) {
        tecs_fail(TECS_ERR_NOT_FOUND,
            "there is no key named '%s'; names are like 'A', 'Left', 'Space', 'Return', 'Escape', "
            "'F1' and 'Left Shift'",
            name != NULL ? name : "");
    }
    return key;
}

const char *tecs_key_label(tecs_key key)
{
    if ((uint32_t)key >= TECS_KEY_COUNT) {
        return "";
    }
    const char *label =
        SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key, SDL_KMOD_NONE, false));
    return label[0] != '\0' ? label : SDL_GetScancodeName((SDL_Scancode)key);
}

static const char *key_name_of(uint32_t id)
{
    const char *name = id < TECS_KEY_COUNT ? SDL_GetScancodeName((SDL_Scancode)id) : "";
    return name[0] != '\0' ? name : NULL;
}

static tecs_result key_id_of(const char *name, uint32_t *id)
{
    *id = tecs_key_named(name);
    return *id != TECS_KEY_UNKNOWN ? TECS_OK : TECS_ERR_NOT_FOUND;
}

const tecs_name_table tecs_key_names = {"key", key_name_of, key_id_of};

static const struct {
    const char *name;
    tecs_mouse_button button;
} buttons[] = {
    {"left", TECS_MOUSE_LEFT},
    {"middle", TECS_MOUSE_MIDDLE},
    {"right", TECS_MOUSE_RIGHT},
    {"x1", TECS_MOUSE_X1},
    {"x2", TECS_MOUSE_X2},
    {"back", TECS_MOUSE_X1},
    {"forward", TECS_MOUSE_X2},
};

static const char *button_name_of(uint32_t id)
{
    return id >= TECS_MOUSE_LEFT && id <= TECS_MOUSE_X2 ? buttons[id - 1].name : NULL;
}

static tecs_result button_id_of(const char *name, uint32_t *id)
{
    for (size_t i = 0; i < TECS_COUNT_OF(buttons); i++) {
        if (SDL_strcasecmp(name, buttons[i].name) == 0) {
            *id = buttons[i].button;
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_NOT_FOUND,
        "there is no mouse button named '%s'; use left, middle, right, x1 (back) or x2 (forward)",
        name);
}

const tecs_name_table tecs_mouse_button_names = {"mouse button", button_name_of, button_id_of};
