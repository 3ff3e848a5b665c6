/// Passes MCP messages on to whichever game is running, for `tecs mcp`.
#ifndef TECS_DEBUG_MCP_BRIDGE_H
#define TECS_DEBUG_MCP_BRIDGE_H

#include "tecs/buffer.h"

/// How many ports it tries.
#define TECS_BRIDGE_PORTS 3U

/// Set the first, and start the rest zeroed.
typedef struct tecs_bridge {
    uint16_t first_port;
    uint16_t port;        ///< Where a game last answered.
    bool promised_news;   ///< The bridge itself shook hands, and said it would tell of new tools.
    bool listed_builtins; ///< For lack of a game.
} tecs_bridge;

/// Appends what should go back to the client, a line for each message. With no game to ask, it
/// answers by itself, so that a client can start before the game does.
tecs_result tecs_bridge_pass(
    tecs_bridge *bridge, const char *text, size_t size, tecs_buffer *lines);

#endif
