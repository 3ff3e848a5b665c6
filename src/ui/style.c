/// Describes `Style`, and reads lengths from text.
#include "tecs/ecs/entity.h"
#include "tecs/ui.h"
#include "ui/describe.h"

#include <string.h>

#define SIDES(Kind)                                                                 \
    TECS_STRUCT_FIELD(left, "left", Kind), TECS_STRUCT_FIELD(right, "right", Kind), \
        TECS_STRUCT_FIELD(top, "top", Kind), TECS_STRUCT_FIELD(bottom, "bottom", Kind)

static const char *const units[] = {"unset", "px", "percent", "auto", NULL};

#define tecs_described tecs_ui_length
static const tecs_field size_fields[] = {
    TECS_UI_SIZE_FIELD(value, "value"), TECS_ENUM_FIELD(unit, "unit", units)};
static const tecs_field offset_fields[] = {
    TECS_RANGE_FIELD(value, "value", -TECS_UI_MAX_LENGTH, TECS_UI_MAX_LENGTH),
    TECS_ENUM_FIELD(unit, "unit", units)};
#undef tecs_described
static const tecs_struct size = TECS_LAYOUT(tecs_ui_length, "length", size_fields, NULL);
static const tecs_struct offset = TECS_LAYOUT(tecs_ui_length, "length", offset_fields, NULL);

#define tecs_described tecs_ui_sides
static const tecs_field sizes_fields[] = {SIDES(&size)};
static const tecs_field offsets_fields[] = {SIDES(&offset)};
#undef tecs_described
static const tecs_struct sizes = TECS_LAYOUT(tecs_ui_sides, "sides", sizes_fields, NULL);
static const tecs_struct offsets = TECS_LAYOUT(tecs_ui_sides, "sides", offsets_fields, NULL);

static const char *const displays[] = {"flex", "none", NULL};
static const char *const positions[] = {"relative", "absolute", NULL};
static const char *const directions[] = {"row", "column", "rowReverse", "columnReverse", NULL};
static const char *const wraps[] = {"nowrap", "wrap", "wrapReverse", NULL};
/// Without its first entry, each of these two lists the values of a second property.
static const char *const spreads[] = {
    "stretch", "start", "center", "end", "spaceBetween", "spaceAround", "spaceEvenly", NULL};
static const char *const aligns[] = {"auto", "stretch", "start", "center", "end", "baseline", NULL};

static void configure(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d), TECS_DEFAULT(tecs_ui_layout));
}

static const tecs_ui_style defaults = {.flex_shrink = 1};
TECS_DEFINE_COMPONENT(tecs_ui_style, "ui.Style", &defaults, configure,
    TECS_ENUM_FIELD(display, "display", displays), TECS_ENUM_FIELD(position, "position", positions),
    TECS_ENUM_FIELD(flex_direction, "flexDirection", directions),
    TECS_ENUM_FIELD(flex_wrap, "flexWrap", wraps),
    TECS_ENUM_FIELD(justify_content, "justifyContent", spreads + 1),
    TECS_ENUM_FIELD(align_items, "alignItems", aligns + 1),
    TECS_ENUM_FIELD(align_self, "alignSelf", aligns),
    TECS_ENUM_FIELD(align_content, "alignContent", spreads),
    TECS_UI_SIZE_FIELD(aspect_ratio, "aspectRatio"), TECS_UI_SIZE_FIELD(flex_grow, "flexGrow"),
    TECS_UI_SIZE_FIELD(flex_shrink, "flexShrink"), TECS_FIELD(order),
    TECS_STRUCT_FIELD(flex_basis, "flexBasis", &size), TECS_STRUCT_FIELD(width, "width", &size),
    TECS_STRUCT_FIELD(height, "height", &size), TECS_STRUCT_FIELD(min_width, "minWidth", &size),
    TECS_STRUCT_FIELD(min_height, "minHeight", &size),
    TECS_STRUCT_FIELD(max_width, "maxWidth", &size),
    TECS_STRUCT_FIELD(max_height, "maxHeight", &size), TECS_STRUCT_FIELD(gap, "gap", &size),
    TECS_STRUCT_FIELD(row_gap, "rowGap", &size), TECS_STRUCT_FIELD(margin, "margin", &offsets),
    TECS_STRUCT_FIELD(padding, "padding", &sizes), TECS_STRUCT_FIELD(border, "border", &sizes),
    TECS_STRUCT_FIELD(inset, "inset", &offsets));

/// Returns what follows the number, or null if there is none. `strtod` would heed the locale.
static const char *read_decimal(const char *text, double *number)
{
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    double digits = 0;
    double divisor = 1;
    bool any = false;
    for (bool fraction = false;; text++) {
        if (*text == '.' && !fraction) {
            fraction = true;
        } else if (*text >= '0' && *text <= '9') {
            digits = digits * 10 + (*text - '0');
            divisor *= fraction ? 10 : 1;
            any = true;
        } else {
            break;
        }
    }
    *number = sign * digits / divisor;
    return any ? text : NULL;
}

tecs_result tecs_ui_parse_length(const char *text, tecs_ui_length *length)
{
    if (text == NULL || length == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "parsing a length needs text and a place for it");
    }
    if (strcmp(text, "auto") == 0) {
        *length = tecs_ui_auto();
        return TECS_OK;
    }
    double number;
    const char *unit = read_decimal(text, &number);
    if (unit == NULL || (*unit != '\0' && strcmp(unit, "px") != 0 && strcmp(unit, "%") != 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "'%.40s' is not a length; write one like 8, \"8px\", \"50%%\" or \"auto\"", text);
    }
    if (!(number >= -TECS_UI_MAX_LENGTH && number <= TECS_UI_MAX_LENGTH)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "the length '%.40s' is beyond %d", text, TECS_UI_MAX_LENGTH);
    }
    *length = (tecs_ui_length){(float)number, *unit == '%' ? TECS_UI_PERCENT : TECS_UI_PIXELS};
    return TECS_OK;
}
