/// Loads a project's code.
#include "cli/game.h"

#include "assets/watched.h"
#include "base/memory.h"
#include "io/files.h"

tecs_game *tecs_game_create(const tecs_run_flags *flags)
{
    tecs_game *game = TECS_NEW(tecs_game);
    if (game == NULL) {
        return NULL;
    }
    game->flags = flags;
    game->host = tecs_lua_create(tecs_lua_engine_modules);
    if (game->host == NULL) {
        tecs_free(game);
        return NULL;
    }
    return game;
}

void tecs_game_destroy(tecs_game *game)
{
    if (game != NULL) {
        tecs_lua_destroy(game->host);
        tecs_free(game);
    }
}

/// Sets the global `arg`, and leaves the arguments on the stack as well. Returns how many.
static int push_arguments(lua_State *L, const tecs_game *game)
{
    lua_newtable(L);
    int table = lua_gettop(L);
    lua_pushstring(L, game->project.entry.text);
    lua_rawseti(L, table, 0);
    int count = 0;
    for (char *const *word = game->flags->arguments; *word != NULL; word++) {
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
    tecs_game *game = data;
    tecs_lua_set_launch(L, &game->launch);
    tecs_project_add_searcher(L, &game->project);
    if (!game->project.hides_ecs_global) {
        tecs_lua_require(L, "tecs.simple");
        lua_setglobal(L, "ecs");
    }
    tecs_project_load_code(L, game->project.entry.text);
    lua_call(L, push_arguments(L, game), 1);
    game->app = tecs_lua_to_app(L, -1);
}

tecs_result tecs_game_load(tecs_game *game)
{
    tecs_lua *host = game->host;
    tecs_project *project = &game->project;
    TECS_TRY(tecs_project_open(project, host, game->flags->entry));
    tecs_asset_root_set(&project->assets);
    tecs_watched_note_reads();
    tecs_files_set_default_identity(project->identifier, project->name);
    tecs_files_use_stand_in(game->flags->replay != NULL);
    tecs_lua_set_checked(host, game->flags->debug);
    game->launch = (tecs_lua_launch){
        .name = project->name,
        .identifier = project->identifier,
        .window = project->window,
        .flags = game->flags,
    };
    return tecs_lua_run(host, run_entry, game);
}
