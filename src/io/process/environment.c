/// Works out the environment of a child.
#include "io/process/process.h"

#include <stdio.h>
#include <string.h>

static bool mentions(const char *const *changes, const char *name, size_t length)
{
    for (; changes != NULL && *changes != NULL; changes++) {
        if (strcspn(*changes, "=") == length && strncmp(*changes, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static tecs_result add(
    tecs_environment *environment, const char *name, size_t length, const char *value)
{
    size_t size = length + strlen(value) + sizeof "=";
    char *entry = tecs_array_make_room(environment) ? tecs_allocate(size) : NULL;
    if (entry == NULL) {
        return TECS_ERR_MEMORY;
    }
    (void)snprintf(entry, size, "%.*s=%s", (int)length, name, value);
    tecs_array_append(environment, entry);
    return TECS_OK;
}

static tecs_result inherit(const char *const *changes, tecs_environment *environment)
{
    uv_env_item_t *items = NULL;
    int count = 0;
    int status = uv_os_environ(&items, &count);
    if (status < 0) {
        return tecs_fail_uv(status, "read the environment");
    }
    tecs_result result = TECS_OK;
    for (int i = 0; i < count && result == TECS_OK; i++) {
        size_t length = strlen(items[i].name);
        if (!mentions(changes, items[i].name, length)) {
            result = add(environment, items[i].name, length, items[i].value);
        }
    }
    uv_os_free_environ(items, count);
    return result;
}

tecs_result tecs_environment_build(const tecs_process_desc *desc, tecs_environment *environment)
{
    if (!desc->clear_env) {
        TECS_TRY(inherit(desc->env, environment));
    }
    for (const char *const *change = desc->env; change != NULL && *change != NULL; change++) {
        size_t length = strcspn(*change, "=");
        if (length == 0) {
            return tecs_fail(TECS_ERR_ARGUMENT, "process: a variable in env has no name");
        }
        if ((*change)[length] == '=' && !mentions(change + 1, *change, length)) {
            TECS_TRY(add(environment, *change, length, *change + length + 1));
        }
    }
    return tecs_array_push(environment, NULL) ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_environment_free(tecs_environment *environment)
{
    for (uint32_t i = 0; i < environment->count; i++) {
        tecs_free(environment->items[i]);
    }
    tecs_array_free(environment);
}
