/// Finds shapes by place. The trees' own layout depends on history, and never shows in a result.
#include "base/map.h"
#include "base/sort.h"
#include "physics/chipmunk/space.h"

void tecs_cp_forget_place(tecs_solver *solver, tecs_cp_shape *shape)
{
    if (shape->tree != NULL) {
        cpSpatialIndexRemove(shape->tree, shape, shape->native.base.hashid);
        shape->tree = NULL;
        return;
    }
    tecs_cp_shape *last = solver->unplaced.items[--solver->unplaced.count];
    solver->unplaced.items[shape->unplaced_index] = last;
    last->unplaced_index = shape->unplaced_index;
}

void tecs_cp_unplace(tecs_solver *solver, tecs_cp_shape *shape)
{
    if (shape->tree != NULL) {
        tecs_cp_forget_place(solver, shape);
        shape->unplaced_index = solver->unplaced.count;
        tecs_array_append(&solver->unplaced, shape);
    }
}

void tecs_cp_unplace_all(tecs_solver *solver, const tecs_cp_body *body)
{
    for (tecs_cp_shape *shape = body->first_shape; shape != NULL; shape = shape->next) {
        tecs_cp_unplace(solver, shape);
    }
}

void tecs_cp_place_shapes(tecs_solver *solver)
{
    // The trees do not balance themselves, and a map's shapes, taken in order, would make a list.
    while (solver->unplaced.count > 0) {
        uint32_t count = solver->unplaced.count;
        tecs_cp_shape *shape = solver->unplaced.items[tecs_hash_mix(1, count) % count];
        const tecs_cp_body *body = tecs_cp_body_of(shape);
        tecs_cp_forget_place(solver, shape);
        cpShapeUpdate(&shape->native.base, body->native.transform);
        shape->tree = tecs_cp_is_moving(body) ? solver->moving_tree : solver->resting_tree;
        cpSpatialIndexInsert(shape->tree, shape, shape->native.base.hashid);
    }
}

static void follow_bodies(tecs_solver *solver)
{
    for (uint32_t index = 0; index < solver->movers.count && solver->shapes_stale; index++) {
        const tecs_cp_body *body = solver->movers.items[index];
        tecs_cp_shape *shape = body->asleep ? NULL : body->first_shape;
        for (; shape != NULL; shape = shape->next) {
            cpShapeUpdate(&shape->native.base, body->native.transform);
        }
    }
    solver->shapes_stale = false;
    tecs_cp_place_shapes(solver);
}

static cpCollisionID wake_if_disturbed(void *sleeper, void *found, cpCollisionID id, void *data)
{
    tecs_solver *solver = data;
    const tecs_cp_shape *shape = sleeper;
    const tecs_cp_shape *other = found;
    if (tecs_cp_body_of(other)->disturbed_in == solver->pass && tecs_cp_may_collide(shape, other)) {
        tecs_cp_body_of(shape)->idle_time = 0.0;
    }
    return id;
}

/// The trees do not pair sleepers with static shapes, which is wrong once one of those changes.
static void wake_near_changes(tecs_solver *solver)
{
    for (uint32_t index = 0; index < solver->movers.count; index++) {
        tecs_cp_body *body = solver->movers.items[index];
        if (!body->asleep) {
            continue;
        }
        for (tecs_cp_shape *shape = body->first_shape; shape != NULL; shape = shape->next) {
            cpSpatialIndexQuery(
                solver->resting_tree, shape, shape->native.base.bb, wake_if_disturbed, solver);
        }
        if (body->idle_time == 0.0) {
            tecs_cp_wake(solver, body);
        }
    }
    solver->static_disturbed = false;
    tecs_cp_place_shapes(solver);
}

static cpCollisionID keep_pair(void *one, void *other, cpCollisionID id, void *data)
{
    tecs_solver *solver = data;
    const tecs_cp_shape *first = one;
    const tecs_cp_shape *second = other;
    if (cpBBIntersects(first->native.base.bb, second->native.base.bb)) {
        cpHashValue a = first->native.base.hashid;
        cpHashValue b = second->native.base.hashid;
        uint64_t key = a < b ? tecs_pair_key(a, b) : tecs_pair_key(b, a);
        solver->out_of_memory |= !tecs_array_push(&solver->pairs, key);
    }
    return id;
}

tecs_result tecs_cp_find_pairs(tecs_solver *solver)
{
    follow_bodies(solver);
    if (solver->static_disturbed) {
        wake_near_changes(solver);
    }
    solver->pairs.count = 0;
    solver->out_of_memory = false;
    cpSpatialIndexReindexQuery(solver->moving_tree, keep_pair, solver);
    solver->tree_stale = false;
    if (solver->out_of_memory || !tecs_array_reserve(&solver->spare_pairs, solver->pairs.count)) {
        return TECS_ERR_MEMORY;
    }
    if (solver->pairs.count > 1) {
        tecs_sort_numbers(solver->pairs.items, solver->spare_pairs.items, solver->pairs.count);
    }
    return TECS_OK;
}

static void catch_up(tecs_solver *solver)
{
    follow_bodies(solver);
    if (solver->tree_stale) {
        cpSpatialIndexReindex(solver->moving_tree);
        solver->tree_stale = false;
    }
}

typedef struct visitor {
    tecs_solver_visit visit;
    void *user;
} visitor;

static cpCollisionID visit_in_box(void *context, void *shape, cpCollisionID id, void *unused)
{
    (void)unused;
    const visitor *caller = context;
    caller->visit(shape, caller->user);
    return id;
}

static cpFloat visit_on_ray(void *context, void *shape, void *unused)
{
    (void)unused;
    const visitor *caller = context;
    // The excess lets a shape at the very same distance be visited too.
    return caller->visit(shape, caller->user) + 1e-9;
}

void tecs_solver_visit_box(tecs_solver *solver, tecs_box box, tecs_solver_visit visit, void *user)
{
    catch_up(solver);
    visitor caller = {visit, user};
    cpBB bounds = cpBBNew(box.low.x, box.low.y, box.high.x, box.high.y);
    cpSpatialIndexQuery(solver->resting_tree, &caller, bounds, visit_in_box, NULL);
    cpSpatialIndexQuery(solver->moving_tree, &caller, bounds, visit_in_box, NULL);
}

void tecs_solver_visit_ray(
    tecs_solver *solver, tecs_vector from, tecs_vector to, tecs_solver_visit visit, void *user)
{
    catch_up(solver);
    visitor caller = {visit, user};
    cpSpatialIndex *trees[] = {solver->resting_tree, solver->moving_tree};
    for (size_t index = 0; index < 2; index++) {
        cpSpatialIndexSegmentQuery(
            trees[index], &caller, tecs_to_cp(from), tecs_to_cp(to), 2.0, visit_on_ray, NULL);
    }
}
