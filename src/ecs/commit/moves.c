// Publishing moves: each queue goes from its source to its destination a column at a time.
#include "ecs/commit/notify.h"
#include "ecs/commit/wave.h"
#include "ecs/components/value.h"
#include "ecs/staging/transition.h"
#include "ecs/storage/dirty.h"

typedef struct move {
    tecs_queue *queue;
    tecs_archetype *source;
    tecs_archetype *destination;
    /// Rows keep their numbers, because they stay in their archetype or all go to an empty one.
    /// Otherwise they arrive in queue order from `first_row`.
    bool keeps_rows;
    uint32_t first_row;
    uint32_t *rows; ///< In the source, in queue order.
    uint32_t *spare;
} move;

static uint32_t arrival_row(const move *work, uint32_t index)
{
    return work->keeps_rows ? work->rows[index] : work->first_row + index;
}

void tecs_edit_store_values(tecs_edit *edit, uint32_t row)
{
    tecs_archetype *archetype = edit->destination;
    for (const tecs_staged_value *value = edit->values; value != NULL; value = value->next) {
        tecs_component name = {value->type->id, value->target};
        tecs_column *column = &archetype->columns[tecs_find_column(archetype, name)];
        void *cell = tecs_column_cell(column, row);
        if ((column->traits & TECS_TRAIT_OWNS) != 0 && edit->source != NULL &&
            tecs_find_column(edit->source, name) != 0) {
            tecs_cell_destroy(value->type, cell);
        }
        tecs_copy_bytes(cell, value->cell, column->size);
        if (edit->source == archetype) {
            tecs_mark_row(archetype, column, row);
        }
    }
    edit->values = NULL;
    edit->entity = 0;
}

/// With equal capacities, a whole archetype can move by trading buffers.
static tecs_result reserve_destination(const move *work)
{
    tecs_archetype *destination = work->destination;
    if (work->keeps_rows && destination->capacity < work->source->count) {
        return tecs_archetype_resize(destination, work->source->capacity);
    }
    return work->keeps_rows
        ? TECS_OK
        : tecs_archetype_reserve(destination, destination->count + work->queue->count);
}

/// Notes the source rows of a chunk's entities from `rows[taken]` on, and points their entries at
/// their new rows. Returns the new total.
static uint32_t take_chunk(const move *work, const tecs_chunk *chunk, uint32_t taken)
{
    // On copies, what the loop reads can stay in registers.
    const tecs_entity_index index = work->source->store->index;
    const move local = *work;
    const tecs_entity *ids = tecs_chunk_ids(chunk);
    uint32_t count = chunk->count;
    uint32_t place = local.destination->id;
    for (size_t position = 0; position < count; position++) {
        tecs_index_prefetch(&index, ids, position, count);
        if (TECS_LIKELY(ids[position] != 0)) {
            tecs_entry *entry = tecs_index_entry(&index, ids[position]);
            uint32_t row = entry->word & TECS_ROW_MASK;
            tecs_entry_settle(entry, place, local.keeps_rows ? row : local.first_row + taken);
            local.rows[taken++] = row;
        }
    }
    return taken;
}

static void carry_column(const move *work, tecs_column *from, tecs_column *to)
{
    uint32_t count = work->queue->count;
    if (!work->keeps_rows) {
        tecs_cells_gather(
            tecs_column_cell(to, work->first_row), from->data, work->rows, count, from->size);
    } else if (work->source->capacity == work->destination->capacity) {
        char *spare = to->data;
        to->data = from->data;
        from->data = spare;
    } else if (from->size > 0) {
        memcpy(to->data, from->data, (size_t)count * from->size);
    }
}

static void carry_columns(const move *work)
{
    for (uint32_t index = 0; index < work->source->column_count; index++) {
        tecs_column *from = &work->source->columns[index];
        uint32_t to = tecs_find_column(work->destination, from->component);
        if (to != 0 || index == TECS_ID_COLUMN) {
            carry_column(work, from, &work->destination->columns[to]);
        } else {
            tecs_column_destroy_rows(from, work->rows, work->queue->count);
        }
    }
    if (work->keeps_rows) {
        tecs_archetype_update_shortcuts(work->source);
        tecs_archetype_update_shortcuts(work->destination);
    }
}

/// Stores a chunk's values, for the queue's entities from `index` on. Returns the next index.
static uint32_t store_chunk_values(
    const move *work, const tecs_chunk *chunk, const tecs_column *column, uint32_t index)
{
    const char *values = chunk->columns[1];
    if (work->queue->departed == 0) {
        if (work->keeps_rows) {
            tecs_cells_scatter(
                column->data, work->rows + index, values, chunk->count, column->size);
        } else {
            memcpy(tecs_column_cell(column, work->first_row + index), values,
                (size_t)chunk->count * column->size);
        }
        return index + chunk->count;
    }
    for (uint32_t position = 0; position < chunk->count; position++) {
        if (tecs_chunk_ids(chunk)[position] != 0) {
            tecs_copy_bytes(tecs_column_cell(column, arrival_row(work, index++)),
                values + (size_t)position * column->size, column->size);
        }
    }
    return index;
}

static void store_transition_values(const move *work)
{
    const tecs_transition *transition = work->queue->transition;
    tecs_column *column = &work->destination->columns[transition->value_column];
    uint32_t stored = 0;
    for (const tecs_chunk *chunk = work->queue->first; chunk != NULL && transition->value_size > 0;
         chunk = chunk->next) {
        stored = store_chunk_values(work, chunk, column, stored);
    }
    for (uint32_t index = 0; work->source == work->destination && index < work->queue->count;
         index++) {
        tecs_mark_row(work->destination, column, work->rows[index]);
    }
    for (uint32_t index = 0; index < transition->joiner_count; index++) {
        const tecs_joiner *joiner = &transition->joiners[index];
        const tecs_column *joined = &work->destination->columns[joiner->column];
        tecs_cells_fill(tecs_column_cell(joined, work->first_row), tecs_joiner_bytes(joiner),
            work->queue->count, joined->size);
    }
}

static void store_values(const move *work)
{
    if (work->queue->kind == TECS_QUEUE_TRANSITION) {
        store_transition_values(work);
        return;
    }
    for (uint32_t index = 0; index < work->queue->count; index++) {
        tecs_edit_store_values(work->queue->edits[index], arrival_row(work, index));
    }
}

static tecs_result publish_queue(tecs_store *store, tecs_queue *queue, uint32_t *scratch)
{
    bool stays = queue->source == queue->destination;
    move work = {
        .queue = queue,
        .source = queue->source,
        .destination = queue->destination,
        .keeps_rows =
            stays || (queue->count == queue->source->count && queue->destination->count == 0),
        .first_row = queue->destination->count,
        .rows = scratch,
        .spare = scratch + queue->count,
    };
    TECS_TRY(reserve_destination(&work));
    uint32_t taken = 0;
    for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        taken = take_chunk(&work, chunk, taken);
    }
    if (stays) {
        store_values(&work);
        queue->published_at = ++store->write_counter;
        return TECS_OK;
    }
    carry_columns(&work);
    store_values(&work);
    tecs_row_moves moves = tecs_rows_remove(work.source, work.rows, queue->count, work.spare);
    tecs_rows_append(work.destination, queue->count);
    queue->published_at = store->write_counter;
    TECS_TRY(tecs_notify_shrunk(work.source, moves));
    return tecs_notify_grown(work.destination, work.first_row);
}

/// Runs membership callbacks for the queue's entities, on the side of the move where they are now.
static tecs_result notify_queue(tecs_store *store, const tecs_queue *queue, bool arrived)
{
    tecs_archetype *archetype = arrived ? queue->destination : queue->source;
    if (queue->count == 0 || queue->source == queue->destination ||
        archetype->listener_count == 0) {
        return TECS_OK;
    }
    tecs_row_runs runs;
    TECS_TRY(tecs_runs_begin(&runs, store, queue->count));
    for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        for (uint32_t position = 0; position < chunk->count; position++) {
            tecs_entity entity = tecs_chunk_ids(chunk)[position];
            if (entity != 0) {
                tecs_runs_add(&runs, archetype, tecs_index_entry(&store->index, entity)->row);
            }
        }
    }
    tecs_rows rows;
    while (tecs_runs_next(&runs, &rows)) {
        rows.other = arrived ? queue->source : queue->destination;
        TECS_TRY(
            arrived ? tecs_notify_added(rows, queue->published_at) : tecs_notify_removed(rows));
    }
    return TECS_OK;
}

tecs_result tecs_wave_move(tecs_store *store, const tecs_stage *stage)
{
    uint32_t longest = 0;
    for (const tecs_queue *queue = stage->moves.first; queue != NULL; queue = queue->next) {
        if (queue->count > 0) {
            TECS_TRY(tecs_announce(queue->destination));
        }
        longest = TECS_MAX(longest, queue->count);
    }
    if (longest == 0) {
        return TECS_OK;
    }
    uint32_t *scratch = TECS_ARENA_NEW(&store->scratch, uint32_t, 2 * (size_t)longest);
    if (scratch == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (tecs_queue *queue = stage->moves.first; queue != NULL; queue = queue->next) {
        TECS_TRY(notify_queue(store, queue, false));
        if (queue->count > 0) {
            TECS_TRY(publish_queue(store, queue, scratch));
        }
    }
    return TECS_OK;
}

tecs_result tecs_wave_notify_moved(tecs_store *store, const tecs_stage *stage)
{
    for (const tecs_queue *queue = stage->moves.first; queue != NULL; queue = queue->next) {
        TECS_TRY(notify_queue(store, queue, true));
    }
    return TECS_OK;
}
