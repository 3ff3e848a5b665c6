/// Strings among bytes that have a size rather than a terminator.
#ifndef TECS_BASE_BYTES_H
#define TECS_BASE_BYTES_H

#include "tecs/buffer.h"

#include <string.h>

/// Without its terminator.
static inline tecs_result tecs_append_text(tecs_buffer *buffer, const char *text)
{
    return tecs_buffer_append(buffer, text, strlen(text));
}

static inline bool tecs_bytes_start_with(const void *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

#endif
