/// What touches what. These go to address 0 after a step, once for each change, and name the
/// entities of the colliders. An observer may change the world. In an end, either may be dead.
#ifndef TECS_PHYSICS_EVENTS_H
#define TECS_PHYSICS_EVENTS_H

#include "tecs/ecs/event.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_contact_begin {
    tecs_entity entity_a, entity_b;
    float x, y;
    float normal_x, normal_y; ///< From A towards B.
    float impulse;            ///< Along the normal, in the first step of the contact.
} tecs_contact_begin;

typedef struct tecs_contact_end {
    tecs_entity entity_a, entity_b;
} tecs_contact_end;

typedef struct tecs_sensor_event {
    tecs_entity sensor, visitor;
} tecs_sensor_event;

/// The first use registers each.
TECS_API tecs_event tecs_contact_begin_event(void); ///< "ContactBegin".
TECS_API tecs_event tecs_contact_end_event(void);   ///< "ContactEnd".
TECS_API tecs_event tecs_sensor_begin_event(void);  ///< "SensorBegin".
TECS_API tecs_event tecs_sensor_end_event(void);    ///< "SensorEnd".

TECS_END_DECLARATIONS

#endif
