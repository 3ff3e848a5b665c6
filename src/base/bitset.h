/// A fixed set of small numbers, one bit each. Free it with `tecs_free`.
#ifndef TECS_BASE_BITSET_H
#define TECS_BASE_BITSET_H

#include "base/memory.h"

#define TECS_BITSET_WORD 64U

/// An empty set for numbers below `limit`. Null on failure.
static inline uint64_t *tecs_bitset_create(uint32_t limit)
{
    return tecs_allocate_zeroed(limit / TECS_BITSET_WORD + 1, sizeof(uint64_t));
}

static inline bool tecs_bitset_has(const uint64_t *set, uint32_t number)
{
    return (set[number / TECS_BITSET_WORD] >> (number % TECS_BITSET_WORD) & 1U) != 0;
}

/// Returns whether the number was already there.
static inline bool tecs_bitset_add(uint64_t *set, uint32_t number)
{
    bool present = tecs_bitset_has(set, number);
    set[number / TECS_BITSET_WORD] |= UINT64_C(1) << (number % TECS_BITSET_WORD);
    return present;
}

/// Adds the 64 numbers from `first`, or returns false and adds none if one was already there.
static inline bool tecs_bitset_add_word(uint64_t *set, uint32_t first)
{
    uint64_t *words = set + first / TECS_BITSET_WORD;
    uint64_t low = UINT64_MAX << (first % TECS_BITSET_WORD);
    size_t last = first % TECS_BITSET_WORD != 0;
    if ((words[0] & low) != 0 || (words[last] & ~low) != 0) {
        return false;
    }
    words[0] |= low;
    words[last] |= ~low;
    return true;
}

#endif
