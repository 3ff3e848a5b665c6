/// Sorting in place. Unlike `qsort` it never allocates, and sorted input costs one pass.
#ifndef TECS_BASE_SORT_H
#define TECS_BASE_SORT_H

#include "tecs/api.h"

typedef bool (*tecs_precedes_fn)(const void *first, const void *second);

/// Not stable.
void tecs_sort(void *items, size_t count, size_t item_size, tecs_precedes_fn precedes);

/// Sorts numbers in linear time. `spare` has room for `count` of them.
void tecs_sort_numbers(uint64_t *numbers, uint64_t *spare, size_t count);

#endif
