/// The tools in force: the builtin ones, and over them those that were registered.
#ifndef TECS_DEBUG_MCP_REGISTRY_H
#define TECS_DEBUG_MCP_REGISTRY_H

#include "tecs/debug/mcp.h"

/// Null if there is none. A tool lasts until the next registration or removal.
const tecs_mcp_tool *tecs_mcp_find_tool(const char *name);

/// The same, even if a registered tool hides it.
const tecs_mcp_tool *tecs_mcp_find_builtin_tool(const char *name);

/// Steps through the tools in a stable order, from `*cursor` = 0. Null after the last.
const tecs_mcp_tool *tecs_mcp_next_tool(uint32_t *cursor);

/// Parses the tool's schema. Null on failure.
tecs_json *tecs_mcp_tool_schema(const tecs_mcp_tool *tool);

/// Fills `listed` as `tools/list` has it.
void tecs_mcp_describe_tool(tecs_mcp_call *call, tecs_json *listed, const tecs_mcp_tool *tool);

/// Runs the tool, which may replace or remove itself meanwhile.
tecs_result tecs_mcp_run_tool(const tecs_mcp_tool *tool, tecs_mcp_call *call);

#endif
