/// Answers questions about keys, buttons and the mouse.
#include "platform/input.h"

#include "tecs/ecs/phase.h"

static uint32_t switch_of_key(tecs_key key)
{
    return (uint32_t)key < TECS_KEY_COUNT ? (uint32_t)key : TECS_NO_SWITCH;
}

static uint32_t switch_of_button(tecs_mouse_button button)
{
    bool known = button >= TECS_MOUSE_LEFT && button <= TECS_MOUSE_X2;
    return known ? TECS_FIRST_MOUSE_SWITCH + (uint32_t)button : TECS_NO_SWITCH;
}

const tecs_input_edges *tecs_input_edges_for(const tecs_input *input, tecs_input_layer layer)
{
    static const tecs_input_edges none;

    if (!tecs_input_can_read(input, layer)) {
        return &none;
    }
    tecs_fixed_timing timing = tecs_world_fixed_timing(input->world);
    if (!timing.stepping) {
        return &input->frame_edges;
    }
    // The count includes the step that is running.
    return timing.steps == input->latched_after + 1 ? &input->step_edges : &none;
}

bool tecs_key_down(const tecs_input *input, tecs_key key, tecs_input_layer layer)
{
    return tecs_input_can_read(input, layer) && input->held[switch_of_key(key)];
}

bool tecs_key_pressed(const tecs_input *input, tecs_key key, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->pressed[switch_of_key(key)];
}

bool tecs_key_released(const tecs_input *input, tecs_key key, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->released[switch_of_key(key)];
}

bool tecs_mouse_down(const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer)
{
    return tecs_input_can_read(input, layer) && input->held[switch_of_button(button)];
}

bool tecs_mouse_pressed(const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->pressed[switch_of_button(button)];
}

bool tecs_mouse_released(const tecs_input *input, tecs_mouse_button button, tecs_input_layer layer)
{
    return tecs_input_edges_for(input, layer)->released[switch_of_button(button)];
}

bool tecs_modifier_down(const tecs_input *input, tecs_modifier modifier, tecs_input_layer layer)
{
    return tecs_input_can_read(input, layer) && (input->modifiers & (uint32_t)modifier) != 0;
}

tecs_mouse tecs_input_mouse(const tecs_input *input)
{
    return input != NULL ? input->mouse : (tecs_mouse){0};
}
