/// What the ready-made controls share, and how the rest of the UI reaches them.
#ifndef TECS_UI_WIDGETS_WIDGETS_H
#define TECS_UI_WIDGETS_WIDGETS_H

#include "ui/ui.h"

/// A key, or a pad's button as the key that it stands for.
typedef struct tecs_ui_key {
    tecs_key key;
    uint32_t keycode;
    uint32_t modifiers;
    bool repeated;
    tecs_ui_event_source source;
} tecs_ui_key;

enum {
    TECS_UI_KNOB_SIZE = 18
};

tecs_result tecs_ui_register_widgets(void);

/// Gives the parts of changed widgets the colours, text and positions that show their state.
tecs_result tecs_ui_dress_widgets(tecs_ui *ui);

/// What a widget does about an event that nobody consumed.
tecs_result tecs_ui_widget_react(tecs_ui *ui, const tecs_ui_event *event);

/// Offers a key to the focused widget, before it moves the focus or activates.
tecs_result tecs_ui_widget_key(tecs_ui *ui, const tecs_ui_key *key, bool *taken);

/// From 0 to 1, whatever the slider holds.
float tecs_ui_slider_fraction(const tecs_ui_slider *slider);

// Text fields

tecs_result tecs_ui_field_react(tecs_ui *ui, const tecs_ui_event *event);
tecs_result tecs_ui_field_key(tecs_ui *ui, const tecs_ui_key *key, bool *taken);
tecs_result tecs_ui_field_type(tecs_ui *ui, const tecs_platform_event *event);
tecs_result tecs_ui_dress_field(tecs_ui *ui, tecs_entity entity, const tecs_ui_widget *parts);
/// Turns text input on for a focused field and off otherwise, and tells it where the field is.
tecs_result tecs_ui_follow_typing(tecs_ui *ui);
/// The entity's field, with strings that are not null and offsets that lie between characters.
tecs_ui_text_field tecs_ui_read_field(const tecs_ui *ui, tecs_entity entity);

// Each of these writes only what differs, and passes over a part that is gone.

void tecs_ui_set_tint(tecs_ui *ui, tecs_entity part, tecs_tint tint);
/// `offset` is that of a length within a style.
void tecs_ui_set_length(tecs_ui *ui, tecs_entity part, size_t offset, tecs_ui_length length);

#endif
