#include "tecs/buffer.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

tecs_result tecs_buffer_reserve(tecs_buffer *buffer, size_t extra)
{
    if (buffer == NULL || extra > SIZE_MAX / 2 - buffer->size) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot make room for %zu bytes in a buffer", extra);
    }
    if (buffer->size + extra <= buffer->capacity) {
        return TECS_OK;
    }
    // Aligned rather than reallocated, so that a large buffer gets huge pages.
    size_t capacity =
        tecs_align_up(TECS_MAX(buffer->size + extra, buffer->capacity * 2), TECS_CACHE_LINE);
    uint8_t *bytes = tecs_allocate_aligned(capacity, TECS_CACHE_LINE);
    if (bytes == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (buffer->size > 0) {
        memcpy(bytes, buffer->bytes, buffer->size);
    }
    tecs_free(buffer->bytes);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return TECS_OK;
}

tecs_result tecs_buffer_append(tecs_buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0) {
        return TECS_OK;
    }
    if (bytes == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot append %zu bytes from a null pointer", size);
    }
    if (buffer == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot append %zu bytes to a null buffer", size);
    }
    // The bytes may be the buffer's own, which move as it grows.
    uintptr_t offset = (uintptr_t)bytes - (uintptr_t)buffer->bytes;
    TECS_TRY(tecs_buffer_reserve(buffer, size));
    const void *from = offset < buffer->size ? buffer->bytes + offset : bytes;
    memcpy(buffer->bytes + buffer->size, from, size);
    buffer->size += size;
    return TECS_OK;
}

void tecs_buffer_free(tecs_buffer *buffer)
{
    if (buffer != NULL) {
        tecs_free(buffer->bytes);
        *buffer = (tecs_buffer){0};
    }
}
