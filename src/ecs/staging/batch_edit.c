// Batches over the members of a query.
#include "ecs/staging/despawn.h"
#include "ecs/staging/set.h"
#include "ecs/staging/shape.h"
#include "ecs/staging/view.h"
#include "ecs/staging/wholesale.h"
#include "tecs/ecs/entity.h"

typedef tecs_result (*member_fn)(tecs_store *store, tecs_entity entity, void *argument);

static tecs_result begin_batch(tecs_store *store, const tecs_query *query)
{
    TECS_TRY(tecs_store_check_open(store, "stage a batch"));
    if (query == NULL || query->store != store) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a batch needs a query of this world");
    }
    tecs_wholesale_itemise(store);
    return TECS_OK;
}

/// No callback runs, so the rows stay as they are throughout.
static tecs_result for_each_member(tecs_query *query, member_fn stage, void *argument)
{
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            TECS_TRY(stage(query->store, rows.entities[row], argument));
        }
    }
    return TECS_OK;
}

/// Resolves the value, and refuses one that would give every member the same key.
static tecs_result check_batch_value(tecs_store *store, tecs_value *value)
{
    const tecs_shape *alone = tecs_shape_resolve(store, value, 1, 0);
    if (alone == NULL) {
        return tecs_last_result();
    }
    if ((alone->archetype->traits & TECS_TRAIT_KEY) != 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a batch cannot give entities an EntityKey, which is unique");
    }
    *value = store->arguments.items[0];
    return TECS_OK;
}

static tecs_result set_member(tecs_store *store, tecs_entity entity, void *value)
{
    return tecs_set_resolved(store, entity, *(const tecs_value *)value, TECS_WRITE_STAGED);
}

tecs_result tecs_batch_set(tecs_world *world, tecs_query *query, tecs_value value)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(begin_batch(store, query));
    TECS_TRY(check_batch_value(store, &value));
    return for_each_member(query, set_member, &value);
}

static tecs_result remove_from_member(tecs_store *store, tecs_entity entity, void *component)
{
    return tecs_remove(tecs_store_world(store), entity, *(const tecs_component *)component);
}

tecs_result tecs_batch_remove(tecs_world *world, tecs_query *query, tecs_component component)
{
    TECS_TRY(begin_batch(tecs_world_store(world), query));
    if (tecs_type_require(component) == NULL) {
        return tecs_last_result();
    }
    return for_each_member(query, remove_from_member, &component);
}

static tecs_result write_member(tecs_store *store, tecs_entity entity, void *argument)
{
    tecs_writer *writer = argument;
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    if ((entry->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return TECS_OK;
    }
    if (!tecs_entry_must_wait(store, entry)) {
        return tecs_edit_await_writer(store, entity, writer);
    }
    tecs_command command = {
        .kind = TECS_COMMAND_WRITE,
        .entity = entity,
        .value = {writer->component, NULL},
        .writer = writer,
    };
    return tecs_defer(store, command);
}

tecs_result tecs_batch_write(
    tecs_world *world, tecs_query *query, tecs_component component, tecs_batch_callback writer)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(begin_batch(store, query));
    const tecs_component_type *type = tecs_type_require(component);
    if (type == NULL) {
        return tecs_last_result();
    }
    if (tecs_type_has(type, TECS_TRAIT_EDGE) || writer.run == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "a batch write of '%s' needs a writer and a component that is no relationship",
            type->desc.name);
    }
    TECS_TRY(check_batch_value(store, &(tecs_value){component, NULL}));
    tecs_writer *shared = tecs_duplicate(&(tecs_writer){component, writer, 1}, sizeof *shared);
    if (shared == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_result result = for_each_member(query, write_member, shared);
    if (result != TECS_OK) {
        // The caller keeps `user`, so the members that were staged must not call back with it.
        shared->callback = (tecs_batch_callback){0};
    }
    tecs_writer_release(shared);
    return result;
}

/// Lists entities until one needs more than that. Returns how many it listed.
static uint32_t doom_simple(tecs_store *store, const tecs_entity *entities, uint32_t count)
{
    // This is `tecs_doom` with its loads and stores lifted out of the loop.
    tecs_entry *entries = store->index.entries;
    uint32_t *listed = store->open->despawns.items + store->open->despawns.count;
    size_t done = 0;
    for (; done < count; done++) {
        uint32_t slot = tecs_entity_slot(entities[done]);
        if (TECS_UNLIKELY(!tecs_despawn_is_simple(&entries[slot]))) {
            break;
        }
        entries[slot].word |= tecs_flag_bits(TECS_ENTRY_DESPAWNING);
        listed[done] = slot;
    }
    store->open->despawns.count += (uint32_t)done;
    return (uint32_t)done;
}

static tecs_result despawn_rows(tecs_store *store, const tecs_rows *rows)
{
    const tecs_stage *stage = store->open;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (!store->despawns_observed) {
            uint32_t room = stage->despawns.capacity - stage->despawns.count;
            row += doom_simple(store, rows->entities + row, TECS_MIN(rows->count - row, room));
        }
        if (row < rows->count) {
            TECS_TRY(tecs_despawn(tecs_store_world(store), rows->entities[row]));
        }
    }
    return TECS_OK;
}

tecs_result tecs_batch_despawn(tecs_world *world, tecs_query *query)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(begin_batch(store, query));
    if (!tecs_array_reserve(
            &store->open->despawns, store->open->despawns.count + tecs_query_count(query))) {
        return TECS_ERR_MEMORY;
    }
    if (tecs_wholesale_try(store, query)) {
        return TECS_OK;
    }
    tecs_store_hold(store);
    tecs_result result = TECS_OK;
    tecs_rows rows = tecs_query_rows(query);
    while (result == TECS_OK && tecs_rows_next(&rows)) {
        result = despawn_rows(store, &rows);
    }
    return tecs_store_end_hold(store, result);
}
