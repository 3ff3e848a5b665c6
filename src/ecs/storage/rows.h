/// Copying and removing rows in bulk, a column at a time.
#ifndef TECS_ECS_STORAGE_ROWS_H
#define TECS_ECS_STORAGE_ROWS_H

#include "ecs/storage/archetype.h"

/// `to[i] = from[rows[i]]`
void tecs_cells_gather(
    void *to, const void *from, const uint32_t *rows, uint32_t count, uint32_t size);

/// `to[rows[i]] = from[i]`
void tecs_cells_scatter(
    void *to, const uint32_t *rows, const void *from, uint32_t count, uint32_t size);

/// `to[i] = *value`
void tecs_cells_fill(void *to, const void *value, uint32_t count, uint32_t size);

void tecs_column_destroy_rows(const tecs_column *column, const uint32_t *rows, uint32_t count);

/// Counts `count` rows that were written past the end, and marks them.
void tecs_rows_append(tecs_archetype *archetype, uint32_t count);

/// The rows that moved to fill gaps.
typedef struct tecs_row_moves {
    const uint32_t *from;
    const uint32_t *to;
    uint32_t count;
} tecs_row_moves;

/// Removes rows whose values have been moved out or destroyed, filling the gaps from the end.
/// It overwrites `rows`, and `spare`, which has room for as many.
tecs_row_moves tecs_rows_remove(
    tecs_archetype *archetype, uint32_t *rows, uint32_t count, uint32_t *spare);

#endif
