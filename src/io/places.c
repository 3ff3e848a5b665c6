/// Where a game's content, saves and caches are.
#include "io/files.h"

#include "base/lock.h"
#include "base/path.h"
#include "ecs/arguments.h"
#include "io/loop.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_stdinc.h>

enum {
    NAME_CAPACITY = 128
};

typedef struct identity {
    char organization[NAME_CAPACITY];
    char application[NAME_CAPACITY];
    bool chosen; ///< By the game itself.
} identity;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static identity in_force = {"tecs", "game", false};

/// One directory, whatever the name is.
static void copy_as_directory_name(char name[NAME_CAPACITY], const char *text)
{
    (void)SDL_utf8strlcpy(name, text, NAME_CAPACITY);
    for (char *letter = name; *letter != '\0'; letter++) {
        if (SDL_strchr("/\\:*?\"<>|", *letter) != NULL || (letter == name && *letter == '.')) {
            *letter = '_';
        }
    }
}

static void set_identity(const char *organization, const char *application, bool chosen)
{
    tecs_lock_acquire(&lock);
    if (chosen || !in_force.chosen) {
        copy_as_directory_name(in_force.organization, organization);
        copy_as_directory_name(in_force.application, application);
        in_force.chosen = chosen;
    }
    tecs_lock_release(&lock);
}

static identity get_identity(void)
{
    tecs_lock_acquire(&lock);
    identity copy = in_force;
    tecs_lock_release(&lock);
    return copy;
}

void tecs_files_set_default_identity(const char *identifier, const char *name)
{
    const char *game = identifier != NULL ? identifier : name;
    if (tecs_is_name(game)) {
        set_identity("tecs", game, false);
    }
}

tecs_result tecs_files_set_identity(const char *organization, const char *application)
{
    if (!tecs_is_name(application)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the application's name must not be empty");
    }
    set_identity(organization != NULL ? organization : "", application, true);
    return TECS_OK;
}

static tecs_result check_output(const tecs_path *path)
{
    return path != NULL ? TECS_OK : tecs_fail(TECS_ERR_ARGUMENT, "the path to fill in is null");
}

tecs_result tecs_files_asset_path(const char *name, tecs_path *path)
{
    TECS_TRY(check_output(path));
    TECS_TRY(tecs_asset_path(path, name != NULL ? name : ""));
    if (path->text[0] == '\0') {
        *path = (tecs_path){"./"};
    }
    return TECS_OK;
}

tecs_result tecs_files_writable_path(const char *name, tecs_path *path)
{
    TECS_TRY(check_output(path));
    identity game = get_identity();
    char *directory = SDL_GetPrefPath(game.organization, game.application);
    if (directory == NULL) {
        return tecs_fail(TECS_ERR_IO, "cannot make a writable folder: %s", SDL_GetError());
    }
    tecs_path folder;
    tecs_result result = tecs_path_join(&folder, "", directory);
    SDL_free(directory);
    TECS_TRY(result);
    TECS_TRY(tecs_files_apply_stand_in(&folder));
    return tecs_path_join(path, folder.text, name != NULL ? name : "");
}

static tecs_result find_user_cache(tecs_path *path)
{
    size_t size = sizeof path->text;
    if (uv_os_getenv("XDG_CACHE_HOME", path->text, &size) == 0 && path->text[0] == '/') {
        return TECS_OK;
    }
    size = sizeof path->text;
    int status = uv_os_homedir(path->text, &size);
    return status == 0 ? tecs_path_join(path, path->text, ".cache")
                       : tecs_fail_uv(status, "find the home directory");
}

tecs_result tecs_files_cache_path(const char *name, tecs_path *path)
{
    TECS_TRY(check_output(path));
    identity game = get_identity();
    tecs_path directory;
    TECS_TRY(find_user_cache(&directory));
    TECS_TRY(tecs_path_join(&directory, directory.text, game.organization));
    TECS_TRY(tecs_path_join(&directory, directory.text, game.application));
    TECS_TRY(tecs_make_directories(directory.text));
    return tecs_path_join(path, directory.text, name != NULL ? name : "");
}
