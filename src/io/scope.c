/// Closes what a scope owns, and gathers the failures.
#include "tecs/io/scope.h"

#include "base/array.h"
#include "ecs/arguments.h"
#include "ecs/schedule/task.h"
#include "tecs/log.h"

typedef struct owned {
    void *value;
    tecs_close_fn close;
} owned;

struct tecs_scope {
    const char *name;
    TECS_ARRAY(owned) values;
    bool ended;
};

static void add_close_failure(const tecs_scope *scope, tecs_error *failure, tecs_result result)
{
    tecs_fail(result, "scope '%s' could not close a value: %s", scope->name, tecs_last_error());
    const tecs_task *task = tecs_task_current();
    if (task != NULL && task->cancelled) {
        // Nobody reads the result of what was cancelled.
        tecs_log(tecs_logger_get("tecs.io"), TECS_LOG_WARN, "%s", tecs_last_error());
    }
    if (failure->result != TECS_OK) {
        result = tecs_fail(failure->result, "%s\n%s", failure->message, tecs_last_error());
    }
    tecs_error_keep(failure, result);
}

static tecs_result close_values(tecs_scope *scope, tecs_result result)
{
    tecs_error failure;
    tecs_error_keep(&failure, result);
    while (scope->values.count > 0) {
        owned last = scope->values.items[--scope->values.count];
        result = last.close(last.value);
        if (result != TECS_OK) {
            add_close_failure(scope, &failure, result);
        }
    }
    tecs_array_free(&scope->values);
    return tecs_error_raise(&failure);
}

tecs_result tecs_scoped(
    const char *name, tecs_result (*body)(tecs_scope *scope, void *user), void *user)
{
    if (!tecs_is_name(name) || body == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a scope needs a name that is not empty, and a body");
    }
    tecs_scope scope = {.name = name};
    tecs_zone_mark zone = tecs_zone_enter(name);
    tecs_result result = body(&scope, user);
    scope.ended = true;
    result = close_values(&scope, result);
    tecs_zone_leave(zone);
    return result;
}

static tecs_result add_value(tecs_scope *scope, owned value)
{
    if (scope == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot own a value: the scope is null");
    }
    if (scope->ended) {
        return tecs_fail(TECS_ERR_STATE, "cannot own a value: scope '%s' has ended", scope->name);
    }
    return tecs_array_push(&scope->values, value) ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_scope_own(tecs_scope *scope, void *value, tecs_close_fn close)
{
    if (close == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot own a value without a function to close it");
    }
    if (value == NULL) {
        return tecs_last_result() != TECS_OK
            ? tecs_last_result()
            : tecs_fail(TECS_ERR_ARGUMENT, "cannot own a null value");
    }
    tecs_result result = add_value(scope, (owned){value, close});
    if (result != TECS_OK) {
        tecs_error failure;
        tecs_error_keep(&failure, result);
        (void)close(value);
        (void)tecs_error_raise(&failure);
    }
    return result;
}
