/// The desktop's file dialogs, as calls that wait.
#include "tecs/platform/desktop.h"

#include "base/arena.h"
#include "io/wait.h"
#include "platform/platform.h"

#include <SDL3/SDL.h>
#include <stdatomic.h>
#include <string.h>

/// SDL may answer on any thread, or only while its events are pumped, so a wait looks this often.
static const double look_seconds = 0.02;

/// It outlives a cancelled wait, since SDL cannot take a dialog down.
typedef struct dialog {
    atomic_int holders; ///< The caller and SDL.
    tecs_arena filters;
    tecs_file_list chosen;
    tecs_result result;
    char reason[256];
} dialog;

static void drop(dialog *shown)
{
    if (atomic_fetch_sub(&shown->holders, 1) == 1) {
        tecs_file_list_free(&shown->chosen);
        tecs_arena_free(&shown->filters);
        tecs_free(shown);
    }
}

static tecs_result copy_paths(tecs_file_list *list, const char *const *paths)
{
    size_t count = 0;
    // A dismissed dialog may give one empty path.
    while (paths[count] != NULL && paths[count][0] != '\0') {
        count++;
    }
    list->names = tecs_allocate_zeroed(count + 1, sizeof *list->names);
    for (; list->names != NULL && list->count < count; list->count++) {
        list->names[list->count] = tecs_duplicate_string(paths[list->count]);
        if (list->names[list->count] == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    return list->names != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static void take_answer(void *user, const char *const *paths, int filter)
{
    (void)filter;
    dialog *shown = user;
    shown->result = paths != NULL ? copy_paths(&shown->chosen, paths) : TECS_ERR_DEVICE;
    (void)SDL_strlcpy(
        shown->reason, paths != NULL ? "out of memory" : SDL_GetError(), sizeof shown->reason);
    drop(shown);
}

static tecs_result check_filter(const tecs_file_filter *filter)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.;";

    if (filter->name == NULL || filter->pattern == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a dialog's filter needs a name and a pattern");
    }
    const char *pattern = filter->pattern;
    bool lists_extensions = pattern[0] != '\0' && pattern[strspn(pattern, allowed)] == '\0';
    if (!lists_extensions && strcmp(pattern, "*") != 0) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "filter '%s': the pattern is \"%s\"; use extensions, as in \"png;jpg\", or \"*\"",
            filter->name, pattern);
    }
    return TECS_OK;
}

static tecs_result check_options(const tecs_dialog_options *options, const tecs_file_list *chosen)
{
    if (chosen == NULL || (options->filters == NULL && options->filter_count > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a dialog's list of paths or of filters is null");
    }
    if (options->filter_count > TECS_MAX_FILE_FILTERS) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a dialog has at most %d filters", TECS_MAX_FILE_FILTERS);
    }
    for (uint32_t i = 0; i < options->filter_count; i++) {
        TECS_TRY(check_filter(&options->filters[i]));
    }
    if (tecs_platform_current_mode() != TECS_PLATFORM_WINDOWED) {
        return tecs_fail(TECS_ERR_DEVICE, "cannot show a dialog: there is no window");
    }
    return tecs_check_cancelled();
}

/// SDL borrows the filters until it answers. Null on failure.
static SDL_DialogFileFilter *copy_filters(dialog *shown, const tecs_dialog_options *options)
{
    SDL_DialogFileFilter *copy =
        TECS_ARENA_NEW(&shown->filters, SDL_DialogFileFilter, options->filter_count + 1);
    for (uint32_t i = 0; copy != NULL && i < options->filter_count; i++) {
        copy[i].name = tecs_arena_copy_string(&shown->filters, options->filters[i].name);
        copy[i].pattern = tecs_arena_copy_string(&shown->filters, options->filters[i].pattern);
        if (copy[i].name == NULL || copy[i].pattern == NULL) {
            return NULL;
        }
    }
    return copy;
}

static tecs_result show(dialog *shown, SDL_FileDialogType type, const tecs_dialog_options *options)
{
    SDL_DialogFileFilter *filters = copy_filters(shown, options);
    if (filters == NULL) {
        return TECS_ERR_MEMORY;
    }
    SDL_PropertiesID properties = SDL_CreateProperties();
    TECS_TRY(tecs_sdl_check(properties != 0, "show a dialog"));
    if (options->filter_count > 0 && type != SDL_FILEDIALOG_OPENFOLDER) {
        SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_FILTERS_POINTER, filters);
        SDL_SetNumberProperty(
            properties, SDL_PROP_FILE_DIALOG_NFILTERS_NUMBER, options->filter_count);
    }
    SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_WINDOW_POINTER, SDL_GetKeyboardFocus());
    SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_TITLE_STRING, options->title);
    SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_LOCATION_STRING, options->location);
    SDL_SetBooleanProperty(properties, SDL_PROP_FILE_DIALOG_MANY_BOOLEAN,
        options->many && type != SDL_FILEDIALOG_SAVEFILE);
    atomic_fetch_add(&shown->holders, 1);
    SDL_ShowFileDialogWithProperties(type, take_answer, shown, properties);
    SDL_DestroyProperties(properties);
    return TECS_OK;
}

static tecs_result await_answer(dialog *shown, tecs_file_list *chosen)
{
    while (atomic_load(&shown->holders) > 1) {
        TECS_TRY(tecs_io_sleep(look_seconds));
        // Outside an update, the frame loop is not there to do it.
        SDL_PumpEvents();
    }
    if (shown->result != TECS_OK) {
        return tecs_fail(shown->result, "cannot show a dialog: %s", shown->reason);
    }
    tecs_file_list_free(chosen);
    *chosen = shown->chosen;
    shown->chosen = (tecs_file_list){0};
    return TECS_OK;
}

static tecs_result ask(
    SDL_FileDialogType type, const tecs_dialog_options *options, tecs_file_list *chosen)
{
    static const tecs_dialog_options defaults;
    options = options != NULL ? options : &defaults;
    TECS_TRY(check_options(options, chosen));
    dialog *shown = TECS_NEW(dialog);
    if (shown == NULL) {
        return TECS_ERR_MEMORY;
    }
    atomic_init(&shown->holders, 1);
    tecs_result result = show(shown, type, options);
    if (result == TECS_OK) {
        result = await_answer(shown, chosen);
    }
    drop(shown);
    return result;
}

tecs_result tecs_dialog_open_file(const tecs_dialog_options *options, tecs_file_list *chosen)
{
    return ask(SDL_FILEDIALOG_OPENFILE, options, chosen);
}

tecs_result tecs_dialog_save_file(const tecs_dialog_options *options, tecs_file_list *chosen)
{
    return ask(SDL_FILEDIALOG_SAVEFILE, options, chosen);
}

tecs_result tecs_dialog_open_folder(const tecs_dialog_options *options, tecs_file_list *chosen)
{
    return ask(SDL_FILEDIALOG_OPENFOLDER, options, chosen);
}
