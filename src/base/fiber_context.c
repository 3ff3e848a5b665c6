/// Switches stacks.
#include "base/fiber_context.h"

#ifdef TECS_OWN_FIBER_SWITCH

/// What a switch leaves on the stack: the registers that a callee must preserve. The floating-point
/// modes stay with the thread, as they would across a plain call.
typedef struct saved_frame {
    void *r15;
    void *r14;
    void (*r13)(void *user);
    void *r12;
    void *rbx;
    void *rbp;
    void (*return_address)(void);
} saved_frame;

enum {
    STACK_ALIGNMENT = 16
};

void tecs_context_start(void);

// clang-format off
__asm__(
    ".pushsection .text\n"
    ".p2align 4\n"
    ".globl tecs_context_switch\n"
    ".hidden tecs_context_switch\n"
    ".type tecs_context_switch, @function\n"
    "tecs_context_switch:\n"
    "    pushq %rbp\n"
    "    pushq %rbx\n"
    "    pushq %r12\n"
    "    pushq %r13\n"
    "    pushq %r14\n"
    "    pushq %r15\n"
    "    movq %rsp, (%rdi)\n"
    "    movq (%rsi), %rsp\n"
    "    popq %r15\n"
    "    popq %r14\n"
    "    popq %r13\n"
    "    popq %r12\n"
    "    popq %rbx\n"
    "    popq %rbp\n"
    "    ret\n"
    ".size tecs_context_switch, . - tecs_context_switch\n"

    ".globl tecs_context_start\n"
    ".hidden tecs_context_start\n"
    ".type tecs_context_start, @function\n"
    "tecs_context_start:\n"
    "    .cfi_startproc\n"
    // Tells debuggers and unwinders that the stack ends here.
    "    .cfi_undefined rip\n"
    "    movq %r12, %rdi\n"
    "    call *%r13\n"
    "    ud2\n"
    "    .cfi_endproc\n"
    ".size tecs_context_start, . - tecs_context_start\n"
    ".popsection\n");
// clang-format on

void tecs_context_prepare(
    tecs_context *context, void *stack, size_t size, void (*entry)(void *user), void *user)
{
    char *top = (char *)stack + size;
    top -= (uintptr_t)top % STACK_ALIGNMENT + STACK_ALIGNMENT;
    saved_frame *frame = (saved_frame *)(void *)top - 1;
    *frame = (saved_frame){.r13 = entry, .r12 = user, .return_address = tecs_context_start};
    context->stack_pointer = frame;
}

#else

/// `makecontext` can pass only integers, so a context that starts finds itself here.
static _Thread_local tecs_context *entered;

static void start(void)
{
    entered->entry(entered->user);
}

void tecs_context_prepare(
    tecs_context *context, void *stack, size_t size, void (*entry)(void *user), void *user)
{
    context->entry = entry;
    context->user = user;
    (void)getcontext(&context->state);
    context->state.uc_stack.ss_sp = stack;
    context->state.uc_stack.ss_size = size;
    context->state.uc_link = NULL;
    makecontext(&context->state, start, 0);
}

void tecs_context_switch(tecs_context *from, tecs_context *to)
{
    entered = to;
    (void)swapcontext(&from->state, &to->state);
}

#endif
