#include "ecs/storage/entity_index.h"

#include "base/memory.h"
#include "base/sort.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

tecs_result tecs_index_create(tecs_entity_index *index, uint32_t max_entities)
{
    *index = (tecs_entity_index){.max_entities = max_entities};
    TECS_TRY(tecs_index_grow(index, 1));
    index->entries[0] = (tecs_entry){.state = TECS_ENTRY_FREE};
    index->spawn_orders[0] = 0;
    index->slot_count = 1;
    return TECS_OK;
}

void tecs_index_destroy(tecs_entity_index *index)
{
    tecs_free(index->entries);
    *index = (tecs_entity_index){0};
}

tecs_result tecs_index_grow(tecs_entity_index *index, uint32_t slot_count)
{
    if (slot_count <= index->capacity) {
        return TECS_OK;
    }
    size_t capacity = FIRST_CAPACITY;
    while (capacity < slot_count) {
        capacity *= 2;
    }
    capacity = TECS_MIN(capacity, (size_t)index->max_entities + 1);

    // One block for the three arrays.
    tecs_entry *entries = tecs_allocate_aligned(
        capacity * (sizeof(tecs_entry) + 2 * sizeof(uint32_t)), TECS_CACHE_LINE);
    if (entries == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t *spawn_orders = (uint32_t *)(entries + capacity);
    uint32_t *free_slots = spawn_orders + capacity;
    if (index->entries != NULL) {
        memcpy(entries, index->entries, index->slot_count * sizeof *entries);
        memcpy(spawn_orders, index->spawn_orders, index->slot_count * sizeof *spawn_orders);
        memcpy(free_slots, index->free_slots, index->free_count * sizeof *free_slots);
        tecs_free(index->entries);
    }
    index->entries = entries;
    index->spawn_orders = spawn_orders;
    index->free_slots = free_slots;
    index->capacity = (uint32_t)capacity;
    return TECS_OK;
}

void tecs_index_close_gaps(tecs_entity_index *index)
{
    // Gaps are closed from the newest down, and only as far as the oldest of them.
    uint32_t oldest_gap = index->free_count;
    for (uint32_t seen = 0; seen < index->free_gaps;) {
        oldest_gap--;
        seen += index->free_slots[oldest_gap] == 0;
    }
    uint32_t kept = oldest_gap;
    for (uint32_t position = oldest_gap; position < index->free_count; position++) {
        uint32_t slot = index->free_slots[position];
        if (slot != 0) {
            index->entries[slot].place = kept;
            index->free_slots[kept++] = slot;
        }
    }
    index->free_count = kept;
    index->free_gaps = 0;
}

static tecs_result check_slots_left(const tecs_entity_index *index, uint32_t count)
{
    uint32_t left = index->free_count - index->free_gaps +
        (index->max_entities + 1 - index->slot_count) - index->promised;
    if (count > left) {
        return tecs_fail(TECS_ERR_LIMIT,
            "cannot spawn %u more: the world has %u of its %u entity slots left; raise maxEntities",
            count, left, index->max_entities);
    }
    return TECS_OK;
}

tecs_result tecs_index_reserve(tecs_entity_index *index, uint32_t count)
{
    tecs_index_close_gaps(index);
    TECS_TRY(check_slots_left(index, count));
    uint32_t needed = count + index->promised;
    if (needed > index->free_count) {
        TECS_TRY(tecs_index_grow(index, index->slot_count + (needed - index->free_count)));
    }
    uint32_t at_hand = index->free_count + (index->capacity - index->slot_count) - index->promised;
    index->credit = TECS_MIN(at_hand, UINT32_MAX - index->last_spawn_order);
    return TECS_OK;
}

tecs_result tecs_index_reserve_id(tecs_entity_index *index, tecs_entity entity)
{
    uint32_t slot = tecs_entity_slot(entity);
    if (slot == 0 || slot > index->max_entities ||
        entity >> TECS_SLOT_BITS > TECS_GENERATION_MASK) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "entity id %" PRIu64 " is out of range: this world has slots 1 to %u", entity,
            index->max_entities);
    }
    if (slot < index->slot_count && index->entries[slot].state != TECS_ENTRY_FREE) {
        return tecs_fail(TECS_ERR_EXISTS,
            "entity id %" PRIu64 " cannot be used: slot %u is live or reserved", entity, slot);
    }
    TECS_TRY(check_slots_left(index, 1));
    return tecs_index_grow(index, slot + 1);
}

/// Asks for the entries of slots that are about to be taken from the end of `slots`.
static void prefetch_scattered(
    const tecs_entity_index *index, const uint32_t *slots, uint32_t count)
{
    if (count == 0 || tecs_slots_look_ordered(slots[0], slots[count - 1], count)) {
        return;
    }
    for (uint32_t position = count; position > 0; position--) {
        TECS_PREFETCH(&index->entries[slots[position - 1]]);
        TECS_PREFETCH(&index->spawn_orders[slots[position - 1]]);
    }
}

void tecs_index_take_many(
    tecs_entity_index *index, tecs_entity *ids, uint32_t count, tecs_entry_series series)
{
    uint32_t reused = TECS_MIN(count, index->free_count);
    const uint32_t *newest = index->free_slots + index->free_count - 1;
    prefetch_scattered(index, newest + 1 - reused, reused);

    tecs_entry *entries = index->entries;
    uint32_t *spawn_orders = index->spawn_orders;
    uint32_t first_fresh = index->slot_count - reused;
    for (uint32_t position = 0; position < count; position++) {
        uint32_t slot = position < reused ? *(newest - position) : first_fresh + position;
        uint32_t generation = position < reused ? entries[slot].generation : 0;
        ids[position] = tecs_make_entity(slot, generation);
        entries[slot] =
            (tecs_entry){.generation = generation, .place = series.place, .word = series.word};
        spawn_orders[slot] = series.spawn_order++;
        series.place += series.place_step;
        series.word += series.word_step;
    }
    index->free_count -= reused;
    index->slot_count += count - reused;
    index->credit = 0;
}

/// Puts the never-used slots below `end` on the free list, lowest on top.
static void free_unused_slots(tecs_entity_index *index, uint32_t end)
{
    for (uint32_t slot = end - 1; slot >= index->slot_count; slot--) {
        index->entries[slot].generation = TECS_GENERATION_MASK;
        index->spawn_orders[slot] = 0;
        tecs_index_release(index, slot);
    }
}

void tecs_index_take_id(
    tecs_entity_index *index, tecs_entity entity, tecs_entry_state state, uint32_t place)
{
    uint32_t slot = tecs_entity_slot(entity);
    index->credit = 0;
    if (slot < index->slot_count) {
        index->free_slots[index->entries[slot].place] = 0;
        index->free_gaps++;
    } else {
        free_unused_slots(index, slot);
        index->slot_count = slot + 1;
    }
    index->entries[slot] = (tecs_entry){
        .generation = (uint32_t)(entity >> TECS_SLOT_BITS),
        .place = place,
        .state = state,
        // The id was known in advance, so edges and observers may already name it.
        .flags = TECS_ENTRY_TARGETED | TECS_ENTRY_OBSERVED,
    };
    index->spawn_orders[slot] = ++index->last_spawn_order;
}

void tecs_index_release_all(tecs_entity_index *index)
{
    index->free_count = 0;
    index->free_gaps = 0;
    for (uint32_t slot = index->slot_count - 1; slot > 0; slot--) {
        // Releasing advances the generation, which a free slot has done already.
        tecs_entry *entry = &index->entries[slot];
        entry->generation -= entry->state == TECS_ENTRY_FREE;
        tecs_index_release(index, slot);
    }
}

tecs_result tecs_index_renumber(tecs_entity_index *index)
{
    uint64_t *ordered = tecs_allocate(sizeof *ordered * 2 * index->slot_count);
    if (ordered == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < index->slot_count; slot++) {
        if (index->entries[slot].state != TECS_ENTRY_FREE) {
            ordered[count++] = (uint64_t)index->spawn_orders[slot] << TECS_SLOT_BITS | slot;
        }
    }
    tecs_sort_numbers(ordered, ordered + count, count);
    for (uint32_t position = 0; position < count; position++) {
        index->spawn_orders[tecs_entity_slot(ordered[position])] = position + 1;
    }
    index->last_spawn_order = count;
    tecs_free(ordered);
    return TECS_OK;
}
