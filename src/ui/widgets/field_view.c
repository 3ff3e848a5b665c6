/// Shows a text field's text, caret and selection, and keeps text input on while it has the focus.
#include "platform/input.h"
#include "tecs/gfx/text.h"
#include "ui/widgets/widgets.h"

#include <math.h>
#include <string.h>

static const float caret_width = 2;

static tecs_result set_string(tecs_ui *ui, tecs_entity label, const char *string)
{
    tecs_text text = *TECS_GET(ui->world, label, tecs_text);
    if (text.text != NULL && strcmp(text.text, string) == 0) {
        return TECS_OK;
    }
    text.text = string;
    return TECS_SET(ui->world, label, tecs_text, text);
}

/// Shows what an input method has yet to commit in place of the selection, and marks it as one.
static tecs_result show_composition(tecs_ui *ui, tecs_entity label, tecs_ui_text_field *field)
{
    size_t start = TECS_MIN(field->caret, field->anchor);
    const char *rest = field->text + TECS_MAX(field->caret, field->anchor);
    size_t middle = strlen(ui->composition);
    char *string = tecs_allocate(start + middle + strlen(rest) + 1);
    if (string == NULL) {
        return TECS_ERR_MEMORY;
    }
    memcpy(string, field->text, start);
    memcpy(string + start, ui->composition, middle);
    memcpy(string + start + middle, rest, strlen(rest) + 1);
    field->anchor = (uint32_t)start;
    field->caret = (uint32_t)(start + middle);
    tecs_result result = set_string(ui, label, string);
    tecs_free(string);
    return result;
}

static void place_bar(tecs_ui *ui, tecs_entity bar, float left, float width)
{
    tecs_ui_set_length(ui, bar, offsetof(tecs_ui_style, inset.left), tecs_ui_px(left));
    tecs_ui_set_length(ui, bar, offsetof(tecs_ui_style, width), tecs_ui_px(width));
}

/// A field without the focus shows its start.
static void scroll_to_caret(tecs_ui *ui, tecs_entity view, float caret, bool focused)
{
    const tecs_ui_scroll *scroll = TECS_GET(ui->world, view, tecs_ui_scroll);
    const tecs_ui_layout *layout = TECS_GET(ui->world, view, tecs_ui_layout);
    if (scroll == NULL || layout == NULL) {
        return;
    }
    float x = focused ? fminf(fmaxf(scroll->x, caret + caret_width - layout->width), caret) : 0;
    if (x != scroll->x) {
        TECS_GET_MUT(ui->world, view, tecs_ui_scroll)->x = x;
    }
}

tecs_result tecs_ui_dress_field(tecs_ui *ui, tecs_entity entity, const tecs_ui_widget *parts)
{
    if (!TECS_HAS(ui->world, parts->label, tecs_text)) {
        return TECS_OK;
    }
    tecs_ui_text_field field = tecs_ui_read_field(ui, entity);
    bool focused = ui->focus == entity;
    if (focused && ui->composition != NULL) {
        TECS_TRY(show_composition(ui, parts->label, &field));
    } else {
        TECS_TRY(
            set_string(ui, parts->label, *field.text != '\0' ? field.text : field.placeholder));
    }
    const tecs_text *text = TECS_GET(ui->world, parts->label, tecs_text);
    tecs_rect caret;
    tecs_rect anchor;
    TECS_TRY(tecs_text_caret(text, focused ? field.caret : 0, &caret));
    TECS_TRY(tecs_text_caret(text, focused ? field.anchor : 0, &anchor));
    tecs_ui_set_length(
        ui, parts->view, offsetof(tecs_ui_style, height), tecs_ui_px(ceilf(caret.height)));
    place_bar(ui, parts->selection, fminf(caret.x, anchor.x), fabsf(caret.x - anchor.x));
    place_bar(ui, parts->mark, roundf(caret.x), caret_width);
    scroll_to_caret(ui, parts->view, roundf(caret.x), focused);
    return TECS_OK;
}

static tecs_text_area area_of(const tecs_ui *ui, tecs_entity entity)
{
    const tecs_ui_widget *parts = TECS_GET(ui->world, entity, tecs_ui_widget);
    const tecs_ui_node *field = tecs_ui_find(ui, entity);
    const tecs_ui_node *caret = parts != NULL ? tecs_ui_find(ui, parts->mark) : NULL;
    if (!tecs_ui_is_shown(field) || !tecs_ui_is_shown(caret)) {
        return (tecs_text_area){0};
    }
    tecs_rect box = tecs_ui_to_pixels(field->place.root, field->place.box);
    float cursor = tecs_ui_to_pixels(caret->place.root, caret->place.box).x - box.x;
    float density = ui->options.pixel_density;
    return (tecs_text_area){box.x / density, box.y / density, box.width / density,
        box.height / density, cursor / density};
}

tecs_result tecs_ui_follow_typing(tecs_ui *ui)
{
    bool types = !ui->was_blocked && TECS_HAS(ui->world, ui->focus, tecs_ui_text_field);
    tecs_entity earlier = ui->typing;
    ui->typing = types ? ui->focus : 0;
    if (ui->typing != earlier) {
        tecs_free(ui->composition);
        ui->composition = NULL;
    }
    tecs_input *input = ui->options.input;
    if (input != NULL && types) {
        tecs_text_area area = area_of(ui, ui->focus);
        return tecs_input_start_text(input, ui->options.input_layer, &area);
    }
    // If the layer was blocked, whoever is above it may have turned text on for itself.
    if (input != NULL && earlier != 0 && input->typing.layer.id == ui->options.input_layer.id) {
        tecs_input_stop_text(input);
    }
    return TECS_OK;
}
