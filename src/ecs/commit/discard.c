#include "ecs/commit/discard.h"

#include "ecs/staging/edit.h"
#include "ecs/staging/wholesale.h"
#include "tecs/ecs/event.h"

static void free_if_cancelled(tecs_store *store, uint32_t slot)
{
    const tecs_entry *entry = &store->index.entries[slot];
    if (entry->state != TECS_ENTRY_CANCELLED) {
        return;
    }
    if ((entry->flags & TECS_ENTRY_OBSERVED) != 0) {
        tecs_bus_clear_address(
            tecs_world_bus(tecs_store_world(store)), tecs_make_entity(slot, entry->generation));
    }
    tecs_index_release(&store->index, slot);
}

static void discard_entity(tecs_store *store, tecs_entity entity)
{
    if (entity != 0) {
        tecs_edit_cancel(store, tecs_index_entry(&store->index, entity));
        free_if_cancelled(store, tecs_entity_slot(entity));
    }
}

static void discard_queues(tecs_store *store, const tecs_queue_list *list)
{
    for (const tecs_queue *queue = list->first; queue != NULL; queue = queue->next) {
        if (queue->published_at != 0 || queue->kind == TECS_QUEUE_EDITS) {
            continue;
        }
        for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
            for (uint32_t position = 0; position < chunk->count; position++) {
                discard_entity(store, tecs_chunk_ids(chunk)[position]);
            }
        }
    }
}

static void discard_stage(tecs_store *store, tecs_stage *stage)
{
    tecs_stage_close(stage);
    for (uint32_t index = 0; index < stage->despawns.count; index++) {
        uint32_t slot = stage->despawns.items[index];
        store->index.entries[slot].flags &= ~TECS_ENTRY_DESPAWNING;
        free_if_cancelled(store, slot);
    }
    for (uint32_t index = 0; index < stage->write_targets.count; index++) {
        tecs_index_entry(&store->index, stage->write_targets.items[index])->flags &=
            ~TECS_ENTRY_AWAITS_WRITER;
    }
    discard_queues(store, &stage->spawns);
    discard_queues(store, &stage->moves);
    for (uint32_t index = 0; index < stage->edits.count; index++) {
        discard_entity(store, stage->edits.items[index]->entity);
    }
    tecs_stage_reset(stage);
}

void tecs_discard_staged(tecs_store *store)
{
    tecs_wholesale_itemise(store);
    tecs_index_close_gaps(&store->index);
    store->index.promised = 0;
    tecs_deferred_discard(store);
    discard_stage(store, &store->stages[0]);
    discard_stage(store, &store->stages[1]);
    store->reverse_index.suspects.count = 0;
}

void tecs_discard_after_failure(tecs_store *store)
{
    tecs_discard_staged(store);
    tecs_keys_rebuild(store);
}
