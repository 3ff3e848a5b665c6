// Following edges down from a target and up from a source.
#include "ecs/components/value.h"
#include "ecs/world.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/relationship.h"

#include <inttypes.h>

enum {
    DEFAULT_MAX_DEPTH = 100
};

typedef struct pending_visit {
    tecs_entity entity;
    uint32_t depth;
} pending_visit;

typedef struct traversal {
    tecs_world *world;
    tecs_component relationship;
    TECS_ARRAY(pending_visit) stack;
    tecs_entity_list sources;
    tecs_map visited;
} traversal;

static tecs_result check_relationship(
    const tecs_world *world, tecs_component relationship, bool needs_index)
{
    TECS_TRY(tecs_store_check_open(tecs_world_store(world), "walk a relationship"));
    const tecs_component_type *type = tecs_type_require(relationship);
    if (type == NULL) {
        return tecs_last_result();
    }
    if (!tecs_type_has(type, TECS_TRAIT_EDGE)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "component '%s' is not a relationship", type->desc.name);
    }
    if (needs_index && !tecs_type_has(type, TECS_TRAIT_INDEXED)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "relationship '%s' needs reverseIndex to find sources from their target",
            type->desc.name);
    }
    return TECS_OK;
}

tecs_result tecs_sources(
    tecs_world *world, tecs_component relationship, tecs_entity target, tecs_entity_list *sources)
{
    TECS_TRY(check_relationship(world, relationship, true));
    if (sources == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "finding sources needs a list to fill");
    }
    sources->count = 0;
    const tecs_link_list *links = tecs_reverse_index_links(&world->store, target);
    for (uint32_t index = 0; links != NULL && index < links->count; index++) {
        tecs_link link = links->items[index];
        bool shows = link.relationship == relationship.id &&
            tecs_has(world, link.source, tecs_targeting(relationship, target));
        if (shows && !tecs_array_push(sources, link.source)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

/// Marks `target` visited and stacks its sources, lowest id on top.
static tecs_result enter(traversal *walk, tecs_entity target, uint32_t depth)
{
    TECS_TRY(tecs_sources(walk->world, walk->relationship, target, &walk->sources));
    if (!tecs_map_set(&walk->visited, target, walk) ||
        !tecs_array_reserve(&walk->stack, walk->stack.count + walk->sources.count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = walk->sources.count; index > 0; index--) {
        tecs_array_append(&walk->stack, (pending_visit){walk->sources.items[index - 1], depth});
    }
    return TECS_OK;
}

static tecs_result run_traversal(traversal *walk, tecs_entity root, tecs_visit_fn visit, void *user)
{
    TECS_TRY(enter(walk, root, 0));
    while (walk->stack.count > 0) {
        pending_visit next = walk->stack.items[--walk->stack.count];
        if (tecs_map_get(&walk->visited, next.entity) != NULL) {
            continue;
        }
        if (!visit(next.entity, next.depth, user)) {
            break;
        }
        TECS_TRY(enter(walk, next.entity, next.depth + 1));
    }
    return TECS_OK;
}

tecs_result tecs_traverse(tecs_world *world, tecs_entity root, tecs_component relationship,
    tecs_visit_fn visit, void *user)
{
    TECS_TRY(check_relationship(world, relationship, true));
    if (visit == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a traversal needs a function to call");
    }
    traversal walk = {.world = world, .relationship = relationship};
    world->busy++;
    tecs_result result = run_traversal(&walk, root, visit, user);
    world->busy--;
    tecs_array_free(&walk.stack);
    tecs_entity_list_free(&walk.sources);
    tecs_map_free(&walk.visited);
    return result;
}

static tecs_entity parent_of(
    const tecs_world *world, tecs_entity entity, tecs_component relationship)
{
    const void *edge = tecs_get(world, entity, tecs_targeting(relationship, 0));
    return edge != NULL ? tecs_edge_target(edge) : 0;
}

/// How many ancestors come before the first repeated entity, or `UINT32_MAX` if none repeats
/// soon enough to matter. This is Floyd's method, which needs no memory.
static uint32_t count_before_cycle(
    const tecs_world *world, tecs_entity entity, tecs_component relationship, uint32_t max_depth)
{
    tecs_entity slow = entity;
    tecs_entity fast = entity;
    uint64_t steps = 0;
    do {
        slow = parent_of(world, slow, relationship);
        fast = parent_of(world, parent_of(world, fast, relationship), relationship);
        if (fast == 0 || steps++ > max_depth) {
            return UINT32_MAX;
        }
    } while (slow != fast);

    uint32_t count = 0;
    for (slow = entity; slow != fast; count++) {
        slow = parent_of(world, slow, relationship);
        fast = parent_of(world, fast, relationship);
    }
    for (fast = parent_of(world, fast, relationship); fast != slow; count++) {
        fast = parent_of(world, fast, relationship);
    }
    return count;
}

static tecs_result climb(tecs_world *world, tecs_entity entity, tecs_component relationship,
    uint32_t max_depth, tecs_visit_fn visit, void *user)
{
    const char *name = tecs_type_with_id(relationship.id)->desc.name;
    uint32_t distinct = count_before_cycle(world, entity, relationship, max_depth);
    tecs_entity ancestor = parent_of(world, entity, relationship);
    for (uint64_t depth = 1; ancestor != 0; depth++) {
        if (depth > distinct) {
            return tecs_fail(TECS_ERR_STATE,
                "relationship '%s' has a cycle through entity %" PRIu64, name, ancestor);
        }
        if (depth > max_depth) {
            return tecs_fail(TECS_ERR_LIMIT,
                "relationship '%s' goes on past maxDepth %u above entity %" PRIu64, name, max_depth,
                entity);
        }
        if (!visit(ancestor, (uint32_t)depth, user)) {
            break;
        }
        ancestor = parent_of(world, ancestor, relationship);
    }
    return TECS_OK;
}

tecs_result tecs_walk_up(tecs_world *world, tecs_entity entity, tecs_component relationship,
    uint32_t max_depth, tecs_visit_fn visit, void *user)
{
    TECS_TRY(check_relationship(world, relationship, false));
    if (visit == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a walk needs a function to call");
    }
    world->busy++;
    tecs_result result = climb(
        world, entity, relationship, max_depth > 0 ? max_depth : DEFAULT_MAX_DEPTH, visit, user);
    world->busy--;
    return result;
}
