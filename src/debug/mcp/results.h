/// Building JSON, beyond the public calls.
#ifndef TECS_DEBUG_MCP_RESULTS_H
#define TECS_DEBUG_MCP_RESULTS_H

#include "tecs/debug/mcp.h"

/// Null on failure.
tecs_json *tecs_json_duplicate(const tecs_json *value);

/// Puts an array of `names`, which ends with null.
void tecs_mcp_put_names(
    tecs_mcp_call *call, tecs_json *parent, const char *key, const char *const *names);

#endif
