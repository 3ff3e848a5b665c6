/// Stops a fast body short of passing through something, by casting its inner circles.
///
/// A bullet is swept against everything but other bullets. Any other body is swept against static
/// segments, which have no thickness to catch it with.
#include "physics/chipmunk/space.h"

typedef struct sweep {
    const tecs_cp_shape *shape;
    tecs_hull circle;
    tecs_vector motion;
    double dt;
    double travel;
} sweep;

static bool is_obstacle(const tecs_cp_shape *shape, const tecs_cp_shape *other)
{
    const tecs_cp_body *body = tecs_cp_body_of(shape);
    const tecs_cp_body *owner = tecs_cp_body_of(other);
    const tecs_collider *collider = &other->shared.definition.collider;
    bool wanted = body->shared.definition.is_bullet
        ? !(tecs_cp_is_dynamic(owner) && owner->shared.definition.is_bullet)
        : collider->shape == TECS_SHAPE_SEGMENT &&
            owner->shared.definition.kind == TECS_BODY_STATIC;
    return wanted && owner != body && !collider->is_sensor &&
        tecs_filters_agree(&shape->shared.definition.collider, collider) &&
        !tecs_cp_are_joined(body, owner);
}

static cpCollisionID cast_at(void *context, void *found, cpCollisionID id, void *unused)
{
    (void)unused;
    sweep *cast = context;
    const tecs_cp_shape *other = found;
    if (!is_obstacle(cast->shape, other)) {
        return id;
    }
    bool one_way = other->shared.definition.collider.one_way;
    tecs_hull obstacle = tecs_solver_hull(&other->shared);
    tecs_hull circle = cast->circle;
    tecs_gap gap = tecs_hull_gap(&circle, &obstacle);
    if (gap.distance < circle.radius * 1e-3) {
        // The contact already acts. All that is left to prevent is the centre going through.
        circle.radius = (circle.radius + gap.distance) / 2.0;
        if (circle.radius <= 0.0 || one_way) {
            return id;
        }
    }
    tecs_vector motion =
        tecs_vector_along(cast->motion, tecs_from_cp(tecs_cp_body_of(other)->native.v), -cast->dt);
    tecs_impact impact;
    if (tecs_hull_cast(&circle, motion, &obstacle, 0.0, &impact) &&
        !tecs_hull_is_seam(&obstacle, impact.normal) &&
        (!one_way || tecs_is_from_above(impact.normal))) {
        cast->travel = fmin(cast->travel, impact.fraction);
    }
    return id;
}

static double sweep_shape(tecs_solver *solver, const tecs_cp_shape *shape, double dt)
{
    const cpBody *body = &tecs_cp_body_of(shape)->native;
    cpVect center = cpTransformPoint(body->transform, tecs_to_cp(shape->inner_center));
    cpVect arm = cpvrotate(cpvsub(center, body->p), cpvforangle((body->w + body->w_bias) * dt));
    cpVect end = cpvadd(cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), dt)), arm);

    // A smaller circle stops with the shape just inside the obstacle, so the next pass has a
    // contact.
    double radius = shape->inner_radius - fmin(shape->inner_radius / 4.0, 1.0);
    sweep cast = {shape, tecs_hull_of_circle(tecs_from_cp(center), radius),
        tecs_from_cp(cpvsub(end, center)), dt, 1.0};
    cpBB path = cpBBMerge(cpBBNewForCircle(center, radius), cpBBNewForCircle(end, radius));
    cpSpatialIndexQuery(solver->resting_tree, &cast, path, cast_at, NULL);
    if (shape->shared.body->definition.is_bullet) {
        cpSpatialIndexQuery(solver->moving_tree, &cast, path, cast_at, NULL);
    }
    return cast.travel;
}

double tecs_cp_sweep(tecs_solver *solver, const tecs_cp_body *body, double dt)
{
    tecs_cp_place_shapes(solver);
    double travel = 1.0;
    for (const tecs_cp_shape *shape = body->first_shape; shape != NULL; shape = shape->next) {
        const tecs_collider *collider = &shape->shared.definition.collider;
        if (!collider->is_sensor && !collider->one_way) {
            travel = fmin(travel, sweep_shape(solver, shape, dt));
        }
    }
    return travel;
}
