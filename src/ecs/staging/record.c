#include "ecs/staging/record.h"

#include "ecs/components/value.h"
#include "ecs/staging/view.h"

static void prepend(tecs_staged_value **list, tecs_staged_value *value)
{
    value->next = *list;
    *list = value;
}

static tecs_result add_built_value(
    tecs_stage *stage, const tecs_column *column, tecs_value from, tecs_staged_value **list)
{
    tecs_staged_value *value = tecs_stage_new_value(stage, column, NULL);
    if (value == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_cell_build(column->type, value->cell, from));
    prepend(list, value);
    return TECS_OK;
}

static tecs_result add_joiner_values(
    tecs_stage *stage, const tecs_transition *transition, tecs_staged_value **list)
{
    for (uint32_t index = 0; index < transition->joiner_count; index++) {
        const tecs_joiner *joiner = &transition->joiners[index];
        const tecs_column *column = &transition->destination->columns[joiner->column];
        TECS_TRY(add_built_value(stage, column, joiner->value, list));
    }
    return TECS_OK;
}

/// Lists the values that an entity has in its queue. They stay where they are.
static tecs_result list_queued_values(
    tecs_stage *stage, const tecs_view *queued, tecs_staged_value **list)
{
    for (uint32_t column = 1; column < queued->shape->column_count; column++) {
        void *cell = tecs_view_staged_cell(queued, column);
        if (cell == NULL) {
            continue;
        }
        tecs_staged_value *value =
            tecs_stage_new_value(stage, &queued->shape->columns[column], cell);
        if (value == NULL) {
            return TECS_ERR_MEMORY;
        }
        prepend(list, value);
    }
    const tecs_transition *transition = queued->chunk->queue->transition;
    return transition != NULL ? add_joiner_values(stage, transition, list) : TECS_OK;
}

/// The entity's record, made from its place in a queue if need be. Null on failure.
static tecs_edit *open_record(tecs_store *store, tecs_entity entity)
{
    tecs_entry *entry = tecs_index_entry(&store->index, entity);
    tecs_view next = tecs_view_next(store, entry);
    if (next.edit != NULL) {
        return next.edit;
    }
    tecs_edit model = {.entity = entity, .source = next.published, .destination = next.shape};
    if (next.chunk != NULL && list_queued_values(store->open, &next, &model.values) != TECS_OK) {
        return NULL;
    }
    tecs_edit *edit = tecs_stage_add_edit(store->open, &model, &entry->place);
    if (edit == NULL) {
        return NULL;
    }
    if (next.chunk != NULL) {
        tecs_chunk_vacate(next.chunk, next.position);
    }
    entry->state = next.published != NULL ? TECS_ENTRY_EDITED : TECS_ENTRY_EDITED_SPAWN;
    return edit;
}

/// Retires the values that have no column in the record's destination.
static void retire_lost_values(tecs_stage *stage, tecs_edit *edit)
{
    tecs_staged_value **link = &edit->values;
    while (*link != NULL) {
        tecs_staged_value *value = *link;
        if (tecs_find_column(edit->destination, (tecs_component){value->type->id, value->target}) !=
            0) {
            link = &value->next;
            continue;
        }
        *link = value->next;
        prepend(&stage->retired_values, value);
    }
}

/// A requirement of a queued move gets its value only as the record opens, which may be for the
/// very call that replaces it.
static void retire_replaced_value(
    tecs_stage *stage, tecs_edit *edit, const tecs_staged_value *newer)
{
    for (tecs_staged_value **link = &edit->values; *link != NULL; link = &(*link)->next) {
        tecs_staged_value *value = *link;
        if (value->type == newer->type && value->target == newer->target) {
            *link = value->next;
            prepend(&stage->retired_values, value);
            return;
        }
    }
}

/// A required key or edge is claimed or indexed like one that the caller set.
static tecs_result register_joiners(tecs_store *store, tecs_entity entity,
    const tecs_transition *transition, tecs_key_claim **claim)
{
    for (uint32_t index = 0; index < transition->joiner_count; index++) {
        TECS_TRY(tecs_register_value(store, entity, transition->joiners[index].value, claim));
    }
    return TECS_OK;
}

static tecs_result build_new_values(tecs_stage *stage, const tecs_transition *transition,
    tecs_value value, tecs_staged_value **list)
{
    if (transition->value_size > 0) {
        const tecs_column *column = &transition->destination->columns[transition->value_column];
        TECS_TRY(add_built_value(stage, column, value, list));
    }
    return add_joiner_values(stage, transition, list);
}

tecs_result tecs_record_apply(
    tecs_store *store, tecs_entity entity, const tecs_transition *transition, tecs_value value)
{
    tecs_edit *edit = open_record(store, entity);
    if (edit == NULL) {
        return tecs_last_result();
    }
    tecs_key_claim *claim = NULL;
    tecs_staged_value *added = NULL;
    tecs_result result = register_joiners(store, entity, transition, &claim);
    if (result == TECS_OK) {
        result = build_new_values(store->open, transition, value, &added);
    }
    tecs_keys_settle(store, claim, result == TECS_OK);
    if (result != TECS_OK) {
        tecs_staged_values_destroy(&added);
        return result;
    }
    edit->destination = transition->destination;
    if (!transition->sets || transition->component.target != 0) {
        retire_lost_values(store->open, edit);
    }
    while (added != NULL) {
        tecs_staged_value *next = added->next;
        retire_replaced_value(store->open, edit, added);
        prepend(&edit->values, added);
        added = next;
    }
    return TECS_OK;
}

tecs_edge_set *tecs_record_own_edges(tecs_store *store, tecs_entity entity, uint32_t column)
{
    tecs_view next = tecs_view_next(store, tecs_index_entry(&store->index, entity));
    tecs_edge_set *staged = tecs_view_staged_cell(&next, column);
    if (staged != NULL) {
        return staged;
    }
    tecs_edit *edit = open_record(store, entity);
    if (edit == NULL) {
        return NULL;
    }
    tecs_staged_value *value =
        tecs_stage_new_value(store->open, &next.shape->columns[column], NULL);
    if (value == NULL ||
        tecs_edge_set_share(value->cell, tecs_view_cell(&next, column)) != TECS_OK) {
        return NULL;
    }
    prepend(&edit->values, value);
    return value->cell;
}
