/// The debug server's side of HTTP. It has no thread, and never blocks.
#ifndef TECS_DEBUG_MCP_HTTP_H
#define TECS_DEBUG_MCP_HTTP_H

#include "debug/mcp/game.h"
#include "debug/mcp/token.h"

typedef struct tecs_debug_http tecs_debug_http;

/// Takes a socket that listens, even if it fails. `token` is borrowed. Null on failure.
tecs_debug_http *tecs_debug_http_create(int listener, const tecs_token *token);
void tecs_debug_http_destroy(tecs_debug_http *http);

/// Reads what has come, runs the tools that are due and sends what it can.
void tecs_debug_http_serve(tecs_debug_http *http, const tecs_debug_game *game);

#endif
