/// Staging changes to one entity.
///
/// These take an issued entity that is not despawning and need not wait, and resolved arguments.
/// A failure leaves the entity's staged state as it was.
#ifndef TECS_ECS_STAGING_EDIT_H
#define TECS_ECS_STAGING_EDIT_H

#include "ecs/components/value.h"
#include "ecs/staging/transition.h"
#include "ecs/storage/store.h"

typedef enum tecs_write_mode {
    TECS_WRITE_AT_ONCE, ///< Where the rules allow it.
    TECS_WRITE_STAGED,
} tecs_write_mode;

tecs_result tecs_edit_set(
    tecs_store *store, tecs_entity entity, tecs_value value, tecs_write_mode mode);
tecs_result tecs_edit_remove(tecs_store *store, tecs_entity entity, tecs_component component);

/// Adds the writer's component if it is missing, and makes later calls wait for the writer.
tecs_result tecs_edit_await_writer(tecs_store *store, tecs_entity entity, tecs_writer *writer);

/// Replaces a value where it lies, if that needs no staging, and says so in `*written`.
/// It is also right for an entity that must wait.
tecs_result tecs_edit_write_in_place(
    tecs_store *store, tecs_entity entity, tecs_value value, bool *written);

/// Replaces a published value whatever is staged for it. It is not an edge.
tecs_result tecs_edit_overwrite(tecs_archetype *archetype, uint32_t row, tecs_value value);

/// Undoes the entry's staged work, which leaves it published or cancelled.
void tecs_edit_cancel(tecs_store *store, tecs_entry *entry);

/// Puts a published entity with nothing staged into a transition's chunk, which has room.
/// Returns its position there.
static TECS_ALWAYS_INLINE uint32_t tecs_edit_enqueue(
    tecs_entry *entry, tecs_entity entity, tecs_chunk *chunk)
{
    uint32_t position = chunk->count++;
    entry->word |= tecs_state_bits(TECS_ENTRY_QUEUED_MOVE);
    entry->place = chunk->first_place + position;
    tecs_chunk_ids(chunk)[position] = entity;
    return position;
}

/// Stores the value, or the default, that goes with a position in the transition's open chunk.
static TECS_ALWAYS_INLINE void tecs_edit_store_queued(
    const tecs_transition *transition, uint32_t position, const void *data)
{
    size_t size = transition->value_size;
    tecs_copy_bytes(transition->open_chunk->columns[1] + position * size,
        data != NULL ? data : transition->defaults, size);
}

#endif
