/// Binds files and directories.
#include "base/memory.h"
#include "lua/engine.h"
#include "lua/io.h"
#include "tecs/io/files.h"

static const char *check_path(lua_State *L, int index)
{
    return tecs_lua_check_string(L, index, "the path");
}

static int locate(lua_State *L, tecs_result (*find)(const char *name, tecs_path *path))
{
    tecs_path path;
    tecs_result result = find(tecs_lua_optional_string(L, 1, "the path"), &path);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_pushstring(L, path.text);
    return 1;
}

static int asset_path(lua_State *L)
{
    return locate(L, tecs_files_asset_path);
}

static int writable_path(lua_State *L)
{
    return locate(L, tecs_files_writable_path);
}

static int cache_path(lua_State *L)
{
    return locate(L, tecs_files_cache_path);
}

static int set_identity(lua_State *L)
{
    const char *organization =
        tecs_lua_optional_string(L, 1, "setPreferenceIdentity: the organization");
    const char *application = tecs_lua_check_string(L, 2, "setPreferenceIdentity: the application");
    tecs_lua_check(L, tecs_files_set_identity(organization, application));
    return 0;
}

static int read_file(lua_State *L)
{
    const char *path = check_path(L, 1);
    const char *kind = tecs_lua_optional_string(L, 2, "read: the kind");
    tecs_buffer *contents = tecs_lua_new_buffer(L);
    return tecs_lua_return_bytes(L, tecs_files_read(path, kind, contents), contents);
}

static int write_with(
    lua_State *L, tecs_result (*write)(const char *path, const void *bytes, size_t size))
{
    const char *path = check_path(L, 1);
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 2, "the bytes to write", &size);
    return tecs_lua_return_done(L, write(path, bytes, size));
}

static int write_file(lua_State *L)
{
    return write_with(L, tecs_files_write);
}

static int append(lua_State *L)
{
    return write_with(L, tecs_files_append);
}

static int write_atomic(lua_State *L)
{
    return write_with(L, tecs_files_write_atomic);
}

static int open_read(lua_State *L)
{
    const char *path = check_path(L, 1);
    tecs_lua_handle *handle = tecs_lua_new_reader(L);
    return tecs_lua_return_opened(L, handle, tecs_files_open_read(path));
}

static int open_with(lua_State *L, tecs_writer *(*open)(const char *path))
{
    const char *path = check_path(L, 1);
    tecs_lua_handle *handle = tecs_lua_new_writer(L);
    return tecs_lua_return_opened(L, handle, open(path));
}

static int open_write(lua_State *L)
{
    return open_with(L, tecs_files_open_write);
}

static int open_append(lua_State *L)
{
    return open_with(L, tecs_files_open_append);
}

static int exists(lua_State *L)
{
    lua_pushboolean(L, tecs_files_exists(check_path(L, 1)));
    return 1;
}

static int is_file(lua_State *L)
{
    lua_pushboolean(L, tecs_files_is_file(check_path(L, 1)));
    return 1;
}

static int is_directory(lua_State *L)
{
    lua_pushboolean(L, tecs_files_is_directory(check_path(L, 1)));
    return 1;
}

static int get_info(lua_State *L)
{
    static const char *const kinds[] = {
        [TECS_FILE_REGULAR] = "file",
        [TECS_FILE_DIRECTORY] = "directory",
        [TECS_FILE_OTHER] = "other",
    };
    tecs_file_info info;
    tecs_result result = tecs_files_info(check_path(L, 1), &info);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_newtable(L);
    lua_pushstring(L, kinds[info.kind]);
    lua_setfield(L, -2, "kind");
    lua_pushnumber(L, (double)info.size);
    lua_setfield(L, -2, "size");
    lua_pushnumber(L, info.modified_at);
    lua_setfield(L, -2, "modifiedAt");
    return 1;
}

static void free_list(void *list)
{
    tecs_file_list_free(list);
    tecs_free(list);
}

/// An object holds the names meanwhile, so that running out of Lua memory cannot leak them.
static int return_matches(lua_State *L, const char *path, const char *pattern)
{
    static const tecs_lua_class list_class = {"list", free_list};
    tecs_lua_handle *handle = tecs_lua_new_object(L, &list_class, 0);
    tecs_file_list *list = TECS_NEW(tecs_file_list);
    handle->native = list;
    tecs_result result = list != NULL ? tecs_files_glob(path, pattern, list) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_createtable(L, (int)list->count, 0);
    for (size_t index = 0; index < list->count; index++) {
        lua_pushstring(L, list->names[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    tecs_lua_close_object(handle);
    return 1;
}

static int list_directory(lua_State *L)
{
    return return_matches(L, check_path(L, 1), "*");
}

static int glob(lua_State *L)
{
    const char *path = check_path(L, 1);
    return return_matches(L, path, tecs_lua_optional_string(L, 2, "glob: the pattern"));
}

static int create_directory(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_files_create_directory(check_path(L, 1)));
}

static int remove_entry(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_files_remove(check_path(L, 1)));
}

static int rename_entry(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_files_rename(check_path(L, 1), check_path(L, 2)));
}

static int copy(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_files_copy(check_path(L, 1), check_path(L, 2)));
}

int tecs_lua_open_files(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"assetPath", asset_path},
        {"writablePath", writable_path},
        {"cachePath", cache_path},
        {"setPreferenceIdentity", set_identity},
        {"read", read_file},
        {"write", write_file},
        {"append", append},
        {"writeAtomic", write_atomic},
        {"openRead", open_read},
        {"openWrite", open_write},
        {"openAppend", open_append},
        {"exists", exists},
        {"isFile", is_file},
        {"isDirectory", is_directory},
        {"info", get_info},
        {"list", list_directory},
        {"glob", glob},
        {"createDirectory", create_directory},
        {"remove", remove_entry},
        {"rename", rename_entry},
        {"copy", copy},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
