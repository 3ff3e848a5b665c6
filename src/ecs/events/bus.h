/// The bus that a world owns.
#ifndef TECS_ECS_EVENTS_BUS_H
#define TECS_ECS_EVENTS_BUS_H

#include "tecs/ecs/event.h"

/// Returns null on failure.
tecs_bus *tecs_bus_create_for(tecs_world *world);

/// Releases the observers, without telling the world. `bus` may be null.
void tecs_bus_free(tecs_bus *bus);

/// After a load that kept the observers of entities: drops those whose entity did not come back.
void tecs_bus_follow_entities(tecs_bus *bus);

#endif
