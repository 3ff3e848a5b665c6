/// What checkboxes and sliders do about pointers and keys.
#include "ui/widgets/widgets.h"

#include <math.h>

static tecs_result announce(tecs_ui *ui, tecs_ui_event cause, double value)
{
    cause.kind = TECS_UI_CHANGE;
    cause.value = value;
    return tecs_ui_send(ui, &cause);
}

float tecs_ui_slider_fraction(const tecs_ui_slider *slider)
{
    double fraction = (slider->value - slider->minimum) / (slider->maximum - slider->minimum);
    return (float)fmin(fmax(fraction, 0), 1);
}

static tecs_result slide_to(tecs_ui *ui, const tecs_ui_event *cause, double value)
{
    const tecs_ui_slider *slider = TECS_GET(ui->world, cause->target, tecs_ui_slider);
    // The end can be reached even if it is not a whole number of steps from the start.
    if (slider->step > 0 && value < slider->maximum) {
        value = slider->minimum + round((value - slider->minimum) / slider->step) * slider->step;
    }
    value = fmin(fmax(value, slider->minimum), slider->maximum);
    if (value == slider->value || !isfinite(value)) {
        return TECS_OK;
    }
    TECS_GET_MUT(ui->world, cause->target, tecs_ui_slider)->value = value;
    return announce(ui, *cause, value);
}

static tecs_result slide_to_pointer(tecs_ui *ui, const tecs_ui_event *event)
{
    const tecs_ui_widget *parts = TECS_GET(ui->world, event->target, tecs_ui_widget);
    const tecs_ui_node *track = parts != NULL ? tecs_ui_find(ui, parts->face) : NULL;
    if (!tecs_ui_is_shown(track)) {
        return TECS_OK;
    }
    const tecs_ui_slider *slider = TECS_GET(ui->world, event->target, tecs_ui_slider);
    const tecs_ui_box *box = &track->place.box;
    float x = tecs_ui_from_pixels(track->place.root, (tecs_point){event->x, event->y}).x;
    double fraction = (double)(x - box->low[TECS_X]) / tecs_ui_box_length(box, TECS_X);
    return slide_to(ui, event, slider->minimum + fraction * (slider->maximum - slider->minimum));
}

tecs_result tecs_ui_widget_react(tecs_ui *ui, const tecs_ui_event *event)
{
    tecs_world *world = ui->world;
    tecs_entity target = event->target;
    if (TECS_HAS(world, target, tecs_ui_text_field)) {
        return tecs_ui_field_react(ui, event);
    }
    if (event->kind == TECS_UI_ACTIVATE && TECS_HAS(world, target, tecs_ui_checkbox)) {
        tecs_ui_checkbox *checkbox = TECS_GET_MUT(world, target, tecs_ui_checkbox);
        checkbox->checked = !checkbox->checked;
        return announce(ui, *event, checkbox->checked);
    }
    bool is_held = event->button == TECS_MOUSE_LEFT &&
        (event->kind == TECS_UI_POINTER_DOWN || event->kind == TECS_UI_POINTER_MOVE);
    return is_held && TECS_HAS(world, target, tecs_ui_slider) ? slide_to_pointer(ui, event)
                                                              : TECS_OK;
}

static tecs_result slider_key(tecs_ui *ui, const tecs_ui_key *key, bool *taken)
{
    const tecs_ui_slider *slider = TECS_GET(ui->world, ui->focus, tecs_ui_slider);
    double step = slider->step > 0 ? slider->step : (slider->maximum - slider->minimum) / 20;
    tecs_ui_event cause = {.target = ui->focus, .source = key->source};
    *taken = true;
    switch (key->key) {
    case TECS_KEY_LEFT:
        return slide_to(ui, &cause, slider->value - step);
    case TECS_KEY_RIGHT:
        return slide_to(ui, &cause, slider->value + step);
    case TECS_KEY_HOME:
        return slide_to(ui, &cause, slider->minimum);
    case TECS_KEY_END:
        return slide_to(ui, &cause, slider->maximum);
    default:
        *taken = false;
        return TECS_OK;
    }
}

tecs_result tecs_ui_widget_key(tecs_ui *ui, const tecs_ui_key *key, bool *taken)
{
    if (TECS_HAS(ui->world, ui->focus, tecs_ui_text_field)) {
        return tecs_ui_field_key(ui, key, taken);
    }
    return TECS_HAS(ui->world, ui->focus, tecs_ui_slider) ? slider_key(ui, key, taken) : TECS_OK;
}
