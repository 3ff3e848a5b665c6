/// Readers and writers: one call at a time, and a close that waits its turn.
#include "tecs/io/stream.h"

#include "base/compiler.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum {
    /// Large, because each piece of a file costs a visit to another thread.
    TRANSFER_SIZE = 256 * 1024,
    LINE_SEARCH_SIZE = 64 * 1024,
};

/// The first member of a reader and of a writer.
typedef struct stream {
    const char *noun;
    tecs_close_fn close; ///< Null once it has run.
    void (*interrupt)(void *user);
    void *user;
    tecs_buffer ahead; ///< What a reader took in while looking for the end of a line.
    size_t consumed;   ///< How much of that has been handed on.
    bool busy;
    bool closed;
    bool destroyed;
} stream;

struct tecs_reader {
    stream base;
    tecs_result (*read)(void *user, void *bytes, size_t capacity, size_t *count);
};

struct tecs_writer {
    stream base;
    tecs_result (*write)(void *user, const void *bytes, size_t size);
    tecs_result (*flush)(void *user);
};

static tecs_result begin_call(stream *self, const char *action)
{
    if (self == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot %s: the stream is null", action);
        return TECS_ERR_ARGUMENT;
    }
    if (self->closed) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s: the %s is closed", action, self->noun);
    }
    if (self->busy) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot %s: another call is waiting on the %s", action, self->noun);
    }
    self->busy = true;
    return TECS_OK;
}

/// Closing may wait too, so the stream counts as busy meanwhile.
static tecs_result finish_closing(stream *self)
{
    tecs_close_fn close = self->close;
    self->close = NULL;
    self->busy = true;
    tecs_result result = close != NULL ? close(self->user) : TECS_OK;
    self->busy = false;
    tecs_buffer_free(&self->ahead);
    if (self->destroyed) {
        tecs_free(self);
    }
    return result;
}

/// Carries out a close that was asked for during the call. The stream may be gone after this.
static tecs_result end_call(stream *self, tecs_result result)
{
    self->busy = false;
    if (!self->closed) {
        return result;
    }
    if (result == TECS_OK) {
        return finish_closing(self);
    }
    tecs_error failure;
    tecs_error_keep(&failure, result);
    (void)finish_closing(self);
    return tecs_error_raise(&failure);
}

static tecs_result close_stream(stream *self, bool destroy)
{
    if (self == NULL) {
        return TECS_OK;
    }
    bool was_open = !self->closed;
    self->closed = true;
    self->destroyed = self->destroyed || destroy;
    if (!self->busy) {
        return finish_closing(self);
    }
    if (was_open && self->interrupt != NULL) {
        self->interrupt(self->user);
    }
    return TECS_OK;
}

tecs_reader *tecs_reader_create(const tecs_reader_desc *desc)
{
    if (desc == NULL || desc->read == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "a reader needs a function to read with");
        return NULL;
    }
    stream base = {
        .noun = "reader", .close = desc->close, .interrupt = desc->interrupt, .user = desc->user};
    return tecs_duplicate(&(tecs_reader){base, desc->read}, sizeof(tecs_reader));
}

static tecs_result take(tecs_reader *reader, void *bytes, size_t capacity, size_t *count)
{
    stream *base = &reader->base;
    *count = TECS_MIN(capacity, base->ahead.size - base->consumed);
    if (*count > 0) {
        memcpy(bytes, base->ahead.bytes + base->consumed, *count);
        base->consumed += *count;
        return TECS_OK;
    }
    if (base->closed) {
        return tecs_fail(TECS_ERR_STATE, "cannot read: the reader is closed");
    }
    TECS_TRY(reader->read(base->user, bytes, capacity, count));
    // Such as the -1 of a system call, passed on unchecked.
    if (*count > capacity) {
        *count = 0;
        return tecs_fail(TECS_ERR_CALLBACK,
            "a reader's function counted more than the %zu bytes that it had room for", capacity);
    }
    return TECS_OK;
}

/// Appends up to `most` bytes.
static tecs_result take_into(tecs_reader *reader, tecs_buffer *buffer, size_t most, size_t *count)
{
    TECS_TRY(tecs_buffer_reserve(buffer, most));
    TECS_TRY(take(reader, buffer->bytes + buffer->size, most, count));
    buffer->size += *count;
    return TECS_OK;
}

tecs_result tecs_reader_read(tecs_reader *reader, void *bytes, size_t capacity, size_t *count)
{
    if (bytes == NULL || capacity == 0 || count == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a read needs room for a byte, and a count to set");
    }
    *count = 0;
    TECS_TRY(begin_call((stream *)reader, "read"));
    return end_call(&reader->base, take(reader, bytes, capacity, count));
}

static tecs_result take_all(tecs_reader *reader, size_t limit, tecs_buffer *buffer)
{
    size_t total = 0;
    size_t count = 0;
    do {
        size_t most = TECS_MIN(limit - total, (size_t)TRANSFER_SIZE) + 1;
        TECS_TRY(take_into(reader, buffer, most, &count));
        total += count;
        if (total > limit) {
            return tecs_fail(
                TECS_ERR_LIMIT, "cannot read: there is more than the limit of %zu bytes", limit);
        }
    } while (count > 0);
    return TECS_OK;
}

tecs_result tecs_reader_read_all(tecs_reader *reader, size_t limit, tecs_buffer *buffer)
{
    if (buffer == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot read into a null buffer");
    }
    TECS_TRY(begin_call((stream *)reader, "read"));
    return end_call(&reader->base, take_all(reader, limit, buffer));
}

/// A read that times out can be tried again, so a failure gives back the start of the line.
static tecs_result read_ahead(tecs_reader *reader, const tecs_buffer *line, size_t *count)
{
    stream *base = &reader->base;
    base->ahead.size = 0;
    base->consumed = 0;
    tecs_result result = take_into(reader, &base->ahead, LINE_SEARCH_SIZE, count);
    if (result != TECS_OK && line->size > 0) {
        TECS_TRY(tecs_buffer_append(&base->ahead, line->bytes, line->size));
    }
    return result;
}

static tecs_result take_line(tecs_reader *reader, size_t limit, tecs_buffer *line, bool *found)
{
    stream *base = &reader->base;
    const uint8_t *newline = NULL;
    while (newline == NULL && (line->size == 0 || line->size - 1 <= limit)) {
        size_t count = base->ahead.size - base->consumed;
        if (count == 0) {
            TECS_TRY(read_ahead(reader, line, &count));
        }
        if (count == 0) {
            break;
        }
        const uint8_t *start = base->ahead.bytes + base->consumed;
        newline = memchr(start, '\n', count);
        count = newline != NULL ? (size_t)(newline - start) : count;
        TECS_TRY(tecs_buffer_append(line, start, count));
        base->consumed += count + (newline != NULL);
        *found = true;
    }
    if (newline != NULL && line->size > 0 && line->bytes[line->size - 1] == '\r') {
        line->size--;
    }
    if (line->size > limit) {
        return tecs_fail(
            TECS_ERR_LIMIT, "cannot read: a line is longer than the limit of %zu bytes", limit);
    }
    TECS_TRY(tecs_buffer_reserve(line, 1));
    line->bytes[line->size] = '\0';
    return TECS_OK;
}

tecs_result tecs_reader_read_line(tecs_reader *reader, size_t limit, tecs_buffer *line, bool *found)
{
    if (line == NULL || found == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "reading a line needs a buffer, and a flag to set");
    }
    line->size = 0;
    *found = false;
    TECS_TRY(begin_call((stream *)reader, "read"));
    return end_call(&reader->base, take_line(reader, limit, line, found));
}

tecs_result tecs_reader_close(tecs_reader *reader)
{
    return close_stream((stream *)reader, false);
}

tecs_result tecs_reader_destroy(tecs_reader *reader)
{
    return close_stream((stream *)reader, true);
}

tecs_writer *tecs_writer_create(const tecs_writer_desc *desc)
{
    if (desc == NULL || desc->write == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "a writer needs a function to write with");
        return NULL;
    }
    stream base = {
        .noun = "writer", .close = desc->close, .interrupt = desc->interrupt, .user = desc->user};
    return tecs_duplicate(&(tecs_writer){base, desc->write, desc->flush}, sizeof(tecs_writer));
}

static tecs_result give(const tecs_writer *writer, const void *bytes, size_t size)
{
    if (writer->base.closed) {
        return tecs_fail(TECS_ERR_STATE, "cannot write: the writer is closed");
    }
    return size > 0 ? writer->write(writer->base.user, bytes, size) : TECS_OK;
}

static tecs_result flush(const tecs_writer *writer)
{
    return writer->flush != NULL ? writer->flush(writer->base.user) : TECS_OK;
}

tecs_result tecs_writer_write(tecs_writer *writer, const void *bytes, size_t size)
{
    if (bytes == NULL && size > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot write %zu bytes from a null pointer", size);
    }
    TECS_TRY(begin_call((stream *)writer, "write"));
    return end_call(&writer->base, give(writer, bytes, size));
}

tecs_result tecs_writer_flush(tecs_writer *writer)
{
    TECS_TRY(begin_call((stream *)writer, "flush"));
    return end_call(&writer->base, flush(writer));
}

tecs_result tecs_writer_close(tecs_writer *writer)
{
    return close_stream((stream *)writer, false);
}

tecs_result tecs_writer_destroy(tecs_writer *writer)
{
    return close_stream((stream *)writer, true);
}

static tecs_result destroy_stream(void *self)
{
    return close_stream(self, true);
}

tecs_result tecs_scope_own_reader(tecs_scope *scope, tecs_reader *reader)
{
    return tecs_scope_own(scope, reader, destroy_stream);
}

tecs_result tecs_scope_own_writer(tecs_scope *scope, tecs_writer *writer)
{
    return tecs_scope_own(scope, writer, destroy_stream);
}

static tecs_result copy_through(
    tecs_reader *reader, const tecs_writer *writer, tecs_buffer *piece, uint64_t *total)
{
    for (;;) {
        size_t count = 0;
        piece->size = 0;
        TECS_TRY(take_into(reader, piece, TRANSFER_SIZE, &count));
        if (count == 0) {
            return flush(writer);
        }
        TECS_TRY(give(writer, piece->bytes, count));
        *total += count;
    }
}

tecs_result tecs_io_transfer(tecs_reader *reader, tecs_writer *writer, uint64_t *total)
{
    uint64_t ignored = 0;
    total = total != NULL ? total : &ignored;
    *total = 0;
    TECS_TRY(begin_call((stream *)reader, "transfer"));
    tecs_result result = begin_call((stream *)writer, "transfer");
    if (result == TECS_OK) {
        tecs_buffer piece = {0};
        result = end_call(&writer->base, copy_through(reader, writer, &piece, total));
        tecs_buffer_free(&piece);
    }
    return end_call(&reader->base, result);
}
