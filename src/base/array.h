/// Growable arrays. Zeroed is empty. The macros evaluate `array` more than once.
#ifndef TECS_BASE_ARRAY_H
#define TECS_BASE_ARRAY_H

#include "base/memory.h"

#define TECS_ARRAY(Type)   \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

/// Makes room for `total` items. False, with the error set, if memory ran out.
#define tecs_array_reserve(array, total) \
    ((total) <= (array)->capacity ||     \
        tecs_array_grow(&(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

/// Makes room for one more item, so that `tecs_array_append` can follow.
#define tecs_array_make_room(array) tecs_array_reserve(array, (size_t)(array)->count + 1)

/// Adds an item for which there is room.
#define tecs_array_append(array, ...) ((void)((array)->items[(array)->count++] = (__VA_ARGS__)))

/// False, with the error set, if memory ran out.
#define tecs_array_push(array, ...) \
    (tecs_array_make_room(array) && (tecs_array_append(array, __VA_ARGS__), true))

/// Removes an item and keeps the order of the rest.
#define tecs_array_remove(array, index) \
    tecs_array_close_gap((array)->items, &(array)->count, (index), sizeof *(array)->items)

#define tecs_array_free(array)                         \
    (tecs_free((array)->items), (array)->items = NULL, \
        (void)((array)->count = (array)->capacity = 0))

/// `items` is the address of the array's pointer.
bool tecs_array_grow(void *items, uint32_t *capacity, size_t total, size_t item_size);
void tecs_array_close_gap(void *items, uint32_t *count, uint32_t index, size_t item_size);

#endif
