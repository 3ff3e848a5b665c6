/// Readers and writers of bytes in memory.
#include "base/compiler.h"
#include "base/memory.h"
#include "tecs/io/stream.h"

#include <string.h>

typedef struct source {
    size_t size;
    size_t position;
    uint8_t bytes[];
} source;

static tecs_result read_source(void *user, void *bytes, size_t capacity, size_t *count)
{
    source *from = user;
    *count = TECS_MIN(capacity, from->size - from->position);
    memcpy(bytes, from->bytes + from->position, *count);
    from->position += *count;
    return TECS_OK;
}

static tecs_result free_source(void *user)
{
    tecs_free(user);
    return TECS_OK;
}

tecs_reader *tecs_reader_from_memory(const void *bytes, size_t size)
{
    if ((bytes == NULL && size > 0) || size > SIZE_MAX / 2) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot read %zu bytes at %p", size, bytes);
        return NULL;
    }
    source *from = tecs_allocate(sizeof *from + size);
    if (from == NULL) {
        return NULL;
    }
    from->size = size;
    from->position = 0;
    if (size > 0) {
        memcpy(from->bytes, bytes, size);
    }
    tecs_reader *reader = tecs_reader_create(
        &(tecs_reader_desc){.read = read_source, .close = free_source, .user = from});
    if (reader == NULL) {
        tecs_free(from);
    }
    return reader;
}

static tecs_result append(void *buffer, const void *bytes, size_t size)
{
    return tecs_buffer_append(buffer, bytes, size);
}

tecs_writer *tecs_writer_to_buffer(tecs_buffer *buffer)
{
    if (buffer == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot write to a null buffer");
        return NULL;
    }
    return tecs_writer_create(&(tecs_writer_desc){.write = append, .user = buffer});
}
