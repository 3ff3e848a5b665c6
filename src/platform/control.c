/// Reads and writes the names of bindings, such as "key:Space".
#include "platform/control.h"

#include "platform/events.h"
#include "tecs/platform/gamepad.h"

#include <SDL3/SDL_keyboard.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL = 10
};

static const struct {
    const char *prefix;
    const tecs_name_table *names;
} kinds[] = {
    [TECS_CONTROL_KEY] = {"key:", &tecs_key_names},
    [TECS_CONTROL_MOUSE] = {"mouse:", &tecs_mouse_button_names},
    [TECS_CONTROL_PAD] = {"pad:", &tecs_pad_button_names},
    [TECS_CONTROL_AXIS] = {"axis:", &tecs_pad_axis_names},
};

static bool is_stick(uint32_t axis)
{
    return axis < TECS_AXIS_LEFT_TRIGGER;
}

static tecs_result parse_axis(const char *text, tecs_control *binding)
{
    char name[TECS_CONTROL_NAME_CAPACITY];
    (void)snprintf(name, sizeof name, "%s", text);
    char *sign = name + strcspn(name, "+-");
    bool has_sign = sign[0] != '\0' && sign[1] == '\0';
    binding->direction = *sign == '-' ? -1 : 1;
    if (has_sign) {
        *sign = '\0';
    }
    TECS_TRY(tecs_pad_axis_names.id_of(name, &binding->code));
    if (is_stick(binding->code) && !has_sign) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a stick needs a direction: use '%s-' or '%s+'", name, name);
    }
    if (!is_stick(binding->code) && binding->direction < 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a trigger is never negative: use '%s'", name);
    }
    return TECS_OK;
}

/// A key that has no name of its own goes by its scancode, as "#135".
static bool parse_scancode(const char *text, uint32_t *code)
{
    if (text[0] != '#' || text[1] < '1' || text[1] > '9') {
        return false;
    }
    char *end = NULL;
    unsigned long number = strtoul(text + 1, &end, DECIMAL);
    *code = (uint32_t)number;
    return *end == '\0' && number < TECS_KEY_COUNT;
}

tecs_result tecs_control_parse(const char *name, tecs_control *binding)
{
    for (uint32_t kind = 0; kind < TECS_COUNT_OF(kinds); kind++) {
        size_t length = strlen(kinds[kind].prefix);
        if (strncmp(name, kinds[kind].prefix, length) != 0) {
            continue;
        }
        *binding = (tecs_control){.kind = (tecs_control_kind)kind};
        if (kind == TECS_CONTROL_AXIS) {
            return parse_axis(name + length, binding);
        }
        if (kind == TECS_CONTROL_KEY && parse_scancode(name + length, &binding->code)) {
            return TECS_OK;
        }
        return kinds[kind].names->id_of(name + length, &binding->code);
    }
    return tecs_fail(TECS_ERR_ARGUMENT,
        "a binding is like 'key:Space', 'mouse:left', 'pad:south' or 'axis:leftX-'");
}

void tecs_control_name(tecs_control binding, char name[TECS_CONTROL_NAME_CAPACITY])
{
    const char *own = kinds[binding.kind].names->name_of(binding.code);
    if (binding.kind == TECS_CONTROL_KEY &&
        (own == NULL || SDL_GetScancodeFromName(own) != binding.code)) {
        (void)snprintf(name, TECS_CONTROL_NAME_CAPACITY, "key:#%u", binding.code);
        return;
    }
    const char *sign = "";
    if (binding.kind == TECS_CONTROL_AXIS && is_stick(binding.code)) {
        sign = binding.direction < 0 ? "-" : "+";
    }
    (void)snprintf(
        name, TECS_CONTROL_NAME_CAPACITY, "%s%s%s", kinds[binding.kind].prefix, own, sign);
}
