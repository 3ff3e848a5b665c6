/// `tecs view`: opens a file with a camera to move.
#include "cli/view.h"

#include "app/flags.h"
#include "assets/watched.h"
#include "base/path.h"
#include "cli/commands.h"
#include "tecs/io/wait.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char command[] = "tecs view";
static const tecs_viewer *const viewers[] = {
    &tecs_map_viewer, &tecs_sheet_viewer, &tecs_model_viewer};

typedef struct session {
    tecs_run_flags flags;
    const tecs_viewer *viewer;
    tecs_viewing viewing;
    tecs_path file;
} session;

static void print_help(void)
{
    printf("usage: %s FILE [flags]\n\nFILE is one of:\n", command);
    for (size_t index = 0; index < TECS_COUNT_OF(viewers); index++) {
        printf("  %-14s %s\n", viewers[index]->kind, viewers[index]->extensions);
    }
    puts(
        "\nDrag or use the arrow keys to move, and the wheel or + and - to zoom. 0 fits the whole\n"
        "in the window, 1 shows it at 1:1 and Escape quits. It reloads when its files change.\n"
        "With --offscreen and no size, a flat file is drawn at 1:1 over a transparent background.\n"
        "The camera circles a model instead. Tab plays its next clip, and Space pauses.\n");
    tecs_run_flags_print_help();
}

static const tecs_viewer *find_viewer(const char *path)
{
    const char *dot = strrchr(tecs_path_name(path), '.');
    char extension[16];
    (void)snprintf(extension, sizeof extension, "%s ", dot != NULL ? dot : ".");
    for (char *letter = extension; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    for (size_t index = 0; index < TECS_COUNT_OF(viewers); index++) {
        if (strstr(viewers[index]->extensions, extension) != NULL) {
            return viewers[index];
        }
    }
    return NULL;
}

static tecs_result parse(session *view, char *const *words)
{
    const tecs_run_flags *flags = &view->flags;
    TECS_TRY(tecs_run_flags_parse(&view->flags, words));
    if (flags->help) {
        return TECS_OK;
    }
    if (flags->entry == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "give a file to view");
    }
    view->viewer = find_viewer(flags->entry);
    if (view->viewer == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "'%s' is not a kind of file that it opens", flags->entry);
    }
    view->viewing.is_exact = flags->offscreen && flags->width == 0 && flags->height == 0;
    return TECS_OK;
}

static tecs_result show(tecs_world *world, tecs_app *app, void *user)
{
    (void)world;
    session *view = user;
    if (view->viewing.is_exact) {
        TECS_TRY(tecs_renderer_set_transparent(tecs_app_renderer(app), true));
    }
    return view->viewer->show(app, &view->viewing);
}

static tecs_result create_app(session *view, tecs_app **app)
{
    tecs_viewing *viewing = &view->viewing;
    TECS_TRY(tecs_path_make_absolute(&view->file, view->flags.entry));
    viewing->path = view->file.text;
    TECS_TRY(view->viewer->open(viewing));

    // A file may name others that are anywhere.
    tecs_watch_options watching = tecs_watch_defaults();
    watching.root = "/";
    tecs_app_desc desc = {.plugin = show,
        .user = view,
        .name = "tecs",
        .meshes = viewing->meshes,
        .window.title = tecs_path_name(viewing->path),
        .watch = !view->flags.offscreen && !view->flags.headless,
        .watch_options = &watching};
    tecs_run_flags_apply(&view->flags, &desc);
    viewing->is_exact &= viewing->size.width > 0;
    if (viewing->is_exact) {
        if (viewing->size.width > TECS_MAX_TARGET_SIDE ||
            viewing->size.height > TECS_MAX_TARGET_SIDE) {
            return tecs_fail(TECS_ERR_LIMIT,
                "'%s' is more than %u pixels a side at 1:1; give --width and --height to fit it",
                view->flags.entry, TECS_MAX_TARGET_SIDE);
        }
        desc.window.width = (int32_t)viewing->size.width;
        desc.window.height = (int32_t)viewing->size.height;
    }
    *app = tecs_app_create(&desc);
    return *app != NULL ? TECS_OK : tecs_last_result();
}

int tecs_command_view(char *const *words)
{
    session view = {0};
    if (parse(&view, words) != TECS_OK) {
        return tecs_report_misuse(command);
    }
    if (view.viewer == NULL) {
        print_help();
        return TECS_EXIT_SUCCESS;
    }
    tecs_app *app = NULL;
    tecs_result result = create_app(&view, &app);
    if (result == TECS_OK) {
        result = tecs_app_run(app);
        (void)tecs_app_destroy(app);
    } else {
        (void)fprintf(stderr, "tecs: %s\n", tecs_last_error());
    }
    if (view.viewer->close != NULL) {
        view.viewer->close(&view.viewing);
    }
    tecs_io_shutdown();
    return result == TECS_OK ? TECS_EXIT_SUCCESS : TECS_EXIT_FAILURE;
}
