/// Works out a body's mass from its shapes.
#include "physics/chipmunk/space.h"

#include <float.h>

/// These bound the ratios in the solver's matrices, which Chipmunk asserts are not singular.
static const double least_mass = 1e-9;
static const double least_gyration = 0.25;

typedef struct lump {
    double mass;
    cpVect center;
    double gyration; ///< The moment of inertia for each unit of mass.
} lump;

/// For a density of 1 a square pixel.
static lump polygon_lump(const tecs_hull *hull)
{
    // Measuring from a corner keeps a small polygon with a large offset exact.
    cpVect corners[TECS_MAX_POLYGON_POINTS];
    int count = (int)hull->count;
    for (int index = 0; index < count; index++) {
        corners[index] = tecs_to_cp(tecs_vector_subtract(hull->points[index], hull->points[0]));
    }
    cpVect centroid = cpCentroidForPoly(count, corners);
    return (lump){cpAreaForPoly(count, corners, 0.0), cpvadd(tecs_to_cp(hull->points[0]), centroid),
        cpMomentForPoly(1.0, count, corners, cpvneg(centroid), 0.0)};
}

/// A circle is a capsule of no length.
static lump capsule_lump(const tecs_hull *hull)
{
    cpVect from = tecs_to_cp(hull->points[0]);
    cpVect to = tecs_to_cp(hull->points[hull->count - 1]);
    double length = cpvdist(from, to);
    double radius = hull->radius;
    double caps = CP_PI * radius * radius;
    double middle = 2.0 * radius * length;
    double cap_centroid = 4.0 * radius / (3.0 * CP_PI);
    double moment = middle * (4.0 * radius * radius + length * length) / 12.0 +
        caps * (radius * radius / 2.0 + length * length / 4.0 + length * cap_centroid);
    double area = caps + middle;
    return (lump){area, cpvlerp(from, to, 0.5), area > 0.0 ? moment / area : 0.0};
}

static lump lump_of(const tecs_cp_shape *shape)
{
    lump part = shape->hull.count > 2 ? polygon_lump(&shape->hull) : capsule_lump(&shape->hull);
    part.mass *= shape->shared.definition.collider.density /
        (double)(TECS_PIXELS_PER_METER * TECS_PIXELS_PER_METER);
    return part;
}

static lump total_of(const tecs_cp_body *body)
{
    lump total = {0};
    for (const tecs_cp_shape *shape = body->first_shape; shape != NULL; shape = shape->next) {
        lump part = lump_of(shape);
        if (part.mass > 0.0) {
            double share = part.mass / (total.mass + part.mass);
            total.gyration = cpflerp(total.gyration, part.gyration, share) +
                cpvdistsq(total.center, part.center) * share * (1.0 - share);
            total.center = cpvlerp(total.center, part.center, share);
            total.mass += part.mass;
        }
    }
    return total;
}

static void measure_extent(tecs_cp_body *body)
{
    for (const tecs_cp_shape *shape = body->first_shape; shape != NULL; shape = shape->next) {
        for (uint32_t index = 0; index < shape->hull.count; index++) {
            double distance = cpvdist(tecs_to_cp(shape->hull.points[index]), body->native.cog);
            body->reach = fmax(body->reach, distance + shape->hull.radius);
        }
        if (!shape->shared.definition.collider.is_sensor) {
            body->inner_radius = fmin(body->inner_radius, shape->inner_radius);
        }
    }
}

void tecs_cp_weigh(tecs_cp_body *body)
{
    cpBody *native = &body->native;
    body->shared.mass = 0.0;
    body->reach = 1.0;
    body->inner_radius = DBL_MAX;
    native->m_inv = 0.0;
    native->i_inv = 0.0;
    native->cog = cpvzero;
    if (tecs_cp_is_dynamic(body)) {
        lump total = total_of(body);
        bool weightless = total.mass == 0.0;
        native->cog = total.center;
        measure_extent(body);
        body->shared.mass = weightless ? 1.0 : fmax(total.mass, least_mass);
        double gyration = weightless ? body->reach * body->reach / 3.0 : total.gyration;
        native->m_inv = 1.0 / body->shared.mass;
        if (!body->shared.definition.fixed_rotation) {
            native->i_inv = native->m_inv / fmax(gyration, least_gyration);
        }
    }
    tecs_cp_set_pose(body, body->origin, native->a);
}
