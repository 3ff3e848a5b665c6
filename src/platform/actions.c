/// Keeps named actions in step with the keys, buttons and axes that they are bound to.
#include "platform/input.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

static tecs_action *find(const tecs_input *input, const char *name)
{
    for (uint32_t i = 0; input != NULL && name != NULL && i < input->actions.count; i++) {
        const char *own = input->actions.items[i].name;
        if (own[0] == name[0] && strcmp(own, name) == 0) {
            return &input->actions.items[i];
        }
    }
    return NULL;
}

static uint32_t switch_of(const tecs_input *input, const tecs_action *action)
{
    if (action == NULL) {
        return TECS_NO_SWITCH;
    }
    return TECS_FIRST_ACTION_SWITCH + (uint32_t)(action - input->actions.items);
}

static bool binding_is_down(const tecs_input *input, tecs_control binding)
{
    if (binding.kind == TECS_CONTROL_KEY) {
        return input->held[binding.code];
    }
    if (binding.kind == TECS_CONTROL_MOUSE) {
        return input->held[TECS_FIRST_MOUSE_SWITCH + binding.code];
    }
    for (uint32_t place = 0; place < TECS_MAX_GAMEPADS && input->pads[place].serial != 0; place++) {
        if (binding.kind == TECS_CONTROL_PAD
                ? input->held[tecs_pad_switch(place, binding.code)]
                : input->pads[place].leaning[binding.code] == binding.direction) {
            return true;
        }
    }
    return false;
}

static float binding_value(const tecs_input *input, tecs_control binding)
{
    if (binding.kind != TECS_CONTROL_AXIS) {
        return binding_is_down(input, binding) ? 1.0F : 0.0F;
    }
    float strongest = 0;
    for (uint32_t place = 0; place < TECS_MAX_GAMEPADS && input->pads[place].serial != 0; place++) {
        float value = (float)binding.direction *
            tecs_pad_value(&input->pads[place], (tecs_pad_axis)binding.code, TECS_DEAD_ZONE);
        strongest = TECS_MAX(value, strongest);
    }
    return strongest;
}

static bool is_down(const tecs_input *input, const tecs_action *action)
{
    for (uint32_t i = 0; i < action->count; i++) {
        if (binding_is_down(input, action->bindings[i].source)) {
            return true;
        }
    }
    return false;
}

void tecs_input_follow_actions(tecs_input *input, bool with_edges)
{
    for (uint32_t i = 0; i < input->actions.count; i++) {
        bool down = is_down(input, &input->actions.items[i]);
        if (with_edges) {
            (void)tecs_input_set_switch(input, TECS_FIRST_ACTION_SWITCH + i, down);
        }
        input->held[TECS_FIRST_ACTION_SWITCH + i] = down;
    }
}

static tecs_result parse_bindings(
    const char *action, const char *const *names, struct tecs_action_binding *out, uint32_t *count)
{
    for (*count = 0; names[*count] != NULL; ++*count) {
        if (*count == TECS_MAX_ACTION_BINDINGS) {
            return tecs_fail(TECS_ERR_LIMIT, "action '%s' has more than %u bindings", action,
                TECS_MAX_ACTION_BINDINGS);
        }
        if (tecs_control_parse(names[*count], &out[*count].source) != TECS_OK) {
            return tecs_fail(TECS_ERR_ARGUMENT, "action '%s', binding '%s': %s", action,
                names[*count], tecs_last_error());
        }
        tecs_control_name(out[*count].source, out[*count].name);
    }
    return TECS_OK;
}

static tecs_action *add(tecs_input *input, const char *name)
{
    if (input->actions.count == TECS_MAX_ACTIONS) {
        tecs_fail(TECS_ERR_LIMIT, "action '%s': there are already %u", name, TECS_MAX_ACTIONS);
        return NULL;
    }
    char *copy = tecs_array_make_room(&input->actions) ? tecs_duplicate_string(name) : NULL;
    if (copy == NULL) {
        return NULL;
    }
    tecs_array_append(&input->actions, (tecs_action){.name = copy});
    return &input->actions.items[input->actions.count - 1];
}

tecs_result tecs_action_bind(tecs_input *input, const char *action, const char *const *bindings)
{
    if (input == NULL || action == NULL || action[0] == '\0' || bindings == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "an action needs an input, a name and its bindings");
    }
    struct tecs_action_binding parsed[TECS_MAX_ACTION_BINDINGS] = {0};
    uint32_t count = 0;
    TECS_TRY(parse_bindings(action, bindings, parsed, &count));
    struct tecs_action_binding *copy = tecs_duplicate(parsed, TECS_MAX(count, 1) * sizeof *parsed);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_action *found = find(input, action);
    found = found != NULL ? found : add(input, action);
    if (found == NULL) {
        tecs_free(copy);
        return tecs_last_result();
    }
    tecs_free(found->bindings);
    found->bindings = copy;
    found->count = count;
    input->held[switch_of(input, found)] = is_down(input, found);
    return TECS_OK;
}

void tecs_input_free_actions(tecs_input *input)
{
    for (uint32_t i = 0; i < input->actions.count; i++) {
        tecs_free(input->actions.items[i].name);
        tecs_free(input->actions.items[i].bindings);
    }
    tecs_array_free(&input->actions);
}

bool tecs_action_down(const tecs_input *input, const char *action, tecs_input_layer layer)
{
    return tecs_input_can_read(input, layer) && input->held[switch_of(input, find(input, action))];
}

bool tecs_action_pressed(const tecs_input *input, const char *action, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->pressed[switch_of(input, find(input, action))];
}

bool tecs_action_released(const tecs_input *input, const char *action, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->released[switch_of(input, find(input, action))];
}

float tecs_action_value(const tecs_input *input, const char *action, tecs_input_layer layer)
{
    const tecs_action *found = tecs_input_can_read(input, layer) ? find(input, action) : NULL;
    float strongest = 0;
    for (uint32_t i = 0; found != NULL && i < found->count; i++) {
        strongest = fmaxf(strongest, binding_value(input, found->bindings[i].source));
    }
    return strongest;
}

tecs_direction tecs_action_vector(const tecs_input *input, const char *left, const char *right,
    const char *up, const char *down, tecs_input_layer layer)
{
    float x = tecs_action_value(input, right, layer) - tecs_action_value(input, left, layer);
    float y = tecs_action_value(input, down, layer) - tecs_action_value(input, up, layer);
    float length = sqrtf(x * x + y * y);
    if (length <= 1) {
        return (tecs_direction){x, y};
    }
    // Rounding towards zero keeps the length from passing 1 by a hair.
    return (tecs_direction){nextafterf(x / length, 0), nextafterf(y / length, 0)};
}

bool tecs_action_exists(const tecs_input *input, const char *action)
{
    return find(input, action) != NULL;
}

const char *tecs_action_name(const tecs_input *input, uint32_t index)
{
    return input != NULL && index < input->actions.count ? input->actions.items[index].name : NULL;
}

const char *tecs_action_binding(const tecs_input *input, const char *action, uint32_t index)
{
    const tecs_action *found = find(input, action);
    return found != NULL && index < found->count ? found->bindings[index].name : NULL;
}

const char *tecs_input_last_pressed(const tecs_input *input)
{
    return input != NULL && input->last_pressed[0] != '\0' ? input->last_pressed : NULL;
}
