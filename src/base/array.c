#include "base/array.h"

#include "base/compiler.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

bool tecs_array_grow(void *items, uint32_t *capacity, size_t total, size_t item_size)
{
    if (total > UINT32_MAX) {
        tecs_fail(TECS_ERR_MEMORY, "out of memory: an array cannot hold %zu items", total);
        return false;
    }
    size_t doubled = TECS_MAX((size_t)*capacity * 2, (size_t)FIRST_CAPACITY);
    size_t grown = TECS_MAX(total, TECS_MIN(doubled, (size_t)UINT32_MAX));

    // The pointer's own type is unknown here, so it is read and written as bytes.
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = tecs_reallocate(memory, grown * item_size);
    if (memory == NULL) {
        return false;
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)grown;
    return true;
}

void tecs_array_close_gap(void *items, uint32_t *count, uint32_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    *count -= 1;
    memmove(gap, gap + item_size, (*count - index) * item_size);
}
