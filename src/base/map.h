/// A hash map from numbers or strings to non-null pointers. Zeroed is empty.
///
/// Use one kind of key in a map. String keys are borrowed, usually from the value they map to.
#ifndef TECS_BASE_MAP_H
#define TECS_BASE_MAP_H

#include "tecs/api.h"

typedef struct tecs_map_slot {
    uint64_t key; ///< The number, or the hash of `name`.
    const char *name;
    void *value; ///< Null in an unused slot.
} tecs_map_slot;

typedef struct tecs_map {
    tecs_map_slot *slots;
    uint32_t count;
    uint32_t capacity;
} tecs_map;

void *tecs_map_get(const tecs_map *map, uint64_t key);
/// Adds or replaces. False, with the error set, if memory ran out.
bool tecs_map_set(tecs_map *map, uint64_t key, void *value);
/// Returns the value that was there, or null.
void *tecs_map_remove(tecs_map *map, uint64_t key);

void *tecs_map_get_named(const tecs_map *map, const char *name);
bool tecs_map_set_named(tecs_map *map, const char *name, void *value);
void *tecs_map_remove_named(tecs_map *map, const char *name);

/// Makes room for `total` entries, so that setting them cannot fail.
bool tecs_map_reserve(tecs_map *map, uint32_t total);

/// Steps through the values in no useful order, from `*cursor` = 0; null after the last.
/// Do not add or remove entries meanwhile.
void *tecs_map_next(const tecs_map *map, uint32_t *cursor);

/// Replaces each value with what `keep` returns for it, and removes it if that is null.
void tecs_map_filter(tecs_map *map, void *(*keep)(void *value, void *user), void *user);

/// Empties the map and keeps its memory.
void tecs_map_clear(tecs_map *map);
void tecs_map_free(tecs_map *map);

/// Folds `value` into a running hash.
static inline uint64_t tecs_hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

#endif
