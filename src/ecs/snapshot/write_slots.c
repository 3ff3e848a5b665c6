// Writing which ids come next. Entities that a save leaves out count as despawned.
#include "base/bitset.h"
#include "ecs/snapshot/write_entities.h"

static uint64_t *find_saved_slots(const tecs_saving *saving, uint32_t slot_count)
{
    uint64_t *saved = tecs_bitset_create(slot_count);
    for (uint32_t group = 0; saved != NULL && group < saving->groups.count; group++) {
        const tecs_saved_group *members = saving->groups.items[group];
        for (uint32_t index = 0; index < members->runs.count; index++) {
            tecs_saved_run run = members->runs.items[index];
            for (uint32_t row = run.first; row < run.first + run.count; row++) {
                tecs_bitset_add(saved, tecs_entity_slot(tecs_archetype_ids(run.archetype)[row]));
            }
        }
    }
    return saved;
}

/// The slots of entities that were left out go under the free ones. A world loaded from this
/// would write the same list, so its hash is the same.
static void write_free_list(tecs_sink *sink, const tecs_entity_index *index, const uint64_t *saved)
{
    for (uint32_t slot = index->slot_count - 1; saved != NULL && slot > 0; slot--) {
        const tecs_entry *entry = &index->entries[slot];
        if (entry->state != TECS_ENTRY_FREE && !tecs_bitset_has(saved, slot)) {
            tecs_sink_u64(sink, tecs_make_entity(slot, tecs_entry_next_generation(entry)));
        }
    }
    for (uint32_t position = 0; position < index->free_count; position++) {
        uint32_t slot = index->free_slots[position];
        if (slot != 0) {
            tecs_sink_u64(sink, tecs_make_entity(slot, index->entries[slot].generation));
        }
    }
}

/// A generation that no id of an unsaved slot has had.
static uint32_t find_fresh_generation(const tecs_entity_index *index, const uint64_t *saved)
{
    uint32_t fresh = 0;
    for (uint32_t slot = 1; slot < index->slot_count; slot++) {
        if (!tecs_bitset_has(saved, slot)) {
            fresh = TECS_MAX(fresh, tecs_entry_next_generation(&index->entries[slot]));
        }
    }
    return fresh;
}

tecs_result tecs_write_slots(tecs_sink *sink, const tecs_saving *saving)
{
    const tecs_entity_index *index = &tecs_world_store(saving->world)->index;
    uint32_t unsaved_count = index->slot_count - 1 - saving->entity_count;
    bool exact = tecs_saving_is_exact(saving);
    uint64_t *saved = NULL;
    if (!exact || unsaved_count != index->free_count - index->free_gaps) {
        saved = find_saved_slots(saving, index->slot_count);
        if (saved == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    tecs_sink_u32(sink, index->slot_count);
    tecs_sink_u32(sink, index->last_spawn_order);
    // A filtered save may be a small part of a large world, so it lists no free slots.
    tecs_sink_u32(sink, exact ? 0 : find_fresh_generation(index, saved));
    tecs_sink_u32(sink, exact ? unsaved_count : 0);
    if (exact) {
        write_free_list(sink, index, saved);
    }
    tecs_free(saved);
    return sink->result;
}
