/// Makes each widget look as its state says.
#include "tecs/gfx/text.h"
#include "ui/widgets/widgets.h"

#include <math.h>
#include <string.h>

static const tecs_tint invisible = {0, 0, 0, 0};

typedef struct look {
    tecs_ui *ui;
    const tecs_ui_theme *theme;
    tecs_entity entity;
    tecs_ui_widget parts;
    tecs_ui_interaction_state state;
    bool enabled;
} look;

void tecs_ui_set_tint(tecs_ui *ui, tecs_entity part, tecs_tint tint)
{
    const tecs_tint *stored = TECS_GET(ui->world, part, tecs_tint);
    if (stored != NULL && memcmp(stored, &tint, sizeof tint) != 0) {
        *TECS_GET_MUT(ui->world, part, tecs_tint) = tint;
    }
}

void tecs_ui_set_length(tecs_ui *ui, tecs_entity part, size_t offset, tecs_ui_length length)
{
    const char *stored = tecs_get(ui->world, part, TECS_ID(tecs_ui_style));
    length.value = fminf(fmaxf(length.value, 0), TECS_UI_MAX_LENGTH);
    if (stored != NULL && memcmp(stored + offset, &length, sizeof length) != 0) {
        char *style = tecs_get_mut(ui->world, part, TECS_ID(tecs_ui_style));
        memcpy(style + offset, &length, sizeof length);
    }
}

static void set_shape(const look *widget, tecs_entity part, tecs_tint tint, float radius)
{
    tecs_world *world = widget->ui->world;
    const tecs_ui_corners *corners = TECS_GET(world, part, tecs_ui_corners);
    radius = fmaxf(radius, 0);
    if (corners != NULL && corners->radius != radius) {
        TECS_GET_MUT(world, part, tecs_ui_corners)->radius = radius;
    }
    tecs_ui_set_tint(widget->ui, part, tint);
}

static void set_label(const look *widget, tecs_tint tint)
{
    tecs_world *world = widget->ui->world;
    const tecs_ui_theme *theme = widget->theme;
    const tecs_text *text = TECS_GET(world, widget->parts.label, tecs_text);
    if (text != NULL && (text->font.id != theme->font.id || text->size != theme->font_size)) {
        tecs_text *changed = TECS_GET_MUT(world, widget->parts.label, tecs_text);
        changed->font = theme->font;
        changed->size = theme->font_size;
    }
    tecs_ui_set_tint(widget->ui, widget->parts.label, widget->enabled ? tint : theme->muted_text);
}

static tecs_tint mix(tecs_tint from, tecs_tint to, float share)
{
    float rest = 1 - share;
    return (tecs_tint){fminf(from.r * rest + to.r * share, 1),
        fminf(from.g * rest + to.g * share, 1), fminf(from.b * rest + to.b * share, 1), from.a};
}

/// Towards the text's colour under the pointer and away from it when pressed, which suits light
/// and dark themes alike.
static tecs_tint reacting(const look *widget, tecs_tint tint)
{
    const tecs_ui_theme *theme = widget->theme;
    if (!widget->enabled) {
        return mix(theme->control, theme->field, 0.4F);
    }
    if (widget->state.pressed) {
        return mix(tint, theme->field, 0.22F);
    }
    return widget->state.hovered ? mix(tint, theme->text, 0.13F) : tint;
}

static tecs_tint ring_color(const look *widget)
{
    return widget->state.focused && widget->ui->focus_shows ? widget->theme->focus : invisible;
}

static void dress_button(const look *widget, const tecs_ui_button *button)
{
    const tecs_ui_theme *theme = widget->theme;
    set_shape(widget, widget->parts.ring, ring_color(widget), theme->radius + 2);
    set_shape(widget, widget->parts.face,
        reacting(widget, button->primary ? theme->accent : theme->control), theme->radius);
    set_label(widget, button->primary ? theme->accent_text : theme->text);
}

static void dress_checkbox(const look *widget, const tecs_ui_checkbox *checkbox)
{
    const tecs_ui_theme *theme = widget->theme;
    float radius = fminf(theme->radius, 5);
    bool checked = checkbox->checked;
    tecs_tint outline = mix(theme->control, theme->muted_text, 0.45F);
    tecs_tint tick = widget->enabled ? theme->accent_text : theme->muted_text;
    set_shape(widget, widget->parts.ring, ring_color(widget), radius + 2);
    set_shape(
        widget, widget->parts.face, reacting(widget, checked ? theme->accent : outline), radius);
    set_shape(widget, widget->parts.fill, checked ? invisible : theme->field, radius - 2);
    tecs_ui_set_tint(widget->ui, widget->parts.mark, checked ? tick : invisible);
    set_label(widget, theme->text);
}

static void dress_slider(const look *widget, const tecs_ui_slider *slider)
{
    const tecs_ui_theme *theme = widget->theme;
    const float round = TECS_UI_KNOB_SIZE;
    tecs_tint ring = ring_color(widget);
    ring.a *= 0.6F;
    set_shape(widget, widget->parts.ring, ring, round);
    set_shape(widget, widget->parts.face, theme->control, round);
    set_shape(widget, widget->parts.fill, reacting(widget, theme->accent), round);
    set_shape(widget, widget->parts.mark, widget->enabled ? theme->text : theme->muted_text, round);
    tecs_ui_set_length(widget->ui, widget->parts.fill, offsetof(tecs_ui_style, width),
        tecs_ui_percent(100 * tecs_ui_slider_fraction(slider)));
}

static tecs_result dress_field(const look *widget)
{
    const tecs_ui_theme *theme = widget->theme;
    bool focused = widget->state.focused;
    tecs_tint selection = theme->accent;
    selection.a *= 0.6F;
    set_shape(widget, widget->parts.ring, focused ? theme->accent : invisible, theme->radius + 1);
    set_shape(widget, widget->parts.face,
        focused ? theme->accent : reacting(widget, theme->control), theme->radius);
    set_shape(widget, widget->parts.fill, theme->field, theme->radius - 1);
    set_shape(widget, widget->parts.selection, focused ? selection : invisible, 0);
    set_shape(widget, widget->parts.mark, focused ? theme->text : invisible, 0);
    bool is_empty = tecs_ui_read_field(widget->ui, widget->entity).text[0] == '\0' &&
        !(focused && widget->ui->composition != NULL);
    set_label(widget, is_empty ? theme->muted_text : theme->text);
    return tecs_ui_dress_field(widget->ui, widget->entity, &widget->parts);
}

static tecs_result dress(tecs_ui *ui, tecs_entity entity)
{
    const tecs_world *world = ui->world;
    const tecs_ui_interaction *interaction = TECS_GET(world, entity, tecs_ui_interaction);
    const tecs_ui_interaction_state *state = TECS_GET(world, entity, tecs_ui_interaction_state);
    look widget = {ui, &ui->theme, entity, *TECS_GET(world, entity, tecs_ui_widget),
        state != NULL ? *state : (tecs_ui_interaction_state){0},
        interaction != NULL && interaction->enabled};
    if (TECS_HAS(world, entity, tecs_ui_button)) {
        dress_button(&widget, TECS_GET(world, entity, tecs_ui_button));
    } else if (TECS_HAS(world, entity, tecs_ui_checkbox)) {
        dress_checkbox(&widget, TECS_GET(world, entity, tecs_ui_checkbox));
    } else if (TECS_HAS(world, entity, tecs_ui_slider)) {
        dress_slider(&widget, TECS_GET(world, entity, tecs_ui_slider));
    } else if (TECS_HAS(world, entity, tecs_ui_text_field)) {
        return dress_field(&widget);
    }
    return TECS_OK;
}

static bool has_changed(const tecs_ui *ui, const tecs_archetype *archetype)
{
    const tecs_component watched[] = {TECS_ID(tecs_ui_widget), TECS_ID(tecs_ui_interaction),
        TECS_ID(tecs_ui_interaction_state), TECS_ID(tecs_ui_button), TECS_ID(tecs_ui_checkbox),
        TECS_ID(tecs_ui_slider), TECS_ID(tecs_ui_text_field)};
    for (size_t index = 0; index < TECS_COUNT_OF(watched); index++) {
        if (tecs_archetype_last_write(archetype, watched[index]) > ui->dressed_at) {
            return true;
        }
    }
    // A field of a new width may have to scroll to its caret.
    return tecs_archetype_has(archetype, TECS_ID(tecs_ui_text_field)) &&
        tecs_archetype_last_write(archetype, TECS_ID(tecs_ui_layout)) > ui->dressed_at;
}

tecs_result tecs_ui_dress_widgets(tecs_ui *ui)
{
    if (ui->dressed_at == tecs_world_write_counter(ui->world)) {
        return TECS_OK;
    }
    tecs_rows rows = tecs_query_rows(ui->widget_query);
    while (tecs_rows_next(&rows)) {
        uint32_t count = has_changed(ui, rows.archetype) ? rows.count : 0;
        for (uint32_t row = 0; row < count; row++) {
            TECS_TRY(dress(ui, rows.entities[row]));
        }
    }
    ui->dressed_at = tecs_world_write_counter(ui->world);
    return TECS_OK;
}
