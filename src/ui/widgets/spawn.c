/// Builds each widget out of nodes. Their colours come later, from `dress.c`.
#include "tecs/gfx/draw.h"
#include "tecs/gfx/text.h"
#include "ui/widgets/widgets.h"

#include <string.h>

enum {
    RING_WIDTH = 2,
    BOX_SIZE = 20,
    TRACK_HEIGHT = 6,
    USUAL_WIDTH = 200,
};

/// After a failure, further spawns do nothing, so that one check at the end is enough.
typedef struct builder {
    tecs_ui *ui;
    tecs_entity top;
    bool failed;
    tecs_ui_widget parts;
} builder;

static tecs_entity spawn(
    builder *build, tecs_entity parent, tecs_ui_style style, tecs_value first, tecs_value second)
{
    tecs_child_of edge = {parent};
    tecs_value values[4] = {tecs_value_of(TECS_ID(tecs_ui_style), &style), first, second,
        tecs_value_of(TECS_ID(tecs_child_of), &edge)};
    tecs_entity entity =
        build->failed ? 0 : tecs_spawn(build->ui->world, values, 3 + (parent != 0));
    build->failed = entity == 0;
    return entity;
}

static tecs_entity spawn_shape(builder *build, tecs_entity parent, tecs_ui_style style)
{
    return spawn(build, parent, style, TECS_DEFAULT(tecs_ui_corners), TECS_DEFAULT(tecs_tint));
}

static tecs_entity spawn_group(builder *build, tecs_entity parent, tecs_ui_style style)
{
    return spawn(
        build, parent, style, TECS_DEFAULT(tecs_ui_layout), TECS_DEFAULT(tecs_transform2d));
}

static tecs_entity spawn_text(builder *build, tecs_entity parent, const char *string)
{
    tecs_text text = tecs_text_of(string != NULL ? string : "", build->ui->theme.font_size);
    return spawn(build, parent, (tecs_ui_style){0}, TECS_VALUE(tecs_text, text),
        TECS_VALUE(tecs_ui_intrinsic, tecs_ui_intrinsic_of(TECS_UI_SOURCE_TEXT)));
}

/// Covers its parent, less `inset` on each side.
static tecs_ui_style covering(float inset)
{
    return (tecs_ui_style){.position = TECS_UI_ABSOLUTE, .inset = tecs_ui_all(tecs_ui_px(inset))};
}

static void spawn_ring_and_face(builder *build, tecs_entity parent)
{
    build->parts.ring = spawn_shape(build, parent, covering(-RING_WIDTH));
    build->parts.face = spawn_shape(build, parent, covering(0));
}

static void fill_in(tecs_ui_length *length, float pixels)
{
    *length = length->unit == TECS_UI_UNSET ? tecs_ui_px(pixels) : *length;
}

static tecs_ui_style outer_style(const tecs_ui_style *given, float across, float down)
{
    tecs_ui_style style = given != NULL ? *given : tecs_ui_style_default();
    fill_in(&style.padding.left, across);
    fill_in(&style.padding.right, across);
    fill_in(&style.padding.top, down);
    fill_in(&style.padding.bottom, down);
    fill_in(&style.gap, 10);
    if (style.align_items == TECS_UI_ALIGN_STRETCH) {
        style.align_items = TECS_UI_ALIGN_CENTER;
    }
    return style;
}

static builder begin(tecs_world *world, const void *desc)
{
    builder build = {.ui = tecs_ui_require(world)};
    if (build.ui != NULL && desc == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "a widget needs a description");
    }
    build.failed = build.ui == NULL || desc == NULL;
    return build;
}

static void spawn_top(
    builder *build, tecs_entity parent, tecs_ui_style style, tecs_value state, bool draggable)
{
    tecs_ui_interaction interaction = tecs_ui_interaction_default();
    interaction.draggable = draggable;
    build->top = spawn(build, parent, style, state, TECS_VALUE(tecs_ui_interaction, interaction));
}

static tecs_entity finish(builder *build)
{
    tecs_world *world = build->ui->world;
    if (!build->failed && TECS_SET(world, build->top, tecs_ui_widget, build->parts) == TECS_OK) {
        return build->top;
    }
    (void)tecs_despawn(world, build->top);
    return 0;
}

/// Has a width to offer without insisting on it, so the widget can still stretch and shrink.
static tecs_entity spawn_strut(builder *build, tecs_ui_style style, tecs_value more)
{
    tecs_ui_intrinsic natural = tecs_ui_intrinsic_of(TECS_UI_SOURCE_CUSTOM);
    natural.width = USUAL_WIDTH;
    natural.min_width = TECS_UI_KNOB_SIZE;
    style.flex_grow = 1;
    style.flex_shrink = 1;
    return spawn(build, build->top, style, TECS_VALUE(tecs_ui_intrinsic, natural), more);
}

tecs_entity tecs_ui_spawn_label(tecs_world *world, const tecs_ui_label_desc *desc)
{
    builder build = begin(world, desc);
    if (build.failed) {
        return 0;
    }
    const tecs_ui_theme *theme = &build.ui->theme;
    tecs_text text = tecs_text_of(
        desc->text != NULL ? desc->text : "", desc->size != 0 ? desc->size : theme->font_size);
    text.font = theme->font;
    tecs_ui_intrinsic natural = tecs_ui_intrinsic_of(TECS_UI_SOURCE_TEXT);
    natural.wrap = desc->wrap;
    tecs_entity label =
        spawn(&build, desc->parent, desc->style != NULL ? *desc->style : tecs_ui_style_default(),
            TECS_VALUE(tecs_text, text), TECS_VALUE(tecs_ui_intrinsic, natural));
    tecs_ui_set_tint(build.ui, label, desc->muted ? theme->muted_text : theme->text);
    return label;
}

tecs_entity tecs_ui_spawn_button(tecs_world *world, const tecs_ui_button_desc *desc)
{
    builder build = begin(world, desc);
    if (build.failed) {
        return 0;
    }
    tecs_ui_style style = outer_style(desc->style, 18, 9);
    if (style.justify_content == TECS_UI_JUSTIFY_START) {
        style.justify_content = TECS_UI_JUSTIFY_CENTER;
    }
    spawn_top(&build, desc->parent, style, TECS_VALUE(tecs_ui_button, {desc->primary}), false);
    spawn_ring_and_face(&build, build.top);
    build.parts.label = spawn_text(&build, build.top, desc->label);
    return finish(&build);
}

tecs_entity tecs_ui_spawn_checkbox(tecs_world *world, const tecs_ui_checkbox_desc *desc)
{
    builder build = begin(world, desc);
    if (build.failed) {
        return 0;
    }
    spawn_top(&build, desc->parent, outer_style(desc->style, 0, 4),
        TECS_VALUE(tecs_ui_checkbox, {desc->checked}), false);
    tecs_entity box = spawn_group(&build, build.top,
        (tecs_ui_style){.width = tecs_ui_px(BOX_SIZE),
            .height = tecs_ui_px(BOX_SIZE),
            .justify_content = TECS_UI_JUSTIFY_CENTER,
            .align_items = TECS_UI_ALIGN_CENTER});
    spawn_ring_and_face(&build, box);
    build.parts.fill = spawn_shape(&build, box, covering(2));
    build.parts.mark = spawn_text(&build, box, "\xE2\x9C\x94");
    tecs_text *tick = TECS_GET_MUT(world, build.parts.mark, tecs_text);
    if (tick != NULL) {
        tick->size = 17;
    }
    build.parts.label = spawn_text(&build, build.top, desc->label);
    return finish(&build);
}

tecs_entity tecs_ui_spawn_slider(tecs_world *world, const tecs_ui_slider_desc *desc)
{
    builder build = begin(world, desc);
    if (build.failed) {
        return 0;
    }
    tecs_ui_slider slider = {desc->value, desc->minimum, desc->maximum, desc->step};
    slider.maximum = slider.minimum == 0 && slider.maximum == 0 ? 1 : slider.maximum;
    if (slider.value < slider.minimum || slider.value > slider.maximum) {
        slider.value = slider.value < slider.minimum ? slider.minimum : slider.maximum;
    }
    spawn_top(&build, desc->parent, outer_style(desc->style, TECS_UI_KNOB_SIZE / 2.0F, 11),
        TECS_VALUE(tecs_ui_slider, slider), true);
    tecs_entity track = spawn_strut(&build,
        (tecs_ui_style){.height = tecs_ui_px(TRACK_HEIGHT), .align_items = TECS_UI_ALIGN_CENTER},
        TECS_DEFAULT(tecs_ui_corners));
    build.parts.face = track;
    build.parts.fill = spawn_shape(&build, track,
        (tecs_ui_style){.position = TECS_UI_ABSOLUTE, .height = tecs_ui_px(TRACK_HEIGHT)});
    // The knob hangs from the end of the fill, so one length moves both.
    tecs_entity knob = spawn_group(&build, build.parts.fill,
        (tecs_ui_style){.position = TECS_UI_ABSOLUTE,
            .width = tecs_ui_px(TECS_UI_KNOB_SIZE),
            .height = tecs_ui_px(TECS_UI_KNOB_SIZE),
            .align_self = TECS_UI_SELF_CENTER,
            .inset.right = tecs_ui_px(-TECS_UI_KNOB_SIZE / 2.0F)});
    build.parts.ring = spawn_shape(&build, knob, covering(-2 * RING_WIDTH));
    build.parts.mark = spawn_shape(&build, knob, covering(0));
    return finish(&build);
}

tecs_entity tecs_ui_spawn_text_field(tecs_world *world, const tecs_ui_text_field_desc *desc)
{
    builder build = begin(world, desc);
    if (build.failed) {
        return 0;
    }
    const char *text = desc->text != NULL ? desc->text : "";
    uint32_t end = (uint32_t)strlen(text);
    tecs_ui_text_field field = {
        text, desc->placeholder != NULL ? desc->placeholder : "", desc->max_length, end, end};
    spawn_top(&build, desc->parent, outer_style(desc->style, 11, 9),
        TECS_VALUE(tecs_ui_text_field, field), false);
    build.parts.ring = spawn_shape(&build, build.top, covering(-1));
    build.parts.face = spawn_shape(&build, build.top, covering(0));
    build.parts.fill = spawn_shape(&build, build.top, covering(1));
    // What is in the viewport is out of the flow, so that typing never resizes the field.
    tecs_entity view = spawn_strut(&build, (tecs_ui_style){0}, TECS_DEFAULT(tecs_ui_scroll));
    tecs_ui_style bar = {.position = TECS_UI_ABSOLUTE, .height = tecs_ui_percent(100)};
    build.parts.view = view;
    build.parts.selection = spawn_shape(&build, view, bar);
    build.parts.label = spawn_text(&build, view, "");
    tecs_ui_style *line = TECS_GET_MUT(world, build.parts.label, tecs_ui_style);
    if (line != NULL) {
        line->position = TECS_UI_ABSOLUTE;
    }
    build.parts.mark = spawn_shape(&build, view, bar);
    return finish(&build);
}
