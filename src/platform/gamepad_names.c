/// Translates between the numbers and names of a gamepad's buttons and axes.
#include "platform/events.h"

#include "tecs/platform/gamepad.h"

#include <SDL3/SDL_stdinc.h>

static const char *const buttons[TECS_PAD_BUTTON_COUNT] = {"south", "east", "west", "north", "back",
    "guide", "start", "leftStick", "rightStick", "leftShoulder", "rightShoulder", "dpadUp",
    "dpadDown", "dpadLeft", "dpadRight"};

static const char *const axes[TECS_AXIS_COUNT] = {
    "leftX", "leftY", "rightX", "rightY", "leftTrigger", "rightTrigger"};

static bool find(const char *const *names, uint32_t count, const char *name, uint32_t *id)
{
    for (*id = 0; *id < count; ++*id) {
        if (SDL_strcasecmp(name, names[*id]) == 0) {
            return true;
        }
    }
    return false;
}

static const char *button_name_of(uint32_t id)
{
    return id < TECS_PAD_BUTTON_COUNT ? buttons[id] : NULL;
}

static tecs_result button_id_of(const char *name, uint32_t *id)
{
    if (find(buttons, TECS_PAD_BUTTON_COUNT, name, id)) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_NOT_FOUND,
        "there is no gamepad button named '%s'; use south, east, west, north, back, guide, start, "
        "leftStick, rightStick, leftShoulder, rightShoulder, dpadUp, dpadDown, dpadLeft or "
        "dpadRight",
        name);
}

static const char *axis_name_of(uint32_t id)
{
    return id < TECS_AXIS_COUNT ? axes[id] : NULL;
}

static tecs_result axis_id_of(const char *name, uint32_t *id)
{
    if (find(axes, TECS_AXIS_COUNT, name, id)) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_NOT_FOUND,
        "there is no gamepad axis named '%s'; use leftX, leftY, rightX, rightY, leftTrigger or "
        "rightTrigger",
        name);
}

const tecs_name_table tecs_pad_button_names = {"gamepad button", button_name_of, button_id_of};
const tecs_name_table tecs_pad_axis_names = {"gamepad axis", axis_name_of, axis_id_of};
