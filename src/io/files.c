/// Reads, writes and copies whole files.
#include "io/files.h"

#include "base/file.h"
#include "ecs/schedule/task.h"
#include "io/file_handle.h"

enum {
    PIECE_SIZE = 256 * 1024,
    PERMISSION_BITS = 0777,
};

static _Atomic(tecs_read_hook) read_hook;

void tecs_files_set_read_hook(tecs_read_hook hook)
{
    atomic_store(&read_hook, hook);
}

typedef struct reading {
    tecs_file_handle file;
    tecs_buffer contents;
} reading;

static tecs_result check_size(const tecs_file_handle *file, uint64_t size)
{
    if (size > TECS_MAX_FILE_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT,
            "cannot read '%s': it is larger than the limit of %zu bytes; open a reader instead",
            file->path, TECS_MAX_FILE_SIZE);
    }
    return TECS_OK;
}

/// Reads to the end rather than trust the size, which pipes lack and a growing file outruns.
static tecs_result read_to_end(
    tecs_file_handle *file, tecs_buffer *contents, const atomic_bool *cancelled)
{
    TECS_TRY(check_size(file, file->status.st_size));
    TECS_TRY(tecs_buffer_reserve(contents, (size_t)file->status.st_size + 1));
    while (!atomic_load(cancelled)) {
        size_t count = 0;
        TECS_TRY(tecs_buffer_reserve(contents, 1));
        TECS_TRY(tecs_file_handle_read(file, contents->bytes + contents->size,
            contents->capacity - contents->size, &count, cancelled));
        if (count == 0) {
            contents->bytes[contents->size] = '\0';
            return TECS_OK;
        }
        contents->size += count;
        TECS_TRY(check_size(file, contents->size));
    }
    return tecs_fail_cancelled();
}

static tecs_result read_whole(void *user, const atomic_bool *cancelled)
{
    reading *work = user;
    TECS_TRY(tecs_file_handle_open(&work->file, cancelled));
    return tecs_file_handle_close(
        &work->file, read_to_end(&work->file, &work->contents, cancelled));
}

tecs_result tecs_files_read(const char *path, const char *kind, tecs_buffer *contents)
{
    TECS_TRY(tecs_check_path(path, "read a file"));
    if (contents == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot read '%s' into a null buffer", path);
    }
    tecs_read_hook hook = atomic_load(&read_hook);
    if (hook != NULL) {
        hook(path, kind);
    }
    reading work = {.file = {.path = path}};
    tecs_result result = tecs_job_run(TECS_QUEUE_FILES, read_whole, &work);
    if (result != TECS_OK) {
        tecs_buffer_free(&work.contents);
        return result;
    }
    tecs_buffer_free(contents);
    *contents = work.contents;
    return TECS_OK;
}

typedef struct writing {
    tecs_file_handle file;
    const void *bytes;
    size_t size;
} writing;

static tecs_result write_in_place(void *user, const atomic_bool *cancelled)
{
    writing *work = user;
    TECS_TRY(tecs_file_handle_open(&work->file, cancelled));
    return tecs_file_handle_close(
        &work->file, tecs_file_handle_write(&work->file, work->bytes, work->size, cancelled));
}

static tecs_result write_by_replacing(void *user, const atomic_bool *cancelled)
{
    const writing *work = user;
    uv_stat_t status;
    if (tecs_file_status(work->file.path, &status) == 0 && !tecs_file_is(&status, S_IFREG)) {
        return write_in_place(user, cancelled);
    }
    return tecs_file_write_atomic(work->file.path, work->bytes, work->size);
}

static tecs_result write_with(
    tecs_work_fn method, tecs_file_mode mode, const char *path, const void *bytes, size_t size)
{
    TECS_TRY(tecs_check_path(path, "write a file"));
    if (bytes == NULL && size > 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot write '%s' from a null pointer", path);
    }
    writing work = {.file = {.path = path, .mode = mode}, .bytes = bytes, .size = size};
    return tecs_file_change(method, &work);
}

tecs_result tecs_files_write(const char *path, const void *bytes, size_t size)
{
    return write_with(write_in_place, TECS_FILE_WRITE, path, bytes, size);
}

tecs_result tecs_files_append(const char *path, const void *bytes, size_t size)
{
    return write_with(write_in_place, TECS_FILE_APPEND, path, bytes, size);
}

tecs_result tecs_files_write_atomic(const char *path, const void *bytes, size_t size)
{
    return write_with(write_by_replacing, TECS_FILE_WRITE, path, bytes, size);
}

typedef struct copying {
    tecs_file_handle from;
    tecs_file_handle to;
    tecs_buffer piece;
} copying;

/// libuv's own copy is not used, because on failure it deletes the destination, even a device.
static tecs_result copy_open_file(copying *work, const atomic_bool *cancelled)
{
    const uv_stat_t *source = &work->from.status;
    uv_stat_t existing;
    if (tecs_file_status(work->to.path, &existing) == 0 && existing.st_dev == source->st_dev &&
        existing.st_ino == source->st_ino) {
        return TECS_OK;
    }
    TECS_TRY(tecs_buffer_reserve(&work->piece, PIECE_SIZE));
    work->to.permissions = (int)(source->st_mode & PERMISSION_BITS);
    TECS_TRY(tecs_file_handle_open(&work->to, cancelled));
    size_t count = 0;
    do {
        // A device may never end.
        if (!tecs_file_is(source, S_IFREG) && atomic_load(cancelled)) {
            return tecs_fail_cancelled();
        }
        TECS_TRY(
            tecs_file_handle_read(&work->from, work->piece.bytes, PIECE_SIZE, &count, cancelled));
        TECS_TRY(tecs_file_handle_write(&work->to, work->piece.bytes, count, cancelled));
    } while (count > 0);
    return TECS_OK;
}

static tecs_result copy_file(void *user, const atomic_bool *cancelled)
{
    copying *work = user;
    TECS_TRY(tecs_file_handle_open(&work->from, cancelled));
    tecs_result result = tecs_file_handle_close(&work->to, copy_open_file(work, cancelled));
    tecs_buffer_free(&work->piece);
    return tecs_file_handle_close(&work->from, result);
}

tecs_result tecs_files_copy(const char *from, const char *to)
{
    TECS_TRY(tecs_check_path(from, "copy"));
    TECS_TRY(tecs_check_path(to, "copy"));
    copying work = {.from = {.path = from}, .to = {.path = to, .mode = TECS_FILE_WRITE}};
    return tecs_file_change(copy_file, &work);
}
