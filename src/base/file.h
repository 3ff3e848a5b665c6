/// Reading and writing whole files. Every error names the path and the cause.
#ifndef TECS_BASE_FILE_H
#define TECS_BASE_FILE_H

#include "tecs/error.h"

typedef struct tecs_file_contents {
    char *bytes; ///< Followed by a zero byte that `size` does not count. Free with `tecs_free`.
    size_t size;
} tecs_file_contents;

/// Refuses more than `limit` bytes with `TECS_ERR_LIMIT`, and a missing file with
/// `TECS_ERR_NOT_FOUND`. On failure `contents` is zeroed.
tecs_result tecs_file_read(const char *path, size_t limit, tecs_file_contents *contents);

/// Replaces the file so that a crash or a power cut leaves either the old bytes or the new, whole.
/// The folder must exist. A link is followed and an existing file keeps its permissions.
tecs_result tecs_file_write_atomic(const char *path, const void *bytes, size_t size);

/// Fails with "cannot ACTION 'PATH': CAUSE", the cause being an `errno` value.
tecs_result tecs_file_fail(const char *action, const char *path, int cause);

#endif
