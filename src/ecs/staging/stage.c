#include "ecs/staging/stage.h"

#include "ecs/components/value.h"
#include "ecs/staging/transition.h"

enum {
    FIRST_CHUNK_ROWS = 4,
    MOST_CHUNKS = 1 << (TECS_STAGE_SHIFT - TECS_CHUNK_BITS),
    /// Chunks of large rows stop doubling at about this size.
    LARGE_CHUNK_BYTES = 256 * 1024,
};

tecs_queue *tecs_stage_add_queue(tecs_stage *stage, const tecs_queue *model)
{
    tecs_queue *queue = TECS_ARENA_NEW(&stage->arena, tecs_queue, 1);
    if (queue == NULL) {
        return NULL;
    }
    *queue = *model;
    tecs_queue_list *list = model->source == NULL ? &stage->spawns : &stage->moves;
    *(list->last != NULL ? &list->last->next : &list->first) = queue;
    list->last = queue;
    return queue;
}

static uint32_t chunk_column_count(const tecs_queue *queue)
{
    if (queue->kind == TECS_QUEUE_SPAWNS) {
        return queue->destination->column_count;
    }
    return queue->kind == TECS_QUEUE_TRANSITION ? 2 : 1;
}

static size_t chunk_cell_size(const tecs_queue *queue, uint32_t column)
{
    if (queue->kind == TECS_QUEUE_TRANSITION && column != TECS_ID_COLUMN) {
        return queue->transition->value_size;
    }
    return queue->destination->columns[column].size;
}

static tecs_chunk *allocate_chunk(tecs_stage *stage, const tecs_queue *queue, uint32_t capacity)
{
    uint32_t column_count = chunk_column_count(queue);
    tecs_chunk *chunk = tecs_arena_take(
        &stage->arena, sizeof *chunk + column_count * sizeof(char *), _Alignof(tecs_chunk));
    for (uint32_t column = 0; chunk != NULL && column < column_count; column++) {
        size_t size = chunk_cell_size(queue, column) * capacity;
        chunk->columns[column] =
            tecs_arena_take(&stage->arena, size, size > 0 ? TECS_CACHE_LINE : 1);
        if (chunk->columns[column] == NULL) {
            return NULL;
        }
    }
    return chunk;
}

tecs_chunk *tecs_queue_add_chunk(tecs_stage *stage, tecs_queue *queue, uint32_t capacity)
{
    if (stage->chunks.count == MOST_CHUNKS) {
        tecs_fail(TECS_ERR_LIMIT, "too many kinds of change are staged; commit more often");
        return NULL;
    }
    tecs_chunk *chunk = allocate_chunk(stage, queue, capacity);
    if (chunk == NULL || !tecs_array_push(&stage->chunks, chunk)) {
        return NULL;
    }
    chunk->count = 0;
    chunk->capacity = capacity;
    chunk->first_place =
        stage->number << TECS_STAGE_SHIFT | (stage->chunks.count - 1) << TECS_CHUNK_BITS;
    chunk->queue = queue;
    chunk->next = NULL;
    *(queue->last != NULL ? &queue->last->next : &queue->first) = chunk;
    queue->last = chunk;
    return chunk;
}

static uint32_t next_chunk_capacity(const tecs_queue *queue)
{
    if (queue->last == NULL) {
        return FIRST_CHUNK_ROWS;
    }
    size_t row_size = 0;
    for (uint32_t column = 0; column < chunk_column_count(queue); column++) {
        row_size += chunk_cell_size(queue, column);
    }
    uint32_t capacity = queue->last->capacity;
    bool can_double = capacity < TECS_CHUNK_ROWS && row_size * capacity < LARGE_CHUNK_BYTES;
    return can_double ? capacity * 2 : capacity;
}

tecs_chunk *tecs_stage_open_chunk(tecs_stage *stage, const tecs_queue *model)
{
    tecs_chunk *chunk = *model->open_chunk;
    if (tecs_chunk_has_room(chunk)) {
        return chunk;
    }
    tecs_queue *queue = chunk != NULL ? chunk->queue : tecs_stage_add_queue(stage, model);
    chunk = queue != NULL ? tecs_queue_add_chunk(stage, queue, next_chunk_capacity(queue)) : NULL;
    if (chunk != NULL) {
        *queue->open_chunk = chunk;
    }
    return chunk;
}

tecs_edit *tecs_stage_add_edit(tecs_stage *stage, const tecs_edit *model, uint32_t *place)
{
    tecs_edit *edit = TECS_ARENA_NEW(&stage->arena, tecs_edit, 1);
    if (edit == NULL || !tecs_array_push(&stage->edits, edit)) {
        return NULL;
    }
    *edit = *model;
    *place = stage->number << TECS_STAGE_SHIFT | (stage->edits.count - 1);
    return edit;
}

tecs_staged_value *tecs_stage_new_value(tecs_stage *stage, const tecs_column *column, void *cell)
{
    tecs_staged_value *value = TECS_ARENA_NEW(&stage->arena, tecs_staged_value, 1);
    if (cell == NULL) {
        cell = tecs_arena_take(&stage->arena, column->size, column->type->cell_alignment);
    }
    if (value == NULL || cell == NULL) {
        return NULL;
    }
    *value = (tecs_staged_value){NULL, column->type, column->component.target, cell};
    return value;
}

void tecs_chunk_vacate(tecs_chunk *chunk, uint32_t position)
{
    tecs_chunk_ids(chunk)[position] = 0;
    chunk->queue->departed++;
}

void tecs_staged_values_destroy(tecs_staged_value **values)
{
    for (const tecs_staged_value *value = *values; value != NULL; value = value->next) {
        tecs_cell_destroy(value->type, value->cell);
    }
    *values = NULL;
}

static void release_callback(tecs_batch_callback callback)
{
    if (callback.release != NULL) {
        callback.release(callback.user);
    }
}

void tecs_writer_release(tecs_writer *writer)
{
    writer->holders--;
    if (writer->holders == 0) {
        release_callback(writer->callback);
        tecs_free(writer);
    }
}

static void close_queues(const tecs_queue_list *list)
{
    for (tecs_queue *queue = list->first; queue != NULL; queue = queue->next) {
        if (queue->open_chunk != NULL) {
            *queue->open_chunk = NULL;
            queue->open_chunk = NULL;
        }
    }
}

void tecs_stage_close(tecs_stage *stage)
{
    close_queues(&stage->spawns);
    close_queues(&stage->moves);
}

void tecs_stage_reset(tecs_stage *stage)
{
    for (const tecs_queue *queue = stage->spawns.first; queue != NULL; queue = queue->next) {
        for (uint32_t index = 0; index < queue->value_count; index++) {
            tecs_value_drop(queue->values[index]);
        }
        release_callback(queue->fill);
    }
    for (uint32_t index = 0; index < stage->writes.count; index++) {
        tecs_writer_release(stage->writes.items[index].writer);
    }
    tecs_staged_values_destroy(&stage->retired_values);
    tecs_edges_free_retired(&stage->retired_edges);
    stage->spawns = (tecs_queue_list){0};
    stage->moves = (tecs_queue_list){0};
    stage->despawns.count = 0;
    stage->chunks.count = 0;
    stage->edits.count = 0;
    stage->writes.count = 0;
    stage->write_targets.count = 0;
    tecs_map_clear(&stage->edit_groups);
    tecs_arena_reset(&stage->arena);
}

void tecs_stage_free(tecs_stage *stage)
{
    tecs_array_free(&stage->despawns);
    tecs_array_free(&stage->chunks);
    tecs_array_free(&stage->edits);
    tecs_array_free(&stage->writes);
    tecs_array_free(&stage->write_targets);
    tecs_map_free(&stage->edit_groups);
    tecs_arena_free(&stage->arena);
}
