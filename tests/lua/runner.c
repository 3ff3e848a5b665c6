/// Runs one Lua test file. It fails if the file raises.
#include "fixtures.h"

#include <stdio.h>

static void run_file(lua_State *L, void *path)
{
    tecs_lua_load_file(L, path);
    lua_call(L, 0, 0);
}

int main(int argument_count, char **arguments)
{
    static const luaL_Reg modules[] = {
        {"fixtures", fixtures_open}, {"snapshot_fixtures", snapshot_fixtures_open}, {NULL, NULL}};
    if (argument_count != 2) {
        (void)fputs("usage: lua_runner FILE\n", stderr);
        return 2;
    }
    tecs_lua *host = tecs_lua_create(modules);
    bool passed = host != NULL && tecs_lua_run(host, run_file, arguments[1]) == TECS_OK;
    if (!passed) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_lua_destroy(host);
    return passed ? 0 : 1;
}
