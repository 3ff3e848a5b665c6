/// Ready-made controls. Each is a small tree of ordinary nodes, which snapshots keep.
///
/// Observe `tecs_ui_event_type()` at a widget for `TECS_UI_ACTIVATE`, `TECS_UI_CHANGE` and
/// `TECS_UI_SUBMIT`. Writing its component changes it without an event, and clearing
/// `Interaction.enabled` greys it out.
#ifndef TECS_UI_WIDGETS_H
#define TECS_UI_WIDGETS_H

#include "tecs/gfx/font.h"
#include "tecs/ui/style.h"

TECS_BEGIN_DECLARATIONS

/// The most that `max_length` may be.
#define TECS_UI_MAX_FIELD_LENGTH 65536

typedef struct tecs_ui_theme {
    tecs_tint text;
    tecs_tint muted_text; ///< Placeholders and disabled labels.
    tecs_tint control;    ///< Plain buttons, tracks and outlines.
    tecs_tint field;      ///< Inside text fields and empty checkboxes.
    tecs_tint accent;
    tecs_tint accent_text; ///< On the accent.
    tecs_tint focus;
    tecs_font font;
    float font_size;
    float radius;
} tecs_ui_theme;

/// The world's theme, or the default, a dark one, if it has no UI or is null.
TECS_API tecs_ui_theme tecs_ui_get_theme(const tecs_world *world);
/// Restyles existing widgets too. A theme is not saved.
TECS_API tecs_result tecs_ui_set_theme(tecs_world *world, const tecs_ui_theme *theme);

/// "ui.Widget": a widget's parts, which are its descendants. Those that it lacks are 0.
typedef struct tecs_ui_widget {
    tecs_entity ring;  ///< Shows the focus.
    tecs_entity face;  ///< The background, box or track.
    tecs_entity label; ///< Has the `Text`.
    tecs_entity fill;  ///< The inside of a box, the filled track, or a field's background.
    tecs_entity mark;  ///< The tick, knob or caret.
    tecs_entity view;  ///< A text field's viewport.
    tecs_entity selection;
} tecs_ui_widget;

/// "ui.Button"
typedef struct tecs_ui_button {
    bool primary; ///< In the accent colour.
} tecs_ui_button;

/// "ui.Checkbox"
typedef struct tecs_ui_checkbox {
    bool checked;
} tecs_ui_checkbox;

/// "ui.Slider": by default from 0 to 1, with `minimum < maximum`.
typedef struct tecs_ui_slider {
    double value;
    double minimum, maximum;
    double step; ///< 0 is continuous, and then a key moves it by a twentieth.
} tecs_ui_slider;

/// "ui.TextField": one line of UTF-8. It owns its strings, so change them with a set.
typedef struct tecs_ui_text_field {
    const char *text;
    const char *placeholder;
    uint32_t max_length; ///< In code points, for what is typed or pasted. 0 means 1024.
    /// Byte offsets. What lies between them is selected. They are not saved.
    uint32_t caret, anchor;
} tecs_ui_text_field;

TECS_ENGINE_COMPONENT_(tecs_ui_widget);
TECS_ENGINE_COMPONENT_(tecs_ui_button);
TECS_ENGINE_COMPONENT_(tecs_ui_checkbox);
TECS_ENGINE_COMPONENT_(tecs_ui_slider);
TECS_ENGINE_COMPONENT_(tecs_ui_text_field);

/// In each of these, `parent` may be 0 and `style` null. What a style leaves unset of a widget's
/// size, padding and gap is filled in.

typedef struct tecs_ui_label_desc {
    tecs_entity parent;
    const char *text;
    float size; ///< 0 means the theme's.
    bool muted;
    bool wrap;
    const tecs_ui_style *style;
} tecs_ui_label_desc;

typedef struct tecs_ui_button_desc {
    tecs_entity parent;
    const char *label;
    bool primary;
    const tecs_ui_style *style;
} tecs_ui_button_desc;

typedef struct tecs_ui_checkbox_desc {
    tecs_entity parent;
    const char *label;
    bool checked;
    const tecs_ui_style *style;
} tecs_ui_checkbox_desc;

typedef struct tecs_ui_slider_desc {
    tecs_entity parent;
    double value;
    double minimum, maximum; ///< Both 0 means 0 to 1.
    double step;
    const tecs_ui_style *style;
} tecs_ui_slider_desc;

typedef struct tecs_ui_text_field_desc {
    tecs_entity parent;
    const char *text;
    const char *placeholder;
    uint32_t max_length;
    const tecs_ui_style *style;
} tecs_ui_text_field_desc;

/// Each stages its entities and returns the topmost, or 0 on failure.

/// One leaf with `Text`, in the theme as it is now.
TECS_API tecs_entity tecs_ui_spawn_label(tecs_world *world, const tecs_ui_label_desc *desc);
TECS_API tecs_entity tecs_ui_spawn_button(tecs_world *world, const tecs_ui_button_desc *desc);
TECS_API tecs_entity tecs_ui_spawn_checkbox(tecs_world *world, const tecs_ui_checkbox_desc *desc);
TECS_API tecs_entity tecs_ui_spawn_slider(tecs_world *world, const tecs_ui_slider_desc *desc);
TECS_API tecs_entity tecs_ui_spawn_text_field(
    tecs_world *world, const tecs_ui_text_field_desc *desc);

TECS_API extern const tecs_struct tecs_ui_theme_layout;

TECS_END_DECLARATIONS

#endif
