/// What the rest of the engine needs of files, beyond the public calls.
#ifndef TECS_IO_INTERNAL_FILES_H
#define TECS_IO_INTERNAL_FILES_H

#include "tecs/io/files.h"

/// Hears of each `tecs_files_read` on the calling thread, before it reads. `kind` may be null.
typedef void (*tecs_read_hook)(const char *path, const char *kind);

/// There is one for the process. Null removes it.
void tecs_files_set_read_hook(tecs_read_hook hook);

/// Names the game's directories, unless `tecs_files_set_identity` does. The identifier, which may
/// be null, comes before the name.
void tecs_files_set_default_identity(const char *identifier, const char *name);

/// While on, the writable folder is a copy beside the real one, made afresh at its first use.
void tecs_files_use_stand_in(bool on);
/// Turns the real folder, which ends with a slash, into the one that is in use.
tecs_result tecs_files_apply_stand_in(tecs_path *folder);

/// `tecs_files_create_directory`, done on the calling thread.
tecs_result tecs_make_directories(const char *path);

#endif
