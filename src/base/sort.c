#include "base/sort.h"

#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    FEW_NUMBERS = 64
};

typedef struct heap {
    char *items;
    size_t item_size;
    tecs_precedes_fn precedes;
} heap;

static bool item_precedes(const heap *tree, size_t first, size_t second)
{
    return tree->precedes(
        tree->items + first * tree->item_size, tree->items + second * tree->item_size);
}

static void swap_items(const heap *tree, size_t first, size_t second)
{
    char *restrict left = tree->items + first * tree->item_size;
    char *restrict right = tree->items + second * tree->item_size;
    for (size_t byte = 0; byte < tree->item_size; byte++) {
        char held = left[byte];
        left[byte] = right[byte];
        right[byte] = held;
    }
}

static void sift_down(const heap *tree, size_t parent, size_t count)
{
    for (size_t child = parent * 2 + 1; child < count; child = parent * 2 + 1) {
        if (child + 1 < count && item_precedes(tree, child, child + 1)) {
            child++;
        }
        if (!item_precedes(tree, parent, child)) {
            return;
        }
        swap_items(tree, parent, child);
        parent = child;
    }
}

void tecs_sort(void *items, size_t count, size_t item_size, tecs_precedes_fn precedes)
{
    heap tree = {items, item_size, precedes};
    size_t sorted = 1;
    while (sorted < count && !item_precedes(&tree, sorted, sorted - 1)) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    for (size_t parent = count / 2; parent > 0; parent--) {
        sift_down(&tree, parent - 1, count);
    }
    for (size_t last = count - 1; last > 0; last--) {
        swap_items(&tree, 0, last);
        sift_down(&tree, 0, last);
    }
}

static bool number_precedes(const void *first, const void *second)
{
    return *(const uint64_t *)first < *(const uint64_t *)second;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift)
{
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[((from[index] >> shift) % DIGIT_VALUES) + 1]++;
    }
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[(from[index] >> shift) % DIGIT_VALUES]++] = from[index];
    }
}

void tecs_sort_numbers(uint64_t *numbers, uint64_t *spare, size_t count)
{
    if (count <= FEW_NUMBERS) {
        tecs_sort(numbers, count, sizeof *numbers, number_precedes);
        return;
    }
    uint64_t varying_bits = 0;
    bool sorted = true;
    for (size_t index = 1; index < count; index++) {
        varying_bits |= numbers[index] ^ numbers[0];
        sorted = sorted && numbers[index - 1] <= numbers[index];
    }
    for (unsigned shift = 0; shift < 64 && !sorted; shift += DIGIT_BITS) {
        if ((varying_bits >> shift) % DIGIT_VALUES != 0) {
            sort_by_digit(numbers, spare, count, shift);
            memcpy(numbers, spare, count * sizeof *numbers);
        }
    }
}
