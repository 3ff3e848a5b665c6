/// Defines the widgets' components and their theme.
#include "ui/describe.h"
#include "ui/widgets/widgets.h"

TECS_DEFINE_COMPONENT(tecs_ui_widget, "ui.Widget", NULL, NULL, TECS_ENTITY_FIELD(ring),
    TECS_ENTITY_FIELD(face), TECS_ENTITY_FIELD(label), TECS_ENTITY_FIELD(fill),
    TECS_ENTITY_FIELD(mark), TECS_ENTITY_FIELD(view), TECS_ENTITY_FIELD(selection));

static void require_widget(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_ui_widget), TECS_DEFAULT(tecs_ui_interaction));
}

TECS_DEFINE_COMPONENT(tecs_ui_button, "ui.Button", NULL, require_widget, TECS_FIELD(primary));
TECS_DEFINE_COMPONENT(tecs_ui_checkbox, "ui.Checkbox", NULL, require_widget, TECS_FIELD(checked));

static tecs_result validate_slider(const void *value, void *user)
{
    (void)user;
    const tecs_ui_slider *slider = value;
    if (slider->minimum >= slider->maximum) {
        return tecs_fail(TECS_ERR_ARGUMENT, "ui.Slider: min is %g, which is not below max, %g",
            slider->minimum, slider->maximum);
    }
    return TECS_OK;
}

static void configure_slider(tecs_component_desc *desc)
{
    require_widget(desc);
    desc->hooks.validate = validate_slider;
}

static const tecs_ui_slider unit_range = {.maximum = 1};
TECS_DEFINE_COMPONENT(tecs_ui_slider, "ui.Slider", &unit_range, configure_slider,
    TECS_FINITE_FIELD(value, "value"), TECS_FINITE_FIELD(minimum, "min"),
    TECS_FINITE_FIELD(maximum, "max"), TECS_RANGE_FIELD(step, "step", 0, FLT_MAX));

static const tecs_ui_text_field empty = {.text = "", .placeholder = ""};
TECS_DEFINE_COMPONENT(tecs_ui_text_field, "ui.TextField", &empty, require_widget, TECS_FIELD(text),
    TECS_FIELD(placeholder), TECS_RANGE_FIELD(max_length, "maxLength", 0, TECS_UI_MAX_FIELD_LENGTH),
    TECS_TRANSIENT_FIELD(caret, "caret"), TECS_TRANSIENT_FIELD(anchor, "anchor"));

tecs_result tecs_ui_register_widgets(void)
{
    const tecs_component components[] = {TECS_ID(tecs_ui_button), TECS_ID(tecs_ui_checkbox),
        TECS_ID(tecs_ui_slider), TECS_ID(tecs_ui_text_field)};
    return tecs_check_registered(components, TECS_COUNT_OF(components));
}

static const tecs_ui_theme dark = {
    .text = {0.93F, 0.95F, 0.98F, 1},
    .muted_text = {0.58F, 0.63F, 0.73F, 1},
    .control = {0.22F, 0.25F, 0.35F, 1},
    .field = {0.06F, 0.07F, 0.11F, 1},
    .accent = {0.27F, 0.42F, 0.95F, 1},
    .accent_text = {1, 1, 1, 1},
    .focus = {0.62F, 0.76F, 1, 1},
    .font_size = 15,
    .radius = 7,
};

#define tecs_described tecs_tint
static const tecs_field color_fields[] = {
    TECS_UNIT_FIELD(r), TECS_UNIT_FIELD(g), TECS_UNIT_FIELD(b), TECS_UNIT_FIELD(a)};
#undef tecs_described
static const tecs_struct color = TECS_LAYOUT(tecs_tint, "colour", color_fields, NULL);

#define tecs_described tecs_ui_theme
static const tecs_field theme_fields[] = {
    TECS_STRUCT_FIELD(text, "text", &color),
    TECS_STRUCT_FIELD(muted_text, "mutedText", &color),
    TECS_STRUCT_FIELD(control, "control", &color),
    TECS_STRUCT_FIELD(field, "field", &color),
    TECS_STRUCT_FIELD(accent, "accent", &color),
    TECS_STRUCT_FIELD(accent_text, "accentText", &color),
    TECS_STRUCT_FIELD(focus, "focus", &color),
    TECS_NAMED_FIELD(font, "font", &tecs_font_names),
    TECS_RANGE_FIELD(font_size, "fontSize", 1, 1000),
    TECS_RANGE_FIELD(radius, "radius", 0, 1000),
};
#undef tecs_described
const tecs_struct tecs_ui_theme_layout = TECS_LAYOUT(tecs_ui_theme, "theme", theme_fields, &dark);

tecs_ui_theme tecs_ui_get_theme(const tecs_world *world)
{
    const tecs_ui *ui = tecs_ui_of(world);
    return ui != NULL ? ui->theme : dark;
}

tecs_result tecs_ui_set_theme(tecs_world *world, const tecs_ui_theme *theme)
{
    tecs_ui *ui = tecs_ui_require(world);
    if (ui == NULL) {
        return tecs_last_result();
    }
    theme = theme != NULL ? theme : &dark;
    tecs_font_info font;
    TECS_TRY(tecs_struct_check(&tecs_ui_theme_layout, theme));
    TECS_TRY(tecs_font_describe(theme->font, &font));
    ui->theme = *theme;
    ui->dressed_at = 0;
    return TECS_OK;
}
