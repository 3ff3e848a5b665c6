/// An open file, used from the threads of the file queue. Each call blocks.
#ifndef TECS_IO_FILE_HANDLE_H
#define TECS_IO_FILE_HANDLE_H

#include "io/jobs.h"

typedef enum tecs_file_mode {
    TECS_FILE_READ,
    TECS_FILE_WRITE,
    TECS_FILE_APPEND,
} tecs_file_mode;

/// Start it zeroed, apart from `path`, which it borrows, and `mode`.
typedef struct tecs_file_handle {
    const char *path;
    tecs_file_mode mode;
    int permissions; ///< For a new file; 0 for the usual ones.
    /// With `cancelled`, ends a wait for the other end of a named pipe.
    atomic_bool interrupted;

    bool open;
    uv_file descriptor;
    uv_stat_t status;
    bool awaits_writer; ///< A named pipe reads as ended until its writer comes.
} tecs_file_handle;

/// Fails for a null or empty path.
tecs_result tecs_check_path(const char *path, const char *action);

/// Fails with "cannot ACTION 'PATH': CAUSE" if a libuv `status` is negative.
tecs_result tecs_check_file_status(int64_t status, const char *action, const char *path);

/// Follows links. Returns a libuv status.
int tecs_file_status(const char *path, uv_stat_t *status);

static inline bool tecs_file_is(const uv_stat_t *status, uint64_t type)
{
    return (status->st_mode & S_IFMT) == type;
}

tecs_result tecs_file_handle_open(tecs_file_handle *file, const atomic_bool *cancelled);

/// `*count` is 0 only at the end.
tecs_result tecs_file_handle_read(tecs_file_handle *file, void *bytes, size_t capacity,
    size_t *count, const atomic_bool *cancelled);

tecs_result tecs_file_handle_write(
    tecs_file_handle *file, const void *bytes, size_t size, const atomic_bool *cancelled);

/// Closes it if it is open. Returns `result` if that is a failure, and otherwise its own.
tecs_result tecs_file_handle_close(tecs_file_handle *file, tecs_result result);

/// Waits for work that changes the disk. Once begun it is finished, even if the wait is cancelled,
/// so that quitting does not cut a save short.
tecs_result tecs_file_change(tecs_work_fn work, void *user);

#endif
