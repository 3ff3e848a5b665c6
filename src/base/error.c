#include "tecs/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Fixed, so that running out of memory can be reported. Large enough for a script's traceback.
enum {
    MESSAGE_CAPACITY = 8192
};

static _Thread_local char last_message[MESSAGE_CAPACITY];
static _Thread_local tecs_result last_result;

tecs_result tecs_fail(tecs_result result, const char *format, ...)
{
    // An argument may be the previous message, which must not be overwritten while it is read.
    char message[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    memcpy(last_message, message, strlen(message) + 1);
    last_result = result;
    return result;
}

const char *tecs_last_error(void)
{
    return last_message;
}

tecs_result tecs_last_result(void)
{
    return last_result;
}
