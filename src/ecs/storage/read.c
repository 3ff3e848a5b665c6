// Reading entities by id.
#include "ecs/components/value.h"
#include "ecs/staging/view.h"
#include "ecs/storage/dirty.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/relationship.h"

/// How many entries `tecs_get_many` has on their way at once.
enum {
    READ_AHEAD = 32
};

static TECS_NOINLINE void *get_from_view(
    const tecs_store *store, const tecs_entry *entry, tecs_component component)
{
    if (entry->state == TECS_ENTRY_PUBLISHED &&
        tecs_first_column(store->archetypes.items[entry->place], component.id) == 0) {
        return NULL;
    }
    tecs_view view = tecs_view_now(store, entry);
    return tecs_view_get(&view, component);
}

/// The way to the value for a published entity with nothing staged, if there is a short one.
static TECS_ALWAYS_INLINE const tecs_shortcut *find_shortcut(
    const tecs_store *store, const tecs_entry *entry, tecs_component component)
{
    if (TECS_UNLIKELY(
            entry->word >= tecs_state_bits(TECS_ENTRY_QUEUED_MOVE) || component.target != 0)) {
        return NULL;
    }
    return tecs_find_shortcut(store->archetypes.items[entry->place], component.id);
}

static TECS_ALWAYS_INLINE const void *get_value(
    const tecs_store *store, tecs_entity entity, tecs_component component)
{
    const tecs_entry *entry = tecs_index_match(&store->index, entity);
    if (entry == NULL) {
        return NULL;
    }
    const tecs_shortcut *shortcut = find_shortcut(store, entry, component);
    if (shortcut == NULL) {
        return get_from_view(store, entry, component);
    }
    return shortcut->data + (size_t)(entry->word & TECS_ROW_MASK) * shortcut->size;
}

const void *tecs_get(const tecs_world *world, tecs_entity entity, tecs_component component)
{
    return world != NULL ? get_value(tecs_world_store(world), entity, component) : NULL;
}

static inline void prefetch_entry(const tecs_entity_index *index, tecs_entity entity)
{
    TECS_PREFETCH(&index->entries[TECS_MIN(tecs_entity_slot(entity), index->slot_count)]);
}

void tecs_get_many(const tecs_world *world, const tecs_entity *entities, uint32_t count,
    tecs_component component, const void **values)
{
    const tecs_store *store = tecs_world_store(world);
    if (entities == NULL || values == NULL) {
        return;
    }
    if (store == NULL) {
        memset((void *)values, 0, count * sizeof *values);
        return;
    }
    const tecs_entity_index *index = &store->index;
    for (uint32_t position = 0; position < TECS_MIN(count, (uint32_t)READ_AHEAD); position++) {
        prefetch_entry(index, entities[position]);
    }
    for (uint32_t position = 0; position < count; position++) {
        if (position + READ_AHEAD < count) {
            prefetch_entry(index, entities[position + READ_AHEAD]);
        }
        values[position] = get_value(store, entities[position], component);
        TECS_PREFETCH(values[position]);
    }
}

static tecs_entry *find_entry(const tecs_world *world, tecs_entity entity)
{
    return world != NULL ? tecs_index_find(&tecs_world_store(world)->index, entity) : NULL;
}

bool tecs_has(const tecs_world *world, tecs_entity entity, tecs_component component)
{
    const tecs_store *store = tecs_world_store(world);
    const tecs_entry *entry = find_entry(world, entity);
    if (entry == NULL) {
        return false;
    }
    if (entry->state == TECS_ENTRY_PUBLISHED && component.target == 0) {
        return tecs_first_column(store->archetypes.items[entry->place], component.id) != 0;
    }
    tecs_view view = tecs_view_now(store, entry);
    return tecs_view_has(&view, component);
}

void tecs_mark_dirty(tecs_world *world, tecs_entity entity, tecs_component component)
{
    uint32_t row = 0;
    tecs_archetype *archetype = tecs_locate(world, entity, &row);
    if (archetype != NULL && (component.target == 0 || tecs_has(world, entity, component))) {
        tecs_archetype_mark_rows(archetype, component, row, 1);
    }
}

void *tecs_get_mut(tecs_world *world, tecs_entity entity, tecs_component component)
{
    tecs_store *store = tecs_world_store(world);
    const tecs_entry *entry = find_entry(world, entity);
    if (entry == NULL) {
        return NULL;
    }
    const tecs_shortcut *shortcut = find_shortcut(store, entry, component);
    if (shortcut == NULL || store->in_parallel) {
        tecs_mark_dirty(world, entity, component);
        return get_from_view(store, entry, component);
    }
    uint32_t row = entry->row;
    tecs_archetype *archetype = store->archetypes.items[entry->place];
    tecs_mark_row(archetype, &archetype->columns[shortcut->column], row);
    return shortcut->data + (size_t)row * shortcut->size;
}

const void *tecs_edge(
    const tecs_world *world, tecs_entity entity, tecs_component relationship, uint32_t index)
{
    const tecs_entry *entry = find_entry(world, entity);
    if (entry == NULL) {
        return NULL;
    }
    tecs_view view = tecs_view_now(tecs_world_store(world), entry);
    return tecs_view_edge(&view, relationship.id, index);
}

bool tecs_is_alive(const tecs_world *world, tecs_entity entity)
{
    const tecs_entry *entry = find_entry(world, entity);
    return entry != NULL && tecs_entry_has_row(entry);
}

bool tecs_is_despawning(const tecs_world *world, tecs_entity entity)
{
    const tecs_entry *entry = find_entry(world, entity);
    if (entry == NULL) {
        return false;
    }
    return (entry->flags & TECS_ENTRY_DESPAWNING) != 0 ||
        (tecs_entry_has_row(entry) &&
            tecs_entry_archetype(tecs_world_store(world), entry)->despawning);
}

tecs_archetype *tecs_locate(const tecs_world *world, tecs_entity entity, uint32_t *row)
{
    const tecs_entry *entry = find_entry(world, entity);
    if (entry == NULL || !tecs_entry_has_row(entry)) {
        return NULL;
    }
    if (row != NULL) {
        *row = entry->row;
    }
    return tecs_entry_archetype(tecs_world_store(world), entry);
}

uint32_t tecs_spawn_order(const tecs_world *world, tecs_entity entity)
{
    if (find_entry(world, entity) == NULL) {
        return 0;
    }
    return tecs_world_store(world)->index.spawn_orders[tecs_entity_slot(entity)];
}

void tecs_entity_list_free(tecs_entity_list *list)
{
    if (list != NULL) {
        tecs_array_free(list);
    }
}
