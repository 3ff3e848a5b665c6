/// Running phases: each system's turn, and the barriers around it.
#include "base/clock.h"
#include "ecs/schedule/internal.h"
#include "ecs/schedule/zone.h"

#include <math.h>

enum {
    /// A phase that runs itself fails here, before the stack overflows.
    MAX_DISPATCH_DEPTH = 64
};

typedef struct parallel_body {
    const tecs_system *system;
    float dt;
} parallel_body;

/// Game code may swallow a cancelled wait, but the dispatch goes no further.
static tecs_result check_not_cancelled(const tecs_world *world)
{
    const tecs_task *task = world->dispatcher;
    return TECS_UNLIKELY(task != NULL && task->cancelled) ? tecs_fail_cancelled() : TECS_OK;
}

static tecs_result run_on_rows(const tecs_system *system, tecs_rows *rows, float dt)
{
    rows->user = system->user;
    rows->result = TECS_OK;
    system->run(rows, dt);
    return rows->result;
}

static tecs_result run_parallel_range(tecs_rows *rows)
{
    const parallel_body *body = rows->user;
    tecs_rows own = *rows;
    return run_on_rows(body->system, &own, body->dt);
}

static tecs_result run_body(tecs_world *world, const tecs_system *system, double dt)
{
    if (system->tick != NULL) {
        return system->tick(world, dt, system->user);
    }
    if (system->parallel) {
        parallel_body body = {system, (float)dt};
        return tecs_query_run_parallel(system->query, run_parallel_range, &body);
    }
    tecs_rows rows = tecs_query_rows(system->query);
    while (tecs_rows_next(&rows)) {
        TECS_TRY(run_on_rows(system, &rows, (float)dt));
    }
    return TECS_OK;
}

/// The body runs even if the predicate removed the system, as a one-shot timer does.
static tecs_result run_if_wanted(tecs_world *world, const tecs_system *system, double dt)
{
    if (system->run_if.test != NULL) {
        bool pass = false;
        TECS_TRY(system->run_if.test(world, dt, system->name, &pass, system->run_if.user));
        TECS_TRY(check_not_cancelled(world));
        if (!pass) {
            return TECS_OK;
        }
    }
    return run_body(world, system, dt);
}

static tecs_result take_turn(tecs_world *world, const tecs_system *system, double dt)
{
    if (system->commit_before) {
        TECS_TRY(tecs_commit(world));
    }
    TECS_TRY(check_not_cancelled(world));
    bool commit = system->commit_after;
    bool *outer_request = world->schedule->commit_request;
    world->schedule->commit_request = &commit;
    if (TECS_UNLIKELY(world->options.checked)) {
        tecs_audit_begin(world);
    }
    tecs_result result = run_if_wanted(world, system, dt);
    if (TECS_UNLIKELY(world->options.checked)) {
        tecs_audit_end(world, system->name);
    }
    world->schedule->commit_request = outer_request;
    TECS_TRY(result);
    TECS_TRY(check_not_cancelled(world));
    return commit ? tecs_commit(world) : TECS_OK;
}

static tecs_result take_timed_turn(tecs_world *world, tecs_system *system, double dt)
{
    double start = tecs_clock_seconds();
    tecs_result result = take_turn(world, system, dt);
    tecs_system_timing *timing = &system->timing;
    timing->turns++;
    timing->last_seconds = tecs_clock_seconds() - start;
    timing->total_seconds += timing->last_seconds;
    timing->longest_seconds = TECS_MAX(timing->longest_seconds, timing->last_seconds);
    return result;
}

static tecs_result offer_turn(const tecs_dispatch *dispatch, tecs_system *system, double dt)
{
    if (!system->live || !system->enabled || system->number >= dispatch->systems_added) {
        return TECS_OK;
    }
    tecs_world *world = dispatch->world;
    tecs_zone_mark zone = tecs_zone_enter(system->zone);
    tecs_result result = world->schedule->profiling ? take_timed_turn(world, system, dt)
                                                    : take_turn(world, system, dt);
    tecs_zone_leave(zone);
    return result;
}

static tecs_result run_systems(const tecs_dispatch *dispatch, const tecs_systems *order, double dt)
{
    tecs_systems *running = &dispatch->world->schedule->running;
    uint32_t first = running->count;
    uint32_t end = first + order->count;
    if (!tecs_array_reserve(running, end)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < order->count; index++) {
        tecs_array_append(running, order->items[index]);
    }
    tecs_result result = TECS_OK;
    for (uint32_t index = first; index < end && result == TECS_OK; index++) {
        result = offer_turn(dispatch, running->items[index], dt);
    }
    running->count = first;
    return result;
}

tecs_result tecs_dispatch_leaf(const tecs_dispatch *dispatch, tecs_phase leaf, double dt)
{
    const tecs_phase_record *phase = tecs_phase_record_of(dispatch->world, leaf);
    if (phase->disabled) {
        return TECS_OK;
    }
    if (phase->order.count > 0) {
        TECS_TRY(run_systems(dispatch, &phase->order, dt));
    }
    return tecs_commit(dispatch->world);
}

tecs_result tecs_dispatch_begin(tecs_dispatch *dispatch, tecs_world *world, const char *action)
{
    *dispatch = (tecs_dispatch){world, world->schedule->systems_added, world->dispatcher};
    TECS_TRY(tecs_world_check_not_parked(world, action));
    if (tecs_world_is_publishing(world)) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s from a membership or despawn callback", action);
    }
    if (world->dispatch_depth >= MAX_DISPATCH_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "cannot %s: phases are already running %d deep", action,
            MAX_DISPATCH_DEPTH);
    }
    TECS_TRY(tecs_systems_order(world));
    tecs_systems_hold(world);
    world->dispatch_depth++;
    world->dispatcher = tecs_task_current();
    tecs_result result = tecs_commit(world);
    if (result != TECS_OK) {
        tecs_dispatch_end(dispatch);
    }
    return result;
}

void tecs_dispatch_end(const tecs_dispatch *dispatch)
{
    dispatch->world->dispatch_depth--;
    dispatch->world->dispatcher = dispatch->outer_dispatcher;
    tecs_systems_let_go(dispatch->world);
}

tecs_result tecs_check_amount(const char *what, double amount)
{
    if (!isfinite(amount) || amount < 0.0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s is %g; use a finite number, at least 0", what, amount);
    }
    return TECS_OK;
}

static tecs_result run_phase(tecs_world *world, tecs_phase phase, double dt, const char *action)
{
    TECS_TRY(tecs_schedule_check(world, action));
    TECS_TRY(tecs_check_amount("dt", dt));
    const tecs_phase_record *record = tecs_phase_require(world, phase);
    if (record == NULL) {
        return TECS_ERR_ARGUMENT;
    }
    tecs_dispatch dispatch;
    TECS_TRY(tecs_dispatch_begin(&dispatch, world, action));
    tecs_result result = TECS_OK;
    for (uint32_t index = 0; index < record->leaf_count && result == TECS_OK; index++) {
        result = tecs_dispatch_leaf(&dispatch, record->leaves[index], dt);
    }
    tecs_dispatch_end(&dispatch);
    return result;
}

tecs_result tecs_phase_run(tecs_world *world, tecs_phase phase, double dt)
{
    return run_phase(world, phase, dt, "run a phase");
}

tecs_result tecs_world_startup(tecs_world *world)
{
    return run_phase(world, TECS_PHASE_STARTUP_GROUP, 0.0, "start up");
}

tecs_result tecs_world_shutdown(tecs_world *world)
{
    if (tecs_world_is_parked(world)) {
        TECS_TRY(tecs_world_cancel_update(world));
    }
    return run_phase(world, TECS_PHASE_SHUTDOWN_GROUP, 0.0, "shut down");
}

tecs_result tecs_enqueue_commit(tecs_world *world)
{
    TECS_TRY(tecs_schedule_check(world, "ask for a barrier"));
    TECS_TRY(tecs_world_check_not_parked(world, "ask for a barrier"));
    if (world->schedule->commit_request == NULL || tecs_world_is_in_barrier(world)) {
        return tecs_commit(world);
    }
    *world->schedule->commit_request = true;
    return TECS_OK;
}
