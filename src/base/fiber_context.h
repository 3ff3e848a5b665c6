/// Saving one flow of control and entering another.
#ifndef TECS_BASE_FIBER_CONTEXT_H
#define TECS_BASE_FIBER_CONTEXT_H

#include "tecs/api.h"

// The C library's switch also swaps the signal mask, with a system call each way, so it only
// stands in where there is none of our own. Ours does not keep a hardware shadow stack.
#if defined(__x86_64__) && defined(__ELF__) && !defined(TECS_PORTABLE_FIBERS)
#define TECS_OWN_FIBER_SWITCH

typedef struct tecs_context {
    void *stack_pointer;
} tecs_context;
#else
#include <ucontext.h>

typedef struct tecs_context {
    ucontext_t state;
    void (*entry)(void *user);
    void *user;
} tecs_context;
#endif

/// Makes the first switch to `context` call `entry(user)`, which never returns, on that stack.
void tecs_context_prepare(
    tecs_context *context, void *stack, size_t size, void (*entry)(void *user), void *user);

void tecs_context_switch(tecs_context *from, tecs_context *to);

#endif
