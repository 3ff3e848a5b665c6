/// Decides whether and where two shapes touch.
#include "physics/chipmunk/space.h"

/// Slower impacts do not bounce, or nothing springy would come to rest. Pixels a second.
static const double least_bounce_speed = TECS_PIXELS_PER_METER;
/// How far below its top a one-way shape still catches a body, beyond one step's fall.
static const double one_way_depth = 2.0;
/// How far a body may have sunk into a floor and still slide off its end.
static const double ledge_depth = 2.0;

bool tecs_cp_may_collide(const tecs_cp_shape *first, const tecs_cp_shape *second)
{
    const tecs_collider *a = &first->shared.definition.collider;
    const tecs_collider *b = &second->shared.definition.collider;
    return first->shared.body != second->shared.body && tecs_filters_agree(a, b) &&
        !(a->is_sensor && b->is_sensor) &&
        cpBBIntersects(first->native.base.bb, second->native.base.bb) &&
        !tecs_cp_are_joined(tecs_cp_body_of(first), tecs_cp_body_of(second));
}

/// Chipmunk finds no usable normal for segments in one line, or for some shapes with one centre.
static void mend(const tecs_cp_shape *a, const tecs_cp_shape *b, struct cpCollisionInfo *info)
{
    tecs_hull first = tecs_solver_hull(&a->shared);
    tecs_hull second = tecs_solver_hull(&b->shared);
    tecs_gap gap = tecs_hull_gap(&second, &first);
    cpVect normal = tecs_to_cp(gap.normal);
    if (gap.distance > 0.0) {
        info->count = 0;
    } else if (info->count == 0 || !(cpvdot(normal, info->n) > 0.99)) {
        cpBB one = a->native.base.bb;
        cpBB other = b->native.base.bb;
        cpVect middle = cpBBCenter(cpBBNew(fmax(one.l, other.l), fmax(one.b, other.b),
            fmin(one.r, other.r), fmin(one.t, other.t)));
        cpVect half = cpvmult(normal, gap.distance / 2.0);
        info->n = normal;
        info->count = 1;
        info->arr[0] = (struct cpContact){.r1 = cpvsub(middle, half), .r2 = cpvadd(middle, half)};
    }
}

/// The normal points from `a` to `b`, and the points are in the world.
static struct cpCollisionInfo find_points(
    const tecs_cp_shape *a, const tecs_cp_shape *b, struct cpContact *points)
{
    struct cpCollisionInfo info = cpCollide(&a->native.base, &b->native.base, 0, points);
    if (info.a != &a->native.base) {
        info.n = cpvneg(info.n);
        for (int index = 0; index < info.count; index++) {
            cpVect on_b = points[index].r1;
            points[index].r1 = points[index].r2;
            points[index].r2 = on_b;
        }
    }
    bool two_segments =
        info.a->klass->type == CP_SEGMENT_SHAPE && info.b->klass->type == CP_SEGMENT_SHAPE;
    if (two_segments || (info.count > 0 && !(cpvlengthsq(info.n) > 0.5))) {
        mend(a, b, &info);
    }
    return info;
}

static bool is_seam(const tecs_cp_shape *shape, cpVect normal)
{
    if (shape->shared.definition.collider.shape != TECS_SHAPE_SEGMENT) {
        return false;
    }
    cpVect turn = tecs_to_cp(tecs_cp_turn_of(tecs_cp_body_of(shape)));
    return tecs_hull_is_seam(&shape->hull, tecs_from_cp(cpvunrotate(normal, turn)));
}

/// A shape that slides along a chain sinks in a little, and so at a ledge it meets the next segment
/// from behind, right at its end. `normal` points out of `shape`.
static bool is_ledge(const tecs_cp_shape *shape, const tecs_cp_shape *slider,
    const struct cpCollisionInfo *info, cpVect normal)
{
    if (shape->shared.definition.collider.shape != TECS_SHAPE_SEGMENT) {
        return false;
    }
    tecs_hull hull = tecs_solver_hull(&shape->shared);
    for (uint32_t end = 0; end < 2; end++) {
        cpVect corner = tecs_to_cp(hull.points[end]);
        cpVect onwards = tecs_to_cp(hull.neighbours[end]);
        double own_side = cpvcross(onwards, cpvsub(tecs_to_cp(hull.points[1 - end]), corner));
        double slider_side = cpvcross(onwards, cpvsub(cpBBCenter(slider->native.base.bb), corner));
        bool is_covered = cpvdot(normal, onwards) > 0.01 && own_side * slider_side < 0.0;
        for (int index = 0; index < info->count && is_covered; index++) {
            const struct cpContact *point = &info->arr[index];
            cpVect own = info->n.x == normal.x && info->n.y == normal.y ? point->r1 : point->r2;
            is_covered = cpvdist(own, corner) < hull.radius + ledge_depth;
        }
        if (is_covered) {
            return true;
        }
    }
    return false;
}

/// Whether the pair goes through each other, because one of them is one-way.
static bool is_passing(const tecs_cp_shape *a, const tecs_cp_shape *b, const cpArbiter *arbiter,
    tecs_touch before, double dt)
{
    bool a_is_one_way = a->shared.definition.collider.one_way;
    bool b_is_one_way = b->shared.definition.collider.one_way;
    if (!a_is_one_way && !b_is_one_way) {
        return false;
    }
    if (!(a_is_one_way && tecs_is_from_above(tecs_from_cp(arbiter->n))) &&
        !(b_is_one_way && tecs_is_from_above(tecs_from_cp(cpvneg(arbiter->n))))) {
        return true;
    }
    for (int index = 0; index < arbiter->count && before != TECS_TOUCH_SOLID; index++) {
        const struct cpContact *point = &arbiter->contacts[index];
        double depth = -cpvdot(
            cpvsub(cpvadd(point->r2, arbiter->body_b->p), cpvadd(point->r1, arbiter->body_a->p)),
            arbiter->n);
        double closing = -normal_relative_velocity(
            arbiter->body_a, arbiter->body_b, point->r1, point->r2, arbiter->n);
        if (closing < -1.0 || depth > closing * dt + one_way_depth) {
            return true;
        }
    }
    return false;
}

static void resume_point(struct cpContact *point, const tecs_solver_contact *before)
{
    point->jnAcc = 0.0;
    point->jtAcc = 0.0;
    for (uint32_t index = 0; index < before->point_count; index++) {
        if (before->points[index].feature == point->hash) {
            point->jnAcc = before->points[index].normal_impulse;
            point->jtAcc = before->points[index].tangent_impulse;
        }
    }
}

static void combine_materials(cpArbiter *arbiter, const tecs_collider *a, const tecs_collider *b)
{
    arbiter->u = sqrt((double)a->friction * b->friction);
    double restitution = cpfmax(a->restitution, b->restitution);
    arbiter->e = 0.0;
    for (int index = 0; index < arbiter->count && restitution > 0.0; index++) {
        const struct cpContact *point = &arbiter->contacts[index];
        double closing = -normal_relative_velocity(
            arbiter->body_a, arbiter->body_b, point->r1, point->r2, arbiter->n);
        if (closing > least_bounce_speed) {
            arbiter->e = restitution;
        }
    }
}

tecs_touch tecs_cp_collide(const tecs_cp_shape *a, const tecs_cp_shape *b,
    const tecs_solver_contact *before, double dt, tecs_cp_manifold *manifold)
{
    struct cpCollisionInfo info = find_points(a, b, manifold->points);
    const tecs_collider *first = &a->shared.definition.collider;
    const tecs_collider *second = &b->shared.definition.collider;
    if (info.count == 0) {
        return TECS_TOUCH_NONE;
    }
    if (first->is_sensor || second->is_sensor) {
        return first->is_sensor ? TECS_TOUCH_A_SENSES : TECS_TOUCH_B_SENSES;
    }
    if (is_seam(a, info.n) || is_seam(b, cpvneg(info.n)) || is_ledge(a, b, &info, info.n) ||
        is_ledge(b, a, &info, cpvneg(info.n))) {
        return TECS_TOUCH_NONE;
    }
    cpArbiter *arbiter = &manifold->arbiter;
    arbiter->body_a = &tecs_cp_body_of(a)->native;
    arbiter->body_b = &tecs_cp_body_of(b)->native;
    arbiter->surface_vr = cpvzero;
    arbiter->count = info.count;
    arbiter->contacts = manifold->points;
    arbiter->n = info.n;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    for (int index = 0; index < info.count; index++) {
        struct cpContact *point = &manifold->points[index];
        point->r1 = cpvsub(point->r1, arbiter->body_a->p);
        point->r2 = cpvsub(point->r2, arbiter->body_b->p);
        resume_point(point, before);
    }
    combine_materials(arbiter, first, second);
    bool passing = is_passing(a, b, arbiter, (tecs_touch)before->touch, dt);
    return passing ? TECS_TOUCH_PASSING : TECS_TOUCH_SOLID;
}
