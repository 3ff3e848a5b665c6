/// Tools that say what the game and the server are.
#include "debug/tools/builtin.h"

#include "debug/mcp/registry.h"
#include "tecs/assets/watcher.h"
#include "tecs/ecs.h"
#include "tecs/io/files.h"
#include "tecs/physics/world.h"

static tecs_result ping(tecs_mcp_call *call)
{
    tecs_mcp_put_boolean(call, call->result, "pong", true);
    tecs_mcp_put_number(call, call->result, "frame", (double)tecs_mcp_game_of(call)->frame);
    return TECS_OK;
}

static tecs_result describe_context(tecs_mcp_call *call)
{
    const tecs_debug_game *game = tecs_mcp_game_of(call);
    tecs_json *result = call->result;
    tecs_mcp_put_string(call, result, "name", game->name);
    tecs_mcp_put_string(call, result, "version", TECS_VERSION);
    tecs_mcp_put_string(call, result, "mode", game->mode);
    tecs_mcp_put_number(call, result, "frame", (double)game->frame);
    tecs_mcp_put_number(call, result, "elapsed", game->elapsed);
    tecs_mcp_put_number(call, result, "entities", tecs_world_get_stats(call->world).entities);
    tecs_mcp_put_string(call, result, "state", tecs_state_peek(call->world));
    tecs_mcp_put_boolean(call, result, "paused", game->clock != NULL && game->clock->paused);
    tecs_mcp_put_boolean(call, result, "parked", tecs_world_is_parked(call->world));
    tecs_mcp_put_boolean(call, result, "suspended", game->suspended);
    tecs_mcp_put_boolean(call, result, "crashed", game->crash != NULL);
    if (game->crash != NULL) {
        tecs_mcp_put_string(call, result, "traceback", game->crash);
    }
    tecs_path path;
    tecs_mcp_put_string(call, result, "assetRoot",
        tecs_files_asset_path(NULL, &path) == TECS_OK ? path.text : NULL);
    tecs_mcp_put_string(call, result, "writableRoot",
        tecs_files_writable_path(NULL, &path) == TECS_OK ? path.text : NULL);
    return TECS_OK;
}

static tecs_result run_no_lua(tecs_mcp_call *call)
{
    (void)call;
    return tecs_fail(TECS_ERR_STATE, "this game is written in C, and has no Lua to run code in");
}

static tecs_result describe_capabilities(tecs_mcp_call *call)
{
    const tecs_debug_game *game = tecs_mcp_game_of(call);
    tecs_json *result = call->result;
    tecs_mcp_put_boolean(call, result, "lua", tecs_mcp_find_tool("run_lua")->run != run_no_lua);
    tecs_mcp_put_boolean(call, result, "renderer", game->renderer != NULL);
    tecs_mcp_put_boolean(call, result, "clock", game->clock != NULL);
    tecs_mcp_put_boolean(call, result, "debug", game->debug);
    tecs_mcp_put_boolean(call, result, "physics", tecs_physics_get_info(call->world).installed);
    tecs_mcp_put_boolean(call, result, "watching", tecs_watcher_is_installed());
    tecs_json *names = tecs_mcp_put_array(call, result, "tools");
    uint32_t cursor = 0;
    for (const tecs_mcp_tool *tool; (tool = tecs_mcp_next_tool(&cursor)) != NULL;) {
        tecs_mcp_put_string(call, names, NULL, tool->name);
    }
    return TECS_OK;
}

static tecs_result describe_tool(tecs_mcp_call *call)
{
    const char *name = tecs_text_argument(call, "command");
    const tecs_mcp_tool *tool = tecs_mcp_find_tool(name);
    if (tool == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no tool '%s'; help lists them", name);
    }
    tecs_mcp_describe_tool(call, call->result, tool);
    tecs_mcp_put_boolean(call, call->result, "whenCrashed", tool->when_crashed);
    tecs_mcp_put_boolean(call, call->result, "whenParked", tool->when_parked);
    return TECS_OK;
}

static tecs_result help(tecs_mcp_call *call)
{
    if (tecs_has_argument(call, "command")) {
        return describe_tool(call);
    }
    tecs_json *commands = tecs_mcp_put_object(call, call->result, "commands");
    uint32_t cursor = 0;
    for (const tecs_mcp_tool *tool; (tool = tecs_mcp_next_tool(&cursor)) != NULL;) {
        tecs_mcp_put_string(call, commands, tool->name, tool->description);
    }
    return TECS_OK;
}

static tecs_result clear_crash(tecs_mcp_call *call)
{
    const tecs_debug_game *game = tecs_mcp_game_of(call);
    tecs_mcp_put_boolean(call, call->result, "cleared", game->crash != NULL);
    return game->crash != NULL ? game->clear_crash(game->app) : TECS_OK;
}

static tecs_result describe_stats(tecs_mcp_call *call)
{
    tecs_world_stats stats = tecs_world_get_stats(call->world);
    tecs_json *result = call->result;
    tecs_mcp_put_number(call, result, "frame", (double)tecs_mcp_game_of(call)->frame);
    tecs_mcp_put_number(call, result, "entities", stats.entities);
    tecs_mcp_put_number(call, result, "archetypes", stats.archetypes);
    tecs_mcp_put_number(call, result, "components", stats.components);
    tecs_mcp_put_number(call, result, "systems", stats.systems);
    tecs_mcp_put_number(call, result, "fixedTimeDropped", stats.fixed_time_dropped);
    tecs_mcp_put_number(call, result, "fixedStepsDropped", (double)stats.fixed_steps_dropped);
    return TECS_OK;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"ping", "Shows that the game answers.", TECS_NO_ARGUMENTS, ping, TECS_ALWAYS_READS},
    {"context", "The game's name, folders and frame, and whether it is paused, parked or crashed.",
        TECS_NO_ARGUMENTS, describe_context, TECS_ALWAYS_READS},
    {"capabilities", "What this game has: Lua, a renderer, physics, and the names of its tools.",
        TECS_NO_ARGUMENTS, describe_capabilities, TECS_ALWAYS_READS},
    {"help", "A line about each tool, or all about one.",
        TECS_SCHEMA("properties": {"command": {"type": "string"}}), help, TECS_ALWAYS_READS},
    {"describe", "One tool's schema, and when it can run.",
        TECS_SCHEMA("required": ["command"], "properties": {"command": {"type": "string"}}),
        describe_tool, TECS_ALWAYS_READS},
    {"clear_crash", "Resumes a crashed game. What the failed update changed stays changed.",
        TECS_NO_ARGUMENTS, clear_crash, .when_crashed = true},
    {"run_lua", "Runs Lua, an expression or statements, with world in scope. Globals persist.",
        TECS_SCHEMA("required": ["code"], "properties": {"code": {"type": "string"}}),
        run_no_lua, .destructive = true},
    {"stats", "How many entities, archetypes, components and systems the world has.",
        TECS_NO_ARGUMENTS, describe_stats, .read_only = true},
};
// clang-format on

const tecs_tool_set tecs_general_tools = {tools, TECS_COUNT_OF(tools)};
