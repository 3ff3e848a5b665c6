/// `tecs run`: runs a game or a plain script.
#include "app/app.h"
#include "app/flags.h"
#include "assets/watched.h"
#include "cli/commands.h"
#include "cli/project.h"
#include "io/files.h"
#include "lua/engine.h"
#include "tecs/io/wait.h"

#include <stdio.h>

static const char command[] = "tecs run";

typedef struct session {
    tecs_run_flags flags;
    tecs_project project;
    tecs_lua_launch launch;
    tecs_app *app; ///< What the entry returned; null for a plain script.
} session;

static void print_help(void)
{
    printf("usage: %s [ENTRY] [flags] [-- ARGS]\n\n"
           "ENTRY is a Lua file, or a folder with a tecs.lua or a main.lua. By default it is the\n"
           "project that holds the working directory.\n\n",
        command);
    tecs_run_flags_print_help();
}

/// Sets the global `arg`, and leaves the arguments on the stack as well. Returns how many.
static int push_arguments(lua_State *L, const session *run)
{
    lua_newtable(L);
    int table = lua_gettop(L);
    lua_pushstring(L, run->project.entry.text);
    lua_rawseti(L, table, 0);
    int count = 0;
    for (char *const *word = run->flags.arguments; *word != NULL; word++) {
        luaL_checkstack(L, 2, "too many arguments");
        lua_pushstring(L, *word);
        lua_pushvalue(L, -1);
        lua_rawseti(L, table, ++count);
    }
    lua_pushvalue(L, table);
    lua_setglobal(L, "arg");
    lua_remove(L, table);
    return count;
}

static void run_entry(lua_State *L, void *data)
{
    session *run = data;
    tecs_lua_set_launch(L, &run->launch);
    tecs_project_add_searcher(L, &run->project);
    if (!run->project.hides_ecs_global) {
        tecs_lua_require(L, "tecs.simple");
        lua_setglobal(L, "ecs");
    }
    tecs_lua_load_file(L, run->project.entry.text);
    lua_call(L, push_arguments(L, run), 1);
    run->app = tecs_lua_to_app(L, -1);
}

static tecs_result load(session *run, tecs_lua *host)
{
    tecs_project *project = &run->project;
    TECS_TRY(tecs_project_open(project, host, run->flags.entry));
    tecs_asset_root_set(&project->assets);
    tecs_watched_note_reads();
    tecs_files_set_default_identity(project->identifier, project->name);
    tecs_lua_set_checked(host, run->flags.debug);
    run->launch = (tecs_lua_launch){
        .name = project->name,
        .identifier = project->identifier,
        .window = project->window,
        .flags = &run->flags,
    };
    return tecs_lua_run(host, run_entry, run);
}

/// An application logs its own failures. This is for those that come before it runs.
static int report_failure(void)
{
    (void)fflush(stdout);
    (void)fprintf(stderr, "tecs: %s\n", tecs_last_error());
    return TECS_EXIT_FAILURE;
}

static int play(session *run, tecs_lua *host)
{
    if (load(run, host) != TECS_OK) {
        return report_failure();
    }
    tecs_app *app = run->app;
    if (app == NULL) {
        return TECS_EXIT_SUCCESS;
    }
    if (tecs_app_running() != NULL && tecs_app_running() != app) {
        (void)tecs_app_stop(tecs_app_running());
    }
    // The script may have run the application itself.
    bool stopped = tecs_app_get_status(app).state == TECS_APP_STOPPED;
    tecs_result result = stopped ? tecs_app_stop(app) : tecs_app_run(app);
    return result == TECS_OK ? TECS_EXIT_SUCCESS : TECS_EXIT_FAILURE;
}

int tecs_command_run(char *const *words)
{
    session run = {0};
    if (tecs_run_flags_parse(&run.flags, words) != TECS_OK) {
        return tecs_report_misuse(command);
    }
    if (run.flags.help) {
        print_help();
        return TECS_EXIT_SUCCESS;
    }
    // So that what a game prints keeps its place among the log's lines, in a pipe too.
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    if (host == NULL) {
        return report_failure();
    }
    int code = play(&run, host);
    // One that the script left running needs Lua for its shutdown phases.
    if (tecs_app_running() != NULL && tecs_app_stop(tecs_app_running()) != TECS_OK) {
        code = TECS_EXIT_FAILURE;
    }
    tecs_lua_destroy(host);
    tecs_io_shutdown();
    return code;
}
