// The public view of archetypes and their columns.
#include "ecs/components/value.h"
#include "ecs/hooks.h"
#include "ecs/storage/dirty.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/relationship.h"

uint32_t tecs_world_archetype_count(const tecs_world *world)
{
    return world != NULL ? tecs_world_store(world)->announced.count : 0;
}

tecs_archetype *tecs_world_archetype_at(const tecs_world *world, uint32_t index)
{
    if (index >= tecs_world_archetype_count(world)) {
        return NULL;
    }
    return tecs_world_store(world)->announced.items[index];
}

tecs_archetype *tecs_world_find_archetype(const tecs_world *world, uint32_t id)
{
    const tecs_store *store = tecs_world_store(world);
    if (store == NULL || id >= store->archetypes.count) {
        return NULL;
    }
    tecs_archetype *archetype = store->archetypes.items[id];
    return archetype != NULL && archetype->announced ? archetype : NULL;
}

const void *tecs_archetype_entities_address(const tecs_archetype *archetype)
{
    return (const void *)&archetype->columns[TECS_ID_COLUMN].data;
}

const uint32_t *tecs_archetype_count_address(const tecs_archetype *archetype)
{
    return &archetype->count;
}

uint32_t tecs_archetype_id(const tecs_archetype *archetype)
{
    return archetype != NULL ? archetype->id : 0;
}

uint32_t tecs_archetype_count(const tecs_archetype *archetype)
{
    return archetype != NULL ? archetype->count : 0;
}

const tecs_entity *tecs_archetype_entities(const tecs_archetype *archetype)
{
    return archetype != NULL ? tecs_archetype_ids(archetype) : NULL;
}

uint32_t tecs_archetype_component_count(const tecs_archetype *archetype)
{
    return archetype != NULL ? archetype->column_count - 1 : 0;
}

tecs_component tecs_archetype_component(const tecs_archetype *archetype, uint32_t index)
{
    if (index >= tecs_archetype_component_count(archetype)) {
        return tecs_component_from_id(0);
    }
    return archetype->columns[index + 1].component;
}

/// The column that `component` names as a whole. One edge of a sparse relationship names none.
static inline tecs_column *find_whole_column(
    const tecs_archetype *archetype, tecs_component component)
{
    if (archetype == NULL) {
        return NULL;
    }
    const tecs_shortcut *shortcut = tecs_find_shortcut(archetype, component.id);
    if (shortcut != NULL && component.target == 0) {
        return (tecs_column *)&archetype->columns[shortcut->column];
    }
    uint32_t index = tecs_find_column(archetype, component);
    const tecs_column *column = &archetype->columns[index];
    bool is_whole = component.target == 0 || (column->traits & TECS_TRAIT_DENSE) != 0;
    return index != 0 && is_whole ? (tecs_column *)column : NULL;
}

static inline void *values_from(const tecs_column *column, uint32_t row)
{
    if (column == NULL || column->data == NULL || (column->traits & TECS_TRAIT_EDGE_SET) != 0) {
        return NULL;
    }
    return column->data + (size_t)row * column->size;
}

bool tecs_archetype_has(const tecs_archetype *archetype, tecs_component component)
{
    return find_whole_column(archetype, component) != NULL;
}

const void *tecs_archetype_read(const tecs_archetype *archetype, tecs_component component)
{
    return values_from(find_whole_column(archetype, component), 0);
}

void *tecs_archetype_write(tecs_archetype *archetype, tecs_component component)
{
    tecs_column *column = find_whole_column(archetype, component);
    if (column != NULL) {
        tecs_mark_range(archetype, column, 0, archetype->count);
    }
    return values_from(column, 0);
}

const void *tecs_rows_read(const tecs_rows *rows, tecs_component component)
{
    if (rows == NULL) {
        return NULL;
    }
    return values_from(find_whole_column(rows->archetype, component), rows->first);
}

void *tecs_rows_write(tecs_rows *rows, tecs_component component)
{
    tecs_column *column = rows != NULL ? find_whole_column(rows->archetype, component) : NULL;
    if (column == NULL) {
        return NULL;
    }
    tecs_archetype *archetype = rows->archetype;
    if (rows->count == archetype->count && !archetype->store->in_parallel) {
        tecs_mark_whole_column(archetype, column);
    } else {
        tecs_archetype_mark_rows(archetype, component, rows->first, rows->count);
    }
    return values_from(column, rows->first);
}

const void *tecs_archetype_edge(
    const tecs_archetype *archetype, uint32_t row, tecs_component relationship, uint32_t index)
{
    const tecs_column *column = find_whole_column(archetype, tecs_targeting(relationship, 0));
    if (column == NULL || (column->traits & TECS_TRAIT_EDGE) == 0 || row >= archetype->count) {
        return NULL;
    }
    if ((column->traits & TECS_TRAIT_DENSE) == 0) {
        return tecs_cell_edge(column->type, tecs_column_cell(column, row), index);
    }
    const tecs_column *end = archetype->columns + archetype->column_count;
    if (index >= end - column || column[index].component.id != relationship.id) {
        return NULL;
    }
    return tecs_column_cell(&column[index], row);
}

tecs_result tecs_archetype_observe(
    tecs_archetype *archetype, const tecs_archetype_observer *observer)
{
    if (archetype == NULL || observer == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "observing needs an archetype and an observer");
    }
    TECS_TRY(tecs_store_check_open(archetype->store, "observe an archetype"));
    if (!tecs_array_push(&archetype->observers, *observer)) {
        return TECS_ERR_MEMORY;
    }
    if (observer->on_added != NULL || observer->on_removed != NULL) {
        archetype->listener_count++;
        archetype->store->listener_count++;
    }
    return TECS_OK;
}
