/// The tools that every game has, and what their files share.
#ifndef TECS_DEBUG_TOOLS_BUILTIN_H
#define TECS_DEBUG_TOOLS_BUILTIN_H

#include "debug/mcp/game.h"
#include "tecs/path.h"

typedef struct tecs_tool_set {
    const tecs_mcp_tool *tools;
    uint32_t count;
} tecs_tool_set;

/// Ends with null.
extern const tecs_tool_set *const tecs_builtin_tools[];

extern const tecs_tool_set tecs_general_tools;
extern const tecs_tool_set tecs_log_tools;
extern const tecs_tool_set tecs_profile_tools;
extern const tecs_tool_set tecs_event_tools;
extern const tecs_tool_set tecs_query_tools;
extern const tecs_tool_set tecs_edit_tools;
extern const tecs_tool_set tecs_system_tools;
extern const tecs_tool_set tecs_world_tools;
extern const tecs_tool_set tecs_clock_tools;
extern const tecs_tool_set tecs_scene_tools;
extern const tecs_tool_set tecs_picture_tools;
extern const tecs_tool_set tecs_service_tools;
extern const tecs_tool_set tecs_reload_tools;

/// The text of a schema that has these properties and no others, given as bare JSON.
#define TECS_SCHEMA(...) "{\"type\":\"object\",\"additionalProperties\":false," #__VA_ARGS__ "}"
#define TECS_NO_ARGUMENTS TECS_SCHEMA("properties" : {})
#define TECS_ONLY_A_NAME \
    TECS_SCHEMA("required" : ["name"], "properties" : {"name" : {"type" : "string"}})

/// The flags of a tool that changes nothing, and answers whatever state the game is in.
#define TECS_ALWAYS_READS .read_only = true, .when_crashed = true, .when_parked = true

/// Finds `name` under the writable folder, and refuses what leads out of it. Its folder must exist.
tecs_result tecs_writable_file(const char *name, tecs_path *path);

/// Null if it is absent.
static inline const char *tecs_text_argument(const tecs_mcp_call *call, const char *name)
{
    return tecs_json_string(tecs_json_get(call->arguments, name), NULL);
}

/// 0 if it is absent. The schema has checked its range.
static inline double tecs_number_argument(const tecs_mcp_call *call, const char *name)
{
    return tecs_json_number(tecs_json_get(call->arguments, name), 0);
}

static inline bool tecs_flag_argument(const tecs_mcp_call *call, const char *name)
{
    return tecs_json_boolean(tecs_json_get(call->arguments, name), false);
}

static inline bool tecs_has_argument(const tecs_mcp_call *call, const char *name)
{
    return tecs_json_get(call->arguments, name) != NULL;
}

#endif
