/// Inspects, creates, renames and removes the entries of directories.
#include "io/files.h"

#include "base/path.h"
#include "io/file_handle.h"

#include <string.h>

enum {
    DIRECTORY_PERMISSIONS = 0777
};

tecs_result tecs_files_info(const char *path, tecs_file_info *info)
{
    TECS_TRY(tecs_check_path(path, "inspect a file"));
    if (info == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot inspect '%s': `info` is null", path);
    }
    uv_stat_t status;
    TECS_TRY(tecs_check_file_status(tecs_file_status(path, &status), "inspect", path));
    *info = (tecs_file_info){
        .kind = TECS_FILE_OTHER,
        .size = status.st_size,
        .modified_at = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9,
    };
    if (tecs_file_is(&status, S_IFREG)) {
        info->kind = TECS_FILE_REGULAR;
    } else if (tecs_file_is(&status, S_IFDIR)) {
        info->kind = TECS_FILE_DIRECTORY;
    }
    return TECS_OK;
}

bool tecs_files_exists(const char *path)
{
    return path != NULL && tecs_path_kind_of(path) != TECS_PATH_ABSENT;
}

bool tecs_files_is_file(const char *path)
{
    uv_stat_t status;
    return path != NULL && tecs_file_status(path, &status) == 0 && tecs_file_is(&status, S_IFREG);
}

bool tecs_files_is_directory(const char *path)
{
    return path != NULL && tecs_path_kind_of(path) == TECS_PATH_FOLDER;
}

static int make_one_directory(const char *path)
{
    uv_fs_t request;
    int status = uv_fs_mkdir(NULL, &request, path, DIRECTORY_PERMISSIONS, NULL);
    uv_fs_req_cleanup(&request);
    return status == 0 || tecs_files_is_directory(path) ? 0 : status;
}

tecs_result tecs_make_directories(const char *path)
{
    tecs_path parent;
    TECS_TRY(tecs_path_join(&parent, "", path));
    for (char *slash = strchr(parent.text + 1, '/'); slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        int status = make_one_directory(parent.text);
        TECS_TRY(tecs_check_file_status(
            status == UV_EEXIST ? UV_ENOTDIR : status, "create the directory", path));
        *slash = '/';
    }
    return tecs_check_file_status(make_one_directory(path), "create the directory", path);
}

static tecs_result create_directory(void *path, TECS_MAYBE_UNUSED const atomic_bool *cancelled)
{
    return tecs_make_directories(path);
}

tecs_result tecs_files_create_directory(const char *path)
{
    TECS_TRY(tecs_check_path(path, "create a directory"));
    return tecs_file_change(create_directory, (void *)path);
}

static tecs_result remove_entry(void *path, TECS_MAYBE_UNUSED const atomic_bool *cancelled)
{
    uv_fs_t request;
    int status = uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    if (status == UV_ENOENT || (status == UV_ENOTDIR && !tecs_files_exists(path))) {
        return TECS_OK;
    }
    if (status != 0 && tecs_files_is_directory(path)) {
        status = uv_fs_rmdir(NULL, &request, path, NULL);
        uv_fs_req_cleanup(&request);
    }
    return tecs_check_file_status(status, "remove", path);
}

tecs_result tecs_files_remove(const char *path)
{
    TECS_TRY(tecs_check_path(path, "remove a file"));
    return tecs_file_change(remove_entry, (void *)path);
}

typedef struct renaming {
    const char *from;
    const char *to;
} renaming;

static tecs_result rename_entry(void *user, TECS_MAYBE_UNUSED const atomic_bool *cancelled)
{
    const renaming *work = user;
    uv_fs_t request;
    int status = uv_fs_rename(NULL, &request, work->from, work->to, NULL);
    uv_fs_req_cleanup(&request);
    return status == 0 ? TECS_OK
                       : tecs_fail_uv(status, "rename '%s' to '%s'", work->from, work->to);
}

tecs_result tecs_files_rename(const char *from, const char *to)
{
    TECS_TRY(tecs_check_path(from, "rename"));
    TECS_TRY(tecs_check_path(to, "rename"));
    return tecs_file_change(rename_entry, &(renaming){from, to});
}
