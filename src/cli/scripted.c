/// Runs the subcommands that are written in Lua.
#include "app/flags.h"
#include "base/path.h"
#include "cli/commands.h"
#include "lua/engine.h"
#include "tecs/io/wait.h"

#include <stdio.h>

typedef struct invocation {
    const char *module;
    const char *command;
    char *const *words;
    int code;
} invocation;

static int resolve_path(lua_State *L)
{
    tecs_path path;
    if (tecs_path_resolve(&path, tecs_lua_check_string(L, 1, "the path")) != TECS_OK) {
        lua_pushnil(L);
        lua_pushstring(L, tecs_last_error());
        return 2;
    }
    lua_pushstring(L, path.text);
    return 1;
}

static void call_command(lua_State *L, void *data)
{
    invocation *call = data;
    tecs_lua_require_field(L, call->module, call->command);
    lua_newtable(L);
    for (int index = 0; call->words[index] != NULL; index++) {
        lua_pushstring(L, call->words[index]);
        lua_rawseti(L, -2, index + 1);
    }
    lua_pushcfunction(L, resolve_path);
    lua_call(L, 2, 1);
    call->code = (int)lua_tointeger(L, -1);
}

int tecs_run_scripted(const char *module, const char *command, char *const *words)
{
    invocation call = {module, command, words, TECS_EXIT_FAILURE};
    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    if (host == NULL || tecs_lua_run(host, call_command, &call) != TECS_OK) {
        (void)fprintf(stderr, "tecs %s: %s\n", command, tecs_last_error());
    }
    tecs_lua_destroy(host);
    tecs_io_shutdown();
    return call.code;
}
