/// Putting each phase's systems in an order that honours `before` and `after`.
#include "ecs/schedule/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    CYCLE_TEXT_SIZE = 2048
};

typedef struct follower {
    uint32_t index;
    struct follower *next;
} follower;

typedef struct node {
    follower *followers;
    uint32_t waiting_for; ///< How many systems must still go first.
    uint32_t blocker;     ///< One of those, when a cycle is being traced.
    bool placed;
} node;

typedef struct sorter {
    tecs_schedule *schedule;
    tecs_phase_record *phase;
    node *nodes; ///< One for each of `phase->systems`.
} sorter;

static bool constrain(sorter *sort, const tecs_system *first, const tecs_system *second)
{
    if (first == NULL || second == NULL || first == second || first->phase != second->phase) {
        return true;
    }
    follower *link = TECS_ARENA_NEW(&sort->schedule->sort_memory, follower, 1);
    if (link == NULL) {
        return false;
    }
    *link = (follower){second->sort_index, sort->nodes[first->sort_index].followers};
    sort->nodes[first->sort_index].followers = link;
    sort->nodes[second->sort_index].waiting_for++;
    return true;
}

static bool add_constraints(sorter *sort, const tecs_system *system)
{
    const tecs_map *by_name = &sort->schedule->systems_by_name;
    for (const char *const *name = system->before; *name != NULL; name++) {
        if (!constrain(sort, system, tecs_map_get_named(by_name, *name))) {
            return false;
        }
    }
    for (const char *const *name = system->after; *name != NULL; name++) {
        if (!constrain(sort, tecs_map_get_named(by_name, *name), system)) {
            return false;
        }
    }
    return true;
}

/// Takes the oldest free system again and again. Returns how many it could place.
static uint32_t place(sorter *sort, tecs_system **order)
{
    uint32_t placed = 0;
    uint32_t index = 0;
    while (index < sort->phase->systems.count) {
        node *candidate = &sort->nodes[index++];
        if (candidate->placed || candidate->waiting_for > 0) {
            continue;
        }
        candidate->placed = true;
        order[placed++] = sort->phase->systems.items[index - 1];
        for (const follower *link = candidate->followers; link != NULL; link = link->next) {
            if (--sort->nodes[link->index].waiting_for == 0) {
                index = TECS_MIN(index, link->index);
            }
        }
    }
    return placed;
}

/// Returns a system on a cycle, as opposed to one that merely waits for it.
static uint32_t trace_cycle(sorter *sort)
{
    uint32_t count = sort->phase->systems.count;
    uint32_t stuck = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (sort->nodes[index].placed) {
            continue;
        }
        stuck = index;
        for (const follower *link = sort->nodes[index].followers; link != NULL; link = link->next) {
            sort->nodes[link->index].blocker = index;
        }
    }
    for (uint32_t step = 0; step < count; step++) {
        stuck = sort->nodes[stuck].blocker;
    }
    return stuck;
}

static tecs_result report_cycle(sorter *sort)
{
    tecs_system *const *systems = sort->phase->systems.items;
    char text[CYCLE_TEXT_SIZE] = "";
    uint32_t start = trace_cycle(sort);
    uint32_t index = start;
    do {
        index = sort->nodes[index].blocker;
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, " after '%s'", systems[index]->name);
    } while (index != start);
    return tecs_fail(TECS_ERR_STATE, "the order of systems in phase %s has a cycle: '%s'%s",
        sort->phase->name, systems[start]->name, text);
}

/// A failure leaves the earlier order as it was, since a dispatch may be relying on it.
static tecs_result order_phase(tecs_schedule *schedule, tecs_phase_record *phase)
{
    uint32_t count = phase->systems.count;
    tecs_arena_reset(&schedule->sort_memory);
    sorter sort = {schedule, phase, TECS_ARENA_NEW(&schedule->sort_memory, node, count)};
    tecs_system **order = TECS_ARENA_NEW(&schedule->sort_memory, tecs_system *, count);
    if (sort.nodes == NULL || order == NULL || !tecs_array_reserve(&phase->order, count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < count; index++) {
        sort.nodes[index] = (node){0};
        phase->systems.items[index]->sort_index = index;
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!add_constraints(&sort, phase->systems.items[index])) {
            return TECS_ERR_MEMORY;
        }
    }
    if (place(&sort, order) < count) {
        return report_cycle(&sort);
    }
    for (uint32_t index = 0; index < count; index++) {
        phase->order.items[index] = order[index];
    }
    phase->order.count = count;
    phase->unordered = false;
    return TECS_OK;
}

tecs_result tecs_systems_order(tecs_world *world)
{
    if (!world->schedule->unordered) {
        return TECS_OK;
    }
    for (tecs_phase leaf = tecs_schedule_next_leaf(world, TECS_PHASE_NONE); leaf != TECS_PHASE_NONE;
         leaf = tecs_schedule_next_leaf(world, leaf)) {
        tecs_phase_record *phase = tecs_phase_record_of(world, leaf);
        if (phase->unordered) {
            TECS_TRY(order_phase(world->schedule, phase));
        }
    }
    world->schedule->unordered = false;
    return TECS_OK;
}
