#include "ecs/storage/rows.h"

#include "ecs/components/value.h"
#include "ecs/storage/dirty.h"

/// The most bytes that a fill copies at once, so that its source stays in the nearest cache.
enum {
    FILL_SPAN = 4096
};

/// A null list of rows means 0, 1, 2 and so on.
static TECS_ALWAYS_INLINE void copy_cells_of_size(char *to, const uint32_t *to_rows,
    const char *from, const uint32_t *from_rows, uint32_t count, size_t size)
{
    for (uint32_t index = 0; index < count; index++) {
        size_t to_row = to_rows != NULL ? to_rows[index] : index;
        size_t from_row = from_rows != NULL ? from_rows[index] : index;
        memcpy(to + to_row * size, from + from_row * size, size);
    }
}

/// Gives the usual sizes a loop of their own, in which a copy is a move or two rather than a call.
static TECS_ALWAYS_INLINE void copy_cells(char *to, const uint32_t *to_rows, const char *from,
    const uint32_t *from_rows, uint32_t count, uint32_t size)
{
    switch (size) {
    case 0:
        break;
    case 4:
        copy_cells_of_size(to, to_rows, from, from_rows, count, 4);
        break;
    case 8:
        copy_cells_of_size(to, to_rows, from, from_rows, count, 8);
        break;
    case 12:
        copy_cells_of_size(to, to_rows, from, from_rows, count, 12);
        break;
    case 16:
        copy_cells_of_size(to, to_rows, from, from_rows, count, 16);
        break;
    case 28:
        copy_cells_of_size(to, to_rows, from, from_rows, count, 28);
        break;
    default:
        copy_cells_of_size(to, to_rows, from, from_rows, count, size);
        break;
    }
}

void tecs_cells_gather(
    void *to, const void *from, const uint32_t *rows, uint32_t count, uint32_t size)
{
    copy_cells(to, NULL, from, rows, count, size);
}

void tecs_cells_scatter(
    void *to, const uint32_t *rows, const void *from, uint32_t count, uint32_t size)
{
    copy_cells(to, rows, from, NULL, count, size);
}

void tecs_cells_fill(void *to, const void *value, uint32_t count, uint32_t size)
{
    size_t total = (size_t)count * size;
    if (total == 0) {
        return;
    }
    memcpy(to, value, size);
    size_t span = size;
    for (size_t done = size; done < total;) {
        span = done <= FILL_SPAN ? done : span;
        size_t step = TECS_MIN(span, total - done);
        memcpy((char *)to + done, to, step);
        done += step;
    }
}

void tecs_column_destroy_rows(const tecs_column *column, const uint32_t *rows, uint32_t count)
{
    if ((column->traits & TECS_TRAIT_OWNS) == 0) {
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_cell_destroy(column->type, tecs_column_cell(column, rows[index]));
    }
}

static void set_count(tecs_archetype *archetype, uint32_t count)
{
    bool was_active = archetype->count > 0;
    archetype->count = count;
    archetype->store->epoch++;
    if (was_active != (count > 0)) {
        tecs_queries_note_activity(archetype);
    }
}

void tecs_rows_append(tecs_archetype *archetype, uint32_t count)
{
    uint32_t first = archetype->count;
    set_count(archetype, first + count);
    tecs_mark_range(archetype, &archetype->columns[TECS_ID_COLUMN], first, count);
}

/// Pairs each gap below `new_count` with a row from above it that stays. Returns how many.
static uint32_t pair_gaps(
    tecs_archetype *archetype, uint32_t new_count, uint32_t *rows, uint32_t *survivors)
{
    tecs_entity *ids = tecs_archetype_ids(archetype);
    uint32_t gap_count = 0;
    for (uint32_t index = 0; index < archetype->count - new_count; index++) {
        uint32_t row = rows[index];
        if (row < new_count) {
            rows[gap_count++] = row;
        } else {
            ids[row] = 0;
        }
    }
    uint32_t found = 0;
    for (uint32_t row = new_count; found < gap_count; row++) {
        survivors[found] = row;
        found += ids[row] != 0;
    }
    return gap_count;
}

static void fill_gaps(tecs_archetype *archetype, tecs_row_moves moves, uint64_t stamp)
{
    for (uint32_t index = 0; index < archetype->column_count; index++) {
        tecs_column *column = &archetype->columns[index];
        copy_cells(column->data, moves.to, column->data, moves.from, moves.count, column->size);
    }
    const tecs_entity_index *entity_index = &archetype->store->index;
    const tecs_entity *ids = tecs_archetype_ids(archetype);
    uint64_t *block_writes = archetype->columns[TECS_ID_COLUMN].block_writes;
    for (uint32_t index = 0; index < moves.count; index++) {
        if (index + TECS_PREFETCH_DISTANCE < moves.count) {
            tecs_entity upcoming = ids[moves.from[index + TECS_PREFETCH_DISTANCE]];
            TECS_PREFETCH(tecs_index_entry(entity_index, upcoming));
        }
        uint32_t row = moves.to[index];
        tecs_index_entry(entity_index, ids[moves.from[index]])->row = row;
        block_writes[row / TECS_CHANGE_BLOCK_ROWS] = stamp;
    }
}

tecs_row_moves tecs_rows_remove(
    tecs_archetype *archetype, uint32_t *rows, uint32_t count, uint32_t *spare)
{
    uint32_t new_count = archetype->count - count;
    uint64_t stamp = tecs_mark_column(archetype, &archetype->columns[TECS_ID_COLUMN]);
    tecs_row_moves moves = {.from = spare, .to = rows};
    if (new_count > 0) {
        moves.count = pair_gaps(archetype, new_count, rows, spare);
        fill_gaps(archetype, moves, stamp);
    }
    set_count(archetype, new_count);
    return moves;
}
