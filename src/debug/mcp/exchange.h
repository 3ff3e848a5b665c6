/// One JSON-RPC message and its reply, whatever carries them.
#ifndef TECS_DEBUG_MCP_EXCHANGE_H
#define TECS_DEBUG_MCP_EXCHANGE_H

#include "debug/mcp/game.h"

/// The revision without a handshake, in which each request states its revision under this key.
#define TECS_MCP_STATELESS_REVISION "2026-07-28"
#define TECS_MCP_REVISION_KEY "io.modelcontextprotocol/protocolVersion"

/// What HTTP repeats of a message. Each is null if it is absent.
typedef struct tecs_mcp_headers {
    const char *revision;
    const char *method;
    const char *name;
} tecs_mcp_headers;

/// Start it zeroed.
typedef struct tecs_mcp_exchange {
    uint32_t status;   ///< For HTTP. It stays 0 while a tool has yet to answer.
    tecs_buffer reply; ///< One line of JSON, or empty for a notification.
    /// The transport will say when the list of tools changes, which a handshake then promises.
    bool announces_tools;

    tecs_json *message;
    bool accepted; ///< It is a well-formed request, of a revision that is supported.
    bool stateless;
    uint32_t turns; ///< In which its tool has run.
} tecs_mcp_exchange;

/// Reads the message and answers it, unless it calls a tool. `headers` is null without HTTP.
void tecs_mcp_exchange_open(
    tecs_mcp_exchange *exchange, const char *text, size_t size, const tecs_mcp_headers *headers);

/// Runs its tool for one turn.
void tecs_mcp_exchange_run(tecs_mcp_exchange *exchange, const tecs_debug_game *game);

/// Answers that its tool cannot run now, for the reason in the last error, and may later.
void tecs_mcp_exchange_put_off(tecs_mcp_exchange *exchange);

/// Replies with `result`, which it takes. A null one is an internal error.
void tecs_mcp_exchange_succeed(tecs_mcp_exchange *exchange, tecs_json *result);

void tecs_mcp_exchange_free(tecs_mcp_exchange *exchange);

/// The headers that a client should send with `message`.
tecs_mcp_headers tecs_mcp_headers_for(const tecs_json *message);

#endif
