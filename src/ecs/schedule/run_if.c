/// The ready-made predicates.
#include "tecs/ecs/run_if.h"

#include "ecs/schedule/internal.h"
#include "tecs/ecs/state.h"

#include <math.h>
#include <string.h>

#define SHORTEST_JITTERED_FRACTION 0.01

typedef tecs_result (*test_fn)(
    tecs_world *world, double dt, const char *system, bool *pass, void *user);

/// One struct serves every kind, so that one `release` marks a predicate as made here.
typedef struct predicate_state {
    double elapsed;
    double due; ///< The length of the current wait.
    double interval;
    double jitter;
    tecs_random *random;
    bool passed; ///< It has passed before.
    char *state_name;
    tecs_predicate operands[2];
} predicate_state;

static void clear_state(const predicate_state *state)
{
    tecs_predicate_release(state->operands[0]);
    tecs_predicate_release(state->operands[1]);
    tecs_free(state->state_name);
}

static void free_state(void *user)
{
    clear_state(user);
    tecs_free(user);
}

static tecs_result test_invalid(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    (void)world, (void)dt, (void)user;
    *pass = false;
    return tecs_fail(
        TECS_ERR_ARGUMENT, "system '%s': its predicate could not be made", tecs_shown(system));
}

static const tecs_predicate invalid = {.test = test_invalid};

static tecs_predicate make(test_fn test, predicate_state state)
{
    predicate_state *kept = tecs_duplicate(&state, sizeof state);
    if (kept == NULL) {
        clear_state(&state);
        return invalid;
    }
    return (tecs_predicate){test, kept, free_state};
}

static tecs_result test_after(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    predicate_state *timer = user;
    timer->elapsed += dt;
    *pass = !timer->passed && timer->elapsed >= timer->due;
    if (*pass) {
        timer->passed = true;
        tecs_system_remove(world, system);
    }
    return TECS_OK;
}

tecs_predicate tecs_run_if_after(double delay)
{
    if (tecs_check_amount("the delay", delay) != TECS_OK) {
        return invalid;
    }
    return make(test_after, (predicate_state){.due = delay});
}

static tecs_result test_cooldown(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    (void)world, (void)system;
    predicate_state *timer = user;
    timer->elapsed += dt;
    *pass = !timer->passed || timer->elapsed >= timer->due;
    if (*pass) {
        timer->passed = true;
        timer->elapsed = 0.0;
    }
    return TECS_OK;
}

tecs_predicate tecs_run_if_cooldown(double duration)
{
    if (tecs_check_amount("the cooldown", duration) != TECS_OK) {
        return invalid;
    }
    return make(test_cooldown, (predicate_state){.due = duration});
}

static double draw_interval(const predicate_state *timer)
{
    if (timer->jitter == 0.0) {
        return timer->interval;
    }
    double drawn = tecs_random_range(
        timer->random, timer->interval - timer->jitter, timer->interval + timer->jitter);
    return TECS_MAX(drawn, timer->interval * SHORTEST_JITTERED_FRACTION);
}

static tecs_result test_every(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    (void)world, (void)system;
    predicate_state *timer = user;
    timer->elapsed += dt;
    *pass = timer->elapsed >= timer->due;
    if (*pass) {
        timer->elapsed -= timer->due;
        timer->due = draw_interval(timer);
    }
    return TECS_OK;
}

tecs_predicate tecs_run_if_every(double interval)
{
    return tecs_run_if_every_jittered(interval, 0.0, NULL);
}

tecs_predicate tecs_run_if_every_jittered(double interval, double jitter, tecs_random *random)
{
    if (!isfinite(interval) || interval <= 0.0) {
        tecs_fail(TECS_ERR_ARGUMENT, "the interval is %g; use a finite number above 0", interval);
        return invalid;
    }
    if (tecs_check_amount("the jitter", jitter) != TECS_OK) {
        return invalid;
    }
    if (jitter > 0.0 && random == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "jitter needs a random generator to draw from");
        return invalid;
    }
    return make(test_every,
        (predicate_state){
            .due = interval, .interval = interval, .jitter = jitter, .random = random});
}

static tecs_result test_in_state(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    (void)dt, (void)system;
    const predicate_state *state = user;
    const char *top = tecs_state_peek(world);
    *pass = top != NULL && strcmp(top, state->state_name) == 0;
    return TECS_OK;
}

tecs_predicate tecs_run_if_in_state(const char *name)
{
    if (!tecs_is_name(name)) {
        tecs_fail(TECS_ERR_ARGUMENT, "a state predicate needs a name that is not empty");
        return invalid;
    }
    char *copy = tecs_duplicate_string(name);
    return copy != NULL ? make(test_in_state, (predicate_state){.state_name = copy}) : invalid;
}

static tecs_result test_operand(
    const tecs_predicate *operand, tecs_world *world, double dt, const char *system, bool *pass)
{
    *pass = false;
    return operand->test(world, dt, system, pass, operand->user);
}

static tecs_result test_negate(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    const predicate_state *state = user;
    TECS_TRY(test_operand(&state->operands[0], world, dt, system, pass));
    *pass = !*pass;
    return TECS_OK;
}

static tecs_result test_both(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    const predicate_state *state = user;
    TECS_TRY(test_operand(&state->operands[0], world, dt, system, pass));
    return *pass ? test_operand(&state->operands[1], world, dt, system, pass) : TECS_OK;
}

static tecs_result test_either(
    tecs_world *world, double dt, const char *system, bool *pass, void *user)
{
    const predicate_state *state = user;
    TECS_TRY(test_operand(&state->operands[0], world, dt, system, pass));
    return *pass ? TECS_OK : test_operand(&state->operands[1], world, dt, system, pass);
}

static bool check_operand(tecs_predicate operand)
{
    if (operand.test == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "a combined predicate has an operand with no test");
        return false;
    }
    return tecs_predicate_is_valid(operand);
}

/// A failure leaves the caller's own predicates with the caller, as any descriptor does.
static tecs_predicate combine(test_fn test, const tecs_predicate *operands, uint32_t count)
{
    bool usable = check_operand(operands[0]) && check_operand(operands[count - 1]);
    tecs_predicate combined = usable ? make(test, (predicate_state){0}) : invalid;
    predicate_state *state = combined.user;
    for (uint32_t index = 0; index < count; index++) {
        if (state != NULL) {
            state->operands[index] = operands[index];
        } else {
            tecs_predicate_release_ready_made(operands[index]);
        }
    }
    return combined;
}

tecs_predicate tecs_run_if_negate(tecs_predicate operand)
{
    return combine(test_negate, &operand, 1);
}

tecs_predicate tecs_run_if_both(tecs_predicate first, tecs_predicate second)
{
    return combine(test_both, (const tecs_predicate[]){first, second}, 2);
}

tecs_predicate tecs_run_if_either(tecs_predicate first, tecs_predicate second)
{
    return combine(test_either, (const tecs_predicate[]){first, second}, 2);
}

bool tecs_predicate_is_valid(tecs_predicate predicate)
{
    return predicate.test != test_invalid;
}

void tecs_predicate_release(tecs_predicate predicate)
{
    tecs_release(predicate.release, predicate.user);
}

void tecs_predicate_release_ready_made(tecs_predicate predicate)
{
    if (predicate.release == free_state) {
        free_state(predicate.user);
    }
}
