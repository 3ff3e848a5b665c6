/// Stacks that a thread can leave and come back to.
#ifndef TECS_BASE_FIBER_H
#define TECS_BASE_FIBER_H

#include "tecs/error.h"

/// As much as a main thread usually has. Only the pages that are touched take memory.
#define TECS_FIBER_STACK_SIZE ((size_t)8 << 20)

typedef struct tecs_fiber tecs_fiber;

/// A fiber that will call `run(user)` when first resumed, from a small pool if that has one.
/// Null on failure.
tecs_fiber *tecs_fiber_take(void (*run)(void *user), void *user);

/// Runs it until it yields or ends. One that has ended is given back, and the result is true.
/// A fiber stays on one thread from its first resume to its end.
bool tecs_fiber_resume(tecs_fiber *fiber);

/// Returns from the `tecs_fiber_resume` that is running `fiber`, which must be the caller.
void tecs_fiber_yield(tecs_fiber *fiber);

#endif
