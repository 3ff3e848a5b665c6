#include "ecs/staging/edit.h"

#include "ecs/staging/record.h"
#include "ecs/staging/signature.h"
#include "ecs/staging/view.h"
#include "ecs/storage/dirty.h"

/// The new value is built aside first, because it may be the old one, and building it may fail.
static tecs_result replace_cell(
    tecs_store *store, const tecs_component_type *type, void *cell, tecs_value value)
{
    if (tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        return tecs_edge_set_put(cell, type, value, &store->open->retired_edges);
    }
    void *built = tecs_store_spare(store, type->cell_size);
    if (built == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_value_build(type, built, value));
    tecs_value_destroy(type, cell);
    tecs_copy_bytes(cell, built, type->cell_size);
    return TECS_OK;
}

static bool has_waiting_write(
    const tecs_store *store, tecs_entity entity, const tecs_column *column)
{
    uint32_t flags = tecs_index_entry(&store->index, entity)->flags;
    bool has_writer = column->writer_barrier == store->barrier_count ||
        (store->publishing && column->arriving_writer_barrier == store->barrier_count);
    if ((flags & TECS_ENTRY_AWAITS_WRITER) != 0 && has_writer) {
        return true;
    }
    return (flags & TECS_ENTRY_DEFERRED) != 0 &&
        tecs_deferred_latest(store, entity, column->component.id) != NULL;
}

tecs_result tecs_edit_write_in_place(
    tecs_store *store, tecs_entity entity, tecs_value value, bool *written)
{
    const tecs_component_type *type = tecs_type_with_id(value.component.id);
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_view next = tecs_view_next(store, entry);
    uint32_t next_column = next.shape != NULL ? tecs_first_column(next.shape, type->id) : 0;
    *written = false;
    if (next_column == 0 || tecs_type_has(type, TECS_TRAIT_EDGE) ||
        entry->state == TECS_ENTRY_RESERVED) {
        return TECS_OK;
    }
    void *staged = tecs_view_staged_cell(&next, next_column);
    if (next.published == NULL) {
        *written = !has_waiting_write(store, entity, &next.shape->columns[next_column]);
        return *written ? replace_cell(store, type, staged, value) : TECS_OK;
    }
    uint32_t index = tecs_first_column(next.published, type->id);
    tecs_column *column = &next.published->columns[index];
    if (index == 0 || staged != NULL || has_waiting_write(store, entity, column)) {
        return TECS_OK;
    }
    *written = true;
    return tecs_edit_overwrite(next.published, next.row, value);
}

tecs_result tecs_edit_overwrite(tecs_archetype *archetype, uint32_t row, tecs_value value)
{
    tecs_store *store = archetype->store;
    tecs_column *column = &archetype->columns[tecs_first_column(archetype, value.component.id)];
    TECS_TRY(replace_cell(store, column->type, tecs_column_cell(column, row), value));
    tecs_mark_row(archetype, column, row);
    return TECS_OK;
}

static tecs_result enqueue(
    tecs_store *store, tecs_entity entity, tecs_transition *transition, const void *data)
{
    tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_queue model = {
        .kind = TECS_QUEUE_TRANSITION,
        .source = store->archetypes.items[entry->place],
        .destination = transition->destination,
        .open_chunk = &transition->open_chunk,
        .transition = transition,
    };
    if (tecs_stage_open_chunk(store->open, &model) == NULL) {
        return tecs_last_result();
    }
    tecs_edit_store_queued(
        transition, tecs_edit_enqueue(entry, entity, transition->open_chunk), data);
    return TECS_OK;
}

static bool can_enqueue(const tecs_entry *entry, const tecs_transition *transition)
{
    return entry->state == TECS_ENTRY_PUBLISHED && transition->plain;
}

tecs_result tecs_edit_set(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_write_mode mode)
{
    if (mode == TECS_WRITE_AT_ONCE) {
        bool written = false;
        tecs_result result = tecs_edit_write_in_place(store, entity, value, &written);
        if (written) {
            return result;
        }
    }
    const tecs_component_type *type = tecs_type_with_id(value.component.id);
    tecs_component name = tecs_column_name(type, value.component);
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_view next = tecs_view_next(store, entry);
    uint32_t column = tecs_find_column(next.shape, name);
    void *staged = column != 0 ? tecs_view_staged_cell(&next, column) : NULL;
    if (staged != NULL) {
        return replace_cell(store, type, staged, value);
    }
    tecs_transition *transition = tecs_transition_find(next.shape, name, true);
    if (transition == NULL) {
        return tecs_last_result();
    }
    if (can_enqueue(entry, transition)) {
        return enqueue(store, entity, transition, value.data);
    }
    if (column != 0 && tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        tecs_edge_set *edges = tecs_record_own_edges(store, entity, column);
        return edges != NULL ? replace_cell(store, type, edges, value) : tecs_last_result();
    }
    return tecs_record_apply(store, entity, transition, value);
}

tecs_result tecs_edit_remove(tecs_store *store, tecs_entity entity, tecs_component component)
{
    const tecs_component_type *type = tecs_type_with_id(component.id);
    const tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_view next = tecs_view_next(store, entry);
    if (!tecs_view_has(&next, component)) {
        return TECS_OK;
    }
    bool leaves_other_edges = component.target != 0 && tecs_type_has(type, TECS_TRAIT_EDGE_SET) &&
        tecs_view_edge(&next, type->id, 1) != NULL;
    if (leaves_other_edges) {
        tecs_edge_set *edges =
            tecs_record_own_edges(store, entity, tecs_first_column(next.shape, type->id));
        if (edges == NULL) {
            return tecs_last_result();
        }
        tecs_edge_set_remove(edges, component.target, &store->open->retired_edges);
        return TECS_OK;
    }
    tecs_transition *transition =
        tecs_transition_find(next.shape, tecs_column_name(type, component), false);
    if (transition == NULL) {
        return tecs_last_result();
    }
    if (can_enqueue(entry, transition)) {
        return enqueue(store, entity, transition, NULL);
    }
    return tecs_record_apply(store, entity, transition, (tecs_value){0});
}

/// The row moves before the writer runs, and a callback may set the value on either side.
static void note_writer(const tecs_store *store, tecs_view next, uint32_t component_id)
{
    uint32_t column = next.published != NULL ? tecs_first_column(next.published, component_id) : 0;
    if (column != 0) {
        next.published->columns[column].writer_barrier = store->barrier_count;
    }
    column = tecs_first_column(next.shape, component_id);
    next.shape->columns[column].arriving_writer_barrier = store->barrier_count;
}

tecs_result tecs_edit_await_writer(tecs_store *store, tecs_entity entity, tecs_writer *writer)
{
    tecs_stage *stage = store->open;
    if (!tecs_array_make_room(&stage->writes) || !tecs_array_make_room(&stage->write_targets)) {
        return TECS_ERR_MEMORY;
    }
    tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_view next = tecs_view_next(store, entry);
    if (!tecs_view_has(&next, writer->component)) {
        TECS_TRY(tecs_edit_set(
            store, entity, tecs_value_of(writer->component, NULL), TECS_WRITE_STAGED));
    }
    note_writer(store, tecs_view_next(store, entry), writer->component.id);
    if (stage->writes.count == 0 || stage->writes.items[stage->writes.count - 1].writer != writer) {
        writer->holders++;
        tecs_array_append(
            &stage->writes, (tecs_write_batch){writer, stage->write_targets.count, 0});
    }
    stage->writes.items[stage->writes.count - 1].count++;
    tecs_array_append(&stage->write_targets, entity);
    entry->flags |= TECS_ENTRY_AWAITS_WRITER;
    return TECS_OK;
}

static void destroy_queued_spawn(const tecs_view *spawn)
{
    for (uint32_t column = 1; column < spawn->shape->column_count; column++) {
        if ((spawn->shape->columns[column].traits & TECS_TRAIT_OWNS) != 0) {
            tecs_cell_destroy(
                spawn->shape->columns[column].type, tecs_view_staged_cell(spawn, column));
        }
    }
}

void tecs_edit_cancel(tecs_store *store, tecs_entry *entry)
{
    tecs_view next = tecs_view_next(store, entry);
    if (entry->state == TECS_ENTRY_QUEUED_SPAWN) {
        destroy_queued_spawn(&next);
    }
    if (next.chunk != NULL) {
        tecs_chunk_vacate(next.chunk, next.position);
    }
    if (next.edit != NULL) {
        tecs_staged_values_destroy(&next.edit->values);
        next.edit->entity = 0;
    }
    entry->state = next.published != NULL ? TECS_ENTRY_PUBLISHED : TECS_ENTRY_CANCELLED;
    entry->place = next.published != NULL ? next.published->id : 0;
}
