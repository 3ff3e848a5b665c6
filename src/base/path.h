/// Paths, and the folder that assets are looked up in.
#ifndef TECS_BASE_PATH_H
#define TECS_BASE_PATH_H

#include "tecs/error.h"
#include "tecs/path.h"

typedef enum tecs_path_kind {
    TECS_PATH_ABSENT,
    TECS_PATH_FILE,
    TECS_PATH_FOLDER,
} tecs_path_kind;

tecs_path_kind tecs_path_kind_of(const char *path);

/// Whether it is a pipe, a socket or a device, which the kind above counts as a file.
bool tecs_path_is_special(const char *path);

/// `name` under `folder`, or alone if it is absolute or `folder` is empty or ".". Either may point
/// into `joined`.
tecs_result tecs_path_join(tecs_path *joined, const char *folder, const char *name);

/// The absolute form, without links, of a path that exists.
tecs_result tecs_path_resolve(tecs_path *resolved, const char *path);

/// What follows the last slash.
const char *tecs_path_name(const char *path);

/// Drops the last name, which leaves "." of a bare one. False for "/", which has no parent.
bool tecs_path_to_parent(tecs_path *path);

/// Whether `folder` has a file of that name. Only then does it set `found`.
bool tecs_path_find_file(tecs_path *found, const char *folder, const char *name);

/// The same for the nearest of the absolute `folder` and those above it, which `folder` becomes.
bool tecs_path_find_file_upward(tecs_path *found, tecs_path *folder, const char *name);

/// Sets the folder of the game's content, at first the working directory.
void tecs_asset_root_set(const tecs_path *folder);

/// Where an asset is: under `TECS_ASSETS` if that is set, else under the folder above. An absolute
/// path stays as it is.
tecs_result tecs_asset_path(tecs_path *path, const char *name);

#endif
