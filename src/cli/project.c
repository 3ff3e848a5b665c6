/// Locates a project and reads its manifest.
#include "cli/project.h"

#include "assets/watched.h"
#include "lua/engine.h"

#include <string.h>

static const char manifest_name[] = "tecs.lua";
static const char entry_name[] = "main.lua";

typedef struct ecs_options {
    bool enabled;
} ecs_options;

static const tecs_field ecs_fields[] = {{.name = "enabled", .type = TECS_TYPE_BOOL}};
static const ecs_options ecs_defaults = {.enabled = true};
static const tecs_struct ecs_layout = {"ecs", sizeof(ecs_options), TECS_ALIGNOF(ecs_options),
    ecs_fields, TECS_COUNT_OF(ecs_fields), &ecs_defaults};

typedef struct manifest {
    const char *name;
    const char *identifier;
    const char *entry;
    const char *assets;
} manifest;

typedef manifest tecs_described;

static const tecs_field manifest_fields[] = {
    TECS_FIELD(name), TECS_FIELD(identifier), TECS_FIELD(entry), TECS_FIELD(assets)};
static const manifest manifest_defaults = {.entry = "src/main.lua", .assets = "assets"};
static const tecs_struct manifest_layout = {"manifest", sizeof(manifest), TECS_ALIGNOF(manifest),
    manifest_fields, TECS_COUNT_OF(manifest_fields), &manifest_defaults};

/// A manifest right in `start` keeps the spelling that the user gave, which reads better in errors.
static tecs_result find_manifest(tecs_project *project, const char *start)
{
    TECS_TRY(tecs_path_resolve(&project->folder, start));
    if (!tecs_path_find_file(&project->manifest, start, manifest_name)) {
        (void)tecs_path_find_file_upward(&project->manifest, &project->folder, manifest_name);
    }
    return TECS_OK;
}

/// Finds the manifest, and the entry unless the manifest is to name it.
static tecs_result locate(tecs_project *project, const char *target)
{
    tecs_path folder;
    TECS_TRY(tecs_path_join(&folder, "", target));
    tecs_path_kind kind = tecs_path_kind_of(target);
    if (kind == TECS_PATH_ABSENT) {
        return tecs_path_resolve(&folder, target);
    }
    if (kind == TECS_PATH_FILE) {
        if (strcmp(tecs_path_name(target), manifest_name) != 0) {
            project->entry = folder;
        }
        (void)tecs_path_to_parent(&folder);
    } else if (!tecs_path_find_file(&project->manifest, target, manifest_name)) {
        (void)tecs_path_find_file(&project->entry, target, entry_name);
    }
    TECS_TRY(find_manifest(project, folder.text));
    if (project->manifest.text[0] == '\0' && project->entry.text[0] == '\0') {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "there is no game in '%s': it has no %s, and neither it nor a folder above it has a %s",
            project->folder.text, entry_name, manifest_name);
    }
    return TECS_OK;
}

void tecs_project_load_code(lua_State *L, const char *path)
{
    tecs_watched_note_code(path);
    tecs_lua_load_file(L, path);
}

static void run_manifest(lua_State *L, void *data)
{
    const tecs_project *project = data;
    tecs_project_load_code(L, project->manifest.text);
    lua_call(L, 0, 1);
    // The project borrows its strings.
    lua_setfield(L, LUA_REGISTRYINDEX, manifest_name);
}

/// A manifest written on Windows may use backslashes.
static void join_in_project(lua_State *L, tecs_path *path, const char *folder, const char *name)
{
    tecs_lua_check(L, tecs_path_join(path, folder, luaL_gsub(L, name, "\\", "/")));
    lua_pop(L, 1);
}

static void decode_manifest(lua_State *L, void *data)
{
    static const char *const others[] = {"window", "ecs", NULL};

    tecs_project *project = data;
    lua_getfield(L, LUA_REGISTRYINDEX, manifest_name);
    if (!lua_istable(L, 1)) {
        tecs_lua_refuse(L, 1, "what a manifest returns", "a table such as {name = \"game\"}");
    }
    manifest values;
    tecs_lua_check_struct(L, 1, &manifest_layout, &values, others);
    if (values.name == NULL || values.name[0] == '\0') {
        tecs_lua_error(L, "a manifest needs a name");
    }
    project->name = values.name;
    project->identifier = values.identifier;
    lua_getfield(L, 1, "window");
    tecs_lua_update_window_options(L, -1, &project->window);
    ecs_options ecs;
    lua_getfield(L, 1, "ecs");
    tecs_lua_check_struct(L, -1, &ecs_layout, &ecs, NULL);
    project->hides_ecs_global = !ecs.enabled;

    tecs_path folder = project->manifest;
    (void)tecs_path_to_parent(&folder);
    join_in_project(L, &project->assets, project->folder.text, values.assets);
    if (project->entry.text[0] == '\0') {
        join_in_project(L, &project->entry, folder.text, values.entry);
    }
}

static tecs_result read_manifest(tecs_project *project, tecs_lua *host)
{
    TECS_TRY(tecs_lua_run(host, run_manifest, project));
    if (tecs_lua_run(host, decode_manifest, project) != TECS_OK) {
        // No Lua is running any more, so the traceback would say nothing.
        const char *message = tecs_last_error();
        return tecs_fail(TECS_ERR_FORMAT, "%s: %.*s", project->manifest.text,
            (int)strcspn(message, "\n"), message);
    }
    if (tecs_path_kind_of(project->entry.text) != TECS_PATH_FILE) {
        tecs_path build_file;
        bool is_in_c = tecs_path_find_file(&build_file, project->folder.text, "CMakeLists.txt");
        return tecs_fail(TECS_ERR_NOT_FOUND, "%s: the entry '%s' is not a file%s",
            project->manifest.text, project->entry.text,
            is_in_c ? "; for a game in C, build it with CMake and run its own program" : "");
    }
    return TECS_OK;
}

tecs_result tecs_project_open(tecs_project *project, tecs_lua *host, const char *target)
{
    *project = (tecs_project){.window = tecs_lua_default_window_options()};
    TECS_TRY(locate(project, target != NULL ? target : "."));
    if (project->manifest.text[0] != '\0') {
        return read_manifest(project, host);
    }
    project->name = tecs_path_name(project->folder.text);
    project->assets = project->folder;
    return TECS_OK;
}

/// Lua's own search comes next. The module's name is at index 1.
static void watch_along_package_path(lua_State *L)
{
    tecs_lua_require_field(L, "package", "searchpath");
    lua_pushvalue(L, 1);
    tecs_lua_require_field(L, "package", "path");
    if (lua_pcall(L, 2, 1, 0) == 0 && lua_type(L, -1) == LUA_TSTRING) {
        tecs_watched_note_code(lua_tostring(L, -1));
    }
    lua_pop(L, 1);
}

/// Not a pattern in `package.path`, which cannot hold a folder with `?` or `;` in its name.
static int search_beside_entry(lua_State *L)
{
    static const char *const endings[] = {".lua", "/init.lua"};

    const char *folder = lua_tostring(L, lua_upvalueindex(1));
    const char *stem = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
    lua_pushliteral(L, "");
    for (size_t i = 0; i < TECS_COUNT_OF(endings); i++) {
        tecs_path path;
        tecs_lua_check(
            L, tecs_path_join(&path, folder, lua_pushfstring(L, "%s%s", stem, endings[i])));
        lua_pop(L, 1);
        // Even one that is missing, since writing it is how that error is mended.
        tecs_watched_note_code(path.text);
        if (tecs_path_kind_of(path.text) == TECS_PATH_FILE) {
            tecs_lua_load_file(L, path.text);
            return 1;
        }
        lua_pushfstring(L, "\n\tno file '%s'", path.text);
        lua_concat(L, 2);
    }
    watch_along_package_path(L);
    return 1;
}

void tecs_project_add_searcher(lua_State *L, const tecs_project *project)
{
    // After `package.preload`, where Lua's own search for source files begins.
    const int position = 2;

    tecs_path folder = project->entry;
    (void)tecs_path_to_parent(&folder);
    tecs_lua_require_field(L, "table", "insert");
    tecs_lua_require_field(L, "package", "loaders");
    lua_pushinteger(L, position);
    lua_pushstring(L, folder.text);
    lua_pushcclosure(L, search_beside_entry, 1);
    lua_call(L, 3, 0);
}
