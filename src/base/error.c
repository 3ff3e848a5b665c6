/// Each thread's latest failure.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local tecs_error own;
static _Thread_local tecs_error *borrowed;

static tecs_error *latest(void)
{
    return borrowed != NULL ? borrowed : &own;
}

static tecs_result store(tecs_error *error, tecs_result result, const char *message)
{
    memmove(error->message, message, strlen(message) + 1);
    error->result = result;
    return result;
}

tecs_result tecs_fail(tecs_result result, const char *format, ...)
{
    // An argument may be the previous message, which must not be overwritten while it is read.
    char message[TECS_ERROR_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    (void)store(latest(), result, message);
    return result;
}

const char *tecs_last_error(void)
{
    return latest()->message;
}

tecs_result tecs_last_result(void)
{
    return latest()->result;
}

tecs_error *tecs_error_swap(tecs_error *error)
{
    tecs_error *before = borrowed;
    borrowed = error;
    return before;
}

void tecs_error_keep(tecs_error *error, tecs_result result)
{
    (void)store(error, result, tecs_last_error());
}

tecs_result tecs_error_raise(const tecs_error *error)
{
    return error->result != TECS_OK ? store(latest(), error->result, error->message) : TECS_OK;
}
