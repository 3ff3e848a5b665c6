// What becomes of the sources of edges when their target despawns.
#include "ecs/staging/despawn.h"
#include "ecs/staging/view.h"
#include "tecs/ecs/entity.h"

static bool is_affected(const tecs_component_type *type)
{
    return type->desc.edges.cascade_delete || tecs_type_has(type, TECS_TRAIT_DENSE);
}

/// Calls that wait in the command log count, and the last one that touches the edge decides.
static bool will_have_edge(const tecs_store *store, tecs_entity source, tecs_component edge)
{
    const tecs_entry *entry = tecs_index_entry(&store->index, source);
    const tecs_command *command = (entry->flags & TECS_ENTRY_DEFERRED) != 0
        ? tecs_deferred_latest(store, source, edge.id)
        : NULL;
    bool exclusive = tecs_type_with_id(edge.id)->desc.edges.exclusive;
    for (; command != NULL; command = command->previous_for_entity) {
        tecs_component named = command->value.component;
        bool sets = command->kind == TECS_COMMAND_SET;
        bool drops_all_others = sets ? exclusive : named.target == 0;
        if (named.id == edge.id && (named.target == edge.target || drops_all_others)) {
            return sets && named.target == edge.target;
        }
    }
    tecs_view next = tecs_view_next(store, entry);
    return tecs_view_has(&next, edge);
}

static tecs_result cascade_to(tecs_store *store, tecs_entity source, tecs_component edge)
{
    const tecs_component_type *type = tecs_type_with_id(edge.id);
    tecs_entry *entry = tecs_index_entry(&store->index, source);
    if (!is_affected(type) || (entry->flags & TECS_ENTRY_DESPAWNING) != 0) {
        return TECS_OK;
    }
    if (!type->desc.edges.cascade_delete) {
        bool added = tecs_array_push(&store->reverse_index.suspects, (tecs_suspect){source, edge});
        return added ? TECS_OK : TECS_ERR_MEMORY;
    }
    if (will_have_edge(store, source, edge)) {
        if (!tecs_array_make_room(&store->open->despawns)) {
            return TECS_ERR_MEMORY;
        }
        tecs_doom(store, entry, source);
    }
    return TECS_OK;
}

tecs_result tecs_cascade_from(tecs_store *store, tecs_entity target)
{
    if ((tecs_index_entry(&store->index, target)->flags & TECS_ENTRY_TARGETED) == 0) {
        return TECS_OK;
    }
    // The list of despawns is announced backwards, so this makes siblings hear in order of id.
    const tecs_link_list *links = tecs_reverse_index_links(store, target);
    for (uint32_t index = links != NULL ? links->count : 0; index > 0; index--) {
        tecs_link link = links->items[index - 1];
        TECS_TRY(cascade_to(store, link.source, (tecs_component){link.relationship, target}));
    }
    return TECS_OK;
}

static tecs_result judge(tecs_store *store, tecs_suspect suspect)
{
    const tecs_component_type *type = tecs_type_with_id(suspect.edge.id);
    if (!is_affected(type) || tecs_index_find(&store->index, suspect.source) == NULL ||
        !will_have_edge(store, suspect.source, suspect.edge)) {
        return TECS_OK;
    }
    tecs_world *world = tecs_store_world(store);
    return type->desc.edges.cascade_delete ? tecs_despawn(world, suspect.source)
                                           : tecs_remove(world, suspect.source, suspect.edge);
}

/// Judges those with a cascading edge, or the others.
static tecs_result judge_kind(tecs_store *store, bool cascading)
{
    // Judging one may add others, which this loop reaches too.
    const tecs_reverse_index *index = &store->reverse_index;
    for (uint32_t position = 0; position < index->suspects.count; position++) {
        tecs_suspect suspect = index->suspects.items[position];
        if (tecs_type_with_id(suspect.edge.id)->desc.edges.cascade_delete == cascading) {
            TECS_TRY(judge(store, suspect));
        }
    }
    return TECS_OK;
}

tecs_result tecs_cascade_judge_suspects(tecs_store *store)
{
    // A spawn lists its suspects by component id, which differs from process to process. With
    // despawns first, and removals running no callback, that order cannot show.
    tecs_reverse_index *index = &store->reverse_index;
    TECS_TRY(judge_kind(store, true));
    TECS_TRY(judge_kind(store, false));
    index->suspects.count = 0;
    return TECS_OK;
}
