#include "base/map.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0;
    for (const char *letter = name; *letter != '\0'; letter++) {
        hash = tecs_hash_mix(hash, (unsigned char)*letter);
    }
    return hash;
}

static uint32_t home_of(const tecs_map *map, uint64_t key)
{
    return (uint32_t)tecs_hash_mix(0, key) & (map->capacity - 1);
}

/// The slot that holds the key, or the unused one where it belongs. The map has slots.
static tecs_map_slot *probe(const tecs_map *map, uint64_t key, const char *name)
{
    uint32_t index = home_of(map, key);
    for (;;) {
        tecs_map_slot *slot = &map->slots[index];
        if (slot->value == NULL) {
            return slot;
        }
        if (slot->key == key && (name == NULL || strcmp(slot->name, name) == 0)) {
            return slot;
        }
        index = (index + 1) & (map->capacity - 1);
    }
}

bool tecs_map_reserve(tecs_map *map, uint32_t total)
{
    // At most half full, which keeps probes short.
    if (total <= map->capacity / 2) {
        return true;
    }
    if (total > UINT32_MAX / 4) {
        tecs_fail(TECS_ERR_MEMORY, "out of memory: a map cannot hold %u entries", total);
        return false;
    }
    tecs_map grown = {.count = map->count, .capacity = FIRST_CAPACITY};
    while (grown.capacity / 2 < total) {
        grown.capacity *= 2;
    }
    grown.slots = tecs_allocate_zeroed(grown.capacity, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (uint32_t index = 0; index < map->capacity; index++) {
        const tecs_map_slot *slot = &map->slots[index];
        if (slot->value != NULL) {
            *probe(&grown, slot->key, slot->name) = *slot;
        }
    }
    tecs_free(map->slots);
    *map = grown;
    return true;
}

static void *get(const tecs_map *map, uint64_t key, const char *name)
{
    return map->count > 0 ? probe(map, key, name)->value : NULL;
}

static bool set(tecs_map *map, uint64_t key, const char *name, void *value)
{
    if (get(map, key, name) == NULL) {
        if (!tecs_map_reserve(map, map->count + 1)) {
            return false;
        }
        map->count++;
    }
    *probe(map, key, name) = (tecs_map_slot){key, name, value};
    return true;
}

/// Pulls later entries back over an emptied slot, so that no probe stops short at it.
static void close_gap(tecs_map *map, uint32_t gap)
{
    uint32_t mask = map->capacity - 1;
    for (uint32_t index = (gap + 1) & mask; map->slots[index].value != NULL;
         index = (index + 1) & mask) {
        uint32_t distance_from_home = (index - home_of(map, map->slots[index].key)) & mask;
        if (distance_from_home >= ((index - gap) & mask)) {
            map->slots[gap] = map->slots[index];
            gap = index;
        }
    }
    map->slots[gap].value = NULL;
}

static void *take(tecs_map *map, uint64_t key, const char *name)
{
    if (map->count == 0) {
        return NULL;
    }
    tecs_map_slot *slot = probe(map, key, name);
    void *value = slot->value;
    if (value != NULL) {
        close_gap(map, (uint32_t)(slot - map->slots));
        map->count--;
    }
    return value;
}

void *tecs_map_get(const tecs_map *map, uint64_t key)
{
    return get(map, key, NULL);
}

bool tecs_map_set(tecs_map *map, uint64_t key, void *value)
{
    return set(map, key, NULL, value);
}

void *tecs_map_remove(tecs_map *map, uint64_t key)
{
    return take(map, key, NULL);
}

void *tecs_map_get_named(const tecs_map *map, const char *name)
{
    return get(map, hash_name(name), name);
}

bool tecs_map_set_named(tecs_map *map, const char *name, void *value)
{
    return set(map, hash_name(name), name, value);
}

void *tecs_map_remove_named(tecs_map *map, const char *name)
{
    return take(map, hash_name(name), name);
}

void *tecs_map_next(const tecs_map *map, uint32_t *cursor)
{
    while (*cursor < map->capacity) {
        void *value = map->slots[*cursor].value;
        *cursor += 1;
        if (value != NULL) {
            return value;
        }
    }
    return NULL;
}

void tecs_map_filter(tecs_map *map, void *(*keep)(void *value, void *user), void *user)
{
    if (map->count == 0) {
        return;
    }
    // Starting after an unused slot, a removal only ever pulls back entries not yet visited.
    uint32_t start = 0;
    while (map->slots[start].value != NULL) {
        start++;
    }
    for (uint32_t step = 1; step < map->capacity;) {
        uint32_t index = (start + step) & (map->capacity - 1);
        tecs_map_slot *slot = &map->slots[index];
        bool used = slot->value != NULL;
        slot->value = used ? keep(slot->value, user) : NULL;
        if (used && slot->value == NULL) {
            close_gap(map, index);
            map->count--;
        } else {
            step++;
        }
    }
}

void tecs_map_clear(tecs_map *map)
{
    if (map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
        map->count = 0;
    }
}

void tecs_map_free(tecs_map *map)
{
    tecs_free(map->slots);
    *map = (tecs_map){0};
}
