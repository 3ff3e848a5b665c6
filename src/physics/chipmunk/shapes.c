/// Shapes, and their place in a body.
#include "physics/chipmunk/space.h"

static void build_native(tecs_cp_shape *shape)
{
    const tecs_hull *hull = &shape->hull;
    cpBody *body = &tecs_cp_body_of(shape)->native;
    cpVect points[TECS_MAX_POLYGON_POINTS] = {{0}};
    for (uint32_t index = 0; index < hull->count; index++) {
        points[index] = tecs_to_cp(hull->points[index]);
    }
    if (hull->count == 1) {
        cpCircleShapeInit(&shape->native.circle, body, hull->radius, points[0]);
    } else if (hull->count == 2) {
        cpSegmentShapeInit(&shape->native.segment, body, points[0], points[1], hull->radius);
    } else {
        cpPolyShapeInitRaw(&shape->native.polygon, body, (int)hull->count, points, 0.0);
    }
    // Chipmunk derives a contact point's feature from this, so it must be the same after a load.
    shape->native.base.hashid = tecs_entity_slot(shape->shared.id);
}

static void join_body(tecs_cp_shape *shape, tecs_cp_body *body)
{
    tecs_cp_shape *before = body->last_shape;
    while (before != NULL && before->shared.id > shape->shared.id) {
        before = before->previous;
    }
    shape->previous = before;
    shape->next = before != NULL ? before->next : body->first_shape;
    *(before != NULL ? &before->next : &body->first_shape) = shape;
    *(shape->next != NULL ? &shape->next->previous : &body->last_shape) = shape;
    tecs_cp_weigh(body);
}

static void take_apart(tecs_solver *solver, tecs_cp_shape *shape)
{
    tecs_cp_body *body = tecs_cp_body_of(shape);
    tecs_cp_forget_place(solver, shape);
    cpShapeDestroy(&shape->native.base);
    *(shape->previous != NULL ? &shape->previous->next : &body->first_shape) = shape->next;
    *(shape->next != NULL ? &shape->next->previous : &body->last_shape) = shape->previous;
    tecs_cp_weigh(body);
    solver->changed = true;
}

tecs_solver_shape *tecs_solver_put_shape(
    tecs_solver *solver, tecs_entity id, tecs_solver_body *body, const tecs_shape *shape)
{
    // With room for every shape, nothing that unplaces one can fail.
    if (!tecs_array_reserve(&solver->unplaced, (size_t)solver->shapes.population + 1)) {
        return NULL;
    }
    tecs_cp_shape *own = tecs_cp_find(&solver->shapes, id);
    if (own != NULL) {
        take_apart(solver, own);
    } else {
        own = tecs_cp_add(&solver->shapes, id, sizeof *own);
    }
    if (own == NULL) {
        return NULL;
    }
    own->shared.body = body;
    own->shared.definition = *shape;
    own->hull = tecs_hull_of(shape);
    tecs_hull inner = tecs_hull_inner_circle(&own->hull);
    own->inner_center = inner.points[0];
    own->inner_radius = fmax(inner.radius, TECS_PHYSICS_MIN_SIZE);
    build_native(own);
    join_body(own, (tecs_cp_body *)body);
    own->unplaced_index = solver->unplaced.count;
    tecs_array_append(&solver->unplaced, own);
    return &own->shared;
}

void tecs_solver_remove_shape(tecs_solver *solver, tecs_solver_shape *shape)
{
    take_apart(solver, (tecs_cp_shape *)shape);
    tecs_cp_delete(&solver->shapes, shape);
}

tecs_hull tecs_solver_hull(const tecs_solver_shape *shape)
{
    const tecs_cp_shape *own = (const tecs_cp_shape *)shape;
    const tecs_cp_body *body = tecs_cp_body_of(own);
    tecs_hull hull = own->hull;
    tecs_hull_move(&hull, tecs_cp_turn_of(body), body->origin);
    return hull;
}
