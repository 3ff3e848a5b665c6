#include "ecs/staging/view.h"

#include "ecs/components/value.h"
#include "ecs/hooks.h"
#include "ecs/staging/shape.h"
#include "ecs/staging/spawn.h"
#include "ecs/staging/transition.h"
#include "ecs/staging/wholesale.h"

tecs_view tecs_view_next(const tecs_store *store, const tecs_entry *entry)
{
    tecs_view view = {.row = entry->row};
    switch ((tecs_entry_state)entry->state) {
    case TECS_ENTRY_PUBLISHED:
        view.published = store->archetypes.items[entry->place];
        view.shape = view.published;
        break;
    case TECS_ENTRY_QUEUED_MOVE:
    case TECS_ENTRY_QUEUED_SPAWN:
    case TECS_ENTRY_RESERVED:
        view.chunk = tecs_entry_chunk(store, entry);
        view.position = tecs_place_position(entry->place);
        view.published = view.chunk->queue->source;
        view.shape = view.chunk->queue->destination;
        break;
    case TECS_ENTRY_EDITED:
    case TECS_ENTRY_EDITED_SPAWN:
        view.edit = tecs_entry_edit(store, entry);
        view.published = view.edit->source;
        view.shape = view.edit->destination;
        break;
    case TECS_ENTRY_CANCELLED:
    case TECS_ENTRY_FREE:
        break;
    }
    return view;
}

tecs_view tecs_view_now(const tecs_store *store, const tecs_entry *entry)
{
    if (tecs_entry_has_row(entry)) {
        tecs_archetype *archetype = tecs_entry_archetype(store, entry);
        return (tecs_view){.shape = archetype, .published = archetype, .row = entry->row};
    }
    return entry->state == TECS_ENTRY_RESERVED ? (tecs_view){0} : tecs_view_next(store, entry);
}

static void *find_queued_cell(const tecs_view *view, uint32_t column)
{
    const tecs_queue *queue = view->chunk->queue;
    size_t offset = (size_t)view->position * view->shape->columns[column].size;
    if (queue->kind == TECS_QUEUE_SPAWNS) {
        return view->chunk->columns[column] + offset;
    }
    if (queue->kind == TECS_QUEUE_TRANSITION && queue->transition->value_column == column) {
        return view->chunk->columns[1] + offset;
    }
    return NULL;
}

void *tecs_view_staged_cell(const tecs_view *view, uint32_t column)
{
    const tecs_column *wanted = &view->shape->columns[column];
    if (wanted->size == 0) {
        return NULL;
    }
    if (view->chunk != NULL) {
        return find_queued_cell(view, column);
    }
    const tecs_staged_value *value = view->edit != NULL ? view->edit->values : NULL;
    while (value != NULL &&
        (value->type != wanted->type || value->target != wanted->component.target)) {
        value = value->next;
    }
    return value != NULL ? value->cell : NULL;
}

void *tecs_view_cell(const tecs_view *view, uint32_t column)
{
    void *cell = tecs_view_staged_cell(view, column);
    if (cell != NULL || view->published == NULL) {
        return cell;
    }
    uint32_t published = tecs_find_column(view->published, view->shape->columns[column].component);
    return published != 0 ? tecs_column_cell(&view->published->columns[published], view->row)
                          : NULL;
}

void *tecs_view_get(const tecs_view *view, tecs_component component)
{
    uint32_t column = view->shape != NULL ? tecs_find_column(view->shape, component) : 0;
    void *cell = column != 0 ? tecs_view_cell(view, column) : NULL;
    if (cell == NULL || (view->shape->columns[column].traits & TECS_TRAIT_DENSE) != 0) {
        return cell;
    }
    return tecs_cell_select(view->shape->columns[column].type, cell, component.target);
}

/// A batch has no cells yet, only the values that its rows will be built from.
static bool batch_has_edge(const tecs_queue *batch, tecs_component edge)
{
    for (uint32_t index = 0; index < batch->shape->source_count; index++) {
        tecs_value value = tecs_source_value(&batch->shape->sources[index], batch->values);
        if (tecs_same_component(value.component, edge)) {
            return true;
        }
    }
    return false;
}

bool tecs_view_has(const tecs_view *view, tecs_component component)
{
    if (view->shape == NULL || component.target == 0) {
        return view->shape != NULL && tecs_first_column(view->shape, component.id) != 0;
    }
    if (view->chunk != NULL && view->chunk->queue->kind == TECS_QUEUE_BATCH) {
        return batch_has_edge(view->chunk->queue, component);
    }
    return tecs_view_get(view, component) != NULL;
}

void *tecs_view_edge(const tecs_view *view, uint32_t relationship, uint32_t index)
{
    uint32_t first = view->shape != NULL ? tecs_first_column(view->shape, relationship) : 0;
    if (first == 0 || (view->shape->columns[first].traits & TECS_TRAIT_EDGE) == 0) {
        return NULL;
    }
    const tecs_column *column = &view->shape->columns[first];
    if ((column->traits & TECS_TRAIT_DENSE) == 0) {
        return tecs_cell_edge(column->type, tecs_view_cell(view, first), index);
    }
    if (index >= view->shape->column_count - first || column[index].component.id != relationship) {
        return NULL;
    }
    return tecs_view_cell(view, first + index);
}

static bool will_hold(const tecs_store *store, tecs_entity entity, tecs_component component)
{
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    if (entry->state == TECS_ENTRY_FREE || (entry->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return false;
    }
    const tecs_command *command = tecs_deferred_latest(store, entity, component.id);
    if (command != NULL) {
        return command->kind != TECS_COMMAND_REMOVE;
    }
    tecs_view view = tecs_view_next(store, entry);
    return tecs_view_has(&view, component);
}

tecs_result tecs_collect_holders(
    tecs_world *world, tecs_component component, tecs_entity_list *list)
{
    tecs_store *store = tecs_world_store(world);
    tecs_wholesale_itemise(store);
    TECS_TRY(tecs_batches_take_ids(store));
    list->count = 0;
    for (uint32_t slot = 1; slot < store->index.slot_count; slot++) {
        tecs_entity entity = tecs_make_entity(slot, store->index.entries[slot].generation);
        if (will_hold(store, entity, component) && !tecs_array_push(list, entity)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}
