/// One name for a file, however its path is spelled.
#ifndef TECS_ASSETS_FILE_KEY_H
#define TECS_ASSETS_FILE_KEY_H

#include "tecs/error.h"
#include "tecs/path.h"

/// The path from the root of the file system, without "." or "..". Links are not followed, since
/// the file need not exist.
tecs_result tecs_path_make_absolute(tecs_path *absolute, const char *path);

/// "KIND:ABSOLUTE PATH", which is the same however `path` is spelled.
tecs_result tecs_file_key(tecs_path *key, const char *kind, const char *path);

/// What follows the asset root in a path from `tecs_asset_path`, or all of one that is elsewhere.
/// Snapshots hold these names, so that they do not depend on where the game is installed.
const char *tecs_asset_name(const char *location);

/// The same for a path as a game gives it, which starts at the asset root unless it is absolute.
static inline const char *tecs_asset_name_as_given(const char *path)
{
    return path != NULL && path[0] == '/' ? tecs_asset_name(path) : path;
}

#endif
