/// Parking and resuming an update, and running one that could park but does not.
#include "base/fiber_context.h"
#include "cases.h"
#include "io/loop.h"
#include "io/wait.h"
#include "support/bench.h"
#include "tecs/ecs.h"

enum {
    CYCLES = 100000,
    BARE_STACK_SIZE = 64 * 1024,
};

typedef struct engine {
    tecs_world *world;
    tecs_waiters waiters;
    uint32_t count;
} engine;

static tecs_result keep_waiting(
    TECS_MAYBE_UNUSED tecs_world *world, TECS_MAYBE_UNUSED double dt, void *user)
{
    engine *self = user;
    for (self->count = 0; self->count < CYCLES; self->count++) {
        TECS_TRY(tecs_wait(&self->waiters, TECS_NO_DEADLINE));
    }
    return TECS_OK;
}

/// Each cycle is what an application does: turn the loop, which wakes the wait, and resume.
static void park_and_resume(void *state)
{
    engine *self = state;
    bool finished = false;
    uint32_t parks = 0;
    bench_ok(tecs_world_try_update(self->world, 0, &finished));
    for (; !finished; parks++) {
        tecs_io_poll(0);
        tecs_wake(&self->waiters);
        bench_ok(tecs_world_try_update(self->world, 0, &finished));
    }
    bench_require(parks == CYCLES, "each wait parked once");
}

static void check_count(void *state)
{
    engine *self = state;
    bench_require(self->count == CYCLES, "the system ran every cycle");
    self->count = 0;
}

static void destroy_world(void *state)
{
    bench_ok(tecs_world_destroy(((engine *)state)->world));
}

static bench_side side_running(
    engine *self, tecs_result (*tick)(tecs_world *, double, void *), void (*run)(void *))
{
    *self = (engine){.world = tecs_world_create(NULL)};
    bench_ok(tecs_system_add(
        self->world, &(tecs_system_desc){.phase = TECS_PHASE_UPDATE, .tick = tick, .user = self}));
    return (bench_side){.run = run, .check = check_count, .destroy = destroy_world, .state = self};
}

typedef struct bare {
    tecs_context host;
    tecs_context fiber;
    uv_loop_t loop;
    uv_async_t handle; ///< A loop with no handle returns without polling.
    uint32_t count;
    char stack[BARE_STACK_SIZE];
} bare;

static void bounce(void *user)
{
    bare *self = user;
    for (;;) {
        self->count++;
        tecs_context_switch(&self->fiber, &self->host);
    }
}

static void switch_and_turn(void *state)
{
    bare *self = state;
    self->count = 0;
    for (uint32_t cycle = 0; cycle < CYCLES; cycle++) {
        (void)uv_run(&self->loop, UV_RUN_NOWAIT);
        tecs_context_switch(&self->host, &self->fiber);
    }
    bench_require(self->count == CYCLES, "the bare fiber ran every cycle");
}

static void close_bare_loop(void *state)
{
    bare *self = state;
    uv_close((uv_handle_t *)&self->handle, NULL);
    (void)uv_run(&self->loop, UV_RUN_DEFAULT);
    (void)uv_loop_close(&self->loop);
}

static void compare_park_resume(void)
{
    static bare theirs;
    bench_require(
        uv_loop_init(&theirs.loop) == 0 && uv_async_init(&theirs.loop, &theirs.handle, NULL) == 0,
        "libuv starts");
    tecs_context_prepare(&theirs.fiber, theirs.stack, sizeof theirs.stack, bounce, &theirs);
    engine ours;
    bench_compare((bench_case){.name = "park_resume",
                      .against = "bare switch and loop turn",
                      .unit = "ns",
                      .items = CYCLES,
                      .target = 3},
        side_running(&ours, keep_waiting, park_and_resume),
        (bench_side){.run = switch_and_turn, .destroy = close_bare_loop, .state = &theirs});
}

static tecs_result count_update(
    TECS_MAYBE_UNUSED tecs_world *world, TECS_MAYBE_UNUSED double dt, void *user)
{
    ((engine *)user)->count++;
    return TECS_OK;
}

static void update_on_fiber(void *state)
{
    bool finished = false;
    for (uint32_t cycle = 0; cycle < CYCLES; cycle++) {
        bench_ok(tecs_world_try_update(((engine *)state)->world, 0, &finished));
    }
}

static void update_in_place(void *state)
{
    for (uint32_t cycle = 0; cycle < CYCLES; cycle++) {
        bench_ok(tecs_world_update(((engine *)state)->world, 0));
    }
}

static void compare_empty_update(void)
{
    engine ours;
    engine theirs;
    bench_compare(
        (bench_case){
            .name = "update_on_fiber", .against = "update in place", .unit = "ns", .items = CYCLES},
        side_running(&ours, count_update, update_on_fiber),
        side_running(&theirs, count_update, update_in_place));
}

void bench_parking(void)
{
    if (bench_wants("park_resume")) {
        compare_park_resume();
    }
    if (bench_wants("update_on_fiber")) {
        compare_empty_update();
    }
}
