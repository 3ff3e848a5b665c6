#include "ecs/commit/wave.h"
#include "ecs/staging/edit.h"

static void cancel_despawning(tecs_store *store, const tecs_stage *stage)
{
    if (stage->chunks.count == 0 && stage->edits.count == 0) {
        return;
    }
    for (uint32_t index = 0; index < stage->despawns.count; index++) {
        tecs_entry *entry = &store->index.entries[stage->despawns.items[index]];
        if (entry->state != TECS_ENTRY_PUBLISHED) {
            tecs_edit_cancel(store, entry);
        }
    }
}

/// The queue for edits with this one's source and destination. Null on failure.
static tecs_queue *find_group(tecs_stage *stage, const tecs_edit *edit)
{
    uint64_t source_id = edit->source != NULL ? edit->source->id : 0;
    uint64_t key = source_id << 32 | edit->destination->id;
    tecs_queue *group = tecs_map_get(&stage->edit_groups, key);
    if (group != NULL) {
        return group;
    }
    tecs_queue model = {
        .kind = TECS_QUEUE_EDITS, .source = edit->source, .destination = edit->destination};
    group = tecs_stage_add_queue(stage, &model);
    return group != NULL && tecs_map_set(&stage->edit_groups, key, group) ? group : NULL;
}

static tecs_result join_group(tecs_stage *stage, tecs_queue *group, tecs_edit *edit)
{
    if (group->first == NULL) {
        group->edits = TECS_ARENA_NEW(&stage->arena, tecs_edit *, group->count);
        if (group->edits == NULL || tecs_queue_add_chunk(stage, group, group->count) == NULL) {
            return tecs_last_result();
        }
    }
    tecs_chunk *chunk = group->first;
    group->edits[chunk->count] = edit;
    tecs_chunk_ids(chunk)[chunk->count++] = edit->entity;
    return TECS_OK;
}

/// One pass sizes the groups and a second fills them.
static tecs_result group_edits(tecs_store *store, tecs_stage *stage)
{
    tecs_queue **groups = TECS_ARENA_NEW(&store->scratch, tecs_queue *, stage->edits.count);
    if (groups == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < stage->edits.count; index++) {
        if (stage->edits.items[index]->entity == 0) {
            groups[index] = NULL;
            continue;
        }
        groups[index] = find_group(stage, stage->edits.items[index]);
        if (groups[index] == NULL) {
            return TECS_ERR_MEMORY;
        }
        groups[index]->count++;
    }
    for (uint32_t index = 0; index < stage->edits.count; index++) {
        if (groups[index] != NULL) {
            TECS_TRY(join_group(stage, groups[index], stage->edits.items[index]));
        }
    }
    return TECS_OK;
}

static void count_queues(const tecs_queue_list *list)
{
    for (tecs_queue *queue = list->first; queue != NULL; queue = queue->next) {
        queue->count = queue->promised;
        for (const tecs_chunk *chunk = queue->first; chunk != NULL; chunk = chunk->next) {
            queue->count += chunk->count;
        }
        queue->count -= queue->departed;
    }
}

tecs_result tecs_wave_plan(tecs_store *store, tecs_stage *stage)
{
    cancel_despawning(store, stage);
    if (stage->edits.count > 0) {
        TECS_TRY(group_edits(store, stage));
    }
    count_queues(&stage->spawns);
    count_queues(&stage->moves);
    return TECS_OK;
}
