/// Gathers typed text for the layer that asked for it.
#include "platform/input.h"

#include "base/compiler.h"
#include "platform/platform.h"
#include "platform/window.h"
#include "tecs/log.h"

#include <SDL3/SDL_keyboard.h>
#include <math.h>
#include <string.h>

/// Far outside any window, and well inside an `int`.
static const float farthest = 1e6F;

static void append(tecs_buffer *buffer, const char *text)
{
    if (text == NULL) {
        return;
    }
    if (tecs_buffer_append(buffer, text, strlen(text) + 1) == TECS_OK) {
        buffer->size--;
    } else {
        tecs_log(tecs_logger_get("tecs.input"), TECS_LOG_ERROR, "typed text was lost: %s",
            tecs_last_error());
    }
}

static const char *text_of(const tecs_buffer *buffer)
{
    return buffer->size > 0 ? (const char *)buffer->bytes : "";
}

static void clear_composition(tecs_text_entry *typing)
{
    typing->composition.size = 0;
    typing->composition_start = 0;
    typing->composition_length = 0;
}

void tecs_input_fold_text(tecs_input *input, const tecs_platform_event *event)
{
    tecs_text_entry *typing = &input->typing;
    clear_composition(typing);
    if (!typing->active || !tecs_input_can_read(input, typing->layer)) {
        return;
    }
    if (event->kind == TECS_EVENT_TEXT_INPUT) {
        append(&typing->text, event->text);
        return;
    }
    append(&typing->composition, event->text);
    typing->composition_start = TECS_MAX(event->data1, 0);
    typing->composition_length = TECS_MAX(event->data2, 0);
}

static int to_logical(float value, float offset, float scale)
{
    return (int)lroundf(fminf(fmaxf((value - offset) / scale, -farthest), farthest));
}

static bool place_area(const tecs_window *window, const tecs_text_area *area)
{
    if (area == NULL) {
        return SDL_SetTextInputArea(window->sdl, NULL, 0);
    }
    const tecs_pointer_map *map = &window->pointer_map;
    SDL_Rect rectangle = {to_logical(area->x, map->offset_x, map->scale_x),
        to_logical(area->y, map->offset_y, map->scale_y), to_logical(area->width, 0, map->scale_x),
        to_logical(area->height, 0, map->scale_y)};
    return SDL_SetTextInputArea(window->sdl, &rectangle, to_logical(area->cursor, 0, map->scale_x));
}

tecs_result tecs_input_start_text(
    tecs_input *input, tecs_input_layer layer, const tecs_text_area *area)
{
    if (input == NULL || tecs_input_layer_name(input, layer) == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "text needs an input, and a layer that is not popped");
    }
    if (area != NULL &&
        !(isfinite(area->x + area->y + area->width + area->height + area->cursor) &&
            area->width >= 0 && area->height >= 0)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "the text area needs finite numbers, and a size of 0 or more");
    }
    SDL_Window *sdl = input->window->sdl;
    if (sdl != NULL) {
        TECS_TRY(tecs_sdl_check(place_area(input->window, area) &&
                (SDL_TextInputActive(sdl) || SDL_StartTextInput(sdl)),
            "start text input"));
    }
    if (layer.id != input->typing.layer.id) {
        input->typing.text.size = 0;
        clear_composition(&input->typing);
    }
    input->typing.active = true;
    input->typing.layer = layer;
    return TECS_OK;
}

void tecs_input_stop_text(tecs_input *input)
{
    if (input == NULL || !input->typing.active) {
        return;
    }
    input->typing.active = false;
    clear_composition(&input->typing);
    if (input->window->sdl != NULL) {
        (void)SDL_StopTextInput(input->window->sdl);
    }
}

tecs_typing tecs_input_typing(const tecs_input *input)
{
    if (input == NULL) {
        return (tecs_typing){.text = "", .composition = ""};
    }
    const tecs_text_entry *typing = &input->typing;
    return (tecs_typing){typing->active, text_of(&typing->text), text_of(&typing->composition),
        typing->composition_start, typing->composition_length};
}
