#include "ecs/storage/archetype.h"

#include "ecs/blocks.h"
#include "ecs/components/value.h"
#include "ecs/storage/store.h"
#include "tecs/ecs/dirty.h"

enum {
    SMALLEST_CAPACITY = 8
};

uint32_t tecs_find_targeted_column(const tecs_archetype *archetype, tecs_component component)
{
    uint32_t column = tecs_first_column(archetype, component.id);
    if (column == 0 || (archetype->columns[column].traits & TECS_TRAIT_EDGE) == 0) {
        return 0;
    }
    if ((archetype->columns[column].traits & TECS_TRAIT_DENSE) == 0) {
        return column;
    }
    for (; column < archetype->column_count; column++) {
        tecs_component held = archetype->columns[column].component;
        if (held.id != component.id || held.target >= component.target) {
            return tecs_same_component(held, component) ? column : 0;
        }
    }
    return 0;
}

static uint64_t hash_signature(const tecs_component *components, uint32_t count)
{
    uint64_t hash = count;
    for (uint32_t index = 0; index < count; index++) {
        hash = tecs_hash_mix(tecs_hash_mix(hash, components[index].id), components[index].target);
    }
    return hash;
}

static bool has_signature(
    const tecs_archetype *archetype, const tecs_component *components, uint32_t count)
{
    bool same = archetype->column_count == count + 1;
    for (uint32_t index = 0; same && index < count; index++) {
        same = tecs_same_component(archetype->columns[index + 1].component, components[index]);
    }
    return same;
}

static void describe_columns(
    tecs_archetype *archetype, const tecs_component *components, uint32_t count)
{
    archetype->columns[TECS_ID_COLUMN].size = sizeof(tecs_entity);
    for (uint32_t column = count; column > 0; column--) {
        const tecs_component_type *type = tecs_type_with_id(components[column - 1].id);
        archetype->columns[column] = (tecs_column){
            .size = type->cell_size,
            .traits = type->traits,
            .type = type,
            .component = components[column - 1],
        };
        archetype->column_of[type->id] = (uint16_t)column;
        archetype->traits |= type->traits;
    }
}

void tecs_archetype_update_shortcuts(tecs_archetype *archetype)
{
    for (uint32_t slot = 0; slot < TECS_SHORTCUTS; slot++) {
        archetype->shortcuts[slot] = (tecs_shortcut){.component_id = (uint16_t)(slot + 1)};
    }
    // Backwards, so that a dense relationship ends up with its lowest target.
    for (uint32_t index = archetype->column_count - 1; index > 0; index--) {
        const tecs_column *column = &archetype->columns[index];
        uint32_t id = column->component.id;
        if (column->data != NULL && (column->traits & TECS_TRAIT_EDGE_SET) == 0) {
            archetype->shortcuts[id % TECS_SHORTCUTS] =
                (tecs_shortcut){column->data, column->size, (uint16_t)id, (uint16_t)index};
        }
    }
}

static tecs_archetype *allocate_archetype(
    tecs_store *store, const tecs_component *components, uint32_t count)
{
    // One block, because a loop reads the header, the lookup table and a column in turn.
    uint32_t column_of_count = count > 0 ? components[count - 1].id + 1 : 0;
    size_t size = sizeof(tecs_archetype) + (count + 1) * sizeof(tecs_column);
    tecs_archetype *archetype = tecs_allocate_zeroed(1, size + column_of_count * sizeof(uint16_t));
    if (archetype == NULL) {
        return NULL;
    }
    archetype->store = store;
    archetype->column_count = count + 1;
    archetype->column_of = (uint16_t *)((char *)archetype + size);
    archetype->column_of_count = column_of_count;
    describe_columns(archetype, components, count);
    tecs_archetype_update_shortcuts(archetype);
    return archetype;
}

static tecs_result prepare_for_archetype(
    tecs_store *store, const tecs_component *components, uint32_t count)
{
    if (count >= TECS_MAX_COLUMNS) {
        return tecs_fail(TECS_ERR_LIMIT,
            "an entity can have %u components and dense edges; use a sparse relationship",
            TECS_MAX_COLUMNS - 1);
    }
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(tecs_store_use_type(store, tecs_type_with_id(components[index].id)));
    }
    bool has_room = tecs_array_make_room(&store->archetypes) &&
        tecs_map_reserve(&store->archetypes_by_hash, store->archetypes_by_hash.count + 1);
    return has_room ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_archetype *tecs_archetype_intern(
    tecs_store *store, const tecs_component *components, uint32_t count)
{
    uint64_t hash = hash_signature(components, count);
    tecs_archetype *first = tecs_map_get(&store->archetypes_by_hash, hash);
    for (tecs_archetype *known = first; known != NULL; known = known->next_with_hash) {
        if (has_signature(known, components, count)) {
            return known;
        }
    }
    if (prepare_for_archetype(store, components, count) != TECS_OK) {
        return NULL;
    }
    tecs_archetype *archetype = allocate_archetype(store, components, count);
    if (archetype == NULL) {
        return NULL;
    }
    archetype->id = store->archetypes.count;
    archetype->signature_hash = hash;
    archetype->next_with_hash = first;
    tecs_array_append(&store->archetypes, archetype);
    (void)tecs_map_set(&store->archetypes_by_hash, hash, archetype);
    return archetype;
}

uint32_t tecs_capacity_for(uint32_t count)
{
    uint32_t capacity = count > 0 ? SMALLEST_CAPACITY : 0;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

/// The memory of an archetype at one capacity: a buffer for each column, then their write counters.
static size_t buffer_size(const tecs_archetype *archetype, uint32_t buffer, uint32_t capacity)
{
    if (buffer < archetype->column_count) {
        return (size_t)archetype->columns[buffer].size * capacity;
    }
    return (size_t)tecs_blocks_for(capacity) * archetype->column_count * sizeof(uint64_t);
}

/// Each component has a pool, shared with few others, so that its small columns lie end to end
/// and a loop over many archetypes reads memory in order.
static tecs_pool *buffer_pool(const tecs_archetype *archetype, uint32_t buffer)
{
    if (buffer == archetype->column_count) {
        return &archetype->store->pool;
    }
    return &archetype->store
                ->column_pools[archetype->columns[buffer].component.id % TECS_COLUMN_POOLS];
}

static tecs_result take_buffers(tecs_archetype *archetype, uint32_t capacity, void **buffers)
{
    for (uint32_t taken = 0; taken <= archetype->column_count; taken++) {
        size_t size = buffer_size(archetype, taken, capacity);
        buffers[taken] = size > 0 ? tecs_pool_take(buffer_pool(archetype, taken), size) : NULL;
        if (size == 0 || buffers[taken] != NULL) {
            continue;
        }
        for (uint32_t buffer = 0; buffer < taken; buffer++) {
            tecs_pool_give_back(buffer_pool(archetype, buffer), buffers[buffer],
                buffer_size(archetype, buffer, capacity));
        }
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

static void give_back_buffers(tecs_archetype *archetype)
{
    for (uint32_t buffer = 0; buffer <= archetype->column_count; buffer++) {
        void *memory = buffer < archetype->column_count ? (void *)archetype->columns[buffer].data
                                                        : archetype->columns[0].block_writes;
        tecs_pool_give_back(buffer_pool(archetype, buffer), memory,
            buffer_size(archetype, buffer, archetype->capacity));
    }
}

static void copy_into_buffers(const tecs_archetype *archetype, uint32_t capacity, void **buffers)
{
    uint64_t *block_writes = buffers[archetype->column_count];
    if (block_writes == NULL) {
        return;
    }
    memset(block_writes, 0, buffer_size(archetype, archetype->column_count, capacity));
    for (uint32_t index = 0; index < archetype->column_count && archetype->count > 0; index++) {
        const tecs_column *column = &archetype->columns[index];
        if (buffers[index] != NULL) {
            memcpy(buffers[index], column->data, (size_t)column->size * archetype->count);
        }
        memcpy(block_writes + (size_t)index * tecs_blocks_for(capacity), column->block_writes,
            tecs_blocks_for(archetype->count) * sizeof *block_writes);
    }
}

tecs_result tecs_archetype_resize(tecs_archetype *archetype, uint32_t capacity)
{
    void **buffers =
        tecs_store_spare(archetype->store, (archetype->column_count + 1) * sizeof(void *));
    if (buffers == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(take_buffers(archetype, capacity, buffers));
    copy_into_buffers(archetype, capacity, buffers);
    give_back_buffers(archetype);

    uint64_t *block_writes = buffers[archetype->column_count];
    for (uint32_t index = 0; index < archetype->column_count; index++) {
        archetype->columns[index].data = buffers[index];
        archetype->columns[index].block_writes =
            block_writes != NULL ? block_writes + (size_t)index * tecs_blocks_for(capacity) : NULL;
    }
    tecs_archetype_update_shortcuts(archetype);
    archetype->capacity = capacity;
    archetype->store->epoch++;
    return TECS_OK;
}

tecs_result tecs_archetype_reserve(tecs_archetype *archetype, uint32_t count)
{
    if (count <= archetype->capacity) {
        return TECS_OK;
    }
    return tecs_archetype_resize(archetype, tecs_capacity_for(count));
}

void tecs_column_destroy_values(const tecs_column *column, uint32_t first, uint32_t count)
{
    if ((column->traits & TECS_TRAIT_OWNS) == 0) {
        return;
    }
    for (uint32_t row = first; row < first + count; row++) {
        tecs_cell_destroy(column->type, tecs_column_cell(column, row));
    }
}

void tecs_archetype_destroy_values(const tecs_archetype *archetype)
{
    for (uint32_t column = 1; column < archetype->column_count; column++) {
        tecs_column_destroy_values(&archetype->columns[column], 0, archetype->count);
    }
}

static void forget_signature(const tecs_archetype *archetype)
{
    tecs_map *by_hash = &archetype->store->archetypes_by_hash;
    tecs_archetype *known = tecs_map_get(by_hash, archetype->signature_hash);
    if (known != archetype) {
        while (known->next_with_hash != archetype) {
            known = known->next_with_hash;
        }
        known->next_with_hash = archetype->next_with_hash;
    } else if (archetype->next_with_hash != NULL) {
        (void)tecs_map_set(by_hash, archetype->signature_hash, archetype->next_with_hash);
    } else {
        tecs_map_remove(by_hash, archetype->signature_hash);
    }
}

void tecs_archetype_delete(tecs_archetype *archetype)
{
    archetype->store->archetypes.items[archetype->id] = NULL;
    forget_signature(archetype);
    tecs_archetype_destroy_values(archetype);
    give_back_buffers(archetype);
    for (uint32_t index = 0; index < archetype->observers.count; index++) {
        const tecs_archetype_observer *observer = &archetype->observers.items[index];
        archetype->store->listener_count -=
            observer->on_added != NULL || observer->on_removed != NULL;
        if (observer->release != NULL) {
            observer->release(observer->user);
        }
    }
    tecs_array_free(&archetype->observers);
    tecs_array_free(&archetype->matches);
    tecs_free(archetype);
}
