/// Events, delivered at once to the observers of one address. Nothing bubbles.
#ifndef TECS_ECS_EVENT_H
#define TECS_ECS_EVENT_H

#include "tecs/ecs/types.h"
#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

/// How many event types may be registered at once, over all registries.
#define TECS_MAX_EVENTS 16384

/// An event type. Like components, these are shared by all worlds.
typedef struct tecs_event {
    uint32_t id;
} tecs_event;

typedef struct tecs_event_desc {
    const char *name;        ///< Optional; unique if given.
    tecs_struct layout;      ///< Of the payload. Zeroed if the payload is opaque or absent.
    tecs_registry *registry; ///< The owner; null for the process.
} tecs_event_desc;

/// Copies the description. Returns a null handle on failure.
TECS_API tecs_event tecs_event_register(const tecs_event_desc *desc);
TECS_API tecs_event tecs_event_find(const tecs_registry *registry, const char *name);
TECS_API const tecs_event_desc *tecs_event_describe(tecs_event event);

/// Routes events. Each world has one, in which address 0 is the world and the rest are entities.
typedef struct tecs_bus tecs_bus;

/// The payload is borrowed for the call. `world` is null on a bus of its own. A failure stops
/// the delivery and becomes the result of the emit.
typedef tecs_result (*tecs_observer_fn)(tecs_world *world, const void *payload, void *user);

typedef struct tecs_observer_desc {
    uint64_t address;
    tecs_event event;
    tecs_observer_fn run;
    const char *name; ///< Optional; unique for this address and event.
    bool once;        ///< Removes itself on its first delivery.
    void *user;
    tecs_release_fn release;
} tecs_observer_desc;

TECS_API tecs_bus *tecs_world_bus(tecs_world *world);
TECS_API tecs_bus *tecs_bus_create(void);
/// Only for a bus from `tecs_bus_create`. Fails during one of its emits.
TECS_API tecs_result tecs_bus_destroy(tecs_bus *bus);

/// An observer added during an emit misses that emit.
TECS_API tecs_result tecs_bus_observe(tecs_bus *bus, const tecs_observer_desc *desc);

/// Calls the observers in subscription order. Emits may nest.
TECS_API tecs_result tecs_bus_emit(
    tecs_bus *bus, uint64_t address, tecs_event event, const void *payload);

/// Removes the observers of `match->address` and `match->event` that have `match->name`, or with
/// no name given, the same `run` and `user`. Removals wait until the outermost emit ends.
TECS_API void tecs_bus_stop_observing(tecs_bus *bus, const tecs_observer_desc *match);

TECS_API bool tecs_bus_has_observers(const tecs_bus *bus, uint64_t address, tecs_event event);
TECS_API void tecs_bus_clear_address(tecs_bus *bus, uint64_t address);
/// Clears every address but 0.
TECS_API void tecs_bus_clear_entity_observers(tecs_bus *bus);
TECS_API void tecs_bus_reset(tecs_bus *bus);

static inline tecs_result tecs_observe(tecs_world *world, const tecs_observer_desc *desc)
{
    return tecs_bus_observe(tecs_world_bus(world), desc);
}

static inline tecs_result tecs_emit(
    tecs_world *world, uint64_t address, tecs_event event, const void *payload)
{
    return tecs_bus_emit(tecs_world_bus(world), address, event, payload);
}

/// The payload of "OnSpawn" and "OnDespawn".
typedef struct tecs_entity_event {
    tecs_entity entity;
} tecs_entity_event;

/// The payload of "ArchetypeCreated".
typedef struct tecs_archetype_event {
    tecs_archetype *archetype;
} tecs_archetype_event;

static inline tecs_event tecs_event_from_id(uint32_t id)
{
    tecs_event event = {id};
    return event;
}

/// To address 0, inside a single spawn, with the entity staged.
#define TECS_ON_SPAWN tecs_event_from_id(1)
/// To the entity's address and then 0, inside the despawn, with its components still readable.
/// That address is then cleared.
#define TECS_ON_DESPAWN tecs_event_from_id(2)
/// To address 0, before the archetype's first row.
#define TECS_ON_ARCHETYPE_CREATED tecs_event_from_id(3)

TECS_END_DECLARATIONS

#endif
