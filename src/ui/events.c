/// Describes the UI's event, and takes one from its target up to the world.
#include "ui/ancestors.h"
#include "ui/describe.h"
#include "ui/widgets/widgets.h"

#include "base/lock.h"

#include <string.h>

static const char *const kinds[] = {"pointerEnter", "pointerLeave", "pointerMove", "pointerDown",
    "pointerUp", "click", "activate", "dragStart", "dragMove", "dragEnd", "dragCancel", "wheel",
    "focus", "blur", "change", "submit", NULL};
static const char *const pointer_types[] = {"none", "mouse", "touch", NULL};
static const char *const sources[] = {"pointer", "keyboard", "controller", "programmatic", NULL};

typedef tecs_ui_event tecs_described;
static const tecs_field fields[] = {
    TECS_ENUM_FIELD(kind, "kind", kinds),
    TECS_ENTITY_FIELD(target),
    TECS_FIELD_(current_target, "currentTarget", TECS_TYPE_ENTITY, 0, 0, 0, NULL, NULL, NULL),
    TECS_FIELD(x),
    TECS_FIELD(y),
    TECS_FIELD_AS(delta_x, "deltaX"),
    TECS_FIELD_AS(delta_y, "deltaY"),
    TECS_FIELD(button),
    TECS_FIELD_AS(pointer_id, "pointerId"),
    TECS_ENUM_FIELD(pointer_type, "pointerType", pointer_types),
    TECS_ENUM_FIELD(source, "source", sources),
    TECS_FIELD(value),
    TECS_FIELD(consumed),
};

tecs_event tecs_ui_event_type(void)
{
    static tecs_lock lock = TECS_LOCK_INITIALIZER;
    static tecs_event type;
    tecs_lock_acquire(&lock);
    if (type.id == 0) {
        type = tecs_event_register(&(tecs_event_desc){
            .name = "ui.Event", .layout = TECS_LAYOUT(tecs_ui_event, "ui.Event", fields, NULL)});
    }
    tecs_event found = type;
    tecs_lock_release(&lock);
    return found;
}

void tecs_ui_consume(tecs_world *world, const tecs_ui_event *event)
{
    const tecs_ui *ui = tecs_ui_of(world);
    for (tecs_ui_delivery *delivery = ui != NULL ? ui->delivery : NULL; delivery != NULL;
         delivery = delivery->outer) {
        delivery->event->consumed |= delivery->event == event;
    }
}

static tecs_result bubble(tecs_world *world, tecs_ui_event *event)
{
    tecs_event type = tecs_ui_event_type();
    for (tecs_ui_climb climb = {.entity = event->target};; tecs_ui_climb_up(world, &climb)) {
        event->current_target = climb.entity;
        TECS_TRY(tecs_emit(world, climb.entity, type, event));
        if (event->consumed || climb.entity == 0) {
            return TECS_OK;
        }
    }
}

tecs_result tecs_ui_send(tecs_ui *ui, tecs_ui_event *event)
{
    tecs_ui_delivery delivery = {event, ui->delivery};
    ui->delivery = &delivery;
    tecs_result result = bubble(ui->world, event);
    ui->delivery = delivery.outer;
    if (result != TECS_OK || event->consumed) {
        return result;
    }
    tecs_ui_drag_thumb(ui, event);
    return tecs_ui_widget_react(ui, event);
}

tecs_result tecs_ui_send_plain(
    tecs_ui *ui, tecs_ui_event_kind kind, tecs_entity target, tecs_ui_event_source source)
{
    return tecs_ui_send(ui, &(tecs_ui_event){.kind = kind, .target = target, .source = source});
}

void tecs_ui_show_state(tecs_ui *ui, tecs_entity entity)
{
    const tecs_ui_interaction_state *stored =
        TECS_GET(ui->world, entity, tecs_ui_interaction_state);
    if (stored == NULL) {
        return;
    }
    tecs_ui_interaction_state state = {.focused = ui->focus == entity};
    for (size_t index = 0; index < TECS_COUNT_OF(ui->pointers); index++) {
        const tecs_ui_pointer *pointer = &ui->pointers[index];
        state.hovered |= pointer->hovered == entity;
        state.pressed |= pointer->captured == entity;
        state.dragging |= pointer->captured == entity && pointer->dragging;
    }
    if (memcmp(stored, &state, sizeof state) != 0) {
        *TECS_GET_MUT(ui->world, entity, tecs_ui_interaction_state) = state;
    }
}
