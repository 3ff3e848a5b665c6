/// Runs the tool that a message names, and shapes its answer.
#include "debug/mcp/exchange.h"

#include "debug/mcp/registry.h"
#include "debug/mcp/results.h"
#include "debug/mcp/schema.h"
#include "tecs/ecs/phase.h"
#include "tecs/ecs/world.h"

typedef struct game_call {
    tecs_mcp_call call; ///< First, so that it stands for the whole.
    const tecs_debug_game *game;
} game_call;

const tecs_debug_game *tecs_mcp_game_of(const tecs_mcp_call *call)
{
    return ((const game_call *)call)->game;
}

/// The result goes twice, since a client may show its model only the text.
static void answer(tecs_mcp_exchange *exchange, tecs_mcp_call *call, bool failed)
{
    tecs_json *whole = tecs_json_new_object();
    tecs_json *content = tecs_mcp_put_array(call, whole, "content");
    tecs_json *block = tecs_mcp_put_object(call, content, NULL);
    tecs_buffer text = {0};
    if (call->failure == TECS_OK) {
        call->failure = tecs_json_write(call->result, 0, &text);
    }
    tecs_mcp_put_string(call, block, "type", "text");
    tecs_mcp_put_string(call, block, "text", (const char *)text.bytes);
    tecs_buffer_free(&text);
    for (size_t index = 0; index < tecs_json_length(call->content); index++) {
        tecs_mcp_put(call, content, NULL, tecs_json_duplicate(tecs_json_at(call->content, index)));
    }
    tecs_mcp_put(call, whole, "structuredContent", call->result);
    call->result = NULL;
    tecs_mcp_put_boolean(call, whole, "isError", failed);
    if (call->failure != TECS_OK) {
        tecs_json_free(whole);
        whole = NULL;
    }
    tecs_mcp_exchange_succeed(exchange, whole);
}

static tecs_mcp_call begin_failure(void)
{
    tecs_mcp_call call = {.result = tecs_json_new_object()};
    tecs_mcp_put_string(&call, call.result, "error", tecs_last_error());
    return call;
}

void tecs_mcp_exchange_put_off(tecs_mcp_exchange *exchange)
{
    tecs_mcp_call call = begin_failure();
    tecs_mcp_put_boolean(&call, call.result, "retryable", true);
    answer(exchange, &call, true);
}

/// Answers, and returns false, if the tool cannot run in the state that the game is in.
static bool admit(
    tecs_mcp_exchange *exchange, const tecs_mcp_tool *tool, const tecs_debug_game *game)
{
    if (game->crash != NULL && !tool->when_crashed) {
        tecs_fail(TECS_ERR_STATE, "the game has crashed; clear_crash resumes it");
        tecs_mcp_call call = begin_failure();
        tecs_mcp_put_boolean(&call, call.result, "crashed", true);
        tecs_mcp_put_string(&call, call.result, "traceback", game->crash);
        answer(exchange, &call, true);
    } else if (tecs_world_is_parked(game->world) && !tool->when_parked) {
        tecs_fail(TECS_ERR_STATE, "an update is parked, waiting for I/O; try again");
        tecs_mcp_exchange_put_off(exchange);
    }
    return exchange->status == 0;
}

/// They are kept in the message, where the defaults are filled in.
static tecs_result take_arguments(
    tecs_mcp_call *call, const tecs_mcp_tool *tool, const tecs_json *params)
{
    if (tecs_json_get(params, "arguments") == NULL) {
        TECS_TRY(tecs_json_set((tecs_json *)params, "arguments", tecs_json_new_object()));
    }
    call->arguments = tecs_json_get(params, "arguments");
    tecs_json *schema = tecs_mcp_tool_schema(tool);
    tecs_result result =
        schema != NULL ? tecs_schema_apply(schema, (tecs_json *)call->arguments) : TECS_ERR_MEMORY;
    tecs_json_free(schema);
    return result;
}

static tecs_result run(tecs_mcp_call *call, const tecs_mcp_tool *tool, const tecs_json *params)
{
    if (tool == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "the tool was removed while this call waited");
    }
    if (call->result == NULL || call->content == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(take_arguments(call, tool, params));
    // After a crash no observer may run.
    bool commits = !tool->read_only && tecs_mcp_game_of(call)->crash == NULL &&
        !tecs_world_is_parked(call->world);
    // A tool that returns a bare code would otherwise report some older message.
    tecs_fail(TECS_ERR_CALLBACK, "the tool failed and gave no reason");
    TECS_TRY(tecs_mcp_run_tool(tool, call));
    return commits ? tecs_commit(call->world) : TECS_OK;
}

void tecs_mcp_exchange_run(tecs_mcp_exchange *exchange, const tecs_debug_game *game)
{
    const tecs_mcp_tool *tool = tecs_mcp_find_tool(tecs_mcp_headers_for(exchange->message).name);
    bool begun = exchange->turns > 0;
    if (tool != NULL && begun && tecs_world_is_parked(game->world) && !tool->when_parked) {
        return;
    }
    if (tool != NULL && !admit(exchange, tool, game)) {
        return;
    }
    game_call made = {{.world = game->world,
                          .result = tecs_json_new_object(),
                          .content = tecs_json_new_array(),
                          .turn = exchange->turns++},
        game};
    if (run(&made.call, tool, tecs_json_get(exchange->message, "params")) != TECS_OK) {
        tecs_mcp_call failure = begin_failure();
        answer(exchange, &failure, true);
    } else if (!made.call.again) {
        answer(exchange, &made.call, false);
    }
    tecs_json_free(made.call.result);
    tecs_json_free(made.call.content);
}
