/// Tools that list, time and switch systems.
#include "debug/tools/systems.h"

#include "base/memory.h"
#include "debug/tools/builtin.h"
#include "tecs/ecs/world.h"

#include <string.h>

static const double milliseconds = 1000;

tecs_result tecs_visit_systems(tecs_world *world, tecs_system_visitor visit, void *user)
{
    TECS_TRY(tecs_world_set_profiling(world, true));
    uint32_t capacity = tecs_world_get_stats(world).systems + 1;
    uint32_t count = 0;
    tecs_system_info *systems = tecs_allocate_zeroed(capacity, sizeof *systems);
    tecs_result result =
        systems != NULL ? tecs_system_list(world, systems, capacity, &count) : TECS_ERR_MEMORY;
    for (uint32_t index = 0; result == TECS_OK && index < count; index++) {
        tecs_system_timing timing = {0};
        (void)tecs_system_get_timing(world, systems[index].name, &timing);
        result = visit(&systems[index], &timing, user);
    }
    tecs_free(systems);
    return result;
}

static void put_system(tecs_mcp_call *call, tecs_json *entry, const tecs_system_info *system,
    const tecs_system_timing *timing)
{
    tecs_mcp_put_string(call, entry, "name", system->name);
    tecs_mcp_put_string(call, entry, "phase", tecs_phase_name(call->world, system->phase));
    tecs_mcp_put_number(call, entry, "position", system->position);
    tecs_mcp_put_boolean(call, entry, "enabled", system->enabled);
    tecs_mcp_put_boolean(call, entry, "hasRunIf", system->has_run_if);
    tecs_mcp_put_number(call, entry, "turns", (double)timing->turns);
    tecs_mcp_put_number(call, entry, "lastMs", timing->last_seconds * milliseconds);
    tecs_mcp_put_number(call, entry, "longestMs", timing->longest_seconds * milliseconds);
    tecs_mcp_put_number(call, entry, "totalMs", timing->total_seconds * milliseconds);
}

static tecs_result list_one(
    const tecs_system_info *system, const tecs_system_timing *timing, void *user)
{
    tecs_mcp_call *call = user;
    const char *phase = tecs_text_argument(call, "phase");
    if ((system->enabled || tecs_flag_argument(call, "disabled")) &&
        (phase == NULL || strcmp(phase, tecs_phase_name(call->world, system->phase)) == 0)) {
        tecs_json *list = (tecs_json *)tecs_json_get(call->result, "systems");
        put_system(call, tecs_mcp_put_object(call, list, NULL), system, timing);
    }
    return TECS_OK;
}

/// Among those numbered from `first`.
static bool has_leaf(const tecs_world *world, tecs_phase first, const char *wanted)
{
    const char *name = NULL;
    for (tecs_phase phase = first; (name = tecs_phase_name(world, phase)) != NULL; phase++) {
        if (strcmp(name, wanted) == 0) {
            return tecs_phase_child(world, phase, 0) == TECS_PHASE_NONE;
        }
    }
    return false;
}

static tecs_result list_systems(tecs_mcp_call *call)
{
    const char *phase = tecs_text_argument(call, "phase");
    if (phase != NULL && !has_leaf(call->world, TECS_PHASE_PRE_STARTUP, phase) &&
        !has_leaf(call->world, TECS_PHASE_FIRST_CUSTOM, phase)) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no phase '%s' that holds systems", phase);
    }
    tecs_mcp_put_array(call, call->result, "systems");
    return tecs_visit_systems(call->world, list_one, call);
}

static tecs_result describe_if_named(
    const tecs_system_info *system, const tecs_system_timing *timing, void *user)
{
    tecs_mcp_call *call = user;
    if (strcmp(system->name, tecs_text_argument(call, "name")) == 0) {
        put_system(call, call->result, system, timing);
    }
    return TECS_OK;
}

static tecs_result describe_system(tecs_mcp_call *call)
{
    tecs_system_timing timing;
    TECS_TRY(tecs_system_get_timing(call->world, tecs_text_argument(call, "name"), &timing));
    return tecs_visit_systems(call->world, describe_if_named, call);
}

static tecs_result start_system(tecs_mcp_call *call)
{
    TECS_TRY(tecs_system_set_enabled(call->world, tecs_text_argument(call, "name"), true));
    return describe_system(call);
}

static tecs_result stop_system(tecs_mcp_call *call)
{
    TECS_TRY(tecs_system_set_enabled(call->world, tecs_text_argument(call, "name"), false));
    return describe_system(call);
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"systems_list", "The systems in run order, timed from the first call. "
        "With disabled, the stopped ones too.",
        TECS_SCHEMA("properties": {
            "phase": {"type": "string"}, "disabled": {"type": "boolean", "default": false}}),
        list_systems, .read_only = true},
    {"systems_info", "One system and its times.", TECS_ONLY_A_NAME, describe_system,
        .read_only = true},
    {"systems_start", "Switches a system on.", TECS_ONLY_A_NAME, .run = start_system},
    {"systems_stop", "Switches a system off.", TECS_ONLY_A_NAME, .run = stop_system},
};
// clang-format on

const tecs_tool_set tecs_system_tools = {tools, TECS_COUNT_OF(tools)};
