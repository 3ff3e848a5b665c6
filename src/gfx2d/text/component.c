/// Defines `Text`.
#include "gfx2d/text/layout.h"
#include "scene/describe.h"

#include <string.h>

static const char *const align_names[] = {"left", "center", "right", NULL};

#define tecs_described tecs_tint
static const tecs_field color_fields[] = {
    TECS_UNIT_FIELD(r), TECS_UNIT_FIELD(g), TECS_UNIT_FIELD(b), TECS_UNIT_FIELD(a)};
#undef tecs_described

static const tecs_tint black = {.a = 1.0F};
static const tecs_struct color_layout =
    TECS_LAYOUT(tecs_tint, "outlineColor", color_fields, &black);

static tecs_result check_length(const tecs_text *text)
{
    size_t length = strlen(tecs_text_string(text));
    if (length > TECS_MAX_TEXT_BYTES) {
        return tecs_fail(TECS_ERR_LIMIT, "Text: text has %zu bytes; the limit is %u", length,
            TECS_MAX_TEXT_BYTES);
    }
    return TECS_OK;
}

static tecs_result validate(const void *value, void *user)
{
    (void)user;
    const tecs_text *text = value;
    if (text->font.id != 0 && text->font.id >= tecs_font_count()) {
        return tecs_fail(TECS_ERR_ARGUMENT, "Text: font is %u; no font has that id", text->font.id);
    }
    return check_length(text);
}

static void configure(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d), TECS_DEFAULT(tecs_tint));
    desc->hooks.validate = validate;
}

static const tecs_text defaults = {.text = "", .size = 16.0F, .outline_color.a = 1.0F};
TECS_DEFINE_COMPONENT(tecs_text, "Text", &defaults, configure, TECS_FIELD(text),
    TECS_NAMED_FIELD(font, "font", &tecs_font_names),
    TECS_RANGE_FIELD(size, "size", FLT_MIN, TECS_MAX_TEXT_SIZE),
    TECS_ENUM_FIELD(align, "align", align_names),
    TECS_RANGE_FIELD(wrap_width, "wrapWidth", 0, FLT_MAX),
    TECS_RANGE_FIELD(outline, "outline", 0, FLT_MAX),
    TECS_STRUCT_FIELD(outline_color, "outlineColor", &color_layout),
    TECS_TRANSIENT_FIELD(width, "width"), TECS_TRANSIENT_FIELD(height, "height"));

tecs_result tecs_text_check(const tecs_text *text)
{
    const tecs_component_desc *desc = tecs_component_describe(TECS_ID(tecs_text));
    if (desc == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_struct_check(&desc->layout, text));
    return check_length(text);
}
