/// Defines the components of layout and interaction.
#include "tecs/gfx/draw.h"
#include "ui/describe.h"
#include "ui/widgets/widgets.h"

static void require_style(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_ui_style));
}

static void make_transient(tecs_component_desc *desc)
{
    desc->transient = true;
}

static tecs_result validate_root(const void *value, void *user)
{
    (void)user;
    const tecs_ui_root *root = value;
    if (root->space == TECS_UI_SPACE_WORLD && root->sizing == TECS_UI_SIZING_AUTO) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "ui.Root: in the world, sizing must be \"manual\" or \"camera\"");
    }
    if (root->space == TECS_UI_SPACE_SCREEN && root->sizing == TECS_UI_SIZING_CAMERA) {
        return tecs_fail(TECS_ERR_ARGUMENT, "ui.Root: sizing \"camera\" needs the space \"world\"");
    }
    return TECS_OK;
}

static void configure_root(tecs_component_desc *desc)
{
    require_style(desc);
    desc->hooks.validate = validate_root;
}

static const char *const spaces[] = {"screen", "world", NULL};
static const char *const sizings[] = {"auto", "manual", "camera", NULL};
TECS_DEFINE_COMPONENT(tecs_ui_root, "ui.Root", NULL, configure_root,
    TECS_ENUM_FIELD(space, "space", spaces), TECS_ENUM_FIELD(sizing, "sizing", sizings),
    TECS_UI_SIZE_FIELD(width, "width"), TECS_UI_SIZE_FIELD(height, "height"));

TECS_DEFINE_COMPONENT(tecs_ui_layout, "ui.Layout", NULL, make_transient, TECS_FIELD(x),
    TECS_FIELD(y), TECS_FIELD(width), TECS_FIELD(height),
    TECS_FIELD_AS(content_width, "contentWidth"), TECS_FIELD_AS(content_height, "contentHeight"));

static void configure_paint(tecs_component_desc *desc)
{
    require_style(desc);
    desc->scalar = true;
}

static const tecs_ui_paint painted = {true};
TECS_DEFINE_COMPONENT(tecs_ui_paint, "ui.Paint", &painted, configure_paint, TECS_FIELD(value));

static void configure_corners(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_ui_paint), TECS_DEFAULT(tecs_material),
        TECS_DEFAULT(tecs_round_corners));
}

static const tecs_ui_corners slightly_round = {8};
TECS_DEFINE_COMPONENT(tecs_ui_corners, "ui.Corners", &slightly_round, configure_corners,
    TECS_UI_SIZE_FIELD(radius, "radius"));

static const char *const sources[] = {"custom", "image", "text", NULL};
static const tecs_ui_intrinsic unscaled = {.scale = 1};
TECS_DEFINE_COMPONENT(tecs_ui_intrinsic, "ui.Intrinsic", &unscaled, require_style,
    TECS_ENUM_FIELD(source, "source", sources), TECS_UI_SIZE_FIELD(width, "width"),
    TECS_UI_SIZE_FIELD(height, "height"), TECS_UI_SIZE_FIELD(min_width, "minWidth"),
    TECS_RANGE_FIELD(scale, "scale", 1e-6, 1e6), TECS_FIELD(wrap));

TECS_DEFINE_COMPONENT(tecs_ui_scroll, "ui.Scroll", NULL, require_style, TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"));

static void configure_scrollbar(tecs_component_desc *desc)
{
    static const tecs_ui_interaction grip = {.enabled = true, .draggable = true};
    // Over rows that are spawned after it.
    static const tecs_relative_transform2d raised = {.z = 1, .scale_x = 1, .scale_y = 1};
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_ui_paint),
        tecs_value_of(TECS_ID(tecs_ui_interaction), &grip),
        tecs_value_of(TECS_ID(tecs_relative_transform2d), &raised));
}

static const char *const axes[] = {"vertical", "horizontal", NULL};
static const tecs_ui_scrollbar thin = {.thickness = 6, .inset = 2, .min_length = 18};
TECS_DEFINE_COMPONENT(tecs_ui_scrollbar, "ui.Scrollbar", &thin, configure_scrollbar,
    TECS_ENUM_FIELD(axis, "axis", axes), TECS_UI_SIZE_FIELD(thickness, "thickness"),
    TECS_UI_SIZE_FIELD(inset, "inset"), TECS_UI_SIZE_FIELD(min_length, "minLength"));

static void configure_interaction(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_ui_style), TECS_DEFAULT(tecs_ui_interaction_state));
}

static const tecs_ui_interaction usable = {.enabled = true, .focusable = true};
TECS_DEFINE_COMPONENT(tecs_ui_interaction, "ui.Interaction", &usable, configure_interaction,
    TECS_FIELD(enabled), TECS_FIELD(focusable), TECS_FIELD_AS(tab_index, "tabIndex"),
    TECS_FIELD(order), TECS_FIELD(draggable));

TECS_DEFINE_COMPONENT(tecs_ui_interaction_state, "ui.InteractionState", NULL, make_transient,
    TECS_FIELD(hovered), TECS_FIELD(pressed), TECS_FIELD(focused), TECS_FIELD(dragging));

TECS_DEFINE_TAG(tecs_ui_focus_scope, "ui.FocusScope");

tecs_result tecs_ui_register_components(void)
{
    const tecs_component components[] = {TECS_ID(tecs_ui_style), TECS_ID(tecs_ui_root),
        TECS_ID(tecs_ui_corners), TECS_ID(tecs_ui_intrinsic), TECS_ID(tecs_ui_scroll),
        TECS_ID(tecs_ui_scrollbar), TECS_ID(tecs_ui_focus_scope)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    TECS_TRY(tecs_ui_register_widgets());
    return tecs_ui_event_type().id != 0 ? TECS_OK : tecs_last_result();
}

tecs_result tecs_ui_check(tecs_entity entity, tecs_component component, const void *value)
{
    if (value == NULL) {
        return TECS_OK;
    }
    const tecs_component_desc *desc = tecs_component_describe(component);
    tecs_result result = tecs_struct_check(&desc->layout, value);
    if (result == TECS_OK && desc->hooks.validate != NULL) {
        result = desc->hooks.validate(value, desc->hooks.user);
    }
    if (result != TECS_OK) {
        return tecs_fail(result, "entity %" PRIu64 ": %s", entity, tecs_last_error());
    }
    return TECS_OK;
}
