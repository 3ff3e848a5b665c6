/// Files and directories. Every error names the path and the cause.
///
/// Paths are UTF-8, and relative ones start at the working directory. A missing file fails with
/// `TECS_ERR_NOT_FOUND`. Each call waits (see wait.h), unless it says otherwise.
#ifndef TECS_IO_FILES_H
#define TECS_IO_FILES_H

#include "tecs/io/stream.h"
#include "tecs/path.h"

TECS_BEGIN_DECLARATIONS

/// The largest file that is read whole. Use a reader for more.
#define TECS_MAX_FILE_SIZE ((size_t)1 << 30)

// Where things are. None of these waits, and `name` may be null for the directory itself.

/// `name` under `TECS_ASSETS` if that is set, else under the game's content directory.
TECS_API tecs_result tecs_files_asset_path(const char *name, tecs_path *path);
/// `name` under the user's directory for this game's saves and settings, which it creates.
TECS_API tecs_result tecs_files_writable_path(const char *name, tecs_path *path);
/// The same, for what the game can make again.
TECS_API tecs_result tecs_files_cache_path(const char *name, tecs_path *path);
/// Names those two directories. `organization` may be null or empty.
TECS_API tecs_result tecs_files_set_identity(const char *organization, const char *application);

// Whole files. To write one, its directory must exist.

/// Replaces what `contents` holds. A zero byte follows, which `size` does not count.
/// `kind`, which may be null, tells the file watcher what sort of asset this is.
TECS_API tecs_result tecs_files_read(const char *path, const char *kind, tecs_buffer *contents);
TECS_API tecs_result tecs_files_write(const char *path, const void *bytes, size_t size);
TECS_API tecs_result tecs_files_append(const char *path, const void *bytes, size_t size);
/// A crash, a power cut or a full disk leaves either the old bytes or the new, whole.
TECS_API tecs_result tecs_files_write_atomic(const char *path, const void *bytes, size_t size);

// Streams. Each returns null on failure.

TECS_API tecs_reader *tecs_files_open_read(const char *path);
/// Creates or empties the file.
TECS_API tecs_writer *tecs_files_open_write(const char *path);
TECS_API tecs_writer *tecs_files_open_append(const char *path);

// Looking. These follow links and do not wait.

typedef enum tecs_file_kind {
    TECS_FILE_REGULAR,
    TECS_FILE_DIRECTORY,
    TECS_FILE_OTHER,
} tecs_file_kind;

typedef struct tecs_file_info {
    tecs_file_kind kind;
    uint64_t size;
    double modified_at; ///< Seconds since 1970.
} tecs_file_info;

TECS_API tecs_result tecs_files_info(const char *path, tecs_file_info *info);
TECS_API bool tecs_files_exists(const char *path);
TECS_API bool tecs_files_is_file(const char *path);
TECS_API bool tecs_files_is_directory(const char *path);

// Directories

/// Start it zeroed. Each call that fills it replaces what it held.
typedef struct tecs_file_list {
    char **names; ///< Sorted by their bytes.
    size_t count;
} tecs_file_list;

TECS_API void tecs_file_list_free(tecs_file_list *list);

TECS_API tecs_result tecs_files_list(const char *path, tecs_file_list *list);
/// The paths under `path`, relative to it, that match `pattern`, in which `*` and `?` stop at `/`.
/// A null `pattern` gives everything at any depth, without entering linked directories.
TECS_API tecs_result tecs_files_glob(const char *path, const char *pattern, tecs_file_list *list);

/// Creates its parents too. Succeeds if it is already there.
TECS_API tecs_result tecs_files_create_directory(const char *path);
/// Removes a file or an empty directory. Succeeds if there is none.
TECS_API tecs_result tecs_files_remove(const char *path);
/// These two replace a file at `to`.
TECS_API tecs_result tecs_files_rename(const char *from, const char *to);
TECS_API tecs_result tecs_files_copy(const char *from, const char *to);

TECS_END_DECLARATIONS

#endif
