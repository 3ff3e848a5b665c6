/// Lists the builtin tools, in the order in which clients see them.
#include "debug/tools/builtin.h"

const tecs_tool_set *const tecs_builtin_tools[] = {
    &tecs_general_tools,
    &tecs_log_tools,
    &tecs_profile_tools,
    &tecs_event_tools,
    &tecs_query_tools,
    &tecs_edit_tools,
    &tecs_system_tools,
    &tecs_world_tools,
    &tecs_clock_tools,
    &tecs_scene_tools,
    &tecs_picture_tools,
    &tecs_service_tools,
    &tecs_reload_tools,
    NULL,
};
