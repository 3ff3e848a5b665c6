/// Turns the solver's changes of contact into events.
#include "base/lock.h"
#include "physics/plugin.h"
#include "scene/describe.h"

#define ENTITY_FIELD(member, name) \
    TECS_FIELD_(member, name, TECS_TYPE_ENTITY, 0, 0, 0, NULL, NULL, NULL)

#define DEFINE_EVENT(function, Type, name, ...)                                  \
    tecs_event function(void)                                                    \
    {                                                                            \
        typedef Type tecs_described;                                             \
        static const tecs_field fields[] = {__VA_ARGS__};                        \
        static const tecs_struct layout = TECS_LAYOUT(Type, name, fields, NULL); \
        static tecs_event event;                                                 \
        return register_once(&event, &layout);                                   \
    }                                                                            \
    struct tecs_takes_a_semicolon_

static tecs_event register_once(tecs_event *event, const tecs_struct *layout)
{
    static tecs_lock lock = TECS_LOCK_INITIALIZER;
    tecs_lock_acquire(&lock);
    if (event->id == 0) {
        *event = tecs_event_register(&(tecs_event_desc){.name = layout->name, .layout = *layout});
    }
    tecs_event registered = *event;
    tecs_lock_release(&lock);
    return registered;
}

DEFINE_EVENT(tecs_contact_begin_event, tecs_contact_begin, "ContactBegin",
    ENTITY_FIELD(entity_a, "entityA"), ENTITY_FIELD(entity_b, "entityB"), TECS_FIELD(x),
    TECS_FIELD(y), TECS_FIELD_AS(normal_x, "normalX"), TECS_FIELD_AS(normal_y, "normalY"),
    TECS_FIELD(impulse));
DEFINE_EVENT(tecs_contact_end_event, tecs_contact_end, "ContactEnd",
    ENTITY_FIELD(entity_a, "entityA"), ENTITY_FIELD(entity_b, "entityB"));
DEFINE_EVENT(tecs_sensor_begin_event, tecs_sensor_event, "SensorBegin", TECS_ENTITY_FIELD(sensor),
    TECS_ENTITY_FIELD(visitor));
DEFINE_EVENT(tecs_sensor_end_event, tecs_sensor_event, "SensorEnd", TECS_ENTITY_FIELD(sensor),
    TECS_ENTITY_FIELD(visitor));

/// Each list of types has the end, and then the beginning.
static tecs_result emit(tecs_world *world, tecs_solver_event event,
    const tecs_event contact_types[2], const tecs_event sensor_types[2])
{
    tecs_entity a = event.contact.entity_a;
    tecs_entity b = event.contact.entity_b;
    if (event.touch != TECS_TOUCH_SOLID) {
        bool a_senses = event.touch == TECS_TOUCH_A_SENSES;
        tecs_sensor_event payload = {a_senses ? a : b, a_senses ? b : a};
        return tecs_emit(world, 0, sensor_types[event.began], &payload);
    }
    return event.began ? tecs_emit(world, 0, contact_types[1], &event.contact)
                       : tecs_emit(world, 0, contact_types[0], &(tecs_contact_end){a, b});
}

tecs_result tecs_physics_emit_events(tecs_physics *physics)
{
    const tecs_event contact_types[] = {tecs_contact_end_event(), tecs_contact_begin_event()};
    const tecs_event sensor_types[] = {tecs_sensor_end_event(), tecs_sensor_begin_event()};
    // The list is fetched anew each time, since an observer may do anything to the world.
    for (uint32_t index = 0;; index++) {
        uint32_t count = 0;
        const tecs_solver_event *events = tecs_solver_events(physics->solver, &count);
        if (index >= count) {
            return TECS_OK;
        }
        TECS_TRY(emit(physics->world, events[index], contact_types, sensor_types));
    }
}
