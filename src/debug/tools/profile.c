/// Tools that profile a C game, from the times of its systems. Lua replaces them with its sampler.
#include "debug/tools/builtin.h"

#include "base/arena.h"
#include "base/file.h"
#include "base/map.h"
#include "debug/tools/systems.h"
#include "tecs/ecs/resource.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_CAPACITY = 512
};

static const char resource_name[] = "tecs.mcp.profile";
static const double milliseconds = 1000;

typedef struct profile {
    tecs_world *world;
    tecs_arena memory;
    tecs_map seconds_before; ///< By system.
    const char *zone;
    double interval;
    tecs_buffer stacks;
} profile;

static void free_profile(void *user)
{
    profile *run = user;
    tecs_map_free(&run->seconds_before);
    tecs_arena_free(&run->memory);
    tecs_buffer_free(&run->stacks);
    tecs_free(run);
}

static tecs_result note_start(
    const tecs_system_info *system, const tecs_system_timing *timing, void *user)
{
    profile *run = user;
    double *seconds = TECS_ARENA_NEW(&run->memory, double, 1);
    const char *name = tecs_arena_copy_string(&run->memory, system->name);
    if (seconds == NULL || name == NULL) {
        return TECS_ERR_MEMORY;
    }
    *seconds = timing->total_seconds;
    return tecs_map_set_named(&run->seconds_before, name, seconds) ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result start_profile(tecs_mcp_call *call)
{
    tecs_resource_key key = tecs_resource_key_intern(resource_name);
    if (tecs_resource_get(call->world, key) != NULL) {
        return tecs_fail(TECS_ERR_STATE, "a profile is running; stop it first");
    }
    profile *run = TECS_NEW(profile);
    if (run == NULL) {
        return TECS_ERR_MEMORY;
    }
    const char *zone = tecs_text_argument(call, "zone");
    run->world = call->world;
    run->interval = tecs_number_argument(call, "intervalMs") / milliseconds;
    run->zone = tecs_arena_copy_string(&run->memory, zone != NULL ? zone : "");
    if (run->zone == NULL || tecs_visit_systems(call->world, note_start, run) != TECS_OK ||
        tecs_resource_set(call->world, key, run, free_profile) != TECS_OK) {
        free_profile(run);
        return tecs_last_result();
    }
    tecs_mcp_put_boolean(call, call->result, "started", true);
    return TECS_OK;
}

/// A line counts whole intervals, as a sampler's would. A system that ran has at least one.
static tecs_result add_stack(
    const tecs_system_info *system, const tecs_system_timing *timing, void *user)
{
    profile *run = user;
    const double *before = tecs_map_get_named(&run->seconds_before, system->name);
    double seconds = timing->total_seconds - (before != NULL ? *before : 0);
    char line[LINE_CAPACITY];
    (void)snprintf(line, sizeof line, "%.200s:%.200s %.0f\n",
        tecs_phase_name(run->world, system->phase), system->name, ceil(seconds / run->interval));
    bool is_kept = seconds > 0 && strncmp(line, run->zone, strlen(run->zone)) == 0;
    return is_kept ? tecs_buffer_append(&run->stacks, line, strlen(line)) : TECS_OK;
}

static tecs_result stop_profile(tecs_mcp_call *call)
{
    tecs_resource_key key = tecs_resource_key_find(resource_name);
    profile *run = tecs_resource_get(call->world, key);
    if (run == NULL) {
        return tecs_fail(TECS_ERR_STATE, "no profile is running; call profile_start first");
    }
    tecs_path path;
    TECS_TRY(tecs_writable_file(tecs_text_argument(call, "name"), &path));
    run->stacks.size = 0;
    TECS_TRY(tecs_visit_systems(call->world, add_stack, run));
    TECS_TRY(tecs_buffer_append(&run->stacks, "", 1));
    TECS_TRY(tecs_file_write_atomic(path.text, run->stacks.bytes, run->stacks.size - 1));
    tecs_mcp_put_string(call, call->result, "path", path.text);
    tecs_mcp_put_string(call, call->result, "stacks", (const char *)run->stacks.bytes);
    return tecs_resource_set(call->world, key, NULL, NULL);
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"profile_start", "Starts a profile. zone keeps only the zones that start with it, "
        "such as Update:game.",
        TECS_SCHEMA("properties": {"zone": {"type": "string"},
            "intervalMs": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 10}}),
        start_profile, .when_crashed = true, .when_parked = true},
    {"profile_stop", "Ends the profile, and writes its collapsed stacks to the writable folder.",
        TECS_SCHEMA("properties": {"name": {"type": "string", "default": "profile.collapsed"}}),
        stop_profile, .when_crashed = true, .when_parked = true},
};
// clang-format on

const tecs_tool_set tecs_profile_tools = {tools, TECS_COUNT_OF(tools)};
