/// Turns marked blocks into a bounded number of ranges.
#include "gpu/marks.h"

#include "base/compiler.h"

#include <string.h>

bool tecs_marks_resize(tecs_marks *marks, uint32_t rows)
{
    uint32_t count = tecs_blocks_for(rows);
    if (!tecs_array_reserve(&marks->blocks, count)) {
        return false;
    }
    if (count > marks->blocks.count) {
        memset(marks->blocks.items + marks->blocks.count, 0, count - marks->blocks.count);
    }
    marks->blocks.count = count;
    marks->rows = rows;
    return true;
}

void tecs_marks_add(tecs_marks *marks, uint8_t streams, uint32_t first, uint32_t count)
{
    if (count == 0 || first >= marks->rows) {
        return;
    }
    uint8_t *blocks = marks->blocks.items;
    uint32_t end = TECS_MIN(tecs_blocks_for(first + count), marks->blocks.count);
    for (uint32_t block = first / TECS_CHANGE_BLOCK_ROWS; block < end; block++) {
        blocks[block] |= streams;
    }
}

bool tecs_marks_next(const tecs_marks *marks, uint8_t streams, tecs_row_range *range)
{
    const uint8_t *blocks = marks->blocks.items;
    uint32_t first = tecs_blocks_for(range->first + range->count);
    while (first < marks->blocks.count && !(blocks[first] & streams)) {
        first++;
    }
    uint32_t end = first;
    while (end < marks->blocks.count && (blocks[end] & streams)) {
        end++;
    }
    if (end == first) {
        return false;
    }
    range->first = first * TECS_CHANGE_BLOCK_ROWS;
    range->count = TECS_MIN(end * TECS_CHANGE_BLOCK_ROWS, marks->rows) - range->first;
    return true;
}

/// Marks gaps of up to `widest` rows, and returns how many ranges are left.
static uint32_t bridge_gaps(tecs_marks *marks, uint8_t stream, uint32_t widest)
{
    uint32_t count = 0;
    uint32_t previous_end = 0;
    for (tecs_row_range range = {0}; tecs_marks_next(marks, stream, &range);) {
        if (count > 0 && range.first - previous_end <= widest) {
            tecs_marks_add(marks, stream, previous_end, range.first - previous_end);
        } else {
            count++;
        }
        previous_end = range.first + range.count;
    }
    return count;
}

void tecs_marks_bridge(tecs_marks *marks, uint8_t stream)
{
    uint32_t widest = 0;
    while (bridge_gaps(marks, stream, widest) > TECS_MOST_MARKED_RANGES) {
        widest = widest + widest / 2 + TECS_CHANGE_BLOCK_ROWS;
    }
}
