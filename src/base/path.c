/// Builds and inspects paths.
#include "base/path.h"

#include "base/file.h"
#include "base/lock.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static_assert(TECS_PATH_CAPACITY >= PATH_MAX, "realpath may write this much");

static tecs_lock root_lock = TECS_LOCK_INITIALIZER;
static tecs_path asset_root;

tecs_path_kind tecs_path_kind_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return TECS_PATH_ABSENT;
    }
    return S_ISDIR(status.st_mode) ? TECS_PATH_FOLDER : TECS_PATH_FILE;
}

bool tecs_path_is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

tecs_result tecs_path_join(tecs_path *joined, const char *folder, const char *name)
{
    if (name[0] == '/' || strcmp(folder, ".") == 0) {
        folder = "";
    }
    size_t length = strlen(folder);
    const char *separator = length > 0 && folder[length - 1] != '/' ? "/" : "";
    tecs_path result;
    if (snprintf(result.text, sizeof result.text, "%s%s%s", folder, separator, name) >=
        TECS_PATH_CAPACITY) {
        return tecs_fail(TECS_ERR_LIMIT, "the path '%.200s...' is longer than %d bytes",
            result.text, TECS_PATH_CAPACITY - 1);
    }
    *joined = result;
    return TECS_OK;
}

tecs_result tecs_path_resolve(tecs_path *resolved, const char *path)
{
    return realpath(path, resolved->text) != NULL ? TECS_OK : tecs_file_fail("find", path, errno);
}

const char *tecs_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool tecs_path_to_parent(tecs_path *path)
{
    if (strcmp(path->text, "/") == 0) {
        return false;
    }
    char *slash = strrchr(path->text, '/');
    if (slash == NULL) {
        *path = (tecs_path){"."};
    } else {
        slash[slash == path->text ? 1 : 0] = '\0';
    }
    return true;
}

bool tecs_path_find_file(tecs_path *found, const char *folder, const char *name)
{
    tecs_path path;
    if (tecs_path_join(&path, folder, name) != TECS_OK ||
        tecs_path_kind_of(path.text) != TECS_PATH_FILE) {
        return false;
    }
    *found = path;
    return true;
}

bool tecs_path_find_file_upward(tecs_path *found, tecs_path *folder, const char *name)
{
    tecs_path holder = *folder;
    while (!tecs_path_find_file(found, holder.text, name)) {
        if (!tecs_path_to_parent(&holder)) {
            return false;
        }
    }
    *folder = holder;
    return true;
}

void tecs_asset_root_set(const tecs_path *folder)
{
    tecs_lock_acquire(&root_lock);
    asset_root = *folder;
    tecs_lock_release(&root_lock);
}

tecs_result tecs_asset_path(tecs_path *path, const char *name)
{
    const char *override = getenv("TECS_ASSETS");
    if (override != NULL && override[0] != '\0') {
        // Were the result relative, a loader that was given it would add the root again.
        tecs_path root;
        bool resolved = override[0] != '/' && realpath(override, root.text) != NULL;
        return tecs_path_join(path, resolved ? root.text : override, name);
    }
    tecs_lock_acquire(&root_lock);
    tecs_result result = tecs_path_join(path, asset_root.text, name);
    tecs_lock_release(&root_lock);
    return result;
}
