/// Editing in a text field: the caret, the selection, typing and the clipboard.
#include "base/utf8.h"
#include "tecs/gfx/text.h"
#include "tecs/platform/desktop.h"
#include "ui/widgets/widgets.h"

#include <string.h>

enum {
    USUAL_MAX_LENGTH = 1024
};

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static uint32_t settle_offset(const char *text, size_t size, size_t offset)
{
    offset = TECS_MIN(offset, size);
    while (offset > 0 && continues_character(text[offset])) {
        offset--;
    }
    return (uint32_t)offset;
}

tecs_ui_text_field tecs_ui_read_field(const tecs_ui *ui, tecs_entity entity)
{
    tecs_ui_text_field field = *TECS_GET(ui->world, entity, tecs_ui_text_field);
    field.text = field.text != NULL ? field.text : "";
    field.placeholder = field.placeholder != NULL ? field.placeholder : "";
    size_t size = strlen(field.text);
    field.caret = settle_offset(field.text, size, field.caret);
    field.anchor = settle_offset(field.text, size, field.anchor);
    return field;
}

static void select_range(tecs_ui *ui, tecs_entity entity, size_t anchor, size_t caret)
{
    tecs_ui_text_field *field = TECS_GET_MUT(ui->world, entity, tecs_ui_text_field);
    field->anchor = (uint32_t)anchor;
    field->caret = (uint32_t)caret;
}

static size_t count_characters(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t index = 0; index < size; index++) {
        count += !continues_character(text[index]);
    }
    return count;
}

/// Copies at most `room` characters, as one line of valid UTF-8. Returns the bytes written.
static size_t copy_clean(char *to, const char *from, size_t room)
{
    size_t written = 0;
    for (size_t left = strlen(from); left > 0 && room > 0;) {
        size_t length = tecs_utf8_character_length(from, left);
        bool is_blank = *from == '\n' || *from == '\t';
        if (is_blank || (length > 0 && (uint8_t)*from >= ' ' && *from != 0x7F)) {
            memcpy(to + written, is_blank ? " " : from, length);
            written += length;
            room--;
        }
        length = TECS_MAX(length, 1);
        from += length;
        left -= length;
    }
    return written;
}

/// Replaces what lies between the field's caret and anchor.
static tecs_result replace(tecs_ui *ui, tecs_ui_text_field field, const char *insertion)
{
    size_t start = TECS_MIN(field.caret, field.anchor);
    size_t end = TECS_MAX(field.caret, field.anchor);
    size_t rest = strlen(field.text + end);
    size_t kept = count_characters(field.text, start) + count_characters(field.text + end, rest);
    size_t most = field.max_length != 0 ? TECS_MIN(field.max_length, TECS_UI_MAX_FIELD_LENGTH)
                                        : USUAL_MAX_LENGTH;
    size_t room = most > kept ? most - kept : 0;
    char *text = tecs_allocate(start + 4 * room + rest + 1);
    if (text == NULL) {
        return TECS_ERR_MEMORY;
    }
    memcpy(text, field.text, start);
    size_t caret = start + copy_clean(text + start, insertion, room);
    memcpy(text + caret, field.text + end, rest + 1);
    bool changed = strcmp(text, field.text) != 0;
    field.text = text;
    field.caret = (uint32_t)caret;
    field.anchor = field.caret;
    tecs_result result = TECS_SET(ui->world, ui->focus, tecs_ui_text_field, field);
    tecs_free(text);
    return result == TECS_OK && changed
        ? tecs_ui_send_plain(ui, TECS_UI_CHANGE, ui->focus, TECS_UI_BY_KEYBOARD)
        : result;
}

tecs_result tecs_ui_field_type(tecs_ui *ui, const tecs_platform_event *event)
{
    if (!TECS_HAS(ui->world, ui->focus, tecs_ui_text_field)) {
        return TECS_OK;
    }
    tecs_free(ui->composition);
    ui->composition = NULL;
    tecs_mark_dirty(ui->world, ui->focus, TECS_ID(tecs_ui_text_field));
    if (event->text == NULL || event->text[0] == '\0') {
        return TECS_OK;
    }
    if (event->kind == TECS_EVENT_TEXT_INPUT) {
        return replace(ui, tecs_ui_read_field(ui, ui->focus), event->text);
    }
    ui->composition = tecs_duplicate_string(event->text);
    return ui->composition != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static size_t step_from(const char *text, size_t offset, bool forwards, bool by_word)
{
    if (!by_word) {
        return forwards ? tecs_text_next_offset(text, offset)
                        : tecs_text_previous_offset(text, offset);
    }
    // Over any blanks, and then over the word.
    for (int blanks = 1; blanks >= 0; blanks--) {
        while (forwards ? text[offset] != '\0' && (text[offset] == ' ') == blanks
                        : offset > 0 && (text[offset - 1] == ' ') == blanks) {
            offset = forwards ? offset + 1 : offset - 1;
        }
    }
    return offset;
}

static tecs_result copy_selection(const tecs_ui_text_field *field)
{
    size_t start = TECS_MIN(field->caret, field->anchor);
    size_t size = TECS_MAX(field->caret, field->anchor) - start;
    char *copy = tecs_duplicate(field->text + start, size + 1);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    copy[size] = '\0';
    tecs_result result = tecs_clipboard_set(copy);
    tecs_free(copy);
    return result;
}

/// A desktop with no clipboard is no reason to stop the game, so such a key then does nothing.
static tecs_result run_shortcut(tecs_ui *ui, const tecs_ui_key *key, tecs_ui_text_field field)
{
    // By what is printed on the key, where the layout has Latin letters.
    uint32_t letter =
        key->keycode > 0 && key->keycode < 0x80 ? key->keycode : 'a' + key->key - TECS_KEY_A;
    bool copies = (letter == 'c' || letter == 'x') && field.caret != field.anchor;
    const char *pasted = letter == 'v' ? tecs_clipboard_get() : NULL;
    if (letter == 'a') {
        select_range(ui, ui->focus, 0, strlen(field.text));
    } else if (copies && copy_selection(&field) == TECS_OK && letter == 'x') {
        return replace(ui, field, "");
    } else if (pasted != NULL && pasted[0] != '\0') {
        return replace(ui, field, pasted);
    }
    return TECS_OK;
}

static void move_caret(tecs_ui *ui, const tecs_ui_key *key, const tecs_ui_text_field *field)
{
    bool extends = (key->modifiers & TECS_MODIFIER_SHIFT) != 0;
    bool forwards = key->key == TECS_KEY_RIGHT || key->key == TECS_KEY_END;
    size_t caret;
    if (key->key == TECS_KEY_HOME || key->key == TECS_KEY_END) {
        caret = forwards ? strlen(field->text) : 0;
    } else if (field->caret != field->anchor && !extends) {
        caret = (field->caret > field->anchor) == forwards ? field->caret : field->anchor;
    } else {
        caret = step_from(field->text, field->caret, forwards, key->modifiers & TECS_MODIFIER_CTRL);
    }
    select_range(ui, ui->focus, extends ? field->anchor : caret, caret);
}

tecs_result tecs_ui_field_key(tecs_ui *ui, const tecs_ui_key *key, bool *taken)
{
    tecs_ui_text_field field = tecs_ui_read_field(ui, ui->focus);
    bool is_pad = key->source == TECS_UI_BY_CONTROLLER;
    // The D-pad must be able to leave. While an input method composes, the keys are its own.
    *taken = is_pad ? key->key == TECS_KEY_RETURN
                    : ui->composition != NULL ||
            (key->key != TECS_KEY_TAB && key->key != TECS_KEY_UP && key->key != TECS_KEY_DOWN);
    if (!*taken || ui->composition != NULL) {
        return TECS_OK;
    }
    switch (key->key) {
    case TECS_KEY_LEFT:
    case TECS_KEY_RIGHT:
    case TECS_KEY_HOME:
    case TECS_KEY_END:
        move_caret(ui, key, &field);
        return TECS_OK;
    case TECS_KEY_BACKSPACE:
    case TECS_KEY_DELETE:
        if (field.caret == field.anchor) {
            field.anchor = (uint32_t)step_from(field.text, field.caret, key->key == TECS_KEY_DELETE,
                key->modifiers & TECS_MODIFIER_CTRL);
        }
        return replace(ui, field, "");
    case TECS_KEY_RETURN:
    case TECS_KEY_KEYPAD_ENTER:
        return key->repeated ? TECS_OK
                             : tecs_ui_send_plain(ui, TECS_UI_SUBMIT, ui->focus, key->source);
    default:
        // Ctrl with Alt is how some layouts type their third symbols.
        return (key->modifiers & (TECS_MODIFIER_CTRL | TECS_MODIFIER_GUI)) &&
                !(key->modifiers & TECS_MODIFIER_ALT)
            ? run_shortcut(ui, key, field)
            : TECS_OK;
    }
}

tecs_result tecs_ui_field_react(tecs_ui *ui, const tecs_ui_event *event)
{
    bool is_press = event->kind == TECS_UI_POINTER_DOWN;
    bool points =
        event->button == TECS_MOUSE_LEFT && (is_press || event->kind == TECS_UI_POINTER_MOVE);
    tecs_ui_text_field field = tecs_ui_read_field(ui, event->target);
    if (event->kind == TECS_UI_FOCUS && event->source != TECS_UI_BY_POINTER) {
        select_range(ui, event->target, strlen(field.text), strlen(field.text));
    }
    const tecs_ui_widget *parts = TECS_GET(ui->world, event->target, tecs_ui_widget);
    const tecs_ui_node *line = points && parts != NULL ? tecs_ui_find(ui, parts->label) : NULL;
    if (!tecs_ui_is_shown(line) || !TECS_HAS(ui->world, line->entity, tecs_text)) {
        return TECS_OK;
    }
    tecs_text text = *TECS_GET(ui->world, line->entity, tecs_text);
    text.text = field.text;
    float x = tecs_ui_from_pixels(line->place.root, (tecs_point){event->x, event->y}).x;
    size_t caret;
    TECS_TRY(tecs_text_offset_at(&text, (tecs_point){x - line->place.box.low[TECS_X], 0}, &caret));
    bool extends = !is_press || (ui->modifiers & TECS_MODIFIER_SHIFT);
    select_range(ui, event->target, extends ? field.anchor : caret, caret);
    return TECS_OK;
}
