#include "ecs/staging/spawn.h"

#include "ecs/components/value.h"
#include "ecs/hooks.h"
#include "ecs/staging/shape.h"
#include "ecs/storage/dirty.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/event.h"

tecs_result tecs_reserve_spawn_orders(tecs_store *store, uint32_t count)
{
    if (count <= UINT32_MAX - store->index.last_spawn_order) {
        return TECS_OK;
    }
    TECS_TRY(tecs_batches_take_ids(store));
    TECS_TRY(tecs_index_renumber(&store->index));
    for (uint32_t index = 0; index < store->announced.count; index++) {
        tecs_archetype *archetype = store->announced.items[index];
        tecs_mark_whole_column(archetype, &archetype->columns[TECS_ID_COLUMN]);
    }
    return TECS_OK;
}

/// Makes room for a spawn with the id `at`, or with the next id if that is 0.
static TECS_NOINLINE tecs_result make_room(
    tecs_store *store, tecs_archetype *archetype, tecs_entity at)
{
    TECS_TRY(tecs_reserve_spawn_orders(store, 1));
    if (at == 0) {
        TECS_TRY(tecs_index_reserve(&store->index, 1));
    }
    tecs_queue model = {
        .kind = TECS_QUEUE_SPAWNS,
        .destination = archetype,
        .open_chunk = &archetype->open_chunk,
    };
    return tecs_stage_open_chunk(store->open, &model) != NULL ? TECS_OK : tecs_last_result();
}

static TECS_ALWAYS_INLINE bool has_room(const tecs_store *store, const tecs_archetype *archetype)
{
    return tecs_chunk_has_room(archetype->open_chunk) && store->index.credit > 0;
}

/// Issues the next id for the chunk's next row.
static TECS_ALWAYS_INLINE tecs_entity issue_id(tecs_store *store, tecs_chunk *chunk)
{
    tecs_entity *ids = tecs_chunk_ids(chunk);
    uint32_t row = chunk->count++;
    tecs_entity entity =
        tecs_index_take(&store->index, TECS_ENTRY_QUEUED_SPAWN, chunk->first_place + row);
    ids[row] = entity;
    return entity;
}

static tecs_result stage_spawn(
    tecs_store *store, const tecs_shape *shape, tecs_entity at, tecs_entity *entity)
{
    TECS_TRY(make_room(store, shape->archetype, at));
    tecs_chunk *chunk = shape->archetype->open_chunk;
    *entity = at != 0 ? at : tecs_index_peek(&store->index, 0);

    tecs_key_claim *claim = NULL;
    tecs_result result = tecs_shape_register_values(shape, store->arguments.items, *entity, &claim);
    if (result == TECS_OK) {
        result = tecs_shape_build_row(shape, store->arguments.items, chunk->columns, chunk->count);
    }
    if (result == TECS_OK && at == 0) {
        issue_id(store, chunk);
    } else if (result == TECS_OK) {
        tecs_index_take_id(
            &store->index, at, TECS_ENTRY_QUEUED_SPAWN, chunk->first_place + chunk->count);
        tecs_chunk_ids(chunk)[chunk->count++] = at;
    }
    tecs_keys_settle(store, claim, result == TECS_OK);
    return result;
}

static tecs_result announce_spawn(tecs_store *store, tecs_entity entity)
{
    if (!store->spawns_observed) {
        return TECS_OK;
    }
    return tecs_emit(tecs_store_world(store), 0, TECS_ON_SPAWN, &(tecs_entity_event){entity});
}

static TECS_NOINLINE tecs_entity spawn_with_checks(
    tecs_store *store, const tecs_value *values, uint32_t count)
{
    if (tecs_store_check_open(store, "spawn") != TECS_OK || store == NULL) {
        return 0;
    }
    tecs_shape *shape = tecs_shape_resolve(store, values, count, store->state_tag);
    tecs_entity entity = 0;
    if (shape == NULL || stage_spawn(store, shape, 0, &entity) != TECS_OK) {
        return 0;
    }
    if (shape->plain && !store->spawns_observed) {
        store->recent_shape = shape;
    }
    return announce_spawn(store, entity) == TECS_OK ? entity : 0;
}

static TECS_ALWAYS_INLINE bool is_argument(const tecs_argument *argument, const tecs_value *value)
{
    return TECS_LIKELY(
        value->component.id == argument->component_id && value->component.target == 0);
}

/// Copies the values to the open chunk's next row, which stays unused if they turn out to be of
/// other components.
static TECS_ALWAYS_INLINE bool copy_arguments(
    const tecs_shape *shape, const tecs_chunk *chunk, const tecs_value *values)
{
    size_t row = chunk->count;
    const tecs_argument *end = shape->arguments + shape->component_count;
    for (const tecs_argument *argument = shape->arguments; argument < end; argument++, values++) {
        if (!is_argument(argument, values)) {
            return false;
        }
        const void *data = TECS_LIKELY(values->data != NULL) ? values->data : argument->defaults;
        tecs_copy_bytes(
            chunk->columns[argument->column] + row * argument->size, data, argument->size);
    }
    return true;
}

static void copy_required_values(const tecs_shape *shape, const tecs_chunk *chunk)
{
    for (uint32_t index = 0; index < shape->source_count; index++) {
        const tecs_source *source = &shape->sources[index];
        if (source->argument < 0) {
            tecs_copy_bytes(chunk->columns[source->column] + (size_t)chunk->count * source->size,
                source->bytes, source->size);
        }
    }
}

/// Finishes a repeated spawn that has values to check or requirements to fill in.
static TECS_NOINLINE tecs_entity finish_spawn(
    tecs_store *store, const tecs_shape *shape, const tecs_value *values)
{
    for (uint32_t index = 0; shape->checked && index < shape->component_count; index++) {
        const tecs_component_type *type = tecs_type_with_id(values[index].component.id);
        if (tecs_type_has(type, TECS_TRAIT_CHECKED) && values[index].data != NULL &&
            tecs_value_check(type, values[index].data) != TECS_OK) {
            return 0;
        }
    }
    copy_required_values(shape, shape->archetype->open_chunk);
    return issue_id(store, shape->archetype->open_chunk);
}

/// A spawn unlike the latest one, as when a game alternates between kinds.
static TECS_NOINLINE tecs_entity spawn_other_shape(
    tecs_store *store, const tecs_value *values, uint32_t count)
{
    tecs_shape *shape = tecs_shape_find_plain(store, values, count);
    if (shape == NULL || !has_room(store, shape->archetype)) {
        return spawn_with_checks(store, values, count);
    }
    store->recent_shape = shape;
    copy_arguments(shape, shape->archetype->open_chunk, values);
    return finish_spawn(store, shape, values);
}

tecs_entity tecs_spawn(tecs_world *world, const tecs_value *values, uint32_t count)
{
    tecs_store *store = tecs_world_store(world);
    const tecs_shape *shape = store != NULL && values != NULL ? store->recent_shape : NULL;
    if (TECS_UNLIKELY(shape == NULL)) {
        return spawn_with_checks(store, values, count);
    }
    tecs_chunk *chunk = shape->archetype->open_chunk;
    if (TECS_UNLIKELY(shape->component_count != count || !has_room(store, shape->archetype) ||
            !copy_arguments(shape, chunk, values))) {
        return spawn_other_shape(store, values, count);
    }
    if (shape->checked || shape->has_required_values) {
        return finish_spawn(store, shape, values);
    }
    return issue_id(store, chunk);
}

tecs_result tecs_spawn_at(
    tecs_world *world, tecs_entity entity, const tecs_value *values, uint32_t count)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(tecs_store_check_open(store, "spawn"));
    TECS_TRY(tecs_index_reserve_id(&store->index, entity));
    const tecs_shape *shape = tecs_shape_resolve(store, values, count, 0);
    if (shape == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(stage_spawn(store, shape, entity, &entity));
    return announce_spawn(store, entity);
}

double tecs_shape_spawn(tecs_shape *shape)
{
    void **values = shape->values;
    tecs_store *store = shape->archetype->store;
    if (TECS_UNLIKELY(shape->state_tag != store->state_tag)) {
        shape = tecs_shape_in_current_state(shape);
    }
    if (TECS_UNLIKELY(shape == NULL || store->spawns_observed || store->in_parallel)) {
        return 0;
    }
    if (TECS_UNLIKELY(!has_room(store, shape->archetype)) &&
        make_room(store, shape->archetype, 0) != TECS_OK) {
        return 0;
    }
    tecs_chunk *chunk = shape->archetype->open_chunk;
    size_t row = chunk->count;
    const tecs_argument *end = shape->arguments + shape->component_count;
    for (const tecs_argument *argument = shape->arguments; argument < end; argument++) {
        *values++ = chunk->columns[argument->column] + row * argument->size;
    }
    if (shape->has_required_values) {
        copy_required_values(shape, chunk);
    }
    return (double)(int64_t)issue_id(store, chunk);
}
