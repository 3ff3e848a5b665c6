/// Keeps the files that a client names inside the writable folder.
#include "debug/tools/builtin.h"

#include "base/path.h"
#include "io/loop.h"
#include "tecs/io/files.h"

#include <string.h>

static bool is_link(const char *path)
{
    uv_fs_t request;
    bool linked = uv_fs_lstat(NULL, &request, path, NULL) == 0 &&
        (request.statbuf.st_mode & S_IFMT) == S_IFLNK;
    uv_fs_req_cleanup(&request);
    return linked;
}

static bool is_within(const tecs_path *folder, const tecs_path *root)
{
    size_t length = strlen(root->text);
    return strncmp(folder->text, root->text, length) == 0 &&
        (folder->text[length] == '\0' || folder->text[length] == '/');
}

tecs_result tecs_writable_file(const char *name, tecs_path *path)
{
    tecs_path root;
    tecs_path folder;
    TECS_TRY(tecs_files_writable_path(NULL, &root));
    TECS_TRY(tecs_path_resolve(&root, root.text));
    TECS_TRY(tecs_path_join(&folder, root.text, name));
    const char *last = tecs_path_name(name);
    if (last[0] == '\0' || strcmp(last, ".") == 0 || strcmp(last, "..") == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is not the name of a file", name);
    }
    (void)tecs_path_to_parent(&folder);
    if (tecs_path_resolve(&folder, folder.text) != TECS_OK || !is_within(&folder, &root)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "'%s' must be in the writable folder '%s', or in a folder that exists there", name,
            root.text);
    }
    TECS_TRY(tecs_path_join(path, folder.text, last));
    return is_link(path->text) ? tecs_fail(TECS_ERR_ARGUMENT,
                                     "'%s' is a link, which could leave the writable folder", name)
                               : TECS_OK;
}
