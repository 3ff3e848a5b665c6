/// Gives a replay a copy of the writable folder, so that what it saves replaces nothing.
#include "io/files.h"

#include "base/lock.h"
#include "base/path.h"

#include <SDL3/SDL_filesystem.h>
#include <string.h>

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static bool is_on;
static tecs_path copied; ///< The folder that the present copy was made from.

void tecs_files_use_stand_in(bool on)
{
    tecs_lock_acquire(&lock);
    is_on = on;
    if (!on) {
        copied.text[0] = '\0';
    }
    tecs_lock_release(&lock);
}

static bool remove_tree(const char *path);

static SDL_EnumerationResult remove_entry(void *user, const char *folder, const char *name)
{
    (void)user;
    tecs_path path;
    bool removed = tecs_path_join(&path, folder, name) == TECS_OK && remove_tree(path.text);
    return removed ? SDL_ENUM_CONTINUE : SDL_ENUM_FAILURE;
}

/// Removing comes first, so that a link goes and what it leads to stays.
static bool remove_tree(const char *path)
{
    return SDL_RemovePath(path) ||
        (SDL_EnumerateDirectory(path, remove_entry, NULL) && SDL_RemovePath(path));
}

static bool copy_tree(const char *from, const char *to);

static SDL_EnumerationResult copy_entry(void *to_folder, const char *folder, const char *name)
{
    tecs_path from;
    tecs_path to;
    bool is_copied = tecs_path_join(&from, folder, name) == TECS_OK &&
        tecs_path_join(&to, to_folder, name) == TECS_OK && copy_tree(from.text, to.text);
    return is_copied ? SDL_ENUM_CONTINUE : SDL_ENUM_FAILURE;
}

static bool copy_tree(const char *from, const char *to)
{
    tecs_path_kind kind = tecs_path_kind_of(from);
    if (kind != TECS_PATH_FOLDER) {
        return kind == TECS_PATH_ABSENT || SDL_CopyFile(from, to);
    }
    return SDL_CreateDirectory(to) && SDL_EnumerateDirectory(from, copy_entry, (void *)to);
}

/// `folder` ends with a slash, before and after. The copy is removed by its name without one, which
/// does not follow a link.
static tecs_result redirect(tecs_path *folder)
{
    tecs_path copy;
    int length = (int)strlen(folder->text) - 1;
    if (SDL_snprintf(copy.text, sizeof copy.text, "%.*s.replay", length, folder->text) >=
        (int)sizeof copy.text) {
        return tecs_fail(TECS_ERR_LIMIT, "the path '%s' is too long", folder->text);
    }
    if (strcmp(copied.text, folder->text) != 0 &&
        !(remove_tree(copy.text) && copy_tree(folder->text, copy.text))) {
        return tecs_fail(
            TECS_ERR_IO, "cannot copy '%s' for a replay: %s", folder->text, SDL_GetError());
    }
    copied = *folder;
    return tecs_path_join(folder, copy.text, "");
}

tecs_result tecs_files_apply_stand_in(tecs_path *folder)
{
    tecs_lock_acquire(&lock);
    tecs_result result = is_on ? redirect(folder) : TECS_OK;
    tecs_lock_release(&lock);
    return result;
}
