/// `tecs run`: runs a game or a plain script.
#include "app/app.h"
#include "app/flags.h"
#include "cli/commands.h"
#include "cli/game.h"
#include "tecs/io/wait.h"

#include <stdio.h>

static const char command[] = "tecs run";

static void print_help(void)
{
    printf("usage: %s [ENTRY] [flags] [-- ARGS]\n\n"
           "ENTRY is a Lua file, or a folder with a tecs.lua or a main.lua. By default it is the\n"
           "project that holds the working directory.\n\n",
        command);
    tecs_run_flags_print_help();
}

/// An application logs its own failures. This is for those that come before it runs.
static int report_failure(void)
{
    (void)fflush(stdout);
    (void)fprintf(stderr, "tecs: %s\n", tecs_last_error());
    return TECS_EXIT_FAILURE;
}

/// Each reload replaces `*game`.
static tecs_result run_to_end(tecs_game **game)
{
    if (tecs_app_get_status((*game)->app).state == TECS_APP_CREATED) {
        TECS_TRY(tecs_app_start((*game)->app));
    }
    while (tecs_app_step((*game)->app)) {
        if ((*game)->app->desc.watch) {
            *game = tecs_game_reload_if_changed(*game);
        }
    }
    return tecs_app_stop((*game)->app);
}

static int play(tecs_game **game)
{
    if (tecs_game_load(*game) != TECS_OK) {
        return report_failure();
    }
    tecs_app *app = (*game)->app;
    if (app == NULL) {
        return TECS_EXIT_SUCCESS;
    }
    if (tecs_app_running() != NULL && tecs_app_running() != app) {
        (void)tecs_app_stop(tecs_app_running());
    }
    // The script may have run the application itself.
    return run_to_end(game) == TECS_OK ? TECS_EXIT_SUCCESS : TECS_EXIT_FAILURE;
}

int tecs_command_run(char *const *words)
{
    tecs_run_flags flags;
    if (tecs_run_flags_parse(&flags, words) != TECS_OK) {
        return tecs_report_misuse(command);
    }
    if (flags.help) {
        print_help();
        return TECS_EXIT_SUCCESS;
    }
    // So that what a game prints keeps its place among the log's lines, in a pipe too.
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    tecs_game *game = tecs_game_create(&flags);
    if (game == NULL) {
        return report_failure();
    }
    int code = play(&game);
    // One that the script left running needs Lua for its shutdown phases.
    if (tecs_app_running() != NULL && tecs_app_stop(tecs_app_running()) != TECS_OK) {
        code = TECS_EXIT_FAILURE;
    }
    tecs_game_destroy(game);
    tecs_io_shutdown();
    return code;
}
