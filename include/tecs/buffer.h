/// Growable bytes.
#ifndef TECS_BUFFER_H
#define TECS_BUFFER_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// Start it zeroed. Setting `size` to 0 empties it and keeps its memory.
typedef struct tecs_buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} tecs_buffer;

/// Makes room for `extra` more bytes.
TECS_API tecs_result tecs_buffer_reserve(tecs_buffer *buffer, size_t extra);
TECS_API tecs_result tecs_buffer_append(tecs_buffer *buffer, const void *bytes, size_t size);
TECS_API void tecs_buffer_free(tecs_buffer *buffer);

TECS_END_DECLARATIONS

#endif
