/// Times, speeds and scales that are read from a column, where anything may have been written.
#ifndef TECS_GFX2D_AMOUNT_H
#define TECS_GFX2D_AMOUNT_H

#include <float.h>

/// What is not above 0 and finite acts as 0.
static inline double tecs_usable_amount(double value)
{
    return value > 0.0 && value <= FLT_MAX ? value : 0.0;
}

#endif
