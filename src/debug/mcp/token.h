/// The secret that every request must carry.
#ifndef TECS_DEBUG_MCP_TOKEN_H
#define TECS_DEBUG_MCP_TOKEN_H

#include "tecs/error.h"
#include "tecs/path.h"

#define TECS_MCP_MAX_TOKEN 256

typedef struct tecs_token {
    char text[TECS_MCP_MAX_TOKEN + 1];
    tecs_path file; ///< Empty unless this process wrote it.
} tecs_token;

/// Takes `TECS_MCP_TOKEN`. Fails with `TECS_ERR_NOT_FOUND` if that is unset or empty.
tecs_result tecs_token_from_environment(tecs_token *token);

/// Reads the one that the server on `port` wrote.
tecs_result tecs_token_from_file(tecs_token *token, uint16_t port);

/// The environment's, or else a random one, written where only the user can read it.
tecs_result tecs_token_issue(tecs_token *token, uint16_t port);
void tecs_token_withdraw_file(tecs_token *token);

/// Takes the same time wherever they differ. `offered` may be null.
bool tecs_token_matches(const tecs_token *token, const char *offered);

#endif
