/// Opens, reads and writes files so that a named pipe cannot hold a thread for ever.
#include "io/file_handle.h"

#include "base/compiler.h"
#include "ecs/schedule/task.h"
#include "io/wait.h"

enum {
    USUAL_PERMISSIONS = 0666,
    PIPE_RETRY_MILLISECONDS = 2,
    LARGEST_PIECE = 16 << 20,
};

static const char *const actions[] = {
    [TECS_FILE_READ] = "read", [TECS_FILE_WRITE] = "write", [TECS_FILE_APPEND] = "append to"};

static const int open_flags[] = {
    [TECS_FILE_READ] = UV_FS_O_RDONLY,
    [TECS_FILE_WRITE] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC,
    [TECS_FILE_APPEND] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND,
};

tecs_result tecs_check_path(const char *path, const char *action)
{
    if (path == NULL || path[0] == '\0') {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot %s: the path is empty", action);
        return TECS_ERR_ARGUMENT;
    }
    return TECS_OK;
}

tecs_result tecs_check_file_status(int64_t status, const char *action, const char *path)
{
    return status < 0 ? tecs_fail_uv((int)status, "%s '%s'", action, path) : TECS_OK;
}

static tecs_result check(const tecs_file_handle *file, int status)
{
    return tecs_check_file_status(status, actions[file->mode], file->path);
}

int tecs_file_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    int outcome = uv_fs_stat(NULL, &request, path, NULL);
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return outcome;
}

static tecs_result pause_for_pipe(const tecs_file_handle *file, const atomic_bool *cancelled)
{
    if (atomic_load(cancelled)) {
        return tecs_fail_cancelled();
    }
    if (atomic_load(&file->interrupted)) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s '%s': it was closed during the wait",
            actions[file->mode], file->path);
    }
    uv_sleep(PIPE_RETRY_MILLISECONDS);
    return TECS_OK;
}

static int open_once(const tecs_file_handle *file)
{
    uv_fs_t request;
    int status = uv_fs_open(NULL, &request, file->path, open_flags[file->mode] | UV_FS_O_NONBLOCK,
        file->permissions != 0 ? file->permissions : USUAL_PERMISSIONS, NULL);
    uv_fs_req_cleanup(&request);
    return status;
}

static bool is_pipe_without_reader(const tecs_file_handle *file, int status)
{
    uv_stat_t found;
    return status == UV_ENXIO && tecs_file_status(file->path, &found) == 0 &&
        tecs_file_is(&found, S_IFIFO);
}

tecs_result tecs_file_handle_open(tecs_file_handle *file, const atomic_bool *cancelled)
{
    int status = open_once(file);
    for (; is_pipe_without_reader(file, status); status = open_once(file)) {
        TECS_TRY(pause_for_pipe(file, cancelled));
    }
    TECS_TRY(check(file, status));
    file->descriptor = status;
    file->open = true;

    uv_fs_t request;
    status = uv_fs_fstat(NULL, &request, file->descriptor, NULL);
    file->status = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (status == 0 && tecs_file_is(&file->status, S_IFDIR)) {
        status = UV_EISDIR;
    }
    file->awaits_writer = status == 0 && tecs_file_is(&file->status, S_IFIFO);
    return status == 0 ? TECS_OK : tecs_file_handle_close(file, check(file, status));
}

/// Returns a count of bytes, or a libuv status.
static int move_piece(const tecs_file_handle *file, const void *bytes, size_t size)
{
    uv_buf_t piece = uv_buf_init((char *)bytes, (unsigned)TECS_MIN(size, (size_t)LARGEST_PIECE));
    uv_fs_t request;
    int status = file->mode == TECS_FILE_READ
        ? uv_fs_read(NULL, &request, file->descriptor, &piece, 1, -1, NULL)
        : uv_fs_write(NULL, &request, file->descriptor, &piece, 1, -1, NULL);
    uv_fs_req_cleanup(&request);
    return status;
}

tecs_result tecs_file_handle_read(tecs_file_handle *file, void *bytes, size_t capacity,
    size_t *count, const atomic_bool *cancelled)
{
    for (;;) {
        int status = move_piece(file, bytes, capacity);
        file->awaits_writer = file->awaits_writer && status == 0;
        if (status != UV_EAGAIN && status != UV_EINTR && !file->awaits_writer) {
            *count = (size_t)TECS_MAX(status, 0);
            return check(file, status);
        }
        TECS_TRY(pause_for_pipe(file, cancelled));
    }
}

tecs_result tecs_file_handle_write(
    tecs_file_handle *file, const void *bytes, size_t size, const atomic_bool *cancelled)
{
    for (size_t written = 0; written < size;) {
        int status = move_piece(file, (const char *)bytes + written, size - written);
        if (status == UV_EAGAIN || status == 0) {
            TECS_TRY(pause_for_pipe(file, cancelled));
        } else {
            TECS_TRY(check(file, status));
            written += (size_t)status;
        }
    }
    return TECS_OK;
}

tecs_result tecs_file_handle_close(tecs_file_handle *file, tecs_result result)
{
    if (!file->open) {
        return result;
    }
    file->open = false;
    uv_fs_t request;
    int status = uv_fs_close(NULL, &request, file->descriptor, NULL);
    uv_fs_req_cleanup(&request);
    return result != TECS_OK ? result : check(file, status);
}

tecs_result tecs_file_change(tecs_work_fn work, void *user)
{
    TECS_TRY(tecs_check_cancelled());
    TECS_TRY(tecs_job_run_to_end(TECS_QUEUE_FILES, work, user));
    return tecs_check_cancelled();
}
