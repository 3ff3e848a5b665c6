/// Owns the solver's objects.
#include "physics/chipmunk/space.h"

void *tecs_cp_add(tecs_cp_table *table, tecs_entity id, size_t size)
{
    uint32_t slot = tecs_entity_slot(id);
    if (!tecs_array_reserve(table, (size_t)slot + 1)) {
        return NULL;
    }
    while (table->count <= slot) {
        tecs_array_append(table, NULL);
    }
    tecs_entity *object = tecs_allocate_zeroed(1, size);
    if (object != NULL) {
        *object = id;
        table->items[slot] = object;
        table->population++;
    }
    return object;
}

void tecs_cp_delete(tecs_cp_table *table, void *object)
{
    table->items[tecs_entity_slot(*(const tecs_entity *)object)] = NULL;
    table->population--;
    tecs_free(object);
}

static void *next_object(const tecs_cp_table *table, uint32_t *cursor)
{
    while (*cursor < table->count) {
        void *object = table->items[(*cursor)++];
        if (object != NULL) {
            return object;
        }
    }
    return NULL;
}

static cpBB bounds_of(void *shape)
{
    return ((const tecs_cp_shape *)shape)->native.base.bb;
}

static cpVect velocity_of(void *shape)
{
    return tecs_cp_body_of(shape)->native.v;
}

tecs_solver *tecs_solver_create(const tecs_physics_desc *desc)
{
    tecs_solver *solver = TECS_NEW(tecs_solver);
    if (solver == NULL) {
        return NULL;
    }
    solver->options = *desc;
    solver->pass = 1;
    solver->resting_tree = cpBBTreeNew(bounds_of, NULL);
    solver->moving_tree = cpBBTreeNew(bounds_of, solver->resting_tree);
    cpBBTreeSetVelocityFunc(solver->moving_tree, velocity_of);
    return solver;
}

void tecs_solver_clear(tecs_solver *solver)
{
    uint32_t cursor = 0;
    for (tecs_solver_body *body; (body = tecs_solver_next_body(solver, &cursor)) != NULL;) {
        tecs_solver_remove_body(solver, body);
    }
    solver->contacts.count = 0;
    solver->events.count = 0;
}

void tecs_solver_destroy(tecs_solver *solver)
{
    if (solver == NULL) {
        return;
    }
    tecs_solver_clear(solver);
    cpSpatialIndexFree(solver->moving_tree);
    cpSpatialIndexFree(solver->resting_tree);
    const void *arrays[] = {solver->bodies.items, solver->shapes.items, solver->joints.items,
        solver->movers.items, solver->joint_order.items, solver->unplaced.items,
        solver->pairs.items, solver->spare_pairs.items, solver->contacts.items,
        solver->earlier_contacts.items, solver->dormant.items, solver->manifolds.items,
        solver->events.items};
    for (size_t index = 0; index < TECS_COUNT_OF(arrays); index++) {
        tecs_free(arrays[index]);
    }
    tecs_free(solver);
}

tecs_physics_info tecs_solver_info(const tecs_solver *solver)
{
    tecs_physics_info info = {
        .installed = true,
        .options = solver->options,
        .bodies = solver->bodies.population,
        .colliders = solver->shapes.population,
        .joints = solver->joints.population,
    };
    for (uint32_t cursor = 0; tecs_solver_next_moving(solver, &cursor) != NULL;) {
        info.awake_bodies++;
    }
    for (uint32_t index = 0; index < solver->contacts.count; index++) {
        info.contacts += solver->contacts.items[index].touch != TECS_TOUCH_PASSING;
    }
    return info;
}

tecs_solver_body *tecs_solver_find_body(const tecs_solver *solver, tecs_entity id)
{
    return tecs_cp_find(&solver->bodies, id);
}

tecs_solver_shape *tecs_solver_find_shape(const tecs_solver *solver, tecs_entity id)
{
    return tecs_cp_find(&solver->shapes, id);
}

tecs_solver_joint *tecs_solver_find_joint(const tecs_solver *solver, tecs_entity id)
{
    return tecs_cp_find(&solver->joints, id);
}

tecs_solver_body *tecs_solver_next_body(const tecs_solver *solver, uint32_t *cursor)
{
    return next_object(&solver->bodies, cursor);
}

tecs_solver_joint *tecs_solver_next_joint(const tecs_solver *solver, uint32_t *cursor)
{
    return next_object(&solver->joints, cursor);
}

tecs_solver_body *tecs_solver_next_moving(const tecs_solver *solver, uint32_t *cursor)
{
    while (*cursor < solver->movers.count) {
        tecs_cp_body *body = solver->movers.items[(*cursor)++];
        if (!body->asleep) {
            return &body->shared;
        }
    }
    return NULL;
}

const tecs_solver_event *tecs_solver_events(const tecs_solver *solver, uint32_t *count)
{
    *count = solver->events.count;
    return solver->events.items;
}

const tecs_solver_contact *tecs_solver_contacts(const tecs_solver *solver, uint32_t *count)
{
    *count = solver->contacts.count;
    return solver->contacts.items;
}

tecs_result tecs_solver_append_contact(tecs_solver *solver, const tecs_solver_contact *contact)
{
    solver->changed = true;
    return tecs_array_push(&solver->contacts, *contact) ? TECS_OK : TECS_ERR_MEMORY;
}
