/// Runs one Lua file with the engine's modules. It fails if the file raises.
#include "debug/mcp/registry.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/handlers.h"
#include "lua/engine.h"
#include "tecs/io/wait.h"

#include <stdio.h>

static void append(lua_State *L, const char *text)
{
    lua_pushstring(L, text);
    lua_rawseti(L, -2, (int)lua_objlen(L, -2) + 1);
}

/// A snapshot would not do, since it leaves out a key that has nothing to save.
static int list_snapshot_keys(lua_State *L)
{
    const tecs_snapshot_state *state = tecs_snapshot_state_of(tecs_lua_check_world(L, 1));
    if (state == NULL) {
        tecs_lua_raise(L);
    }
    lua_newtable(L);
    append(L, TECS_RANDOM_DATA_KEY);
    for (uint32_t index = 0; index < state->handlers.count; index++) {
        append(L, state->handlers.items[index].name);
    }
    return 1;
}

/// From each tool's name to the text of its schema.
static int list_mcp_tools(lua_State *L)
{
    lua_newtable(L);
    uint32_t cursor = 0;
    for (const tecs_mcp_tool *tool = tecs_mcp_next_tool(&cursor); tool != NULL;
         tool = tecs_mcp_next_tool(&cursor)) {
        lua_pushstring(L, tool->input_schema != NULL ? tool->input_schema : "{}");
        lua_setfield(L, -2, tool->name);
    }
    return 1;
}

static void run_file(lua_State *L, void *data)
{
    static const luaL_Reg registries[] = {
        {"snapshotKeys", list_snapshot_keys}, {"mcpTools", list_mcp_tools}, {NULL, NULL}};
    char **words = data;
    luaL_register(L, "registries", registries);
    lua_newtable(L);
    for (int index = 1; words[index] != NULL; index++) {
        append(L, words[index]);
    }
    lua_setglobal(L, "arg");
    tecs_lua_load_file(L, words[0]);
    lua_call(L, 0, 0);
}

int main(int argument_count, char **arguments)
{
    if (argument_count < 2) {
        (void)fputs("usage: api_runner FILE [ARGUMENT...]\n", stderr);
        return 2;
    }
    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    bool passed = host != NULL && tecs_lua_run(host, run_file, arguments + 1) == TECS_OK;
    if (!passed) {
        (void)fprintf(stderr, "%s\n", tecs_last_error());
    }
    tecs_lua_destroy(host);
    tecs_io_shutdown();
    return passed ? 0 : 1;
}
