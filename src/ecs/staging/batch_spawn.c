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
    if (desc->at != NULL) {
        for (uint32_t index = 0; index < desc->count; index++) {
            TECS_TRY(tecs_index_reserve_id(&store->index, desc->at[index]));
        }
        TECS_TRY(check_slots_differ(desc->at, desc->count));
    }
    TECS_TRY(tecs_reserve_spawn_orders(store, desc->count));
    return tecs_index_reserve(&store->index, desc->count);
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
    // An earlier attempt may have added some.
    uint32_t done = 0;
    for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        done += chunk->capacity;
    }
    for (; done < count; done += TECS_CHUNK_ROWS) {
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

/// Fills the queue's chunks with the ids `at`, or else with the next ones.
static void issue_ids(tecs_entity_index *index, const tecs_queue *queue, const tecs_entity *at)
{
    uint32_t done = 0;
    for (tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        tecs_entity *ids = tecs_chunk_ids(chunk);
        chunk->count = chunk->capacity;
        if (at == NULL) {
            tecs_entry_series reserved = {
                .place = chunk->first_place,
                .place_step = 1,
                .word = tecs_state_bits(TECS_ENTRY_RESERVED),
                .spawn_order = queue->first_spawn_order + done,
            };
            tecs_index_take_many(index, ids, chunk->count, reserved);
        }
        for (uint32_t position = 0; at != NULL && position < chunk->count; position++) {
            ids[position] = at[done + position];
            tecs_index_take_id(
                index, ids[position], TECS_ENTRY_RESERVED, chunk->first_place + position);
        }
        done += chunk->count;
    }
}

static tecs_result take_promised_ids(tecs_store *store, tecs_stage *stage)
{
    for (tecs_queue *queue = stage->spawns.first; queue != NULL; queue = queue->next) {
        if (queue->promised > 0) {
            TECS_TRY(add_chunks(stage, queue, queue->promised));
            TECS_TRY(tecs_index_reserve(&store->index, 0));
            store->index.promised -= queue->promised;
            queue->promised = 0;
            issue_ids(&store->index, queue, NULL);
        }
    }
    return TECS_OK;
}

tecs_result tecs_batches_take_ids(tecs_store *store)
{
    TECS_TRY(take_promised_ids(store, &store->stages[1 - store->open->number]));
    return take_promised_ids(store, store->open);
}

static void copy_ids(const tecs_queue *queue, tecs_entity *ids)
{
    for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        memcpy(ids, tecs_chunk_ids(chunk), chunk->count * sizeof *ids);
        ids += chunk->count;
    }
}

/// A failure leaves an empty queue behind, which the barrier passes over.
static tecs_result stage_batch(
    tecs_store *store, const tecs_shape *shape, const tecs_batch_spawn_desc *desc, tecs_entity *ids)
{
    tecs_queue model = {
        .kind = TECS_QUEUE_BATCH,
        .destination = shape->archetype,
        .shape = shape,
        .first_spawn_order = store->index.last_spawn_order + 1,
    };
    tecs_queue *queue = tecs_stage_add_queue(store->open, &model);
    if (queue == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(keep_values(store, queue));
    if (ids == NULL && desc->at == NULL && shape->plain) {
        queue->promised = desc->count;
        store->index.promised += desc->count;
    } else {
        TECS_TRY(add_chunks(store->open, queue, desc->count));
        TECS_TRY(register_edges(store, queue, desc));
        issue_ids(&store->index, queue, desc->at);
    }
    if (ids != NULL) {
        copy_ids(queue, ids);
    }
    store->index.last_spawn_order = model.first_spawn_order - 1 + desc->count;
    store->index.credit = 0;
    queue->fill = desc->fill;
    return TECS_OK;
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
    return stage_batch(store, shape, desc, ids);
}
