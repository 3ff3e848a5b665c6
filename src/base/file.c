/// Reads and atomically writes whole files.
#include "base/file.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CAUSE_CAPACITY = 256,
    /// The first guess for a file that does not know its size, such as a pipe.
    UNKNOWN_SIZE_GUESS = 4096,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

tecs_result tecs_file_fail(const char *action, const char *path, int cause)
{
    char text[CAUSE_CAPACITY] = "unknown error";
    (void)strerror_r(cause, text, sizeof text);
    return tecs_fail(cause == ENOENT ? TECS_ERR_NOT_FOUND : TECS_ERR_IO, "cannot %s '%s': %s",
        action, path, text);
}

static tecs_result fail_too_large(const char *path, size_t limit)
{
    return tecs_fail(
        TECS_ERR_LIMIT, "cannot read '%s': it is larger than the limit of %zu bytes", path, limit);
}

/// Reads to the end rather than trust `expected`, since the file may be growing.
static tecs_result read_to_end(
    int descriptor, const char *path, size_t expected, size_t limit, tecs_file_contents *contents)
{
    size_t capacity = 0;
    for (;;) {
        if (contents->size > limit) {
            return fail_too_large(path, limit);
        }
        if (contents->size == capacity) {
            capacity = TECS_MIN(capacity == 0 ? expected : capacity * 2, limit) + 1;
            char *grown = tecs_reallocate(contents->bytes, capacity);
            if (grown == NULL) {
                return tecs_fail(TECS_ERR_MEMORY, "cannot read '%s': %s", path, tecs_last_error());
            }
            contents->bytes = grown;
        }
        ssize_t got = read(descriptor, contents->bytes + contents->size, capacity - contents->size);
        if (got > 0) {
            contents->size += (size_t)got;
        } else if (got == 0) {
            contents->bytes[contents->size] = '\0';
            return TECS_OK;
        } else if (errno != EINTR) {
            return tecs_file_fail("read", path, errno);
        }
    }
}

static tecs_result read_descriptor(
    int descriptor, const char *path, size_t limit, tecs_file_contents *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return tecs_file_fail("read", path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return tecs_file_fail("read", path, EISDIR);
    }
    if ((uint64_t)status.st_size > limit) {
        return fail_too_large(path, limit);
    }
    size_t expected = status.st_size > 0 ? (size_t)status.st_size : UNKNOWN_SIZE_GUESS;
    return read_to_end(descriptor, path, expected, limit, contents);
}

tecs_result tecs_file_read(const char *path, size_t limit, tecs_file_contents *contents)
{
    *contents = (tecs_file_contents){0};
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot read a file without a path");
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return tecs_file_fail("read", path, errno);
    }
    tecs_result result = read_descriptor(descriptor, path, limit, contents);
    (void)close(descriptor);
    if (result != TECS_OK) {
        tecs_free(contents->bytes);
        *contents = (tecs_file_contents){0};
    }
    return result;
}

// The helpers below return 0 or an `errno` value.

static int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/// For a device or a pipe, which a rename would destroy.
static int write_in_place(const char *path, const void *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    int cause = write_all(descriptor, bytes, size);
    (void)close(descriptor);
    return cause;
}

/// The name is short whatever the target's is, and unique among threads and processes.
static int open_temporary(const char *folder, char name[PATH_MAX], int *descriptor)
{
    static atomic_uint serial;
    do {
        int length = snprintf(name, PATH_MAX, "%s/.tecs-%ld-%u.tmp", folder, (long)getpid(),
            atomic_fetch_add(&serial, 1));
        if (length >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        *descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    } while (*descriptor < 0 && errno == EEXIST);
    return *descriptor < 0 ? errno : 0;
}

/// Makes the rename durable. The file is already whole, so a file system that cannot is no error.
static void sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        (void)close(descriptor);
    }
}

/// `existing` is null for a new file.
static int replace(const char *path, const struct stat *existing, const void *bytes, size_t size)
{
    char folder[PATH_MAX] = ".";
    const char *slash = strrchr(path, '/');
    if (slash != NULL) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)TECS_MAX(slash - path, 1), path);
    }
    char temporary[PATH_MAX];
    int descriptor = -1;
    int cause = open_temporary(folder, temporary, &descriptor);
    if (cause != 0) {
        return cause;
    }
    if (existing != NULL) {
        (void)fchmod(descriptor, existing->st_mode & PERMISSION_BITS);
    }
    cause = write_all(descriptor, bytes, size);
    if (cause == 0 && fsync(descriptor) != 0) {
        cause = errno;
    }
    if (close(descriptor) != 0 && cause == 0) {
        cause = errno;
    }
    if (cause == 0 && rename(temporary, path) != 0) {
        cause = errno;
    }
    if (cause == 0) {
        sync_folder(folder);
    } else {
        (void)unlink(temporary);
    }
    return cause;
}

static int write_file(const char *path, const void *bytes, size_t size)
{
    struct stat existing;
    if (stat(path, &existing) != 0) {
        return errno == ENOENT ? replace(path, NULL, bytes, size) : errno;
    }
    if (!S_ISREG(existing.st_mode)) {
        return write_in_place(path, bytes, size);
    }
    char target[PATH_MAX];
    return realpath(path, target) != NULL ? replace(target, &existing, bytes, size) : errno;
}

tecs_result tecs_file_write_atomic(const char *path, const void *bytes, size_t size)
{
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot write a file without a path");
    }
    int cause = write_file(path, bytes, size);
    return cause == 0 ? TECS_OK : tecs_file_fail("write", path, cause);
}
