#include "ecs/staging/set.h"

#include "ecs/hooks.h"
#include "ecs/query/parallel.h"
#include "ecs/staging/view.h"
#include "ecs/staging/wholesale.h"
#include "ecs/storage/dirty.h"
#include "tecs/ecs/builtins.h"
#include "tecs/ecs/entity.h"

#include <inttypes.h>

static tecs_result set_or_defer(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_write_mode mode)
{
    if (!tecs_entry_must_wait(store, tecs_index_entry(&store->index, entity))) {
        return tecs_edit_set(store, entity, value, mode);
    }
    if (mode == TECS_WRITE_AT_ONCE) {
        bool written = false;
        tecs_result result = tecs_edit_write_in_place(store, entity, value, &written);
        if (written) {
            return result;
        }
    }
    return tecs_defer(
        store, (tecs_command){.kind = TECS_COMMAND_SET, .entity = entity, .value = value});
}

tecs_result tecs_set_resolved(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_write_mode mode)
{
    tecs_wholesale_itemise(store);
    if ((tecs_index_entry(&store->index, entity)->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return TECS_OK;
    }
    if (store->in_parallel) {
        return tecs_parallel_log(
            &(tecs_command){.kind = TECS_COMMAND_SET, .entity = entity, .value = value});
    }
    tecs_key_claim *claim = NULL;
    TECS_TRY(tecs_register_value(store, entity, value, &claim));
    tecs_result result = set_or_defer(store, entity, value, mode);
    tecs_keys_settle(store, claim, result == TECS_OK);
    return result;
}

static tecs_result remove_resolved(tecs_store *store, tecs_entity entity, tecs_component component)
{
    tecs_wholesale_itemise(store);
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    if ((entry->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return TECS_OK;
    }
    tecs_command command = {
        .kind = TECS_COMMAND_REMOVE, .entity = entity, .value = {component, NULL}};
    if (store->in_parallel) {
        return tecs_parallel_log(&command);
    }
    TECS_TRY(tecs_entry_must_wait(store, entry) ? tecs_defer(store, command)
                                                : tecs_edit_remove(store, entity, component));
    if (component.id == TECS_ID(tecs_entity_key).id) {
        tecs_keys_release(&store->keys, entity);
    }
    return TECS_OK;
}

static TECS_NOINLINE tecs_result set_with_checks(
    tecs_store *store, tecs_entity entity, tecs_component component, const void *data)
{
    tecs_value value = {component, data};
    if (store == NULL) {
        return tecs_store_check_open(store, "set a component");
    }
    if (tecs_value_resolve(&value) == NULL) {
        return tecs_last_result();
    }
    if (tecs_index_find(&store->index, entity) == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "Entity ID not found: %" PRIu64, entity);
    }
    return tecs_set_resolved(store, entity, value, TECS_WRITE_AT_ONCE);
}

static TECS_NOINLINE tecs_result remove_with_checks(
    tecs_store *store, tecs_entity entity, tecs_component component)
{
    if (store == NULL) {
        return tecs_store_check_open(store, "remove a component");
    }
    if (tecs_type_require(component) == NULL) {
        return tecs_last_result();
    }
    if (tecs_index_find(&store->index, entity) == NULL) {
        return TECS_OK;
    }
    return remove_resolved(store, entity, component);
}

/// The entry of a published entity that has nothing staged or pending, else null.
static TECS_ALWAYS_INLINE tecs_entry *find_settled(const tecs_store *store, tecs_entity entity)
{
    if (TECS_UNLIKELY(store == NULL || store->detour)) {
        return NULL;
    }
    tecs_entry *entry = tecs_index_match(&store->index, entity);
    bool settled = entry != NULL &&
        (entry->word & (TECS_STATE_MASK | tecs_flag_bits(TECS_ENTRY_BLOCKED))) == 0;
    return TECS_LIKELY(settled) ? entry : NULL;
}

/// The transition that the archetype took last, if it is this one and its queue has room.
static TECS_ALWAYS_INLINE const tecs_transition *find_open_transition(
    const tecs_archetype *archetype, tecs_component component, tecs_shortcut_kind kind)
{
    const tecs_transition *transition = archetype->recent_transition;
    bool open = transition != NULL &&
        transition->shortcut == tecs_transition_shortcut(component.id, kind) &&
        component.target == 0 && tecs_chunk_has_room(transition->open_chunk);
    return TECS_LIKELY(open) ? transition : NULL;
}

/// Adds a component to a settled entity, when that is not what its archetype did last.
static tecs_result add_to_settled(tecs_store *store, tecs_entity entity, tecs_value value)
{
    tecs_entry *entry = tecs_index_entry(&store->index, entity);
    const tecs_transition *transition =
        tecs_transition_find_known(store->archetypes.items[entry->place], value.component, true);
    if (transition == NULL || !transition->plain || !tecs_chunk_has_room(transition->open_chunk)) {
        return set_with_checks(store, entity, value.component, value.data);
    }
    const tecs_component_type *type = tecs_type_with_id(value.component.id);
    if (tecs_type_has(type, TECS_TRAIT_CHECKED) && value.data != NULL) {
        TECS_TRY(tecs_value_check(type, value.data));
    }
    tecs_edit_store_queued(
        transition, tecs_edit_enqueue(entry, entity, transition->open_chunk), value.data);
    return TECS_OK;
}

/// Sets a component on a settled entity that has it already, or needs more than a place in a queue.
static TECS_NOINLINE tecs_result set_settled(
    tecs_store *store, tecs_entity entity, tecs_component component, const void *data)
{
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_archetype *archetype = store->archetypes.items[entry->place];
    uint32_t index = component.target == 0 ? tecs_first_column(archetype, component.id) : 0;
    tecs_column *column = &archetype->columns[index];
    if (index == 0) {
        return add_to_settled(store, entity, tecs_value_of(component, data));
    }
    if (data == NULL || (column->traits & TECS_TRAITS_NOT_PLAIN) != 0) {
        return set_with_checks(store, entity, component, data);
    }
    if ((column->traits & TECS_TRAIT_CHECKED) != 0) {
        TECS_TRY(tecs_value_check(column->type, data));
    }
    tecs_mark_row(archetype, column, entry->row);
    tecs_copy_bytes(tecs_column_cell(column, entry->row), data, column->size);
    return TECS_OK;
}

tecs_result tecs_set(
    tecs_world *world, tecs_entity entity, tecs_component component, const void *data)
{
    tecs_store *store = tecs_world_store(world);
    tecs_entry *entry = find_settled(store, entity);
    if (entry == NULL) {
        return set_with_checks(store, entity, component, data);
    }
    const tecs_transition *transition =
        find_open_transition(store->archetypes.items[entry->place], component, TECS_SHORTCUT_ADD);
    if (transition == NULL) {
        return set_settled(store, entity, component, data);
    }
    uint32_t position = tecs_edit_enqueue(entry, entity, transition->open_chunk);
    tecs_edit_store_queued(transition, position, data);
    return TECS_OK;
}

tecs_result tecs_remove(tecs_world *world, tecs_entity entity, tecs_component component)
{
    tecs_store *store = tecs_world_store(world);
    tecs_entry *entry = find_settled(store, entity);
    const tecs_transition *transition = entry != NULL
        ? find_open_transition(
              store->archetypes.items[entry->place], component, TECS_SHORTCUT_REMOVE)
        : NULL;
    if (transition == NULL) {
        return remove_with_checks(store, entity, component);
    }
    tecs_edit_enqueue(entry, entity, transition->open_chunk);
    return TECS_OK;
}

tecs_result tecs_archetype_set(tecs_archetype *archetype, uint32_t row, tecs_value value)
{
    const tecs_component_type *type = tecs_type_require(value.component);
    if (type == NULL) {
        return tecs_last_result();
    }
    if (tecs_type_has(type, TECS_TRAIT_EDGE)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "'%s' is a relationship; change its edges through the world", type->desc.name);
    }
    if (!tecs_archetype_has(archetype, value.component)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the archetype has no component '%s'", type->desc.name);
    }
    if (row >= archetype->count) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "the row is out of range: the archetype has %u", archetype->count);
    }
    TECS_TRY(tecs_store_check_open(archetype->store, "set a row's value"));
    if (tecs_value_resolve(&value) == NULL) {
        return tecs_last_result();
    }
    if (tecs_type_has(type, TECS_TRAIT_KEY)) {
        // The index follows the key that an entity ends up with, so staged work has to be heeded.
        tecs_entity entity = tecs_archetype_ids(archetype)[row];
        return tecs_set_resolved(archetype->store, entity, value, TECS_WRITE_AT_ONCE);
    }
    return tecs_edit_overwrite(archetype, row, value);
}
