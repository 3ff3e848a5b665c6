/// The stack of input layers, which decides who may read.
#include "platform/input.h"

void tecs_input_clear_edges(tecs_input *input)
{
    if (input != NULL) {
        tecs_input_clear_transients(input);
    }
}

tecs_input_layer tecs_input_push_layer(tecs_input *input, const char *name, bool blocking)
{
    if (input == NULL || name == NULL || name[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "an input layer needs an input and a name");
        return TECS_INPUT_BASE;
    }
    if (input->layers.count == TECS_MAX_INPUT_LAYERS) {
        tecs_fail(TECS_ERR_LIMIT, "input layer '%s': there are already %u layers; pop some", name,
            TECS_MAX_INPUT_LAYERS);
        return TECS_INPUT_BASE;
    }
    char *copy = tecs_array_make_room(&input->layers) ? tecs_duplicate_string(name) : NULL;
    if (copy == NULL) {
        return TECS_INPUT_BASE;
    }
    input->last_layer_id = input->last_layer_id % UINT32_MAX + 1;
    tecs_array_append(
        &input->layers, (tecs_input_layer_entry){input->last_layer_id, blocking, copy});
    if (blocking) {
        tecs_input_clear_transients(input);
    }
    return tecs_input_top_layer(input);
}

bool tecs_input_pop_layer(tecs_input *input)
{
    if (input == NULL || input->layers.count == 0) {
        return false;
    }
    const tecs_input_layer_entry *top = &input->layers.items[--input->layers.count];
    if (top->id == input->typing.layer.id) {
        tecs_input_stop_text(input);
    }
    if (top->blocking) {
        tecs_input_clear_transients(input);
    }
    tecs_free(top->name);
    return true;
}

tecs_input_layer tecs_input_top_layer(const tecs_input *input)
{
    if (input == NULL || input->layers.count == 0) {
        return TECS_INPUT_BASE;
    }
    return tecs_input_layer_from_id(input->layers.items[input->layers.count - 1].id);
}

bool tecs_input_can_read(const tecs_input *input, tecs_input_layer layer)
{
    if (input == NULL) {
        return false;
    }
    for (uint32_t depth = input->layers.count; depth > 0; depth--) {
        const tecs_input_layer_entry *entry = &input->layers.items[depth - 1];
        if (entry->id == layer.id || entry->blocking) {
            return entry->id == layer.id;
        }
    }
    return layer.id == TECS_INPUT_BASE.id;
}

const char *tecs_input_layer_name(const tecs_input *input, tecs_input_layer layer)
{
    for (uint32_t i = 0; input != NULL && i < input->layers.count; i++) {
        if (input->layers.items[i].id == layer.id) {
            return input->layers.items[i].name;
        }
    }
    return layer.id == TECS_INPUT_BASE.id ? "base" : NULL;
}
