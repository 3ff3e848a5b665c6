/// Evaluating curves. The powers are inline, since a loop over many tweens is mostly this.
#ifndef TECS_SEQUENCE_INTERNAL_EASING_H
#define TECS_SEQUENCE_INTERNAL_EASING_H

#include "base/compiler.h"
#include "tecs/sequence/easing.h"

#include <math.h>

typedef enum tecs_curve {
    TECS_CURVE_LINEAR,
    TECS_CURVE_QUAD,
    TECS_CURVE_CUBIC,
    TECS_CURVE_QUART,
    TECS_CURVE_QUINT,
    TECS_CURVE_SINE,
    TECS_CURVE_EXPO,
    TECS_CURVE_BACK,
    TECS_CURVE_ELASTIC,
    TECS_CURVE_BOUNCE,
    TECS_CURVE_SAMPLED,
} tecs_curve;

typedef enum tecs_ease_form {
    TECS_EASE_IN,
    TECS_EASE_OUT,
    TECS_EASE_IN_OUT,
    TECS_EASE_OUT_IN,
} tecs_ease_form;

struct tecs_easing {
    const char *name;
    tecs_curve curve;
    tecs_ease_form form;
    float *samples;
};

extern const tecs_easing *const tecs_easing_linear;

double tecs_ease_in_slowly(const tecs_easing *easing, double progress);

static TECS_ALWAYS_INLINE double tecs_ease_in(const tecs_easing *easing, double progress)
{
    double squared = progress * progress;
    if (easing->curve == TECS_CURVE_QUAD) {
        return squared;
    }
    if (easing->curve == TECS_CURVE_CUBIC) {
        return squared * progress;
    }
    return easing->curve == TECS_CURVE_LINEAR ? progress : tecs_ease_in_slowly(easing, progress);
}

/// `progress` is within 0..1.
static TECS_ALWAYS_INLINE double tecs_ease_inside(const tecs_easing *easing, double progress)
{
    if (easing->form == TECS_EASE_IN) {
        return tecs_ease_in(easing, progress);
    }
    if (easing->form == TECS_EASE_OUT) {
        return 1 - tecs_ease_in(easing, 1 - progress);
    }
    // Both paired forms are symmetric about their middle, which spares a branch on the half.
    double offset = 2 * progress - 1;
    double distance = fabs(offset);
    double rise = easing->form == TECS_EASE_IN_OUT ? 1 - tecs_ease_in(easing, 1 - distance)
                                                   : tecs_ease_in(easing, distance);
    return 0.5 + copysign(0.5, offset) * rise;
}

#endif
