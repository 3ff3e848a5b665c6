/// Easing curves, by name: "linear", and each of quad, cubic, quart, quint, sine, expo, back,
/// elastic and bounce followed by In, Out, InOut or OutIn.
#ifndef TECS_SEQUENCE_EASING_H
#define TECS_SEQUENCE_EASING_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// A registered curve is kept as this many straight pieces.
#define TECS_EASING_PIECES 4096

/// Lasts for the process.
typedef struct tecs_easing tecs_easing;

/// Null, with the error set, for an unknown name.
TECS_API const tecs_easing *tecs_easing_find(const char *name);

/// The names, standard ones first. Null past the last.
TECS_API const char *tecs_easing_name_at(uint32_t index);

/// `progress` is clamped to 0..1. A null curve is linear.
TECS_API double tecs_ease(const tecs_easing *easing, double progress);

/// Samples `curve` now and does not keep it. It replaces a curve that was registered under that
/// name, but not a standard one.
TECS_API tecs_result tecs_easing_register(
    const char *name, double (*curve)(double progress, void *user), void *user);

TECS_END_DECLARATIONS

#endif
