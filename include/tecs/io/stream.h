/// Readers and writers of bytes: memory, files, pipes, HTTP bodies, or your own.
///
/// Each serves one call at a time: a second, made while the first waits, fails with
/// `TECS_ERR_STATE`. Closing or destroying one is safe even then.
#ifndef TECS_IO_STREAM_H
#define TECS_IO_STREAM_H

#include "tecs/buffer.h"
#include "tecs/io/scope.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_reader tecs_reader;
typedef struct tecs_writer tecs_writer;

/// Waits for at least one byte and takes up to `capacity`. `*count` is 0 only at the end.
TECS_API tecs_result tecs_reader_read(
    tecs_reader *reader, void *bytes, size_t capacity, size_t *count);
/// Appends what is left to `buffer`. More than `limit` bytes fail with `TECS_ERR_LIMIT`.
TECS_API tecs_result tecs_reader_read_all(tecs_reader *reader, size_t limit, tecs_buffer *buffer);
/// Replaces what `line` holds with the next line, less its "\n" or "\r\n". A zero byte follows,
/// which `size` does not count. `*found` is false at the end.
TECS_API tecs_result tecs_reader_read_line(
    tecs_reader *reader, size_t limit, tecs_buffer *line, bool *found);
/// Closing again does nothing. Reading after it fails with `TECS_ERR_STATE`.
TECS_API tecs_result tecs_reader_close(tecs_reader *reader);
/// Closes and frees it, and returns the result of closing. Null is ignored.
TECS_API tecs_result tecs_reader_destroy(tecs_reader *reader);

/// Takes all the bytes, or fails. They may be held until a flush.
TECS_API tecs_result tecs_writer_write(tecs_writer *writer, const void *bytes, size_t size);
TECS_API tecs_result tecs_writer_flush(tecs_writer *writer);
/// Writes out what is held, so check the result. Closing again does nothing.
TECS_API tecs_result tecs_writer_close(tecs_writer *writer);
/// Closes and frees it, and returns the result of closing. Null is ignored.
TECS_API tecs_result tecs_writer_destroy(tecs_writer *writer);

/// `tecs_scope_own`, with `destroy` as the way to close.
TECS_API tecs_result tecs_scope_own_reader(tecs_scope *scope, tecs_reader *reader);
TECS_API tecs_result tecs_scope_own_writer(tecs_scope *scope, tecs_writer *writer);

/// Copies until the reader ends, then flushes. Closes neither. `total`, which may be null, counts
/// the bytes that the writer took, even on failure.
TECS_API tecs_result tecs_io_transfer(tecs_reader *reader, tecs_writer *writer, uint64_t *total);

// Each call below returns null on failure. Memory endpoints never wait.

/// Reads a copy of the bytes.
TECS_API tecs_reader *tecs_reader_from_memory(const void *bytes, size_t size);
/// Appends to `buffer`, which must outlive the writer.
TECS_API tecs_writer *tecs_writer_to_buffer(tecs_buffer *buffer);

/// Only `read` is required. No two of the functions are under way at once, apart from `interrupt`.
typedef struct tecs_reader_desc {
    /// As `tecs_reader_read`, with `capacity` above 0.
    tecs_result (*read)(void *user, void *bytes, size_t capacity, size_t *count);
    /// Runs once, and is the last to run. It does not run if the reader could not be made.
    tecs_close_fn close;
    /// Asks a waiting call to return, because the stream is closing. `close` follows when it has.
    void (*interrupt)(void *user);
    void *user;
} tecs_reader_desc;

/// Only `write` is required. The rest is as for a reader.
typedef struct tecs_writer_desc {
    tecs_result (*write)(void *user, const void *bytes, size_t size);
    tecs_result (*flush)(void *user);
    tecs_close_fn close;
    void (*interrupt)(void *user);
    void *user;
} tecs_writer_desc;

TECS_API tecs_reader *tecs_reader_create(const tecs_reader_desc *desc);
TECS_API tecs_writer *tecs_writer_create(const tecs_writer_desc *desc);

TECS_END_DECLARATIONS

#endif
