/// Tools that change entities.
#include "debug/tools/builtin.h"

#include "debug/tools/components.h"
#include "tecs/ecs.h"

static tecs_entity entity_of(const tecs_mcp_call *call)
{
    return (tecs_entity)tecs_number_argument(call, "entity");
}

static tecs_result find_named(const tecs_mcp_call *call, tecs_component *component)
{
    return tecs_find_component(call->world, tecs_text_argument(call, "component"), component);
}

/// Says whether the target was absent, and returns that.
static bool skips(tecs_mcp_call *call, bool present)
{
    tecs_mcp_put_number(call, call->result, "entity", (double)entity_of(call));
    tecs_mcp_put_boolean(call, call->result, "skipped", !present);
    return !present;
}

/// A relationship may be given an array of edges.
static uint32_t count_values(const tecs_json *components)
{
    uint32_t count = 0;
    const char *name = NULL;
    for (const tecs_json *given; (given = tecs_json_next(components, &name)) != NULL;) {
        bool is_list = tecs_json_kind_of(given) == TECS_JSON_ARRAY;
        count += 1 + (is_list ? (uint32_t)tecs_json_length(given) : 0);
    }
    return count;
}

static tecs_result draft_all(
    const tecs_mcp_call *call, tecs_draft *drafts, uint32_t *count, tecs_arena *arena)
{
    const tecs_json *components = tecs_json_get(call->arguments, "components");
    const char *name = NULL;
    for (const tecs_json *given; (given = tecs_json_next(components, &name)) != NULL;) {
        tecs_value base = {0};
        TECS_TRY(tecs_find_component(call->world, name, &base.component));
        bool is_list = tecs_json_kind_of(given) == TECS_JSON_ARRAY &&
            tecs_component_describe(base.component)->relationship;
        for (size_t index = 0; index < (is_list ? tecs_json_length(given) : 1); index++) {
            const tecs_json *values = is_list ? tecs_json_at(given, index) : given;
            TECS_TRY(tecs_draft_make(&drafts[(*count)++], call->world, base, values, arena));
        }
    }
    return TECS_OK;
}

static tecs_result spawn(tecs_mcp_call *call)
{
    tecs_arena arena = {0};
    uint32_t capacity = count_values(tecs_json_get(call->arguments, "components")) + 1;
    tecs_draft *drafts = TECS_ARENA_NEW(&arena, tecs_draft, capacity);
    tecs_value *values = TECS_ARENA_NEW(&arena, tecs_value, capacity);
    uint32_t count = 0;
    tecs_result result = drafts != NULL && values != NULL ? draft_all(call, drafts, &count, &arena)
                                                          : TECS_ERR_MEMORY;
    if (result == TECS_OK) {
        for (uint32_t index = 0; index < count; index++) {
            values[index] = drafts[index].value;
        }
        tecs_entity entity = tecs_spawn(call->world, values, count);
        result = entity != 0 ? TECS_OK : tecs_last_result();
        tecs_mcp_put_number(call, call->result, "entity", (double)entity);
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_draft_drop(&drafts[index]);
    }
    tecs_arena_free(&arena);
    return result;
}

static tecs_result store(const tecs_mcp_call *call, tecs_value base)
{
    tecs_arena arena = {0};
    tecs_draft draft;
    tecs_result result = tecs_draft_make(
        &draft, call->world, base, tecs_json_get(call->arguments, "values"), &arena);
    if (result == TECS_OK) {
        result = tecs_set(call->world, entity_of(call), draft.value.component, draft.value.data);
    }
    tecs_draft_drop(&draft);
    tecs_arena_free(&arena);
    return result;
}

/// Replies with what the entity has now, which observers may have changed.
static tecs_result show(tecs_mcp_call *call, tecs_component component)
{
    TECS_TRY(tecs_commit(call->world));
    component.target = 0;
    if (tecs_has(call->world, entity_of(call), component)) {
        tecs_put_component(call, "values", entity_of(call), component);
    }
    return TECS_OK;
}

static tecs_result set(tecs_mcp_call *call)
{
    tecs_value base = {0};
    TECS_TRY(find_named(call, &base.component));
    TECS_TRY(store(call, base));
    tecs_mcp_put_number(call, call->result, "entity", (double)entity_of(call));
    return show(call, base.component);
}

/// Of an exclusive relationship that is the one edge, wherever `values` would have it point.
static tecs_result choose_edge(const tecs_mcp_call *call, tecs_component *component)
{
    const tecs_component_desc *desc = tecs_component_describe(*component);
    if (desc->relationship && !desc->edges.exclusive) {
        TECS_TRY(tecs_take_target(tecs_json_get(call->arguments, "values"), component));
    }
    const tecs_entity *first = desc->relationship && component->target == 0
        ? tecs_edge(call->world, entity_of(call), *component, 0)
        : NULL;
    component->target = first != NULL ? *first : component->target;
    return TECS_OK;
}

static tecs_result modify(tecs_mcp_call *call)
{
    tecs_entity entity = entity_of(call);
    tecs_component component;
    TECS_TRY(find_named(call, &component));
    TECS_TRY(choose_edge(call, &component));
    if (skips(call, tecs_has(call->world, entity, component))) {
        return TECS_OK;
    }
    const tecs_table_access *tables = tecs_table_access_for(tecs_component_describe(component));
    TECS_TRY(tables != NULL
            ? tables->modify(
                  call->world, entity, component, tecs_json_get(call->arguments, "values"))
            : store(call, tecs_value_of(component, tecs_get(call->world, entity, component))));
    return show(call, component);
}

static tecs_result remove_component(tecs_mcp_call *call)
{
    tecs_component component;
    TECS_TRY(find_named(call, &component));
    TECS_TRY(tecs_take_target(call->arguments, &component));
    return skips(call, tecs_has(call->world, entity_of(call), component))
        ? TECS_OK
        : tecs_remove(call->world, entity_of(call), component);
}

static tecs_result despawn(tecs_mcp_call *call)
{
    return skips(call, tecs_is_alive(call->world, entity_of(call)))
        ? TECS_OK
        : tecs_despawn(call->world, entity_of(call));
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"spawn", "Makes an entity. components maps each name to its fields, as in "
        "{\"Transform2D\": {\"x\": 5}, \"Disabled\": {}, \"ChildOf\": {\"target\": 7}}.",
        TECS_SCHEMA("required": ["components"], "properties": {"components": {"type": "object"}}),
        .run = spawn},
    {"set", "Adds or replaces a component. Fields that values omits get their defaults.",
        TECS_SCHEMA("required": ["entity", "component"], "properties": {
            "entity": {"type": "integer", "minimum": 0, "maximum": 9007199254740991},
            "component": {"type": "string"},
            "values": {"description": "An object of fields, or a scalar component's bare value."}}),
        set, .destructive = true},
    {"modify", "Changes only the named fields of a component. Skipped if the entity lacks it.",
        TECS_SCHEMA("required": ["entity", "component", "values"], "properties": {
            "entity": {"type": "integer", "minimum": 0, "maximum": 9007199254740991},
            "component": {"type": "string"},
            "values": {"description": "An object of fields, or a scalar component's bare value."}}),
        modify, .destructive = true},
    {"remove", "Removes a component, or with target one edge. Skipped if the entity lacks it.",
        TECS_SCHEMA("required": ["entity", "component"], "properties": {
            "entity": {"type": "integer", "minimum": 0, "maximum": 9007199254740991},
            "component": {"type": "string"},
            "target": {"type": "integer", "minimum": 1, "maximum": 9007199254740991}}),
        remove_component, .destructive = true},
    {"despawn", "Ends an entity and its children. Skipped if it is not alive.",
        TECS_SCHEMA("required": ["entity"], "properties": {
            "entity": {"type": "integer", "minimum": 0, "maximum": 9007199254740991}}),
        despawn, .destructive = true},
};
// clang-format on

const tecs_tool_set tecs_edit_tools = {tools, TECS_COUNT_OF(tools)};
