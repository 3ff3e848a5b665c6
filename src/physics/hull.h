/// Convex shapes as plain geometry, for the queries, sweeps and characters that no solver gives us.
#ifndef TECS_PHYSICS_HULL_H
#define TECS_PHYSICS_HULL_H

#include "physics/vector.h"
#include "tecs/physics/collider.h"

/// Everything within `radius` of a point, a segment or a convex polygon of positive area.
typedef struct tecs_hull {
    uint32_t count;
    tecs_vector points[TECS_MAX_POLYGON_POINTS];
    double radius;
    /// For a segment in a chain, unit vectors from each end towards its neighbour. Otherwise zero.
    tecs_vector neighbours[2];
} tecs_hull;

typedef struct tecs_box {
    tecs_vector low, high;
} tecs_box;

/// In the body's frame. A polygon that is flat comes back with fewer than three points.
tecs_hull tecs_hull_of(const tecs_shape *shape);
tecs_hull tecs_hull_of_circle(tecs_vector center, double radius);
tecs_hull tecs_hull_of_box(tecs_box box);

/// Turns the hull about the origin, and then shifts it.
void tecs_hull_move(tecs_hull *hull, tecs_vector turn, tecs_vector shift);
void tecs_hull_shift(tecs_hull *hull, tecs_vector shift);

tecs_box tecs_hull_bounds(const tecs_hull *hull, double margin);

/// The outward normal of the edge that starts at point `index`.
tecs_vector tecs_hull_normal(const tecs_hull *hull, uint32_t index);

/// The largest circle inside, as a hull of one point.
tecs_hull tecs_hull_inner_circle(const tecs_hull *hull);

/// Whether `normal`, pointing out of a chain's segment, comes from a corner that the neighbouring
/// segment covers. Such a hit is what snags a sliding body.
bool tecs_hull_is_seam(const tecs_hull *hull, tecs_vector normal);

typedef struct tecs_gap {
    double distance;    ///< Negative for an overlap.
    tecs_vector normal; ///< From the obstacle towards the mover.
} tecs_gap;

tecs_gap tecs_hull_gap(const tecs_hull *mover, const tecs_hull *obstacle);

typedef struct tecs_impact {
    double fraction; ///< Of the motion.
    tecs_vector normal;
} tecs_impact;

/// Finds when the mover first comes within `margin` of the obstacle while closing on it.
bool tecs_hull_cast(const tecs_hull *mover, tecs_vector motion, const tecs_hull *obstacle,
    double margin, tecs_impact *impact);

/// Whether a one-way shape can block along `normal`, which points out of it.
static inline bool tecs_is_from_above(tecs_vector normal)
{
    return normal.y < -0.5;
}

#endif
