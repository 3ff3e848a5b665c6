// Publishing spawns: each queue's rows are written past the end of its archetype, then counted.
#include "ecs/commit/notify.h"
#include "ecs/commit/wave.h"
#include "ecs/components/value.h"
#include "ecs/staging/shape.h"

enum {
    /// How many entries are settled between two requests for memory.
    SETTLE_ROWS = 16
};

/// A batch's chunks hold only ids.
static uint32_t columns_in(const tecs_chunk *chunk)
{
    return chunk->queue->kind == TECS_QUEUE_SPAWNS ? chunk->queue->destination->column_count : 1;
}

/// Copies a run of a chunk's rows.
static void copy_run(const tecs_chunk *chunk, uint32_t first, uint32_t count, uint32_t row)
{
    const tecs_archetype *archetype = chunk->queue->destination;
    for (uint32_t index = 0; index < columns_in(chunk); index++) {
        const tecs_column *column = &archetype->columns[index];
        if (column->size > 0) {
            memcpy(tecs_column_cell(column, row),
                chunk->columns[index] + (size_t)first * column->size, (size_t)count * column->size);
        }
    }
}

/// Returns how many rows the chunk still had.
static uint32_t copy_chunk(const tecs_chunk *chunk, uint32_t row)
{
    if (chunk->queue->departed == 0) {
        copy_run(chunk, 0, chunk->count, row);
        return chunk->count;
    }
    const tecs_entity *ids = tecs_chunk_ids(chunk);
    uint32_t copied = 0;
    for (uint32_t start = 0; start < chunk->count;) {
        uint32_t end = start;
        while (end < chunk->count && ids[end] != 0) {
            end++;
        }
        if (end > start) {
            copy_run(chunk, start, end - start, row + copied);
        }
        copied += end - start;
        start = end + 1;
    }
    return copied;
}

static void prefetch_scattered_entries(
    const tecs_archetype *archetype, uint32_t first, uint32_t end)
{
    const tecs_entity *ids = tecs_archetype_ids(archetype);
    if (end == first ||
        tecs_slots_look_ordered(
            tecs_entity_slot(ids[first]), tecs_entity_slot(ids[end - 1]), end - first)) {
        return;
    }
    for (size_t row = first; row < end; row++) {
        TECS_PREFETCH(tecs_index_entry(&archetype->store->index, ids[row]));
    }
}

/// Asks for a few of a chunk's rows, from `first` on, and for the rows that they will be copied to.
static void prefetch_run(const tecs_chunk *chunk, uint32_t first, uint32_t row)
{
    for (uint32_t index = 0; index < columns_in(chunk); index++) {
        const tecs_column *column = &chunk->queue->destination->columns[index];
        size_t size = column->size;
        for (size_t done = 0; done < SETTLE_ROWS * size; done += TECS_CACHE_LINE) {
            TECS_PREFETCH(chunk->columns[index] + first * size + done);
            TECS_PREFETCH(column->data + row * size + done);
        }
    }
}

static void settle_entries(const tecs_archetype *archetype, uint32_t first, uint32_t end)
{
    const tecs_entity_index index = archetype->store->index;
    const tecs_entity *ids = tecs_archetype_ids(archetype);
    uint32_t place = archetype->id;
    for (size_t row = first; row < end; row++) {
        tecs_entry_settle(tecs_index_entry(&index, ids[row]), place, (uint32_t)row);
    }
}

/// Copying waits for memory and settling hardly does, so the next chunk is fetched meanwhile.
static void settle_chunk(const tecs_chunk *chunk, uint32_t first, uint32_t end)
{
    const tecs_archetype *archetype = chunk->queue->destination;
    uint32_t upcoming = chunk->next != NULL && chunk->queue->departed == 0 ? chunk->next->count : 0;
    prefetch_scattered_entries(archetype, first, end);
    for (uint32_t done = 0; first + done < end; done += SETTLE_ROWS) {
        if (done + SETTLE_ROWS <= upcoming) {
            prefetch_run(chunk->next, done, end + done);
        }
        settle_entries(archetype, first + done, TECS_MIN(first + done + SETTLE_ROWS, end));
    }
}

static void fill_plain_rows(const tecs_queue *batch)
{
    for (uint32_t index = 0; index < batch->shape->source_count; index++) {
        const tecs_source *source = &batch->shape->sources[index];
        const void *data = tecs_source_value(source, batch->values).data;
        void *cells =
            tecs_column_cell(&batch->destination->columns[source->column], batch->first_row);
        tecs_cells_fill(cells, data != NULL ? data : source->bytes, batch->count, source->size);
    }
}

static tecs_result build_rows(tecs_store *store, const tecs_queue *batch)
{
    const tecs_archetype *archetype = batch->destination;
    char **columns = TECS_ARENA_NEW(&store->scratch, char *, archetype->column_count);
    if (columns == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t column = 0; column < archetype->column_count; column++) {
        columns[column] = archetype->columns[column].data;
    }
    tecs_result result = TECS_OK;
    uint32_t built = 0;
    while (result == TECS_OK && built < batch->count) {
        result =
            tecs_shape_build_row(batch->shape, batch->values, columns, batch->first_row + built);
        built += result == TECS_OK;
    }
    for (uint32_t column = 1; result != TECS_OK && column < archetype->column_count; column++) {
        tecs_column_destroy_values(&archetype->columns[column], batch->first_row, built);
    }
    return result;
}

/// Writes the values that the queue's chunks do not hold.
static tecs_result write_other_values(tecs_store *store, const tecs_queue *queue)
{
    if (queue->kind == TECS_QUEUE_EDITS) {
        for (uint32_t index = 0; index < queue->count; index++) {
            tecs_edit_store_values(queue->edits[index], queue->first_row + index);
        }
    } else if (queue->kind == TECS_QUEUE_BATCH && queue->shape->plain) {
        fill_plain_rows(queue);
    } else if (queue->kind == TECS_QUEUE_BATCH) {
        return build_rows(store, queue);
    }
    return TECS_OK;
}

/// Gives a batch that only held slots its ids, in the rows that they will keep.
static void take_promised_ids(tecs_entity_index *index, tecs_queue *batch)
{
    for (uint32_t done = 0; done < batch->promised; done += TECS_CHUNK_ROWS) {
        tecs_entry_series published = {
            .place = batch->destination->id,
            .word = batch->first_row + done,
            .word_step = 1,
            .spawn_order = batch->first_spawn_order + done,
        };
        tecs_entity *ids = tecs_archetype_ids(batch->destination) + batch->first_row + done;
        tecs_index_take_many(
            index, ids, TECS_MIN(batch->promised - done, TECS_CHUNK_ROWS), published);
    }
    index->promised -= batch->promised;
    batch->promised = 0;
}

static tecs_result publish_queue(tecs_store *store, tecs_queue *queue)
{
    tecs_archetype *archetype = queue->destination;
    TECS_TRY(tecs_announce(archetype));
    TECS_TRY(tecs_archetype_reserve(archetype, archetype->count + queue->count));
    if (queue->promised > 0) {
        TECS_TRY(tecs_index_reserve(&store->index, 0));
    }
    queue->first_row = archetype->count;
    TECS_TRY(write_other_values(store, queue));
    take_promised_ids(&store->index, queue);

    uint32_t row = queue->first_row;
    for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
        uint32_t end = row + copy_chunk(chunk, row);
        settle_chunk(chunk, row, end);
        row = end;
    }
    tecs_rows_append(archetype, queue->count);
    queue->published_at = store->write_counter;

    if (queue->fill.run != NULL) {
        tecs_rows rows = tecs_rows_of(archetype, queue->first_row, queue->count, NULL);
        rows.user = queue->fill.user;
        TECS_TRY(queue->fill.run(&rows));
    }
    return tecs_notify_grown(archetype, queue->first_row);
}

tecs_result tecs_wave_spawn(tecs_store *store, const tecs_stage *stage)
{
    for (tecs_queue *queue = stage->spawns.first; queue != NULL; queue = queue->next) {
        if (queue->count > 0) {
            TECS_TRY(publish_queue(store, queue));
        }
    }
    return TECS_OK;
}

tecs_result tecs_wave_notify_spawned(const tecs_stage *stage)
{
    for (const tecs_queue *queue = stage->spawns.first; queue != NULL; queue = queue->next) {
        if (queue->count > 0) {
            tecs_rows rows = tecs_rows_of(queue->destination, queue->first_row, queue->count, NULL);
            TECS_TRY(tecs_notify_added(rows, queue->published_at));
        }
    }
    return TECS_OK;
}
