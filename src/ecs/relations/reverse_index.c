#include "ecs/relations/reverse_index.h"

#include "base/sort.h"
#include "ecs/staging/view.h"
#include "ecs/staging/wholesale.h"

#include <string.h>

enum {
    FIRST_CAPACITY = TECS_CACHE_LINE / sizeof(tecs_link),
    /// Small worlds are swept no more often than after this many links.
    SWEEP_SLACK = 1024,
};

static void free_list(tecs_store *store, tecs_link_list *list)
{
    tecs_pool_give_back(&store->pool, list->items, list->capacity * sizeof(tecs_link));
    tecs_pool_give_back(&store->pool, list, sizeof *list);
}

static tecs_link_list *open_list(tecs_store *store, tecs_map *lists, tecs_entity target)
{
    tecs_link_list *list = tecs_map_get(lists, target);
    if (list != NULL) {
        return list;
    }
    list = tecs_pool_take(&store->pool, sizeof *list);
    if (list == NULL) {
        return NULL;
    }
    *list = (tecs_link_list){.target = target};
    if (!tecs_map_set(lists, target, list)) {
        free_list(store, list);
        return NULL;
    }
    return list;
}

static tecs_result make_room(tecs_store *store, tecs_link_list *list)
{
    if (list->count < list->capacity) {
        return TECS_OK;
    }
    uint32_t capacity = TECS_MAX(list->capacity * 2, (uint32_t)FIRST_CAPACITY);
    tecs_link *items = tecs_pool_take(&store->pool, capacity * sizeof *items);
    if (items == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (list->count > 0) {
        memcpy(items, list->items, list->count * sizeof *items);
    }
    tecs_pool_give_back(&store->pool, list->items, list->capacity * sizeof *items);
    list->items = items;
    list->capacity = capacity;
    return TECS_OK;
}

tecs_result tecs_reverse_index_link(
    tecs_store *store, tecs_reverse_index *index, tecs_entity source, tecs_component edge)
{
    tecs_link_list *list = open_list(store, &index->lists, edge.target);
    if (list == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(make_room(store, list));
    tecs_array_append(list, (tecs_link){source, edge.id});
    index->added_since_sweep++;
    return TECS_OK;
}

void tecs_reverse_index_adopt(tecs_store *store, tecs_reverse_index *index)
{
    store->reverse_index =
        (tecs_reverse_index){.lists = index->lists, .kept_by_sweep = index->added_since_sweep};
    *index = (tecs_reverse_index){0};
    uint32_t cursor = 0;
    const tecs_link_list *list = NULL;
    while ((list = tecs_map_next(&store->reverse_index.lists, &cursor)) != NULL) {
        tecs_entry *target = tecs_index_find(&store->index, list->target);
        if (target != NULL) {
            target->flags |= TECS_ENTRY_TARGETED;
        }
    }
}

tecs_result tecs_reverse_index_add(tecs_store *store, tecs_entity source, tecs_component edge)
{
    tecs_wholesale_itemise(store);
    tecs_reverse_index *index = &store->reverse_index;
    TECS_TRY(tecs_reverse_index_link(store, index, source, edge));

    tecs_entry *target = tecs_index_find(&store->index, edge.target);
    if (target == NULL) {
        return TECS_OK;
    }
    target->flags |= TECS_ENTRY_TARGETED;
    bool too_late = (target->flags & TECS_ENTRY_DESPAWNING) != 0;
    return !too_late || tecs_array_push(&index->suspects, (tecs_suspect){source, edge})
        ? TECS_OK
        : TECS_ERR_MEMORY;
}

static bool link_precedes(const void *first, const void *second)
{
    const tecs_link *left = first;
    const tecs_link *right = second;
    if (left->source != right->source || left->relationship == right->relationship) {
        return left->source < right->source;
    }
    // Cascades follow this order, so it must not depend on which type was registered first.
    int order = strcmp(tecs_type_with_id(left->relationship)->desc.name,
        tecs_type_with_id(right->relationship)->desc.name);
    return order != 0 ? order < 0 : left->relationship < right->relationship;
}

static bool may_hold(const tecs_store *store, tecs_link link, tecs_entity target)
{
    const tecs_entry *entry = tecs_index_find(&store->index, link.source);
    if (entry == NULL) {
        return false;
    }
    tecs_component edge = {link.relationship, target};
    tecs_view now = tecs_view_now(store, entry);
    if (tecs_view_has(&now, edge) || (entry->flags & TECS_ENTRY_DEFERRED) != 0) {
        return true;
    }
    tecs_view next = tecs_view_next(store, entry);
    return tecs_view_has(&next, edge);
}

static void tidy(const tecs_store *store, tecs_link_list *list)
{
    uint32_t valid = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        if (may_hold(store, list->items[index], list->target)) {
            list->items[valid++] = list->items[index];
        }
    }
    tecs_sort(list->items, valid, sizeof(tecs_link), link_precedes);
    list->count = 0;
    for (uint32_t index = 0; index < valid; index++) {
        if (list->count == 0 || link_precedes(&list->items[list->count - 1], &list->items[index])) {
            tecs_array_append(list, list->items[index]);
        }
    }
}

const tecs_link_list *tecs_reverse_index_links(tecs_store *store, tecs_entity target)
{
    tecs_link_list *list = tecs_map_get(&store->reverse_index.lists, target);
    if (list != NULL) {
        tidy(store, list);
    }
    return list;
}

static void *sweep_list(void *value, void *user)
{
    tecs_store *store = user;
    tecs_link_list *list = value;
    tidy(store, list);
    store->reverse_index.kept_by_sweep += list->count;
    if (list->count > 0) {
        return list;
    }
    free_list(store, list);
    return NULL;
}

void tecs_reverse_index_sweep(tecs_store *store, bool always)
{
    // A sweep visits the whole map, so it waits until as many links were added as pay for that.
    tecs_reverse_index *index = &store->reverse_index;
    uint64_t cost = index->kept_by_sweep + index->lists.capacity / 8 + SWEEP_SLACK;
    if (always || index->added_since_sweep > cost) {
        index->added_since_sweep = 0;
        index->kept_by_sweep = 0;
        tecs_map_filter(&index->lists, sweep_list, store);
    }
}

void tecs_reverse_index_destroy(tecs_store *store, tecs_reverse_index *index)
{
    uint32_t cursor = 0;
    tecs_link_list *list = NULL;
    while ((list = tecs_map_next(&index->lists, &cursor)) != NULL) {
        free_list(store, list);
    }
    tecs_map_free(&index->lists);
    tecs_array_free(&index->suspects);
    *index = (tecs_reverse_index){0};
}
