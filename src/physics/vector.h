/// Vectors in double precision, which is what the simulation works in.
#ifndef TECS_PHYSICS_VECTOR_H
#define TECS_PHYSICS_VECTOR_H

#include <math.h>

typedef struct tecs_vector {
    double x, y;
} tecs_vector;

static inline tecs_vector tecs_vector_add(tecs_vector first, tecs_vector second)
{
    return (tecs_vector){first.x + second.x, first.y + second.y};
}

static inline tecs_vector tecs_vector_subtract(tecs_vector first, tecs_vector second)
{
    return (tecs_vector){first.x - second.x, first.y - second.y};
}

static inline tecs_vector tecs_vector_scale(tecs_vector vector, double factor)
{
    return (tecs_vector){vector.x * factor, vector.y * factor};
}

static inline tecs_vector tecs_vector_along(tecs_vector from, tecs_vector direction, double amount)
{
    return tecs_vector_add(from, tecs_vector_scale(direction, amount));
}

static inline double tecs_vector_dot(tecs_vector first, tecs_vector second)
{
    return first.x * second.x + first.y * second.y;
}

static inline double tecs_vector_cross(tecs_vector first, tecs_vector second)
{
    return first.x * second.y - first.y * second.x;
}

static inline double tecs_vector_length(tecs_vector vector)
{
    return sqrt(tecs_vector_dot(vector, vector));
}

/// Zero stays zero.
static inline tecs_vector tecs_vector_unit(tecs_vector vector)
{
    double length = tecs_vector_length(vector);
    return length > 0.0 ? (tecs_vector){vector.x / length, vector.y / length} : vector;
}

/// A rotation, as `tecs_vector_turn` takes it.
static inline tecs_vector tecs_vector_of_angle(double angle)
{
    return (tecs_vector){cos(angle), sin(angle)};
}

static inline tecs_vector tecs_vector_turn(tecs_vector vector, tecs_vector turn)
{
    return (tecs_vector){
        vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

/// Holds `value` within `limit` of zero. NaN becomes zero.
static inline double tecs_within(double value, double limit)
{
    if (fabs(value) <= limit) {
        return value;
    }
    return isnan(value) ? 0.0 : copysign(limit, value);
}

#endif
