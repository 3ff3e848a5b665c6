/// Delivering events to the observers of an address.
#include "ecs/events/bus.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "ecs/arguments.h"
#include "ecs/world.h"
#include "tecs/ecs/entity.h"

#include <inttypes.h>
#include <string.h>

enum {
    /// Observers that keep emitting to each other fail here, before the stack overflows.
    MAX_EMIT_DEPTH = 1000
};

typedef struct observer {
    struct observer *next;
    struct observer *previous;
    struct observer *next_leaving; ///< Also links the spare ones.
    struct channel *channel;
    tecs_observer_fn run;
    void *user;
    tecs_release_fn release;
    char *name;
    bool once;
    bool spent;   ///< A `once` observer that has had its delivery.
    bool leaving; ///< Removed, but kept until the outermost emit ends.
} observer;

/// The observers of one event at one address, oldest first. Never empty.
typedef struct channel {
    struct channel *next; ///< At the same address, or spare.
    uint64_t address;
    uint32_t event;
    observer *first;
    observer *last;
} channel;

typedef struct event_slot {
    channel *at_world; ///< Address 0 has many events, so it is spared the search.
    uint32_t channel_count;
} event_slot;

struct tecs_bus {
    TECS_ARRAY(event_slot) events; ///< By event id.
    tecs_map addresses;            ///< To the first channel of each.
    tecs_world *world;
    uint32_t emit_depth;
    uint32_t release_depth;
    observer *leaving;
    /// Nodes are reused, so that observing short-lived entities needs no allocation.
    observer *spare_observers;
    channel *spare_channels;
    tecs_arena nodes;
};

tecs_bus *tecs_bus_create_for(tecs_world *world)
{
    tecs_bus *bus = TECS_NEW(tecs_bus);
    if (bus != NULL) {
        bus->world = world;
    }
    return bus;
}

tecs_bus *tecs_bus_create(void)
{
    return tecs_bus_create_for(NULL);
}

tecs_bus *tecs_world_bus(tecs_world *world)
{
    return world != NULL ? world->bus : NULL;
}

void tecs_bus_free(tecs_bus *bus)
{
    if (bus == NULL) {
        return;
    }
    bus->world = NULL;
    // An observer's `release` may add another.
    while (bus->addresses.count > 0) {
        tecs_bus_reset(bus);
    }
    tecs_array_free(&bus->events);
    tecs_map_free(&bus->addresses);
    tecs_arena_free(&bus->nodes);
    tecs_free(bus);
}

tecs_result tecs_bus_destroy(tecs_bus *bus)
{
    if (bus != NULL && bus->world != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a world's bus ends with its world");
    }
    if (bus != NULL && bus->emit_depth + bus->release_depth > 0) {
        return tecs_fail(TECS_ERR_STATE, "cannot destroy a bus from one of its own callbacks");
    }
    tecs_bus_free(bus);
    return TECS_OK;
}

static inline channel *find_channel(const tecs_bus *bus, uint64_t address, uint32_t event)
{
    if (event >= bus->events.count || bus->events.items[event].channel_count == 0) {
        return NULL;
    }
    if (address == 0) {
        return bus->events.items[event].at_world;
    }
    channel *found = tecs_map_get(&bus->addresses, address);
    while (found != NULL && found->event != event) {
        found = found->next;
    }
    return found;
}

static tecs_result check_usable(const tecs_bus *bus, const char *action)
{
    if (bus == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot %s: the bus or its world is null", action);
        return TECS_ERR_ARGUMENT;
    }
    return bus->world != NULL ? tecs_world_check_serial(bus->world, action) : TECS_OK;
}

static tecs_result check_event(tecs_event event, const char *action)
{
    if (tecs_event_describe(event) == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "cannot %s: %u is not a registered event", action, event.id);
    }
    return TECS_OK;
}

static void set_world_channel(tecs_bus *bus, uint32_t event, channel *at_world)
{
    bus->events.items[event].at_world = at_world;
    if (bus->world != NULL && (event == TECS_ON_SPAWN.id || event == TECS_ON_DESPAWN.id)) {
        tecs_world_set_lifecycle_observed(bus->world,
            find_channel(bus, 0, TECS_ON_SPAWN.id) != NULL,
            find_channel(bus, 0, TECS_ON_DESPAWN.id) != NULL);
    }
}

/// Gets all the memory that one more observer of `event` could need, its name aside.
static bool make_room(tecs_bus *bus, uint32_t event)
{
    if (!tecs_array_reserve(&bus->events, event + 1) ||
        !tecs_map_reserve(&bus->addresses, bus->addresses.count + 1)) {
        return false;
    }
    while (bus->events.count <= event) {
        tecs_array_append(&bus->events, (event_slot){0});
    }
    if (bus->spare_observers == NULL) {
        bus->spare_observers = TECS_ARENA_NEW(&bus->nodes, observer, 1);
        if (bus->spare_observers == NULL) {
            return false;
        }
        bus->spare_observers->next_leaving = NULL;
    }
    if (bus->spare_channels == NULL) {
        bus->spare_channels = TECS_ARENA_NEW(&bus->nodes, channel, 1);
        if (bus->spare_channels == NULL) {
            return false;
        }
        bus->spare_channels->next = NULL;
    }
    return true;
}

static channel *open_channel(tecs_bus *bus, uint64_t address, uint32_t event)
{
    channel *opened = bus->spare_channels;
    bus->spare_channels = opened->next;
    *opened = (channel){
        .next = tecs_map_get(&bus->addresses, address), .address = address, .event = event};
    tecs_map_set(&bus->addresses, address, opened);
    bus->events.items[event].channel_count++;
    if (address == 0) {
        set_world_channel(bus, event, opened);
    }
    return opened;
}

static void close_channel(tecs_bus *bus, channel *closed)
{
    channel *first = tecs_map_get(&bus->addresses, closed->address);
    channel **link = &first;
    while (*link != closed) {
        link = &(*link)->next;
    }
    *link = closed->next;
    if (first != NULL) {
        tecs_map_set(&bus->addresses, closed->address, first);
    } else {
        tecs_map_remove(&bus->addresses, closed->address);
    }
    bus->events.items[closed->event].channel_count--;
    if (closed->address == 0) {
        set_world_channel(bus, closed->event, NULL);
    }
    closed->next = bus->spare_channels;
    bus->spare_channels = closed;
}

static bool matches(const observer *candidate, const tecs_observer_desc *match)
{
    if (match->name != NULL) {
        return candidate->name != NULL && strcmp(candidate->name, match->name) == 0;
    }
    return candidate->run == match->run && candidate->user == match->user;
}

static observer *first_observer(const tecs_bus *bus, const tecs_observer_desc *desc)
{
    const channel *found = find_channel(bus, desc->address, desc->event.id);
    return found != NULL ? found->first : NULL;
}

static tecs_result check_observer(const tecs_bus *bus, const tecs_observer_desc *desc)
{
    TECS_TRY(check_usable(bus, "observe"));
    if (desc == NULL || desc->run == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot observe: an observer needs a function to run");
    }
    TECS_TRY(check_event(desc->event, "observe"));
    const observer *other = desc->name != NULL ? first_observer(bus, desc) : NULL;
    for (; other != NULL; other = other->next) {
        if (!other->leaving && matches(other, desc)) {
            return tecs_fail(TECS_ERR_EXISTS,
                "an observer named '%s' already exists for this event at address %" PRIu64,
                desc->name, desc->address);
        }
    }
    return TECS_OK;
}

tecs_result tecs_bus_observe(tecs_bus *bus, const tecs_observer_desc *desc)
{
    TECS_TRY(check_observer(bus, desc));
    if (!make_room(bus, desc->event.id)) {
        return TECS_ERR_MEMORY;
    }
    char *name = desc->name != NULL ? tecs_duplicate_string(desc->name) : NULL;
    if (name == NULL && desc->name != NULL) {
        return TECS_ERR_MEMORY;
    }
    channel *joined = find_channel(bus, desc->address, desc->event.id);
    if (joined == NULL) {
        joined = open_channel(bus, desc->address, desc->event.id);
    }
    observer *added = bus->spare_observers;
    bus->spare_observers = added->next_leaving;
    *added = (observer){
        .previous = joined->last,
        .channel = joined,
        .run = desc->run,
        .user = desc->user,
        .release = desc->release,
        .name = name,
        .once = desc->once,
    };
    *(joined->last != NULL ? &joined->last->next : &joined->first) = added;
    joined->last = added;
    if (bus->world != NULL && desc->address != 0) {
        tecs_world_note_observed(bus->world, desc->address);
    }
    return TECS_OK;
}

static void mark_leaving(tecs_bus *bus, observer *leaver)
{
    if (!leaver->leaving) {
        leaver->leaving = true;
        leaver->next_leaving = bus->leaving;
        bus->leaving = leaver;
    }
}

static void unlink_observer(tecs_bus *bus, const observer *leaver)
{
    channel *left = leaver->channel;
    *(leaver->previous != NULL ? &leaver->previous->next : &left->first) = leaver->next;
    *(leaver->next != NULL ? &leaver->next->previous : &left->last) = leaver->previous;
    if (left->first == NULL) {
        close_channel(bus, left);
    }
}

/// Keeps a callback from destroying the bus or its world.
static void enter_callbacks(tecs_bus *bus, uint32_t *depth)
{
    *depth += 1;
    if (bus->world != NULL) {
        bus->world->busy++;
    }
}

static void leave_callbacks(tecs_bus *bus, uint32_t *depth)
{
    *depth -= 1;
    if (bus->world != NULL) {
        bus->world->busy--;
    }
}

/// Carries out the removals, unless an emit is under way. All are unlinked before the first
/// `release` runs, because that may use the bus.
static void sweep(tecs_bus *bus)
{
    if (bus->leaving == NULL || bus->emit_depth > 0) {
        return;
    }
    observer *next = bus->leaving;
    bus->leaving = NULL;
    for (const observer *leaver = next; leaver != NULL; leaver = leaver->next_leaving) {
        unlink_observer(bus, leaver);
    }
    enter_callbacks(bus, &bus->release_depth);
    while (next != NULL) {
        observer *leaver = next;
        next = leaver->next_leaving;
        tecs_release(leaver->release, leaver->user);
        tecs_free(leaver->name);
        leaver->next_leaving = bus->spare_observers;
        bus->spare_observers = leaver;
    }
    leave_callbacks(bus, &bus->release_depth);
}

static tecs_result call_observers(tecs_bus *bus, const channel *listeners, const void *payload)
{
    const observer *last = listeners->last;
    for (observer *listener = listeners->first;; listener = listener->next) {
        if (!listener->spent) {
            if (listener->once) {
                listener->spent = true;
                mark_leaving(bus, listener);
            }
            TECS_TRY(listener->run(bus->world, payload, listener->user));
        }
        if (listener == last) {
            return TECS_OK;
        }
    }
}

static TECS_NOINLINE tecs_result deliver(
    tecs_bus *bus, const channel *listeners, const void *payload)
{
    TECS_TRY(check_usable(bus, "emit"));
    if (payload == NULL) {
        const tecs_event_desc *event = tecs_event_describe(tecs_event_from_id(listeners->event));
        if (event != NULL && event->layout.size > 0) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "event '%s' needs a payload", tecs_shown(event->name));
        }
    }
    if (bus->emit_depth >= MAX_EMIT_DEPTH) {
        return tecs_fail(
            TECS_ERR_LIMIT, "emits are nested %d deep; do observers form a loop?", MAX_EMIT_DEPTH);
    }
    enter_callbacks(bus, &bus->emit_depth);
    tecs_result result = call_observers(bus, listeners, payload);
    leave_callbacks(bus, &bus->emit_depth);
    sweep(bus);
    return result;
}

tecs_result tecs_bus_emit(tecs_bus *bus, uint64_t address, tecs_event event, const void *payload)
{
    if (TECS_UNLIKELY(bus == NULL)) {
        return check_usable(bus, "emit");
    }
    const channel *listeners = find_channel(bus, address, event.id);
    return listeners != NULL ? deliver(bus, listeners, payload) : check_event(event, "emit");
}

bool tecs_bus_has_observers(const tecs_bus *bus, uint64_t address, tecs_event event)
{
    return bus != NULL && find_channel(bus, address, event.id) != NULL;
}

void tecs_bus_stop_observing(tecs_bus *bus, const tecs_observer_desc *match)
{
    if (match == NULL || check_usable(bus, "stop observing") != TECS_OK) {
        return;
    }
    for (observer *other = first_observer(bus, match); other != NULL; other = other->next) {
        if (matches(other, match)) {
            mark_leaving(bus, other);
        }
    }
    sweep(bus);
}

static void mark_address_leaving(tecs_bus *bus, const channel *first)
{
    for (const channel *cleared = first; cleared != NULL; cleared = cleared->next) {
        for (observer *leaver = cleared->first; leaver != NULL; leaver = leaver->next) {
            mark_leaving(bus, leaver);
        }
    }
}

void tecs_bus_clear_address(tecs_bus *bus, uint64_t address)
{
    if (check_usable(bus, "clear observers") == TECS_OK) {
        mark_address_leaving(bus, tecs_map_get(&bus->addresses, address));
        sweep(bus);
    }
}

static void clear_from(tecs_bus *bus, uint64_t lowest_address)
{
    if (check_usable(bus, "clear observers") != TECS_OK) {
        return;
    }
    uint32_t cursor = 0;
    const channel *first = NULL;
    while ((first = tecs_map_next(&bus->addresses, &cursor)) != NULL) {
        if (first->address >= lowest_address) {
            mark_address_leaving(bus, first);
        }
    }
    sweep(bus);
}

void tecs_bus_clear_entity_observers(tecs_bus *bus)
{
    clear_from(bus, 1);
}

void tecs_bus_reset(tecs_bus *bus)
{
    clear_from(bus, 0);
}

void tecs_bus_follow_entities(tecs_bus *bus)
{
    uint32_t cursor = 0;
    const channel *first = NULL;
    while ((first = tecs_map_next(&bus->addresses, &cursor)) != NULL) {
        if (tecs_is_alive(bus->world, first->address)) {
            tecs_world_note_observed(bus->world, first->address);
        } else if (first->address != 0) {
            mark_address_leaving(bus, first);
        }
    }
    sweep(bus);
}
