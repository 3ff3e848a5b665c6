/// An entity's components as they read now, or as they will after the barrier, whatever kind of
/// record holds its staged work.
#ifndef TECS_ECS_STAGING_VIEW_H
#define TECS_ECS_STAGING_VIEW_H

#include "ecs/storage/store.h"

typedef struct tecs_view {
    tecs_archetype *shape;     ///< Which components there are; null if there is no entity to see.
    tecs_archetype *published; ///< Where unchanged values lie, in `row`; null for a spawn.
    uint32_t row;
    tecs_chunk *chunk; ///< Where queued values lie, at `position`.
    uint32_t position;
    tecs_edit *edit;
} tecs_view;

static inline tecs_stage *tecs_entry_stage(const tecs_store *store, const tecs_entry *entry)
{
    return (tecs_stage *)&store->stages[entry->place >> TECS_STAGE_SHIFT];
}

static inline uint32_t tecs_entry_record(const tecs_entry *entry)
{
    return entry->place & ~(1U << TECS_STAGE_SHIFT);
}

static inline tecs_chunk *tecs_entry_chunk(const tecs_store *store, const tecs_entry *entry)
{
    return tecs_entry_stage(store, entry)
        ->chunks.items[tecs_entry_record(entry) >> TECS_CHUNK_BITS];
}

static inline tecs_edit *tecs_entry_edit(const tecs_store *store, const tecs_entry *entry)
{
    return tecs_entry_stage(store, entry)->edits.items[tecs_entry_record(entry)];
}

/// The archetype of an entity that has a row.
static inline tecs_archetype *tecs_entry_archetype(const tecs_store *store, const tecs_entry *entry)
{
    if (TECS_LIKELY(entry->state == TECS_ENTRY_PUBLISHED)) {
        return store->archetypes.items[entry->place];
    }
    if (entry->state == TECS_ENTRY_QUEUED_MOVE) {
        return tecs_entry_chunk(store, entry)->queue->source;
    }
    return tecs_entry_edit(store, entry)->source;
}

/// True if changes to the entity must wait in the command log: behind a batch callback, behind
/// earlier commands, or because the barrier is publishing its staged work.
static inline bool tecs_entry_must_wait(const tecs_store *store, const tecs_entry *entry)
{
    if ((entry->flags & (TECS_ENTRY_AWAITS_WRITER | TECS_ENTRY_DEFERRED)) != 0) {
        return true;
    }
    return entry->state == TECS_ENTRY_RESERVED ||
        (entry->state != TECS_ENTRY_PUBLISHED && tecs_entry_stage(store, entry) != store->open);
}

/// What reads show: a published entity as published, a staged spawn as staged.
tecs_view tecs_view_now(const tecs_store *store, const tecs_entry *entry);

/// What the entity's staged work makes of it, leaving out commands that wait in the log.
tecs_view tecs_view_next(const tecs_store *store, const tecs_entry *entry);

/// The staged cell for a column of `view->shape`, or null if none is staged.
void *tecs_view_staged_cell(const tecs_view *view, uint32_t column);

/// The cell for a column of `view->shape`, staged or published.
void *tecs_view_cell(const tecs_view *view, uint32_t column);

bool tecs_view_has(const tecs_view *view, tecs_component component);
void *tecs_view_get(const tecs_view *view, tecs_component component);
void *tecs_view_edge(const tecs_view *view, uint32_t relationship, uint32_t index);

#endif
