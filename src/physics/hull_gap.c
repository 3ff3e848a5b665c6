/// Measures between hulls, at rest and in motion.
#include "physics/hull.h"

#include <float.h>

enum {
    MOST_CAST_STEPS = 40
};

/// Distances below this are rounding, even at the edge of the world.
static const double touching = 1e-6;

/// Keeps the edge of `faces` that `other` lies farthest outside. `sign` orients its normal.
static void widest_face(const tecs_hull *faces, const tecs_hull *other, double sign, tecs_gap *best)
{
    for (uint32_t edge = 0; edge < faces->count && faces->count > 1; edge++) {
        tecs_vector normal = tecs_hull_normal(faces, edge);
        double least = DBL_MAX;
        for (uint32_t index = 0; index < other->count; index++) {
            tecs_vector away = tecs_vector_subtract(other->points[index], faces->points[edge]);
            double distance = tecs_vector_dot(normal, away);
            least = distance < least ? distance : least;
        }
        if (least > best->distance) {
            *best = (tecs_gap){least, tecs_vector_scale(normal, sign)};
        }
    }
}

/// Keeps the shortest way from an edge of `edges` to a point of `other`.
static void nearest_pair(
    const tecs_hull *edges, const tecs_hull *other, double sign, tecs_vector *shortest)
{
    uint32_t edge_count = edges->count > 2 ? edges->count : 1;
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        tecs_vector start = edges->points[edge];
        tecs_vector span = tecs_vector_subtract(edges->points[(edge + 1) % edges->count], start);
        double square = tecs_vector_dot(span, span);
        for (uint32_t index = 0; index < other->count; index++) {
            tecs_vector away = tecs_vector_subtract(other->points[index], start);
            double along = tecs_vector_dot(away, span);
            if (along > 0.0) {
                away = tecs_vector_along(away, span, along < square ? -along / square : -1.0);
            }
            if (tecs_vector_dot(away, away) < tecs_vector_dot(*shortest, *shortest)) {
                *shortest = tecs_vector_scale(away, sign);
            }
        }
    }
}

tecs_gap tecs_hull_gap(const tecs_hull *mover, const tecs_hull *obstacle)
{
    bool has_faces = mover->count > 1 || obstacle->count > 1;
    tecs_gap gap = {has_faces ? -DBL_MAX : 0.0, {0.0, -1.0}};
    widest_face(obstacle, mover, 1.0, &gap);
    widest_face(mover, obstacle, -1.0, &gap);

    // Where no face's plane is crossed, two corners may be what is nearest.
    if (gap.distance > -touching) {
        tecs_vector shortest = tecs_vector_subtract(mover->points[0], obstacle->points[0]);
        nearest_pair(obstacle, mover, 1.0, &shortest);
        nearest_pair(mover, obstacle, -1.0, &shortest);
        double distance = tecs_vector_length(shortest);
        if (distance > fabs(gap.distance) + touching / 2.0) {
            gap = (tecs_gap){distance, tecs_vector_unit(shortest)};
        }
    }
    gap.distance -= mover->radius + obstacle->radius;
    return gap;
}

bool tecs_hull_cast(const tecs_hull *mover, tecs_vector motion, const tecs_hull *obstacle,
    double margin, tecs_impact *impact)
{
    // The gap is a convex function of time, so following its tangent never overshoots.
    tecs_impact found = {0.0, {0.0, 0.0}};
    for (int step = 0; step < MOST_CAST_STEPS; step++) {
        tecs_hull moved = *mover;
        tecs_hull_shift(&moved, tecs_vector_scale(motion, found.fraction));
        tecs_gap gap = tecs_hull_gap(&moved, obstacle);
        double closing = -tecs_vector_dot(gap.normal, motion);
        bool is_closing = closing > touching;
        if (is_closing) {
            found.normal = gap.normal;
        }
        // Right on a thin segment either side may be reported, so the last normal stands.
        if (gap.distance <= margin + touching && (is_closing || step > 0)) {
            break;
        }
        if (!is_closing) {
            return false;
        }
        found.fraction += (gap.distance - margin) / closing;
        if (found.fraction > 1.0) {
            return false;
        }
    }
    *impact = found;
    return true;
}
