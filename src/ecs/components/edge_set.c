#include "ecs/components/edge_set.h"

#include "ecs/components/value.h"

/// Where the edge to `target` is or belongs.
static uint32_t position_of(const tecs_edge_set *set, tecs_entity target)
{
    uint32_t low = 0;
    uint32_t high = set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set->items[middle]->target < target) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool holds_at(const tecs_edge_set *set, uint32_t position, tecs_entity target)
{
    return position < set->count && set->items[position]->target == target;
}

static tecs_shared_edge *create_edge(const tecs_component_type *type, tecs_value value)
{
    size_t alignment = TECS_MAX((size_t)type->desc.layout.alignment, _Alignof(tecs_shared_edge));
    size_t value_offset = tecs_align_up(sizeof(tecs_shared_edge), alignment);
    tecs_shared_edge *edge =
        tecs_allocate_aligned(value_offset + type->desc.layout.size, alignment);
    if (edge == NULL) {
        return NULL;
    }
    *edge = (tecs_shared_edge){type, value.component.target, (char *)edge + value_offset, 1, NULL};
    tecs_result result = tecs_value_build(type, edge->value, value);
    if (result != TECS_OK) {
        tecs_free(edge);
        return NULL;
    }
    return edge;
}

static void free_edge(tecs_shared_edge *edge)
{
    tecs_value_destroy(edge->type, edge->value);
    tecs_free(edge);
}

static void let_go(tecs_shared_edge *edge, tecs_shared_edge **retired)
{
    edge->holders--;
    if (edge->holders > 0) {
        return;
    }
    if (retired == NULL) {
        free_edge(edge);
        return;
    }
    edge->next_retired = *retired;
    *retired = edge;
}

void *tecs_edge_set_find(const tecs_edge_set *set, tecs_entity target)
{
    uint32_t position = position_of(set, target);
    return holds_at(set, position, target) ? set->items[position]->value : NULL;
}

tecs_result tecs_edge_set_share(tecs_edge_set *copy, const tecs_edge_set *set)
{
    *copy = (tecs_edge_set){0};
    if (!tecs_array_reserve(copy, set->count + 1)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < set->count; index++) {
        set->items[index]->holders++;
        tecs_array_append(copy, set->items[index]);
    }
    return TECS_OK;
}

tecs_result tecs_edge_set_put(tecs_edge_set *set, const tecs_component_type *type, tecs_value edge,
    tecs_shared_edge **retired)
{
    if (!tecs_array_make_room(set)) {
        return TECS_ERR_MEMORY;
    }
    tecs_shared_edge *created = create_edge(type, edge);
    if (created == NULL) {
        return tecs_last_result();
    }
    uint32_t position = position_of(set, created->target);
    tecs_shared_edge **place = &set->items[position];
    if (holds_at(set, position, created->target)) {
        let_go(*place, retired);
    } else {
        memmove(place + 1, place, (set->count - position) * sizeof(tecs_shared_edge *));
        set->count++;
    }
    *place = created;
    return TECS_OK;
}

void tecs_edge_set_remove(tecs_edge_set *set, tecs_entity target, tecs_shared_edge **retired)
{
    uint32_t position = position_of(set, target);
    if (holds_at(set, position, target)) {
        let_go(set->items[position], retired);
        tecs_array_remove(set, position);
    }
}

void tecs_edge_set_destroy(tecs_edge_set *set)
{
    for (uint32_t index = 0; index < set->count; index++) {
        let_go(set->items[index], NULL);
    }
    tecs_array_free(set);
}

void tecs_edges_free_retired(tecs_shared_edge **retired)
{
    while (*retired != NULL) {
        tecs_shared_edge *edge = *retired;
        *retired = edge->next_retired;
        free_edge(edge);
    }
}
