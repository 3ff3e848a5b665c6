/// Builds and places hulls.
#include "physics/hull.h"

#include <float.h>

static tecs_vector point_at(const tecs_collider_points *points, size_t index)
{
    return (tecs_vector){points->xy[2 * index], points->xy[2 * index + 1]};
}

/// The point that leaves all others to one side of the edge from `from`; the farthest of a line.
static tecs_vector next_corner(const tecs_collider_points *points, tecs_vector from)
{
    tecs_vector best = from;
    for (uint32_t index = 0; index < points->count; index++) {
        tecs_vector edge = tecs_vector_subtract(best, from);
        tecs_vector other = tecs_vector_subtract(point_at(points, index), from);
        double side = tecs_vector_cross(edge, other);
        if (side < 0.0 || (side == 0.0 && tecs_vector_length(other) > tecs_vector_length(edge))) {
            best = point_at(points, index);
        }
    }
    return best;
}

static tecs_hull wrap(const tecs_collider_points *points)
{
    tecs_vector first = point_at(points, 0);
    for (uint32_t index = 1; index < points->count; index++) {
        tecs_vector point = point_at(points, index);
        if (point.x < first.x || (point.x == first.x && point.y < first.y)) {
            first = point;
        }
    }
    tecs_hull hull = {0};
    tecs_vector corner = first;
    do {
        hull.points[hull.count++] = corner;
        corner = next_corner(points, corner);
    } while ((corner.x != first.x || corner.y != first.y) && hull.count < points->count);
    return hull;
}

static tecs_hull segment_of(const tecs_collider_points *points, double radius)
{
    tecs_hull hull = {
        .count = 2, .points = {point_at(points, 0), point_at(points, 1)}, .radius = radius};
    for (uint32_t end = 0; end < 2 && points->count == 4; end++) {
        hull.neighbours[end] =
            tecs_vector_unit(tecs_vector_subtract(point_at(points, 2 + end), hull.points[end]));
    }
    return hull;
}

static tecs_hull before_offset(const tecs_shape *shape)
{
    const tecs_collider *collider = &shape->collider;
    double half_length = collider->length / 2.0;
    switch (collider->shape) {
    case TECS_SHAPE_CIRCLE:
        return (tecs_hull){.count = 1, .radius = collider->radius};
    case TECS_SHAPE_CAPSULE:
        if (collider->length < TECS_PHYSICS_MIN_SIZE) {
            return (tecs_hull){.count = 1, .radius = collider->radius};
        }
        return (tecs_hull){.count = 2,
            .points = {{0.0, -half_length}, {0.0, half_length}},
            .radius = collider->radius};
    case TECS_SHAPE_SEGMENT:
        return segment_of(&shape->points, collider->radius);
    case TECS_SHAPE_POLYGON:
        return wrap(&shape->points);
    default:
        return tecs_hull_of_box((tecs_box){{-collider->half_width, -collider->half_height},
            {collider->half_width, collider->half_height}});
    }
}

tecs_hull tecs_hull_of(const tecs_shape *shape)
{
    tecs_hull hull = before_offset(shape);
    tecs_hull_shift(&hull, (tecs_vector){shape->collider.offset_x, shape->collider.offset_y});
    return hull;
}

tecs_hull tecs_hull_of_circle(tecs_vector center, double radius)
{
    return (tecs_hull){.count = 1, .points = {center}, .radius = radius};
}

tecs_hull tecs_hull_of_box(tecs_box box)
{
    if (box.low.x == box.high.x && box.low.y == box.high.y) {
        return tecs_hull_of_circle(box.low, 0.0);
    }
    if (box.low.x == box.high.x || box.low.y == box.high.y) {
        return (tecs_hull){.count = 2, .points = {box.low, box.high}};
    }
    return (tecs_hull){.count = 4,
        .points = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

void tecs_hull_shift(tecs_hull *hull, tecs_vector shift)
{
    for (uint32_t index = 0; index < hull->count; index++) {
        hull->points[index] = tecs_vector_add(hull->points[index], shift);
    }
}

void tecs_hull_move(tecs_hull *hull, tecs_vector turn, tecs_vector shift)
{
    for (uint32_t index = 0; index < hull->count; index++) {
        hull->points[index] = tecs_vector_add(tecs_vector_turn(hull->points[index], turn), shift);
    }
    hull->neighbours[0] = tecs_vector_turn(hull->neighbours[0], turn);
    hull->neighbours[1] = tecs_vector_turn(hull->neighbours[1], turn);
}

tecs_box tecs_hull_bounds(const tecs_hull *hull, double margin)
{
    tecs_box box = {hull->points[0], hull->points[0]};
    for (uint32_t index = 1; index < hull->count; index++) {
        tecs_vector point = hull->points[index];
        box.low = (tecs_vector){fmin(box.low.x, point.x), fmin(box.low.y, point.y)};
        box.high = (tecs_vector){fmax(box.high.x, point.x), fmax(box.high.y, point.y)};
    }
    tecs_vector border = {hull->radius + margin, hull->radius + margin};
    return (tecs_box){tecs_vector_subtract(box.low, border), tecs_vector_add(box.high, border)};
}

tecs_vector tecs_hull_normal(const tecs_hull *hull, uint32_t index)
{
    tecs_vector next = hull->points[index + 1 < hull->count ? index + 1 : 0];
    tecs_vector edge = tecs_vector_subtract(next, hull->points[index]);
    return tecs_vector_unit((tecs_vector){edge.y, -edge.x});
}

/// How far `point` is from the nearest edge's line, inwards.
static double clearance(const tecs_hull *hull, tecs_vector point)
{
    double least = DBL_MAX;
    for (uint32_t index = 0; index < hull->count; index++) {
        tecs_vector to_edge = tecs_vector_subtract(hull->points[index], point);
        least = fmin(least, tecs_vector_dot(tecs_hull_normal(hull, index), to_edge));
    }
    return least;
}

/// The point that is equally far from the lines of three edges.
static tecs_vector equidistant(const tecs_hull *hull, const uint32_t edges[3])
{
    tecs_vector base = hull->points[edges[0]];
    tecs_vector rows[2];
    double sides[2];
    for (int row = 0; row < 2; row++) {
        tecs_vector normal = tecs_hull_normal(hull, edges[row + 1]);
        rows[row] = tecs_vector_subtract(normal, tecs_hull_normal(hull, edges[0]));
        sides[row] =
            tecs_vector_dot(normal, tecs_vector_subtract(hull->points[edges[row + 1]], base));
    }
    double determinant = tecs_vector_cross(rows[0], rows[1]);
    tecs_vector solution = {
        sides[0] * rows[1].y - sides[1] * rows[0].y, sides[1] * rows[0].x - sides[0] * rows[1].x};
    return determinant != 0.0 ? tecs_vector_along(base, solution, 1.0 / determinant) : base;
}

tecs_hull tecs_hull_inner_circle(const tecs_hull *hull)
{
    tecs_vector center = {0.0, 0.0};
    for (uint32_t index = 0; index < hull->count; index++) {
        center = tecs_vector_along(center, hull->points[index], 1.0 / hull->count);
    }
    if (hull->count < 3) {
        return tecs_hull_of_circle(center, hull->radius);
    }
    // The largest circle touches three edges. Among equals, as in a box, the middle one stays.
    double radius = clearance(hull, center);
    for (uint32_t first = 0; first < hull->count; first++) {
        for (uint32_t second = first + 1; second < hull->count; second++) {
            for (uint32_t third = second + 1; third < hull->count; third++) {
                tecs_vector point = equidistant(hull, (const uint32_t[]){first, second, third});
                double room = clearance(hull, point);
                if (room > radius * 1.000001) {
                    center = point;
                    radius = room;
                }
            }
        }
    }
    return tecs_hull_of_circle(center, radius);
}

bool tecs_hull_is_seam(const tecs_hull *hull, tecs_vector normal)
{
    const double tolerance = 0.01;
    if (hull->count != 2) {
        return false;
    }
    tecs_vector direction =
        tecs_vector_unit(tecs_vector_subtract(hull->points[1], hull->points[0]));
    double lean = tecs_vector_dot(normal, direction);
    return fabs(lean) > tolerance &&
        tecs_vector_dot(normal, hull->neighbours[lean > 0.0 ? 1 : 0]) > tolerance;
}
