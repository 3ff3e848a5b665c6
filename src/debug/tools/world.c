/// Tools for a world's states, archetypes, resources and snapshots.
#include "debug/tools/builtin.h"

#include "base/compiler.h"
#include "base/sort.h"
#include "debug/tools/components.h"
#include "ecs/states.h"
#include "tecs/ecs.h"

static tecs_result describe_states(tecs_mcp_call *call)
{
    tecs_mcp_put_string(call, call->result, "current", tecs_state_peek(call->world));
    tecs_json *stack = tecs_mcp_put_array(call, call->result, "stack");
    for (uint32_t index = 0; tecs_state_at(call->world, index) != NULL; index++) {
        tecs_mcp_put_string(call, stack, NULL, tecs_state_at(call->world, index));
    }
    tecs_json *known = tecs_mcp_put_array(call, call->result, "states");
    for (uint32_t index = 0; tecs_state_known_at(call->world, index) != NULL; index++) {
        tecs_mcp_put_string(call, known, NULL, tecs_state_known_at(call->world, index)->name);
    }
    return TECS_OK;
}

static tecs_result push_state(tecs_mcp_call *call)
{
    TECS_TRY(tecs_state_push(call->world, tecs_text_argument(call, "name")));
    return describe_states(call);
}

static tecs_result pop_state(tecs_mcp_call *call)
{
    TECS_TRY(tecs_state_pop(call->world));
    return describe_states(call);
}

static void put_archetype(tecs_mcp_call *call, tecs_json *entry, const tecs_archetype *archetype)
{
    size_t row_bytes = 0;
    for (uint32_t index = 0; index < tecs_archetype_component_count(archetype); index++) {
        row_bytes +=
            tecs_component_describe(tecs_archetype_component(archetype, index))->layout.size;
    }
    tecs_mcp_put_number(call, entry, "id", tecs_archetype_id(archetype));
    tecs_mcp_put_number(call, entry, "count", tecs_archetype_count(archetype));
    tecs_mcp_put_number(call, entry, "rowBytes", (double)row_bytes);
    tecs_put_type_names(call, tecs_mcp_put_array(call, entry, "components"), archetype);
}

static bool is_fuller(const void *first, const void *second)
{
    const tecs_archetype *one = *(const tecs_archetype *const *)first;
    const tecs_archetype *other = *(const tecs_archetype *const *)second;
    return tecs_archetype_count(one) != tecs_archetype_count(other)
        ? tecs_archetype_count(one) > tecs_archetype_count(other)
        : tecs_archetype_id(one) < tecs_archetype_id(other);
}

static tecs_result list_archetypes(tecs_mcp_call *call)
{
    uint32_t total = tecs_world_archetype_count(call->world);
    const void **found = (const void **)tecs_allocate_zeroed(total + 1, sizeof *found);
    if (found == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t matched = 0;
    for (uint32_t index = 0; index < total; index++) {
        found[matched] = tecs_world_archetype_at(call->world, index);
        matched += tecs_archetype_count(found[matched]) > 0 || tecs_flag_argument(call, "empty");
    }
    tecs_sort((void *)found, matched, sizeof *found, is_fuller);
    uint32_t returned = TECS_MIN(matched, (uint32_t)tecs_number_argument(call, "limit"));
    tecs_mcp_put_number(call, call->result, "matched", matched);
    tecs_mcp_put_number(call, call->result, "returned", returned);
    tecs_json *list = tecs_mcp_put_array(call, call->result, "archetypes");
    for (uint32_t index = 0; index < returned; index++) {
        put_archetype(call, tecs_mcp_put_object(call, list, NULL), found[index]);
    }
    tecs_free((const void *)found);
    return TECS_OK;
}

static tecs_result describe_archetype(tecs_mcp_call *call)
{
    uint32_t id = (uint32_t)tecs_number_argument(call, "id");
    const tecs_archetype *archetype = tecs_world_find_archetype(call->world, id);
    if (archetype == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no archetype %u", id);
    }
    put_archetype(call, call->result, archetype);
    return TECS_OK;
}

/// C's resources have no description, so all that can be said is that they are there.
static void put_resource(tecs_mcp_call *call, tecs_json *entry, tecs_resource_key key)
{
    tecs_mcp_put_string(call, entry, "name", tecs_resource_key_name(key));
    tecs_mcp_put_string(call, entry, "type", "native");
}

static tecs_result list_resources(tecs_mcp_call *call)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "resources");
    for (tecs_resource_key key = {1}; tecs_resource_key_name(key) != NULL; key.id++) {
        if (tecs_resource_get(call->world, key) != NULL) {
            put_resource(call, tecs_mcp_put_object(call, list, NULL), key);
        }
    }
    return TECS_OK;
}

static tecs_result describe_resource(tecs_mcp_call *call)
{
    const char *name = tecs_text_argument(call, "name");
    tecs_resource_key key = tecs_resource_key_find(name);
    if (tecs_resource_get(call->world, key) == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "the world has no resource '%s'", name);
    }
    put_resource(call, call->result, key);
    return TECS_OK;
}

static tecs_result save_snapshot(tecs_mcp_call *call)
{
    tecs_path path;
    TECS_TRY(tecs_writable_file(tecs_text_argument(call, "name"), &path));
    TECS_TRY(tecs_snapshot_save_file(call->world, NULL, path.text));
    tecs_mcp_put_string(call, call->result, "path", path.text);
    return TECS_OK;
}

static tecs_result load_snapshot(tecs_mcp_call *call)
{
    tecs_path path;
    tecs_snapshot_prelude prelude;
    TECS_TRY(tecs_writable_file(tecs_text_argument(call, "path"), &path));
    TECS_TRY(tecs_snapshot_load_file(call->world, path.text, &prelude));
    tecs_mcp_put_string(call, call->result, "path", path.text);
    tecs_mcp_put_number(call, call->result, "entities", prelude.entity_count);
    return TECS_OK;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"states_info", "The state stack, bottom first, and every state that could be pushed.",
        TECS_NO_ARGUMENTS, describe_states, .read_only = true},
    {"states_push", "Pushes a state.", TECS_ONLY_A_NAME, .run = push_state},
    {"states_pop", "Pops the top state, which by default despawns its entities.",
        TECS_NO_ARGUMENTS, pop_state, .destructive = true},
    {"archetypes_list", "The archetypes, fullest first. With empty, those with no entity too.",
        TECS_SCHEMA("properties": {
            "limit": {"type": "integer", "minimum": 0, "maximum": 10000, "default": 50},
            "empty": {"type": "boolean", "default": false}}),
        list_archetypes, .read_only = true},
    {"archetypes_info", "One archetype. query lists its entities.",
        TECS_SCHEMA("required": ["id"], "properties": {
            "id": {"type": "integer", "minimum": 0, "maximum": 4294967295}}),
        describe_archetype, .read_only = true},
    {"resources_list", "The names of the world's resources.",
        TECS_NO_ARGUMENTS, list_resources, .read_only = true},
    {"resources_info", "One resource, with its value if it is Lua's.",
        TECS_ONLY_A_NAME, describe_resource, .read_only = true},
    {"snapshot_save", "Saves the world to a file in the writable folder.",
        TECS_SCHEMA("properties": {"name": {"type": "string", "default": "snapshot.bin"}}),
        .run = save_snapshot},
    {"snapshot_load", "Replaces the world's entities with a snapshot in the writable folder.",
        TECS_SCHEMA("required": ["path"], "properties": {"path": {"type": "string"}}),
        load_snapshot, .destructive = true},
};
// clang-format on

const tecs_tool_set tecs_world_tools = {tools, TECS_COUNT_OF(tools)};
