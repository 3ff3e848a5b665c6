/// Which blocks of a GPU array must be sent again. A block has a bit for each of up to eight
/// streams. Zeroed is empty.
#ifndef TECS_GPU_MARKS_H
#define TECS_GPU_MARKS_H

#include "base/array.h"
#include "ecs/blocks.h"

/// How many ranges `tecs_marks_bridge` leaves at most. Each costs a copy command and a barrier.
#define TECS_MOST_MARKED_RANGES 512U

typedef struct tecs_marks {
    TECS_ARRAY(uint8_t) blocks;
    uint32_t rows;
} tecs_marks;

/// Covers `rows` rows; new blocks are unmarked. False, with the error set, if memory ran out.
bool tecs_marks_resize(tecs_marks *marks, uint32_t rows);

static inline void tecs_marks_clear(tecs_marks *marks)
{
    marks->blocks.count = 0;
    marks->rows = 0;
}

/// Rows past the end are ignored.
void tecs_marks_add(tecs_marks *marks, uint8_t streams, uint32_t first, uint32_t count);

/// Marks the smallest gaps between a stream's ranges until few enough ranges are left.
void tecs_marks_bridge(tecs_marks *marks, uint8_t stream);

/// Steps through the runs of rows that are marked for any of `streams`, from a zeroed `range`.
bool tecs_marks_next(const tecs_marks *marks, uint8_t streams, tecs_row_range *range);

#endif
