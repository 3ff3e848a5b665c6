// Checking a load's entities, and putting them in place of the world's.
#include "base/bitset.h"
#include "ecs/commit/notify.h"
#include "ecs/components/value.h"
#include "ecs/events/bus.h"
#include "ecs/snapshot/loading.h"
#include "ecs/snapshot/nans.h"
#include "ecs/snapshot/reader.h"
#include "ecs/storage/clear.h"

#include <inttypes.h>

static bool is_possible_id(tecs_entity entity)
{
    return tecs_entity_slot(entity) != 0 && entity >> TECS_SLOT_BITS <= TECS_GENERATION_MASK;
}

static bool is_usable_id(const tecs_loading *loading, tecs_entity entity)
{
    return is_possible_id(entity) && tecs_entity_slot(entity) < loading->slot_count;
}

static tecs_result claim_slot(tecs_loading *loading, tecs_entity entity)
{
    if (TECS_UNLIKELY(!is_usable_id(loading, entity))) {
        return tecs_fail(
            TECS_ERR_FORMAT, "the snapshot has an impossible entity id, %" PRIu64, entity);
    }
    if (TECS_UNLIKELY(tecs_bitset_add(loading->used_slots, tecs_entity_slot(entity)))) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot has a duplicate entity id: slot %u is used twice",
            tecs_entity_slot(entity));
    }
    return TECS_OK;
}

/// Claims a word's worth of consecutive ids at once, or returns false having claimed none.
static bool claim_run(tecs_loading *loading, const char *ids)
{
    tecs_entity first = tecs_load_u64(ids, 0);
    return is_usable_id(loading, first) &&
        tecs_entity_slot(first) + TECS_BITSET_WORD <= loading->slot_count &&
        tecs_ids_are_consecutive(ids, TECS_BITSET_WORD) &&
        tecs_bitset_add_word(loading->used_slots, tecs_entity_slot(first));
}

static tecs_result claim_slots(tecs_loading *loading, const char *ids, uint32_t count)
{
    for (size_t first = 0; first < count; first += TECS_BITSET_WORD) {
        size_t end = TECS_MIN(first + TECS_BITSET_WORD, (size_t)count);
        if (end - first == TECS_BITSET_WORD &&
            claim_run(loading, ids + first * sizeof(tecs_entity))) {
            continue;
        }
        for (size_t index = first; index < end; index++) {
            TECS_TRY(claim_slot(loading, tecs_load_u64(ids, index)));
        }
    }
    return TECS_OK;
}

static tecs_result check_spawn_orders(const tecs_loading *loading, const tecs_loaded_group *group)
{
    // An order of 0 wraps round, and so fails too.
    uint32_t highest = 0;
    for (size_t row = 0, count = group->count; row < count; row++) {
        highest = TECS_MAX(highest, tecs_load_u32(group->spawn_orders, row) - 1);
    }
    if (highest >= loading->last_spawn_order) {
        return tecs_fail(TECS_ERR_FORMAT, "the snapshot has an impossible spawn order");
    }
    return TECS_OK;
}

static tecs_result check_slot_count(const tecs_loading *loading, const tecs_entity_index *index)
{
    if (loading->slot_count == 0 || loading->slot_count - 1 > index->max_entities) {
        return tecs_fail(TECS_ERR_LIMIT,
            "the snapshot uses %u entity slots, but this world's maxEntities is %u",
            loading->slot_count - 1, index->max_entities);
    }
    bool fits = loading->exact
        ? loading->entity_count + loading->free_count == loading->slot_count - 1
        : loading->free_count == 0 && loading->fresh_generation <= TECS_GENERATION_MASK;
    return fits ? TECS_OK
                : tecs_fail(TECS_ERR_FORMAT, "the snapshot's free slots do not fit its entities");
}

static tecs_result check_ids(tecs_loading *loading, const tecs_entity_index *index)
{
    for (uint32_t position = 0; position < loading->groups.count; position++) {
        loading->entity_count += loading->groups.items[position]->count;
    }
    TECS_TRY(check_slot_count(loading, index));
    loading->used_slots = tecs_bitset_create(loading->slot_count);
    if (loading->used_slots == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t position = 0; position < loading->groups.count; position++) {
        const tecs_loaded_group *group = loading->groups.items[position];
        TECS_TRY(claim_slots(loading, group->columns[TECS_ID_COLUMN].cells, group->count));
        TECS_TRY(check_spawn_orders(loading, group));
    }
    return claim_slots(loading, loading->free_ids, loading->free_count);
}

static tecs_result index_edge(
    tecs_loading *loading, const tecs_column *column, tecs_entity source, tecs_entity target)
{
    bool fits_column = column->component.target == 0 || column->component.target == target;
    if (!is_possible_id(target) || !fits_column) {
        return tecs_fail(TECS_ERR_FORMAT,
            "the snapshot gives entity %" PRIu64 " a '%s' edge with a bad target", source,
            column->type->desc.name);
    }
    if ((column->traits & TECS_TRAIT_INDEXED) == 0) {
        return TECS_OK;
    }
    tecs_component edge = {column->component.id, target};
    return tecs_reverse_index_link(
        tecs_world_store(loading->world), &loading->reverse_index, source, edge);
}

static tecs_result index_cell(
    tecs_loading *loading, const tecs_column *column, tecs_entity entity, void *cell)
{
    if ((column->traits & TECS_TRAIT_KEY) != 0) {
        return tecs_keys_add_saved(&loading->keys, entity, cell);
    }
    const void *edge = NULL;
    for (uint32_t index = 0; (edge = tecs_cell_edge(column->type, cell, index)) != NULL; index++) {
        TECS_TRY(index_edge(loading, column, entity, tecs_edge_target(edge)));
    }
    return TECS_OK;
}

static tecs_result index_group(tecs_loading *loading, const tecs_loaded_group *group)
{
    for (uint32_t index = 1; index < group->archetype->column_count; index++) {
        const tecs_column *column = &group->archetype->columns[index];
        uint32_t count =
            (column->traits & (TECS_TRAIT_KEY | TECS_TRAIT_EDGE)) != 0 ? group->count : 0;
        for (uint32_t row = 0; row < count; row++) {
            tecs_entity entity = tecs_load_u64(group->columns[TECS_ID_COLUMN].cells, row);
            TECS_TRY(index_cell(loading, column, entity,
                (char *)group->columns[index].cells + (size_t)row * column->size));
        }
    }
    return TECS_OK;
}

/// Several groups can share an archetype, so their rows are added up first.
static tecs_result reserve_rows(const tecs_loading *loading)
{
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        loading->groups.items[index]->archetype->leaving += loading->groups.items[index]->count;
    }
    tecs_result result = TECS_OK;
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        tecs_archetype *archetype = loading->groups.items[index]->archetype;
        result = result == TECS_OK ? tecs_archetype_reserve(archetype, archetype->leaving) : result;
        archetype->leaving = 0;
    }
    return result;
}

tecs_result tecs_loading_prepare_entities(tecs_loading *loading)
{
    tecs_store *store = tecs_world_store(loading->world);
    TECS_TRY(check_ids(loading, &store->index));
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        TECS_TRY(index_group(loading, loading->groups.items[index]));
    }
    TECS_TRY(tecs_index_grow(&store->index, loading->slot_count));
    TECS_TRY(reserve_rows(loading));
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        tecs_loaded_group *group = loading->groups.items[index];
        group->replaced_count = group->archetype->count;
        TECS_TRY(tecs_announce(group->archetype));
    }
    return TECS_OK;
}

static void add_free_slot(tecs_entity_index *index, uint32_t slot, uint32_t generation)
{
    index->entries[slot] = (tecs_entry){
        .generation = generation, .place = index->free_count, .state = TECS_ENTRY_FREE};
    index->free_slots[index->free_count++] = slot;
}

/// A load that is not exact frees the other slots under ids that neither world has used.
static void free_unlisted_slots(const tecs_loading *loading, tecs_entity_index *index)
{
    uint32_t slot_count = TECS_MAX(index->slot_count, loading->slot_count);
    for (uint32_t slot = slot_count - 1; slot > 0; slot--) {
        if (slot < loading->slot_count && tecs_bitset_has(loading->used_slots, slot)) {
            continue;
        }
        uint32_t generation =
            slot < index->slot_count ? tecs_entry_next_generation(&index->entries[slot]) : 0;
        add_free_slot(index, slot, TECS_MAX(generation, loading->fresh_generation));
    }
    index->slot_count = slot_count;
}

static void restore_free_slots(const tecs_loading *loading, tecs_entity_index *index)
{
    index->free_count = 0;
    index->free_gaps = 0;
    index->credit = 0;
    index->last_spawn_order = loading->last_spawn_order;
    if (!loading->exact) {
        free_unlisted_slots(loading, index);
        return;
    }
    index->slot_count = loading->slot_count;
    for (uint32_t position = 0; position < loading->free_count; position++) {
        tecs_entity next = tecs_load_u64(loading->free_ids, position);
        add_free_slot(index, tecs_entity_slot(next), (uint32_t)(next >> TECS_SLOT_BITS));
    }
}

static void restore_entries(const tecs_loaded_group *group, tecs_entity_index index)
{
    tecs_entity *ids = tecs_archetype_ids(group->archetype) + group->archetype->count;
    const void *saved_ids = group->columns[TECS_ID_COLUMN].cells;
    const void *spawn_orders = group->spawn_orders;
    uint32_t first = group->archetype->count;
    uint32_t place = group->archetype->id;
    uint32_t count = group->count;
    for (uint32_t row = 0; row < count; row++) {
        tecs_entity entity = tecs_load_u64(saved_ids, row);
        uint32_t slot = tecs_entity_slot(entity);
        ids[row] = entity;
        index.entries[slot] = (tecs_entry){
            .generation = (uint32_t)(entity >> TECS_SLOT_BITS), .place = place, .row = first + row};
        index.spawn_orders[slot] = tecs_load_u32(spawn_orders, row);
    }
}

static void restore_group(tecs_loaded_group *group)
{
    tecs_archetype *archetype = group->archetype;
    restore_entries(group, archetype->store->index);
    for (uint32_t index = 1; index < archetype->column_count; index++) {
        const tecs_column *column = &archetype->columns[index];
        // Cells that were not built are still the snapshot's own bytes.
        if (column->size > 0 && group->columns[index].built == 0) {
            tecs_values_copy_saved(column->type, tecs_column_cell(column, archetype->count),
                group->columns[index].cells, group->count);
        } else if (column->size > 0) {
            memcpy(tecs_column_cell(column, archetype->count), group->columns[index].cells,
                (size_t)group->count * column->size);
        }
        group->columns[index].built = 0;
    }
    tecs_rows_append(archetype, group->count);
}

static tecs_result notify_restored(const tecs_loading *loading, uint64_t published_at)
{
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        // An archetype's first group speaks for all of its rows.
        const tecs_loaded_group *group = loading->groups.items[index];
        tecs_archetype *archetype = group->archetype;
        if (tecs_archetype_ids(archetype)[0] ==
            tecs_load_u64(group->columns[TECS_ID_COLUMN].cells, 0)) {
            TECS_TRY(tecs_notify_grown(archetype, group->replaced_count));
            TECS_TRY(tecs_notify_added(
                tecs_rows_of(archetype, 0, archetype->count, NULL), published_at));
        }
    }
    return TECS_OK;
}

tecs_result tecs_loading_restore_entities(tecs_loading *loading)
{
    tecs_store *store = tecs_world_store(loading->world);
    store->publishing = true;
    tecs_result result = tecs_store_clear_rows(store);
    restore_free_slots(loading, &store->index);
    for (uint32_t index = 0; index < loading->groups.count; index++) {
        restore_group(loading->groups.items[index]);
    }
    tecs_keys_adopt(store, &loading->keys);
    tecs_reverse_index_adopt(store, &loading->reverse_index);
    if (store->keeps_observers) {
        store->keeps_observers = false;
        tecs_bus_follow_entities(tecs_world_bus(loading->world));
    }

    store->loading = true;
    uint64_t published_at = ++store->write_counter;
    result = tecs_store_notify_cleared(store, result);
    result = result == TECS_OK ? notify_restored(loading, published_at) : result;
    store->loading = false;
    store->publishing = false;
    return result;
}
