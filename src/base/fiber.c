/// Maps, pools and runs fibers.
#include "base/fiber.h"

#include "base/fiber_context.h"
#include "base/lock.h"
#include "base/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define WITH_ASAN(call) call
#else
#define WITH_ASAN(call)
#endif

#if defined(__SANITIZE_THREAD__) || HAS_FEATURE(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define WITH_TSAN(call) call
#else
#define WITH_TSAN(call)
#endif

enum {
    MOST_IDLE_FIBERS = 16,
    /// Wide enough that a frame with large buffers cannot step over it.
    GUARD_SIZE = 256 * 1024,
};

#define MAPPING_SIZE (GUARD_SIZE + TECS_FIBER_STACK_SIZE)

/// One end of a switch. All but the context is for the sanitizers.
typedef struct side {
    tecs_context context;
    const void *stack;
    size_t stack_size;
    void *fake_stack;
    void *thread_state;
} side;

/// It sits at the top of its own stack.
struct tecs_fiber {
    side own;
    side resumer;
    void (*run)(void *user);
    void *user;
    bool ended;
    char *mapping;
};

static tecs_lock pool_lock = TECS_LOCK_INITIALIZER;
static tecs_fiber *idle_fibers[MOST_IDLE_FIBERS];
static uint32_t idle_count;

static inline void leave(side *from, side *to)
{
    WITH_ASAN(__sanitizer_start_switch_fiber(&from->fake_stack, to->stack, to->stack_size));
    WITH_TSAN(__tsan_switch_to_fiber(to->thread_state, 0));
    tecs_context_switch(&from->context, &to->context);
}

static inline void arrive(TECS_MAYBE_UNUSED side *from, TECS_MAYBE_UNUSED side *to)
{
    WITH_ASAN(__sanitizer_finish_switch_fiber(to->fake_stack, &from->stack, &from->stack_size));
}

void tecs_fiber_yield(tecs_fiber *fiber)
{
    leave(&fiber->own, &fiber->resumer);
    arrive(&fiber->resumer, &fiber->own);
}

/// Each round may be on another thread, so nothing here touches thread-local storage.
static void serve(void *user)
{
    tecs_fiber *fiber = user;
    arrive(&fiber->resumer, &fiber->own);
    for (;;) {
        fiber->run(fiber->user);
        fiber->ended = true;
        tecs_fiber_yield(fiber);
    }
}

static char *map_stack(void)
{
    char *mapping = mmap(NULL, MAPPING_SIZE, PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping != MAP_FAILED && mprotect(mapping, GUARD_SIZE, PROT_NONE) == 0) {
#ifdef MADV_NOHUGEPAGE
        // Or the first touch would take megabytes.
        (void)madvise(mapping, MAPPING_SIZE, MADV_NOHUGEPAGE);
#endif
        return mapping;
    }
    tecs_fail(TECS_ERR_MEMORY, "cannot map a fiber's stack: %s", strerror(errno));
    if (mapping != MAP_FAILED) {
        (void)munmap(mapping, MAPPING_SIZE);
    }
    return NULL;
}

static tecs_fiber *create(void)
{
    char *mapping = map_stack();
    if (mapping == NULL) {
        return NULL;
    }
    char *stack = mapping + GUARD_SIZE;
    size_t size = TECS_FIBER_STACK_SIZE - tecs_align_up(sizeof(tecs_fiber), TECS_CACHE_LINE);
    tecs_fiber *fiber = (tecs_fiber *)(void *)(stack + size);
    fiber->mapping = mapping;
    fiber->own.stack = stack;
    fiber->own.stack_size = size;
    WITH_TSAN(fiber->own.thread_state = __tsan_create_fiber(0));
    tecs_context_prepare(&fiber->own.context, stack, size, serve, fiber);
    return fiber;
}

static void give_back(tecs_fiber *fiber)
{
    tecs_lock_acquire(&pool_lock);
    bool kept = idle_count < MOST_IDLE_FIBERS;
    if (kept) {
        idle_fibers[idle_count++] = fiber;
    }
    tecs_lock_release(&pool_lock);
    if (!kept) {
        WITH_TSAN(__tsan_destroy_fiber(fiber->own.thread_state));
        WITH_ASAN(__asan_unpoison_memory_region(fiber->own.stack, fiber->own.stack_size));
        (void)munmap(fiber->mapping, MAPPING_SIZE);
    }
}

tecs_fiber *tecs_fiber_take(void (*run)(void *user), void *user)
{
    tecs_lock_acquire(&pool_lock);
    tecs_fiber *fiber = idle_count > 0 ? idle_fibers[--idle_count] : NULL;
    tecs_lock_release(&pool_lock);
    if (fiber == NULL) {
        fiber = create();
    }
    if (fiber != NULL) {
        fiber->run = run;
        fiber->user = user;
        fiber->ended = false;
    }
    return fiber;
}

bool tecs_fiber_resume(tecs_fiber *fiber)
{
    WITH_TSAN(fiber->resumer.thread_state = __tsan_get_current_fiber());
    leave(&fiber->resumer, &fiber->own);
    arrive(&fiber->own, &fiber->resumer);
    if (!fiber->ended) {
        return false;
    }
    give_back(fiber);
    return true;
}
