/// The process's event types.
#include "base/lock.h"
#include "base/reflect.h"
#include "ecs/arguments.h"
#include "tecs/ecs/state.h"

#include <stdatomic.h>
#include <string.h>

typedef struct definition {
    tecs_event_desc desc;
    uint32_t id;
    tecs_arena memory;
} definition;

static const tecs_field entity_fields[] = {
    {.name = "entity", .type = TECS_TYPE_ENTITY, .offset = offsetof(tecs_entity_event, entity)},
};

static const tecs_field archetype_fields[] = {
    {.name = "archetype", .type = TECS_TYPE_POINTER},
};

typedef tecs_state_event tecs_described;
static const tecs_field state_fields[] = {TECS_FIELD(state)};
static const tecs_field blur_fields[] = {TECS_FIELD(state), TECS_FIELD(pushed)};
static const tecs_field focus_fields[] = {TECS_FIELD(state), TECS_FIELD(popped)};

// clang-format off
#define DESCRIBED(title, Type, fields) \
    {.name = (title), \
        .layout = {(title), sizeof(Type), _Alignof(Type), (fields), TECS_COUNT_OF(fields), NULL}}
// clang-format on

/// By id, which the public headers fix.
static const tecs_event_desc builtins[] = {
    [1] = DESCRIBED("OnSpawn", tecs_entity_event, entity_fields),
    DESCRIBED("OnDespawn", tecs_entity_event, entity_fields),
    DESCRIBED("ArchetypeCreated", tecs_archetype_event, archetype_fields),
    DESCRIBED("StateEnter", tecs_state_event, state_fields),
    DESCRIBED("StateExit", tecs_state_event, state_fields),
    DESCRIBED("StateBlur", tecs_state_event, blur_fields),
    DESCRIBED("StateFocus", tecs_state_event, focus_fields),
    {.name = "OnSnapshotSave"},
    {.name = "StartSnapshotLoad"},
    {.name = "FinishSnapshotLoad"},
};

enum {
    FIRST_FREE_ID = TECS_COUNT_OF(builtins),
    ID_LIMIT = FIRST_FREE_ID + TECS_MAX_EVENTS,
};

/// Changed under the lock, and read without it.
static _Atomic(definition *) definitions[ID_LIMIT];
static tecs_lock lock = TECS_LOCK_INITIALIZER;
static uint32_t highest_id = FIRST_FREE_ID - 1;
static uint32_t latest_id = FIRST_FREE_ID - 1;

const tecs_event_desc *tecs_event_describe(tecs_event event)
{
    if (event.id < FIRST_FREE_ID) {
        return event.id != 0 ? &builtins[event.id] : NULL;
    }
    if (event.id >= ID_LIMIT) {
        return NULL;
    }
    const definition *found = atomic_load_explicit(&definitions[event.id], memory_order_acquire);
    return found != NULL ? &found->desc : NULL;
}

static uint32_t find_owned(const tecs_registry *owner, const char *name)
{
    for (uint32_t id = 1; id <= highest_id; id++) {
        const tecs_event_desc *desc = tecs_event_describe(tecs_event_from_id(id));
        if (desc != NULL && desc->registry == owner && desc->name != NULL &&
            strcmp(desc->name, name) == 0) {
            return id;
        }
    }
    return 0;
}

static uint32_t find_visible(const tecs_registry *registry, const char *name)
{
    uint32_t id = registry != NULL ? find_owned(registry, name) : 0;
    return id != 0 ? id : find_owned(NULL, name);
}

tecs_event tecs_event_find(const tecs_registry *registry, const char *name)
{
    tecs_lock_acquire(&lock);
    uint32_t id = name != NULL ? find_visible(registry, name) : 0;
    tecs_lock_release(&lock);
    return tecs_event_from_id(id);
}

static tecs_result check_desc(const tecs_event_desc *desc)
{
    if (desc == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot register an event: its description is null");
    }
    const char *name = desc->name != NULL ? desc->name : "event";
    if (name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "an event's name cannot be empty");
    }
    TECS_TRY(tecs_struct_validate(&desc->layout, name));
    if (tecs_struct_field(&desc->layout, "eventId") != NULL ||
        tecs_struct_field(&desc->layout, "typeId") != NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s: the field names 'eventId' and 'typeId' are reserved", name);
    }
    return TECS_OK;
}

static tecs_result copy_desc(definition *copy, const tecs_event_desc *desc)
{
    copy->desc.registry = desc->registry;
    if (desc->name != NULL) {
        copy->desc.name = tecs_arena_copy_string(&copy->memory, desc->name);
        if (copy->desc.name == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    return tecs_struct_copy(&copy->desc.layout, &desc->layout, &copy->memory);
}

/// Ids are handed out in a circle, so that a stale handle goes on naming nothing for long.
static tecs_result claim_id(definition *added)
{
    const char *name = added->desc.name;
    if (name != NULL && find_visible(added->desc.registry, name) != 0) {
        return tecs_fail(TECS_ERR_EXISTS, "event '%s' is already registered", name);
    }
    for (uint32_t tried = 0; tried < TECS_MAX_EVENTS; tried++) {
        latest_id = latest_id + 1 < ID_LIMIT ? latest_id + 1 : FIRST_FREE_ID;
        if (definitions[latest_id] == NULL) {
            added->id = latest_id;
            definitions[latest_id] = added;
            highest_id = TECS_MAX(highest_id, latest_id);
            return TECS_OK;
        }
    }
    return tecs_fail(TECS_ERR_LIMIT, "no more than %d event types may exist", TECS_MAX_EVENTS);
}

static void forget(void *user)
{
    definition *ended = user;
    tecs_lock_acquire(&lock);
    definitions[ended->id] = NULL;
    tecs_lock_release(&lock);
    tecs_arena_free(&ended->memory);
    tecs_free(ended);
}

static tecs_result define(definition *added, const tecs_event_desc *desc)
{
    TECS_TRY(copy_desc(added, desc));
    tecs_lock_acquire(&lock);
    tecs_result result = claim_id(added);
    tecs_lock_release(&lock);
    if (result != TECS_OK || desc->registry == NULL) {
        return result;
    }
    return tecs_registry_on_free(desc->registry, forget, added);
}

tecs_event tecs_event_register(const tecs_event_desc *desc)
{
    definition *added = check_desc(desc) == TECS_OK ? TECS_NEW(definition) : NULL;
    if (added == NULL) {
        return tecs_event_from_id(0);
    }
    if (define(added, desc) != TECS_OK) {
        forget(added);
        return tecs_event_from_id(0);
    }
    return tecs_event_from_id(added->id);
}
