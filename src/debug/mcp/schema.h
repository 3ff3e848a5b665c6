/// The part of JSON Schema that `tecs_mcp_tool` promises to enforce.
#ifndef TECS_DEBUG_MCP_SCHEMA_H
#define TECS_DEBUG_MCP_SCHEMA_H

#include "tecs/data.h"

/// Checks the arguments, and gives those that are absent their defaults.
tecs_result tecs_schema_apply(const tecs_json *schema, tecs_json *arguments);

/// Such as "a string", for messages.
const char *tecs_json_kind_phrase(const tecs_json *value);

/// True for a string with no zero byte, which C can take whole.
bool tecs_json_is_text(const tecs_json *value);

#endif
