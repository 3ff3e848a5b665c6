/// Issues entity ids and finds where each entity is.
#ifndef TECS_ECS_STORAGE_ENTITY_INDEX_H
#define TECS_ECS_STORAGE_ENTITY_INDEX_H

#include "base/compiler.h"
#include "tecs/ecs/types.h"

#define TECS_GENERATION_MASK 0x7FFFFFFFU

/// How far ahead a loop over scattered entries asks for them.
#define TECS_PREFETCH_DISTANCE 24U

/// Says what an entry's `place` means. The first three have a published row.
typedef enum tecs_entry_state {
    TECS_ENTRY_PUBLISHED,    ///< An archetype id. Nothing is staged.
    TECS_ENTRY_QUEUED_MOVE,  ///< A queue position: one plain change is staged.
    TECS_ENTRY_EDITED,       ///< An edit record: any other changes are staged.
    TECS_ENTRY_QUEUED_SPAWN, ///< A queue position, where its values lie.
    TECS_ENTRY_EDITED_SPAWN, ///< An edit record: the spawn has changed shape since.
    TECS_ENTRY_RESERVED,     ///< A queue position in a batch spawn.
    TECS_ENTRY_CANCELLED,    ///< Nothing: a spawn that the running barrier is about to free.
    TECS_ENTRY_FREE,         ///< Its position in the free list.
} tecs_entry_state;

enum {
    TECS_ENTRY_DESPAWNING = 1 << 0,
    TECS_ENTRY_AWAITS_WRITER = 1 << 1, ///< A batch writer has yet to run on it.
    TECS_ENTRY_DEFERRED = 1 << 2,      ///< Calls on it wait in the command log.
    TECS_ENTRY_KEYED = 1 << 3,         ///< It may hold a key.
    TECS_ENTRY_TARGETED = 1 << 4,      ///< The reverse index may have edges to it.
    TECS_ENTRY_OBSERVED = 1 << 5,      ///< Its address may have observers.

    /// With one of these, a change cannot simply be staged.
    TECS_ENTRY_BLOCKED = TECS_ENTRY_DESPAWNING | TECS_ENTRY_AWAITS_WRITER | TECS_ENTRY_DEFERRED,
};

#define TECS_FLAGS_SHIFT TECS_SLOT_BITS
#define TECS_STATE_SHIFT (TECS_FLAGS_SHIFT + 7)
#define TECS_ROW_MASK TECS_MAX_ENTITIES
#define TECS_STATE_MASK (7U << TECS_STATE_SHIFT)
#define TECS_FLAGS_MASK (~(TECS_ROW_MASK | TECS_STATE_MASK))

/// Twelve bytes, since a random read costs what it takes to fetch one.
typedef struct tecs_entry {
    uint32_t generation; ///< For a free slot, that of its next entity.
    uint32_t place;
    union {
        struct {
            uint32_t row : TECS_SLOT_BITS;
            uint32_t flags : 7;
            uint32_t state : 3;
        };
        /// All three, lowest bits first. The hottest loops use it, since compilers read and write
        /// bit fields a piece at a time.
        uint32_t word;
    };
} tecs_entry;

static inline uint32_t tecs_flag_bits(uint32_t flags)
{
    return flags << TECS_FLAGS_SHIFT;
}

static inline uint32_t tecs_state_bits(tecs_entry_state state)
{
    return (uint32_t)state << TECS_STATE_SHIFT;
}

typedef struct tecs_entity_index {
    tecs_entry *entries;
    uint32_t slot_count; ///< Slots ever used, with slot 0, which stays free.
    uint32_t capacity;
    uint32_t max_entities;
    uint32_t last_spawn_order;
    uint32_t *spawn_orders; ///< By slot.
    /// Newest last. A 0 is a gap, where an id was taken by name.
    uint32_t *free_slots;
    uint32_t free_count;
    uint32_t free_gaps;
    uint32_t promised; ///< Slots held for batches that take their ids at the barrier.
    /// How many ids can surely be taken with no further check. 0 is always safe.
    uint32_t credit;
} tecs_entity_index;

static inline tecs_entity tecs_make_entity(uint32_t slot, uint32_t generation)
{
    return slot | (tecs_entity)generation << TECS_SLOT_BITS;
}

static inline bool tecs_entry_has_row(const tecs_entry *entry)
{
    return entry->state <= TECS_ENTRY_EDITED;
}

/// The generation of the next entity in the entry's slot.
static inline uint32_t tecs_entry_next_generation(const tecs_entry *entry)
{
    return (entry->generation + (entry->state != TECS_ENTRY_FREE)) & TECS_GENERATION_MASK;
}

/// Gives an entity its row, with nothing staged.
static inline void tecs_entry_settle(tecs_entry *entry, uint32_t archetype_id, uint32_t row)
{
    entry->place = archetype_id;
    entry->word = (entry->word & TECS_FLAGS_MASK) | tecs_state_bits(TECS_ENTRY_PUBLISHED) | row;
}

/// The entry of the id's slot if the generations agree, which a free slot's can.
static inline tecs_entry *tecs_index_match(const tecs_entity_index *index, tecs_entity entity)
{
    uint32_t slot = tecs_entity_slot(entity);
    if (TECS_UNLIKELY(slot >= index->slot_count)) {
        return NULL;
    }
    tecs_entry *entry = &index->entries[slot];
    return TECS_LIKELY(entry->generation == entity >> TECS_SLOT_BITS) ? entry : NULL;
}

/// Null for a dead, stale or never-issued id. Any spawn may move the entries.
static inline tecs_entry *tecs_index_find(const tecs_entity_index *index, tecs_entity entity)
{
    tecs_entry *entry = tecs_index_match(index, entity);
    return entry != NULL && entry->state != TECS_ENTRY_FREE ? entry : NULL;
}

/// The entry of an id that is known to be issued.
static inline tecs_entry *tecs_index_entry(const tecs_entity_index *index, tecs_entity entity)
{
    return &index->entries[tecs_entity_slot(entity)];
}

/// Asks for the entry that a loop over `entities` will reach shortly after `position`.
static inline void tecs_index_prefetch(
    const tecs_entity_index *index, const tecs_entity *entities, size_t position, size_t count)
{
    if (position + TECS_PREFETCH_DISTANCE < count) {
        TECS_PREFETCH(tecs_index_entry(index, entities[position + TECS_PREFETCH_DISTANCE]));
    }
}

/// A guess at whether `count` slots from `first` to `last` are in order, up or down. The processor
/// then fetches their entries unasked, and asking only slows a loop.
static inline bool tecs_slots_look_ordered(uint32_t first, uint32_t last, uint32_t count)
{
    return (first > last ? first - last : last - first) <= 2 * count;
}

tecs_result tecs_index_create(tecs_entity_index *index, uint32_t max_entities);
void tecs_index_destroy(tecs_entity_index *index);

/// Makes room for slots below `slot_count`.
tecs_result tecs_index_grow(tecs_entity_index *index, uint32_t slot_count);

/// Ensures that `count` ids can be taken, apart from their spawn order, and renews the credit.
tecs_result tecs_index_reserve(tecs_entity_index *index, uint32_t count);

/// Checks that `entity` can be taken by name, and makes room for it.
tecs_result tecs_index_reserve_id(tecs_entity_index *index, tecs_entity entity);

/// The id that `tecs_index_take` will give after `skipped` others.
static inline tecs_entity tecs_index_peek(const tecs_entity_index *index, uint32_t skipped)
{
    if (skipped >= index->free_count) {
        return index->slot_count + (skipped - index->free_count);
    }
    uint32_t slot = index->free_slots[index->free_count - 1 - skipped];
    return tecs_make_entity(slot, index->entries[slot].generation);
}

/// Issues a reserved id.
static TECS_ALWAYS_INLINE tecs_entity tecs_index_take(
    tecs_entity_index *index, tecs_entry_state state, uint32_t place)
{
    // Read once, since the compiler must assume that a store to an entry changes them.
    tecs_entry *entries = index->entries;
    uint32_t *spawn_orders = index->spawn_orders;
    uint32_t spawn_order = ++index->last_spawn_order;
    uint32_t slot = 0;
    uint32_t generation = 0;
    index->credit--;
    if (index->free_count > 0) {
        uint32_t position = --index->free_count;
        slot = index->free_slots[position];
        generation = entries[slot].generation;
        if (position >= TECS_PREFETCH_DISTANCE) {
            uint32_t upcoming = index->free_slots[position - TECS_PREFETCH_DISTANCE];
            TECS_PREFETCH(&entries[upcoming]);
            TECS_PREFETCH(&spawn_orders[upcoming]);
        }
    } else {
        slot = index->slot_count++;
    }
    entries[slot] =
        (tecs_entry){.generation = generation, .place = place, .word = tecs_state_bits(state)};
    spawn_orders[slot] = spawn_order;
    return tecs_make_entity(slot, generation);
}

/// Entries for consecutive ids: each differs from the first by `place_step` and `word_step`.
typedef struct tecs_entry_series {
    uint32_t place;
    uint32_t place_step;
    uint32_t word;
    uint32_t word_step;
    uint32_t spawn_order;
} tecs_entry_series;

/// Issues `count` reserved ids, whose spawn orders were set aside.
void tecs_index_take_many(
    tecs_entity_index *index, tecs_entity *ids, uint32_t count, tecs_entry_series series);

/// Issues an id that `tecs_index_reserve_id` accepted.
void tecs_index_take_id(
    tecs_entity_index *index, tecs_entity entity, tecs_entry_state state, uint32_t place);

/// Closes the gaps in the free list, after which any number of slots can be released.
void tecs_index_close_gaps(tecs_entity_index *index);

/// Frees a slot. The free list has no gaps.
static TECS_ALWAYS_INLINE void tecs_index_release(tecs_entity_index *index, uint32_t slot)
{
    tecs_entry *entry = &index->entries[slot];
    *entry = (tecs_entry){
        .generation = (entry->generation + 1) & TECS_GENERATION_MASK,
        .place = index->free_count,
        .word = tecs_state_bits(TECS_ENTRY_FREE),
    };
    index->free_slots[index->free_count++] = slot;
}

/// Frees every slot, so that the lowest is issued next.
void tecs_index_release_all(tecs_entity_index *index);

/// Reassigns spawn orders from 1, keeping their order.
tecs_result tecs_index_renumber(tecs_entity_index *index);

#endif
