/// Readers and writers of files. Each is buffered, so that most small calls do not wait.
#include "base/compiler.h"
#include "base/memory.h"
#include "io/file_handle.h"
#include "io/wait.h"
#include "tecs/io/files.h"

#include <string.h>

enum {
    BUFFER_SIZE = 64 * 1024
};

typedef struct file_stream {
    tecs_file_handle file;
    size_t held;     ///< The bytes in `buffer`.
    size_t consumed; ///< How many of them a reader has handed on.
    bool broken;     ///< A write failed, so anything further would follow a gap.
    uint8_t buffer[BUFFER_SIZE];
    char path[];
} file_stream;

/// One visit to the file queue.
typedef struct errand {
    file_stream *stream;
    void *bytes;
    size_t size;
    size_t count;
} errand;

static void interrupt(void *user)
{
    file_stream *stream = user;
    atomic_store(&stream->file.interrupted, true);
}

static tecs_result discard(file_stream *stream, tecs_result result)
{
    result = tecs_file_handle_close(&stream->file, result);
    tecs_free(stream);
    return result;
}

static tecs_result open_file(void *user, const atomic_bool *cancelled)
{
    return tecs_file_handle_open(user, cancelled);
}

static file_stream *open_stream(const char *path, tecs_file_mode mode)
{
    if (tecs_check_path(path, "open a file") != TECS_OK) {
        return NULL;
    }
    size_t size = strlen(path) + 1;
    file_stream *stream = tecs_allocate_zeroed(1, sizeof *stream + size);
    if (stream == NULL) {
        return NULL;
    }
    stream->file.path = memcpy(stream->path, path, size);
    stream->file.mode = mode;
    tecs_result result = tecs_job_run(TECS_QUEUE_FILES, open_file, &stream->file);
    if (result != TECS_OK) {
        (void)discard(stream, result);
        return NULL;
    }
    return stream;
}

static tecs_result fetch(void *user, const atomic_bool *cancelled)
{
    errand *work = user;
    return tecs_file_handle_read(
        &work->stream->file, work->bytes, work->size, &work->count, cancelled);
}

static tecs_result read_some(file_stream *stream, uint8_t *bytes, size_t capacity, size_t *count)
{
    if (stream->consumed == stream->held) {
        bool direct = capacity >= BUFFER_SIZE;
        errand work = {stream, direct ? bytes : stream->buffer, direct ? capacity : BUFFER_SIZE, 0};
        TECS_TRY(tecs_job_run(TECS_QUEUE_FILES, fetch, &work));
        if (direct) {
            *count = work.count;
            return TECS_OK;
        }
        stream->held = work.count;
        stream->consumed = 0;
    }
    *count = TECS_MIN(capacity, stream->held - stream->consumed);
    memcpy(bytes, stream->buffer + stream->consumed, *count);
    stream->consumed += *count;
    return TECS_OK;
}

/// A regular file comes up short only at its end, so that records can be read by their size.
static tecs_result read_stream(void *user, void *bytes, size_t capacity, size_t *count)
{
    file_stream *stream = user;
    TECS_TRY(tecs_check_cancelled());
    bool regular = tecs_file_is(&stream->file.status, S_IFREG);
    size_t got = 0;
    *count = 0;
    do {
        TECS_TRY(read_some(stream, (uint8_t *)bytes + *count, capacity - *count, &got));
        *count += got;
    } while (regular && got > 0 && *count < capacity);
    return TECS_OK;
}

static tecs_result close_reader(void *stream)
{
    return discard(stream, TECS_OK);
}

tecs_reader *tecs_files_open_read(const char *path)
{
    file_stream *stream = open_stream(path, TECS_FILE_READ);
    if (stream == NULL) {
        return NULL;
    }
    tecs_reader *reader =
        tecs_reader_create(&(tecs_reader_desc){read_stream, close_reader, interrupt, stream});
    if (reader == NULL) {
        (void)discard(stream, TECS_ERR_MEMORY);
    }
    return reader;
}

/// Writes what is held, and then the errand's own bytes.
static tecs_result deliver(void *user, const atomic_bool *cancelled)
{
    const errand *work = user;
    file_stream *stream = work->stream;
    stream->broken = true;
    TECS_TRY(tecs_file_handle_write(&stream->file, stream->buffer, stream->held, cancelled));
    TECS_TRY(tecs_file_handle_write(&stream->file, work->bytes, work->size, cancelled));
    stream->held = 0;
    stream->broken = false;
    return TECS_OK;
}

static tecs_result check_whole(const file_stream *stream)
{
    if (stream->broken) {
        return tecs_fail(TECS_ERR_IO, "cannot write '%s': an earlier write failed", stream->path);
    }
    return TECS_OK;
}

static tecs_result write_stream(void *user, const void *bytes, size_t size)
{
    file_stream *stream = user;
    TECS_TRY(tecs_check_cancelled());
    TECS_TRY(check_whole(stream));
    if (size > BUFFER_SIZE - stream->held) {
        return tecs_file_change(deliver, &(errand){stream, (void *)bytes, size, 0});
    }
    memcpy(stream->buffer + stream->held, bytes, size);
    stream->held += size;
    return TECS_OK;
}

static tecs_result flush_stream(void *user)
{
    file_stream *stream = user;
    TECS_TRY(check_whole(stream));
    return stream->held > 0 ? tecs_file_change(deliver, &(errand){.stream = stream}) : TECS_OK;
}

static tecs_result close_writer(void *user)
{
    file_stream *stream = user;
    tecs_result result = check_whole(stream);
    if (result == TECS_OK && stream->held > 0) {
        result = tecs_job_run_to_end(TECS_QUEUE_FILES, deliver, &(errand){.stream = stream});
    }
    return discard(stream, result);
}

static tecs_writer *open_writer(const char *path, tecs_file_mode mode)
{
    file_stream *stream = open_stream(path, mode);
    if (stream == NULL) {
        return NULL;
    }
    tecs_writer *writer = tecs_writer_create(
        &(tecs_writer_desc){write_stream, flush_stream, close_writer, interrupt, stream});
    if (writer == NULL) {
        (void)discard(stream, TECS_ERR_MEMORY);
    }
    return writer;
}

tecs_writer *tecs_files_open_write(const char *path)
{
    return open_writer(path, TECS_FILE_WRITE);
}

tecs_writer *tecs_files_open_append(const char *path)
{
    return open_writer(path, TECS_FILE_APPEND);
}
