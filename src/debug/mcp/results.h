/// Building JSON, beyond the public calls.
#ifndef TECS_DEBUG_MCP_RESULTS_H
#define TECS_DEBUG_MCP_RESULTS_H

#include "tecs/debug/mcp.h"

/// Null on failure.
tecs_json *tecs_json_duplicate(const tecs_json *value);

/// As `tecs_json_new_string`, with U+FFFD for each byte that is not UTF-8.
tecs_json *tecs_json_new_text(const char *bytes, size_t size);

/// Puts an array of `names`, which ends with null.
void tecs_mcp_put_names(
    tecs_mcp_call *call, tecs_json *parent, const char *key, const char *const *names);

#endif
