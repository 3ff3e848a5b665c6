/// How a node is sized and placed: CSS flexbox, with every size a border box.
///
///     tecs_ui_style row = tecs_ui_style_default();
///     row.width = tecs_ui_percent(50);
///     row.padding = tecs_ui_all(tecs_ui_px(8));
#ifndef TECS_UI_STYLE_H
#define TECS_UI_STYLE_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// The largest magnitude of any number in a style.
#define TECS_UI_MAX_LENGTH 10000000

typedef enum tecs_ui_unit {
    TECS_UI_UNSET, ///< The property's default: 0 for margins, padding, borders and gaps, else auto.
    TECS_UI_PIXELS,
    TECS_UI_PERCENT,
    TECS_UI_AUTO,
} tecs_ui_unit;

/// Only margins and insets may be negative.
typedef struct tecs_ui_length {
    float value;
    tecs_ui_unit unit;
} tecs_ui_length;

typedef struct tecs_ui_sides {
    tecs_ui_length left, right, top, bottom;
} tecs_ui_sides;

typedef enum tecs_ui_display {
    TECS_UI_DISPLAY_FLEX,
    TECS_UI_DISPLAY_NONE, ///< Hides the subtree from layout, drawing and input.
} tecs_ui_display;

typedef enum tecs_ui_position {
    TECS_UI_RELATIVE,
    TECS_UI_ABSOLUTE, ///< Out of the flow, within the parent's padding box.
} tecs_ui_position;

typedef enum tecs_ui_direction {
    TECS_UI_ROW,
    TECS_UI_COLUMN,
    TECS_UI_ROW_REVERSE,
    TECS_UI_COLUMN_REVERSE,
} tecs_ui_direction;

typedef enum tecs_ui_wrap {
    TECS_UI_NOWRAP,
    TECS_UI_WRAP,
    TECS_UI_WRAP_REVERSE,
} tecs_ui_wrap;

/// Here and below, start and end are CSS's `flex-start` and `flex-end`.
typedef enum tecs_ui_justify {
    TECS_UI_JUSTIFY_START,
    TECS_UI_JUSTIFY_CENTER,
    TECS_UI_JUSTIFY_END,
    TECS_UI_JUSTIFY_SPACE_BETWEEN,
    TECS_UI_JUSTIFY_SPACE_AROUND,
    TECS_UI_JUSTIFY_SPACE_EVENLY,
} tecs_ui_justify;

typedef enum tecs_ui_align {
    TECS_UI_ALIGN_STRETCH,
    TECS_UI_ALIGN_START,
    TECS_UI_ALIGN_CENTER,
    TECS_UI_ALIGN_END,
    TECS_UI_ALIGN_BASELINE,
} tecs_ui_align;

typedef enum tecs_ui_align_self {
    TECS_UI_SELF_AUTO, ///< As the parent's `align_items`.
    TECS_UI_SELF_STRETCH,
    TECS_UI_SELF_START,
    TECS_UI_SELF_CENTER,
    TECS_UI_SELF_END,
    TECS_UI_SELF_BASELINE,
} tecs_ui_align_self;

typedef enum tecs_ui_align_content {
    TECS_UI_CONTENT_STRETCH,
    TECS_UI_CONTENT_START,
    TECS_UI_CONTENT_CENTER,
    TECS_UI_CONTENT_END,
    TECS_UI_CONTENT_SPACE_BETWEEN,
    TECS_UI_CONTENT_SPACE_AROUND,
    TECS_UI_CONTENT_SPACE_EVENLY,
} tecs_ui_align_content;

/// "ui.Style": makes an entity a node. `ChildOf` forms the tree.
/// Zero is the default of every field but `flex_shrink`.
typedef struct tecs_ui_style {
    tecs_ui_display display;
    tecs_ui_position position;
    tecs_ui_direction flex_direction;
    tecs_ui_wrap flex_wrap;
    tecs_ui_justify justify_content;
    tecs_ui_align align_items;
    tecs_ui_align_self align_self;
    tecs_ui_align_content align_content;
    float aspect_ratio; ///< Width over height; 0 for none.
    float flex_grow;
    float flex_shrink; ///< By default 1.
    int32_t order;     ///< Siblings with the same order go by when they were spawned.
    tecs_ui_length flex_basis;
    tecs_ui_length width, height;
    tecs_ui_length min_width, min_height;
    tecs_ui_length max_width, max_height;
    tecs_ui_length gap;
    tecs_ui_length row_gap; ///< Between rows, in place of `gap`.
    tecs_ui_sides margin, padding, border, inset;
} tecs_ui_style;

TECS_ENGINE_COMPONENT_(tecs_ui_style);

static inline tecs_ui_style tecs_ui_style_default(void)
{
    tecs_ui_style style = TECS_ZERO_;
    style.flex_shrink = 1.0F;
    return style;
}

/// Logical pixels.
static inline tecs_ui_length tecs_ui_px(float pixels)
{
    tecs_ui_length length = {pixels, TECS_UI_PIXELS};
    return length;
}

static inline tecs_ui_length tecs_ui_percent(float percent)
{
    tecs_ui_length length = {percent, TECS_UI_PERCENT};
    return length;
}

static inline tecs_ui_length tecs_ui_auto(void)
{
    tecs_ui_length length = {0.0F, TECS_UI_AUTO};
    return length;
}

static inline tecs_ui_sides tecs_ui_all(tecs_ui_length length)
{
    tecs_ui_sides sides = {length, length, length, length};
    return sides;
}

/// Reads "8", "8px", "-12.5%" or "auto", in any locale.
TECS_API tecs_result tecs_ui_parse_length(const char *text, tecs_ui_length *length);

TECS_END_DECLARATIONS

#endif
