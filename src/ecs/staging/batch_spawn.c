// Reserving the ids of a batch spawn. Its rows are built at the barrier, in place.
#include "base/sort.h"
#include "ecs/components/value.h"
#include "ecs/staging/shape.h"
#include "ecs/staging/spawn.h"

#include <inttypes.h>

static tecs_result check_slots_differ(const tecs_entity *ids, uint32_t count)
{
    uint64_t *slots = tecs_allocate(sizeof *slots * 2 * count);
    if (slots == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count; index++) {
        slots[index] = tecs_entity_slot(ids[index]);
    }
    tecs_sort_numbers(slots, slots + count, count);
    tecs_result result = TECS_OK;
    for (uint32_t index = 1; result == TECS_OK && index < count; index++) {
        if (slots[index] == slots[index - 1]) {
            result =
                tecs_fail(TECS_ERR_EXISTS, "the batch lists slot %" PRIu64 " twice", slots[index]);
        }
    }
    tecs_free(slots);
    return result;
}

static tecs_result reserve_ids(tecs_store *store, const tecs_batch_spawn_desc *desc)
{
    if (desc->at == NULL) {
        TECS_TRY(tecs_index_reserve(&store->index, desc->count));
    } else {
        for (uint32_t index = 0; index < desc->count; index++) {
            TECS_TRY(tecs_index_reserve_id(&store->index, desc->at[index]));
        }
        TECS_TRY(check_slots_differ(desc->at, desc->count));
    }
    return tecs_reserve_spawn_orders(store, desc->count);
}

static tecs_result keep_values(tecs_store *store, tecs_queue *queue)
{
    tecs_arena *arena = &store->open->arena;
    queue->values = TECS_ARENA_NEW(arena, tecs_value, store->arguments.count);
    if (queue->values == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < store->arguments.count; index++) {
        tecs_value value = store->arguments.items[index];
        TECS_TRY(tecs_value_keep(tecs_type_with_id(value.component.id), &value, arena));
        queue->values[queue->value_count++] = value;
    }
    return TECS_OK;
}

static tecs_result add_chunks(tecs_stage *stage, tecs_queue *queue, uint32_t count)
{
    for (uint32_t done = 0; done < count; done += TECS_CHUNK_ROWS) {
        if (tecs_queue_add_chunk(stage, queue, TECS_MIN(count - done, TECS_CHUNK_ROWS)) == NULL) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

/// Indexes the batch's edges under the ids that it is about to get.
static tecs_result register_edges(
    tecs_store *store, const tecs_queue *queue, const tecs_batch_spawn_desc *desc)
{
    if ((queue->destination->traits & TECS_TRAIT_INDEXED) == 0) {
        return TECS_OK;
    }
    for (uint32_t index = 0; index < desc->count; index++) {
        tecs_entity entity =
            desc->at != NULL ? desc->at[index] : tecs_index_peek(&store->index, index);
        TECS_TRY(tecs_shape_register_values(queue->shape, queue->values, entity, NULL));
    }
    return TECS_OK;
}

static void issue_ids(tecs_entity_index *index, tecs_chunk *chunk, const tecs_entity *at)
{
    tecs_entity *ids = tecs_chunk_ids(chunk);
    chunk->count = chunk->capacity;
    if (at == NULL) {
        tecs_index_take_many(index, ids, chunk->count, TECS_ENTRY_RESERVED, chunk->first_place);
        return;
    }
    for (uint32_t position = 0; position < chunk->count; position++) {
        ids[position] = at[position];
        tecs_index_take_id(index, at[position], TECS_ENTRY_RESERVED, chunk->first_place + position);
    }
}

/// A failure leaves an empty queue behind, which the barrier passes over.
static tecs_queue *prepare_queue(
    tecs_store *store, const tecs_shape *shape, const tecs_batch_spawn_desc *desc)
{
    tecs_queue model = {.kind = TECS_QUEUE_BATCH, .destination = shape->archetype, .shape = shape};
    tecs_queue *queue = tecs_stage_add_queue(store->open, &model);
    bool prepared = queue != NULL && keep_values(store, queue) == TECS_OK &&
        add_chunks(store->open, queue, desc->count) == TECS_OK &&
        register_edges(store, queue, desc) == TECS_OK;
    return prepared ? queue : NULL;
}

tecs_result tecs_batch_spawn(tecs_world *world, const tecs_batch_spawn_desc *desc, tecs_entity *ids)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(tecs_store_check_open(store, "spawn"));
    if (desc == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a batch spawn needs a description");
    }
    uint32_t state_tag = desc->at == NULL ? store->state_tag : 0;
    const tecs_shape *shape = tecs_shape_resolve(store, desc->values, desc->value_count, state_tag);
    if (shape == NULL) {
        return tecs_last_result();
    }
    if ((shape->archetype->traits & TECS_TRAIT_KEY) != 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a batch cannot give entities an EntityKey, which is unique");
    }
    TECS_TRY(reserve_ids(store, desc));
    tecs_queue *queue = prepare_queue(store, shape, desc);
    if (queue == NULL) {
        return tecs_last_result();
    }
    queue->fill = desc->fill;
    uint32_t done = 0;
    for (tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        issue_ids(&store->index, chunk, desc->at != NULL ? desc->at + done : NULL);
        if (ids != NULL) {
            memcpy(ids + done, tecs_chunk_ids(chunk), chunk->count * sizeof *ids);
        }
        done += chunk->count;
    }
    return TECS_OK;
}
