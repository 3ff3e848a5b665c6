/// The sine and cosine of an angle, inline: the C library's would be most of a composition's cost.
#ifndef TECS_ECS_BUILTINS_TURN_H
#define TECS_ECS_BUILTINS_TURN_H

#include "base/compiler.h"

#include <math.h>
#include <stdint.h>

#define TECS_QUARTER_TURN 1.57079632679489661923
/// Up to here, taking away quarter turns in a double errs by less than 1e-10.
#define TECS_LARGEST_REDUCED_ANGLE 1e5F

typedef struct tecs_turn {
    float radians;
    double sine;
    double cosine;
} tecs_turn;

static inline tecs_turn tecs_turn_by(float radians)
{
    if (TECS_UNLIKELY(!(fabsf(radians) <= TECS_LARGEST_REDUCED_ANGLE))) {
        return (tecs_turn){radians, sin(radians), cos(radians)};
    }
    int32_t quarters = (int32_t)(radians * (1 / TECS_QUARTER_TURN) + copysign(0.5, radians));
    double rest = radians - quarters * TECS_QUARTER_TURN;

    // Taylor series, good to 1e-11 within an eighth of a turn. Summing the terms in pairs lets
    // the multiplications overlap.
    double square = rest * rest;
    double fourth = square * square;
    double sine = rest *
        ((1 - square * (1.0 / 6)) + fourth * (1.0 / 120 - square * (1.0 / 5040)) +
            fourth * fourth * (1.0 / 362880 - square * (1.0 / 39916800)));
    double cosine = (1 - square * (1.0 / 2)) + fourth * (1.0 / 24 - square * (1.0 / 720)) +
        fourth * fourth * (1.0 / 40320 - square * (1.0 / 3628800) + fourth * (1.0 / 479001600));

    const double by_quarter[] = {sine, cosine, -sine, -cosine};
    return (tecs_turn){radians, by_quarter[quarters & 3], by_quarter[(quarters + 1) & 3]};
}

#endif
