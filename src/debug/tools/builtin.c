/// Lists the builtin tools, in the order in which clients see them.
#include "debug/tools/builtin.h"

const tecs_tool_set *const tecs_builtin_tools[] = {
    &tecs_clock_tools,
    NULL,
};
