#include "ecs/snapshot/nans.h"

#include "base/reflect.h"
#include "ecs/snapshot/reader.h"

#define FLOAT_NEGATIVE_INFINITY 0xFF800000U
#define FLOAT_NEGATIVE_NAN 0xFFC00000U
#define DOUBLE_NEGATIVE_INFINITY UINT64_C(0xFFF0000000000000)
#define DOUBLE_NEGATIVE_NAN UINT64_C(0xFFF8000000000000)

enum {
    PIECE_SIZE = 8192
};

static bool is_forged(tecs_type type, const char *element)
{
    if (type == TECS_TYPE_FLOAT) {
        uint32_t bits = tecs_load_u32(element, 0);
        return bits > FLOAT_NEGATIVE_INFINITY && bits != FLOAT_NEGATIVE_NAN;
    }
    uint64_t bits = tecs_load_u64(element, 0);
    return bits > DOUBLE_NEGATIVE_INFINITY && bits != DOUBLE_NEGATIVE_NAN;
}

static uint32_t real_count(const tecs_field *leaf)
{
    return leaf->type == TECS_TYPE_FLOAT || leaf->type == TECS_TYPE_DOUBLE ? tecs_field_length(leaf)
                                                                           : 0;
}

/// The top half of a forged double looks like a forged float, so one vectorised pass over all the
/// words clears most columns. Negative integers can raise a false alarm.
static bool has_suspect_word(const char *words, size_t count)
{
    uint32_t suspect = 0;
    for (size_t index = 0; index < count; index++) {
        suspect |= tecs_load_u32(words, index) > FLOAT_NEGATIVE_INFINITY;
    }
    return suspect != 0;
}

static bool has_reals(const tecs_component_type *type, bool *in_whole_words)
{
    bool found = false;
    *in_whole_words = type->desc.layout.size % sizeof(uint32_t) == 0;
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        found |= real_count(leaf) > 0;
        *in_whole_words &= real_count(leaf) == 0 || leaf->offset % sizeof(uint32_t) == 0;
    }
    return found;
}

void tecs_values_copy_saved(
    const tecs_component_type *type, char *to, const char *saved, uint32_t count)
{
    size_t size = type->desc.layout.size;
    bool in_whole_words = false;
    bool searches = has_reals(type, &in_whole_words);
    // A piece at a time, so that the search finds it in the cache.
    size_t piece_rows = searches ? PIECE_SIZE / size + 1 : count;
    for (size_t first = 0; first < count; first += piece_rows) {
        size_t rows = TECS_MIN(piece_rows, count - first);
        char *piece = memcpy(to + first * size, saved + first * size, rows * size);
        bool suspect = searches &&
            (!in_whole_words || has_suspect_word(piece, rows * size / sizeof(uint32_t)));
        for (size_t row = 0; suspect && row < rows; row++) {
            tecs_value_replace_forged_nans(type, piece + row * size);
        }
    }
}

void tecs_value_replace_forged_nans(const tecs_component_type *type, char *value)
{
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        size_t size = leaf->type == TECS_TYPE_FLOAT ? sizeof(float) : sizeof(double);
        for (uint32_t position = 0; position < real_count(leaf); position++) {
            char *element = value + leaf->offset + position * size;
            if (!is_forged(leaf->type, element)) {
                continue;
            }
            if (leaf->type == TECS_TYPE_FLOAT) {
                memcpy(element, &(uint32_t){FLOAT_NEGATIVE_NAN}, size);
            } else {
                memcpy(element, &(uint64_t){DOUBLE_NEGATIVE_NAN}, size);
            }
        }
    }
}
